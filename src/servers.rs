//! `beltfire servers`.

use std::time::Duration;

use beltfire_assembly::InputError;
use beltfire_assembly::keys::units::duration;
use beltfire_host::{Invite, KnownMatches, Listing, look_up, search_lan};
use beltfire_sync::PROTOCOL;
use clap::Args;
use serde_json::{Value, json};

use crate::failure::{Failure, print, print_json, remark};
use crate::table::table;

#[derive(Args)]
pub(crate) struct Servers {
    /// Invites, host names or addresses to ask
    #[arg(value_name = "ADDRESS")]
    addresses: Vec<String>,
    /// Also search the local network for servers that announce themselves
    #[arg(long)]
    lan: bool,
    /// How long to wait for answers
    #[arg(long, value_name = "T", default_value = "3s", value_parser = timeout)]
    timeout: Duration,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Servers {
    pub(crate) fn run(self) -> Result<(), Failure> {
        if self.addresses.is_empty() && !self.lan {
            return Err(Failure::input("name the servers to ask, or search the local network with --lan"));
        }
        let read = |text: &String| text.parse::<Invite>().map_err(|cause| InputError::new("ADDRESS", cause));
        let invites = self.addresses.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let (mut listings, mut failures) = (Vec::new(), Vec::new());
        for (invite, outcome) in invites.iter().zip(look_up(&invites, &KnownMatches::default(), self.timeout))
        {
            match outcome {
                Ok(listing) => listings.push(listing),
                Err(cause) => failures.push((invite.address(), cause.to_string())),
            }
        }
        if self.lan {
            let mut found = search_lan(self.timeout).map_err(Failure::other)?;
            found.retain(|new| listings.iter().all(|listed| listed.invite.key != new.invite.key));
            listings.extend(found);
        }
        if self.json {
            let failures =
                failures.iter().map(|(address, error)| json!({ "address": address, "error": error }));
            let (servers, failures): (Vec<_>, Vec<_>) =
                (listings.iter().map(entry).collect(), failures.collect());
            print_json(json!({ "servers": servers, "unreachable": failures }))?;
        } else if !listings.is_empty() {
            print(&table(
                ["NAME", "MODE", "PLAYERS", "BOTS", "PING", "NOTES", "INVITE"],
                listings.iter().map(row),
            ))?;
        } else if self.lan {
            remark(
                "No server was found on the local network. One is listed there only if it runs with --lan.",
            );
        }
        let mut failures: Vec<_> =
            failures.iter().map(|(address, cause)| format!("{address}: {cause}")).collect();
        let last = failures.pop();
        failures.iter().for_each(|failure| remark(&format!("error: {failure}")));
        last.map_or(Ok(()), |failure| Err(Failure::other(failure)))
    }
}

fn timeout(text: &str) -> Result<Duration, String> {
    duration().within(Duration::from_millis(100)..=Duration::from_secs(60)).read(text)
}

fn entry(Listing { invite, rtt, status, .. }: &Listing) -> Value {
    let mut entry = json!(status);
    (entry["address"], entry["invite"]) = (invite.address().into(), invite.to_string().into());
    entry["net"] = status.peers.as_ref().map_or("server", |peers| &peers.net).into();
    entry["peers"] = json!(status.peers.as_ref().map(|peers| {
        let hub = peers.hub.map(|hub| Invite::from(hub).to_string());
        let fingerprint = format!("{:016x}", peers.fingerprint);
        json!({ "changes": peers.changes, "fingerprint": fingerprint, "hub": hub, "links": peers.links, "relay": peers.relay })
    }));
    entry["key"] = invite.key.map(|key| key.to_string()).into();
    (entry["rtt_ms"], entry["is_compatible"]) =
        ((rtt.as_micros() as f64 / 1e3).into(), (status.protocol == PROTOCOL).into());
    entry
}

fn row(Listing { invite, rtt, status, .. }: &Listing) -> [String; 7] {
    let version = (status.protocol != PROTOCOL).then(|| format!("needs Beltfire {}", status.version));
    let peers = status.peers.as_ref().map(|peers| format!("peer-to-peer on {}", peers.net));
    let notes: Vec<_> =
        peers.into_iter().chain(version).chain(status.has_password.then(|| "password".to_owned())).collect();
    [
        status.name.clone(),
        status.mode.clone(),
        status.occupancy("/"),
        status.bots.to_string(),
        format!("{} ms", rtt.as_millis()),
        notes.join(", "),
        invite.to_string(),
    ]
}
