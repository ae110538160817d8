//! A real `beltfire serve`.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;

use crate::game::{PATIENCE, Process};

pub(crate) struct Server {
    pub(crate) process: Process,
    pub(crate) address: String,
}

impl Server {
    /// Runs a command that serves, and waits until it listens.
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut process = Process::start(command.stdout(Stdio::piped()));
        let (mut output, (sender, address)) =
            (BufReader::new(process.0.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            let mut lines = (&mut output).lines().map_while(Result::ok);
            _ = sender.send(lines.find_map(|line| Some(line.strip_prefix("listening on ")?.to_owned())));
            _ = io::copy(&mut output, &mut io::sink());
        });
        Self { process, address: address.recv_timeout(PATIENCE).unwrap().expect("the server should start") }
    }

    /// Asks it to shut down, as a service manager does, and waits for that.
    pub(crate) fn stop(mut self) {
        self.process.terminate();
        assert!(self.process.0.wait().unwrap().success());
    }
}
