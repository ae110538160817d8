//! Which of `iroh`'s connections a packet for a key goes by.
//!
//! A way is dialled by the first packet for it, and forgotten when it has been unused for a while. Links come and go
//! inside it without its knowing.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use beltfire_net::{Contact, Key};
use bytes::Bytes;
use iroh::endpoint::Connection;

use super::halves;
use crate::socket;

/// A way that carries nothing for this long is closed.
pub(super) const UNUSED: Duration = Duration::from_secs(30);
/// A new handshake does not trust a connection that has been silent this long, since the other end may have restarted.
const DOUBT: Duration = Duration::from_secs(2);
const MAX_WAITING: usize = 16;

enum State {
    Shut,
    Dialling(Vec<Bytes>),
    Open { connection: Connection, since: Instant },
}

struct Way {
    key: Key,
    state: State,
    used: Instant,
    heard: Instant,
}

pub(super) struct Ways {
    own: Key,
    ways: BTreeMap<SocketAddr, Way>,
    packets: u8,
    next_sweep: Instant,
}

impl Ways {
    pub(super) fn new(own: Key) -> Self {
        Self { own, ways: BTreeMap::new(), packets: 0, next_sweep: Instant::now() }
    }

    pub(super) fn expect(&mut self, now: Instant, key: Key) {
        self.way(now, key);
    }

    fn way(&mut self, now: Instant, key: Key) -> &mut Way {
        if now >= self.next_sweep {
            self.next_sweep = now + UNUSED;
            self.ways.retain(|_, way| !matches!(way.state, State::Shut) || now < way.used + UNUSED);
        }
        let fresh = || Way { key, state: State::Shut, used: now, heard: now };
        let way = self.ways.entry(Contact::behind_relay(key).address).or_insert_with(fresh);
        // A stranger can name a key that begins as another does, though not prove it.
        if matches!(way.state, State::Shut) {
            way.key = key;
        }
        way.used = now;
        way
    }

    /// Sends a packet or has it wait, and gives a key that must now be dialled.
    pub(super) fn send(&mut self, now: Instant, to: SocketAddr, packet: &[u8]) -> Option<Key> {
        let way = self.ways.get_mut(&to)?;
        (way.used, self.packets) = (now, self.packets.wrapping_add(1));
        let datagrams = halves::split(packet, self.packets);
        match &mut way.state {
            State::Open { connection, .. } if !socket::is_initial(packet) || now < way.heard + DOUBT => {
                datagrams.for_each(|datagram| _ = connection.send_datagram(datagram));
            }
            State::Dialling(waiting) if waiting.len() < MAX_WAITING => waiting.extend(datagrams),
            State::Dialling(_) => {}
            State::Shut | State::Open { .. } => {
                way.state = State::Dialling(datagrams.collect());
                return Some(way.key);
            }
        }
        None
    }

    /// The newest connection is the one to send by. But if both ends dialled at once, they agree on the lesser key's.
    pub(super) fn open(&mut self, now: Instant, key: Key, new: &Connection) {
        let is_lesser = self.own < key;
        let way = self.way(now, key);
        (way.key, way.heard) = (key, now);
        match &mut way.state {
            State::Open { connection, since }
                if now < *since + DOUBT
                    && connection.side() != new.side()
                    && connection.side().is_client() == is_lesser =>
            {
                return;
            }
            State::Dialling(waiting) => {
                waiting.drain(..).for_each(|datagram| _ = new.send_datagram(datagram))
            }
            _ => {}
        }
        way.state = State::Open { connection: new.clone(), since: now };
    }

    pub(super) fn give_up(&mut self, to: SocketAddr) {
        if let Some(way) = self.ways.get_mut(&to).filter(|way| matches!(way.state, State::Dialling(_))) {
            way.state = State::Shut;
        }
    }

    /// Notes a packet. If the way has lost its connection, the one that brought this takes its place.
    pub(super) fn hear(&mut self, now: Instant, key: Key, by: &Connection) {
        let way = self.way(now, key);
        way.heard = now;
        if matches!(way.state, State::Shut) {
            way.state = State::Open { connection: by.clone(), since: now };
        }
    }

    pub(super) fn connection(&self, to: SocketAddr) -> Option<&Connection> {
        match &self.ways.get(&to)?.state {
            State::Open { connection, .. } => Some(connection),
            _ => None,
        }
    }

    fn goes_by(&self, to: SocketAddr, connection: &Connection) -> bool {
        self.connection(to).is_some_and(|own| own.stable_id() == connection.stable_id())
    }

    pub(super) fn needs(&self, now: Instant, to: SocketAddr, connection: &Connection) -> bool {
        self.goes_by(to, connection) && now < self.ways[&to].used + UNUSED
    }

    pub(super) fn lose(&mut self, to: SocketAddr, connection: &Connection) {
        if self.goes_by(to, connection) {
            self.ways.entry(to).and_modify(|way| way.state = State::Shut);
        }
    }
}
