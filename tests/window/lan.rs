//! Private networks with loss between them. A namespace has no name and lasts only as long as its processes, all of
//! which end with the test's thread, so nothing can be left behind.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::game::Process;

/// A network namespace, kept by a process that waits.
pub(crate) struct Machine {
    keeper: Process,
    /// Whether it is in a user namespace too, as it must be for anyone but root.
    is_rootless: bool,
}

impl Machine {
    /// `None` where namespaces cannot be made.
    pub(crate) fn first() -> Option<Self> {
        let rootless = || Self::keep(Command::new("unshare").arg("--map-root-user"), true);
        Self::keep(&mut Command::new("unshare"), false).or_else(rootless)
    }

    /// Another, on a cable of its own to this one, at 10.0.`number`.2. Each end drops this share of what arrives.
    pub(crate) fn neighbour(&self, number: u8, loss_percent: u8) -> Self {
        let other = Self::keep(&mut self.command("unshare"), self.is_rootless).expect("a second namespace");
        let (cable, keeper) = (format!("cable{number}"), other.keeper.0.id());
        self.run(&format!("ip link add name {cable} type veth peer name {cable} netns {keeper}"));
        for (machine, end) in [(self, 1), (&other, 2)] {
            machine.run(&format!("ip address add 10.0.{number}.{end}/24 dev {cable}"));
            machine.run(&format!("ip link set {cable} up"));
            machine.run("nft add table inet loss");
            machine.run("nft add chain inet loss input { type filter hook input priority 0 ; }");
            let rule = format!("nft add rule inet loss input iifname {cable} meta l4proto udp counter");
            machine.run(&format!("{rule} numgen random mod 100 < {loss_percent} counter drop"));
        }
        other.run(&format!("ip route add default via 10.0.{number}.1"));
        other
    }

    /// For each cable, how many datagrams have come in by it, and how many of those were dropped.
    pub(crate) fn arrivals(&self) -> Vec<[u64; 2]> {
        let listing: Value = serde_json::from_slice(&self.run("nft --json list table inet loss")).unwrap();
        let rules =
            listing["nftables"].as_array().unwrap().iter().filter_map(|item| item["rule"]["expr"].as_array());
        let counts = |steps: &Vec<Value>| -> Vec<_> {
            steps.iter().filter_map(|step| step["counter"]["packets"].as_u64()).collect()
        };
        rules.map(|steps| counts(steps).try_into().unwrap()).collect()
    }

    /// A program that runs there.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--net", "--target", &self.keeper.0.id().to_string()]);
        if self.is_rootless {
            command.args(["--user", "--preserve-credentials"]);
        }
        command.args(["setpriv", "--pdeathsig", "KILL", program]);
        command.env("PATH", std::env::var("PATH").unwrap_or_default() + ":/usr/sbin:/sbin");
        command
    }

    fn run(&self, line: &str) -> Vec<u8> {
        let words: Vec<_> = line.split(' ').collect();
        let output = self.command(words[0]).args(&words[1..]).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// The keeper speaks only from inside the new namespace, so nothing is ever set up in the old one.
    fn keep(unshare: &mut Command, is_rootless: bool) -> Option<Self> {
        unshare.args(["--net", "sh", "-c", "echo inside; exec cat"]);
        let keeper = unshare.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let (mut keeper, mut line) = (Process(keeper.ok()?), String::new());
        BufReader::new(keeper.0.stdout.as_mut()?).read_line(&mut line).ok()?;
        (line == "inside\n")
            .then_some(Self { keeper, is_rootless })
            .inspect(|it| _ = it.run("ip link set lo up"))
    }
}
