//! Asking an address who is there.
//!
//! A query is a whole handshake, and the status comes in the packet that closes it. So the key is proven, and a
//! forged source address never gets the status.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use beltfire_net::{Contact, Event, Key, Node, Outbox, Time};

use crate::{Config, Error, Failure, Identity, Network};

/// The most bytes that a status holds, so that it fits one packet.
pub const MAX_STATUS: usize = 1_000;
/// An attempt with no outcome is joined by a new one this often, which mends any loss.
const REPEAT: Duration = Duration::from_secs(1);

/// What a host told a [`query`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The key that it proved.
    pub key: Key,
    /// The round trip to it.
    pub rtt: Duration,
    /// What it last gave to [`Network::set_status`]. Nothing vouches for the contents.
    pub status: Vec<u8>,
}

struct Bystander;

impl Node for Bystander {
    fn handle(&mut self, _: Time, _: Event<'_>, _: &mut Outbox) {}

    fn wake(&mut self, _: Time, _: &mut Outbox) {}

    fn next_wake(&self) -> Option<Time> {
        None
    }
}

/// Asks whoever is at an address for its key and status, and blocks until it answers or the time is up.
///
/// The asker shows a key made for the purpose, and the host's node is not told. A full host answers too.
pub fn query(address: SocketAddr, timeout: Duration) -> Result<Answer, Error> {
    ask(Config::client(Identity::generate(), address), address, None, timeout)
}

/// The same for the host with that key at a [relay](Config::relay). All of it goes through the relay, so the host does not
/// learn the asker's address, and the round trip is not that of a direct path.
pub fn query_via(relay: SocketAddr, key: Key, timeout: Duration) -> Result<Answer, Error> {
    let mut config = Config::client_via(Identity::generate(), relay);
    config.punches = false;
    match ask(config, relay, Some(Contact::behind_relay(key)), timeout)? {
        answer if answer.key == key => Ok(answer),
        answer => Err(Error::Query { address: relay, failure: Failure::WrongKey(answer.key) }),
    }
}

/// `address` is the host's, or that of the relay that it is `behind`.
fn ask(
    config: Config,
    address: SocketAddr,
    behind: Option<Contact>,
    timeout: Duration,
) -> Result<Answer, Error> {
    let (started, mut network) = (Instant::now(), Network::new()?);
    let host = network.add_host(config, |_| Bystander)?;
    let to = behind.map_or(address, |contact| network.touch(host).endpoint.address_of(contact));
    let (mut next_attempt, mut failure) = (Duration::ZERO, None);
    loop {
        let (elapsed, endpoint) = (started.elapsed(), &mut network.touch(host).endpoint);
        match endpoint.answer.take() {
            Some(Ok(answer)) => return Ok(answer),
            Some(Err(Failure::Busy)) => failure = Some(Failure::Busy),
            Some(Err(Failure::NoAnswer)) | None => {}
            Some(Err(failure)) => return Err(Error::Query { address, failure }),
        }
        if elapsed >= timeout {
            return Err(Error::Query { address, failure: failure.unwrap_or(endpoint.socket.silence(to)) });
        }
        if elapsed >= next_attempt {
            next_attempt = elapsed + REPEAT;
            endpoint.ask(Instant::now(), to);
            endpoint.flush();
        } else {
            network.turn(next_attempt.min(timeout) - elapsed);
        }
    }
}
