//! The load that every simulator gets: who sends what to whom and when, and the proof that it all arrived.

use std::iter::Sum;
use std::time::Duration;

use beltfire_world::Draw;

use crate::Result;

pub const SEED: u64 = 1;
pub const PEERS: usize = 20;
pub const PAYLOAD: usize = 40;
/// Between one host's rounds. In each, it sends to all of its peers.
pub const PERIOD: Duration = Duration::from_millis(50);
pub const LEAST_DELAY: Duration = Duration::from_millis(20);
pub const MOST_DELAY: Duration = Duration::from_millis(80);
/// Untimed rounds that fill the network before the timed ones, and as many periods to empty it after them.
const MARGIN_ROUNDS: u32 = 4;
pub const MARGIN: Duration = PERIOD.saturating_mul(MARGIN_ROUNDS);

pub struct Load {
    pub hosts: Vec<Host>,
    pub timed_rounds: u32,
}

#[derive(Clone, Default)]
pub struct Host {
    /// Each of them sends to this one too.
    pub peers: Vec<usize>,
    /// When in the period it sends.
    pub phase: Duration,
}

impl Load {
    /// The hosts stand in a ring in a random order, and each one's peers are the nearest on both sides.
    pub fn new(count: usize, timed_rounds: u32) -> Self {
        let (mut draw, mut ring) = (Draw::new(&[SEED]), Vec::from_iter(0..count));
        (1..count).for_each(|place| ring.swap(place, draw.below(place + 1)));
        let mut hosts = vec![Host::default(); count];
        for (place, &host) in ring.iter().enumerate() {
            let places = (1..=PEERS / 2).flat_map(|step| [place + step, place + count - step]);
            let peers = places.map(|place| ring[place % count]).collect();
            hosts[host] = Host { peers, phase: PERIOD.mul_f32(draw.unit()) };
        }
        Self { hosts, timed_rounds }
    }

    pub fn describe(hosts: usize) -> String {
        format!(
            "{hosts} hosts, each sending {PAYLOAD} bytes to {PEERS} others every {PERIOD:?}, \
             {LEAST_DELAY:?} to {MOST_DELAY:?} away"
        )
    }

    /// How many rounds each host sends.
    pub fn rounds(&self) -> u32 {
        MARGIN_ROUNDS + self.timed_rounds
    }

    /// How many datagrams are on their way, on average.
    pub fn in_flight(&self) -> usize {
        let mean_delay = (LEAST_DELAY + MOST_DELAY) / 2;
        ((self.hosts.len() * PEERS) as f64 * mean_delay.div_duration_f64(PERIOD)) as usize
    }

    /// Whether this is everything that was to be sent.
    pub fn check(&self, side: &str, heard: Heard) -> Result<()> {
        let mut sent = Heard::default();
        for host in 0..self.hosts.len() {
            for round in 0..self.rounds() {
                (0..PEERS).for_each(|_| sent.read(&payload(host, round)));
            }
        }
        if heard == sent { Ok(()) } else { Err(format!("{side} delivered {heard:?} of {sent:?}").into()) }
    }
}

pub fn payload(host: usize, round: u32) -> [u8; PAYLOAD] {
    let mut bytes = [0; PAYLOAD];
    for (index, word) in (1..).zip(bytes.as_chunks_mut().0) {
        *word = ((host as u64) << 32 | u64::from(round)).wrapping_mul(index).to_le_bytes();
    }
    bytes
}

/// A count of datagrams, and the sum of all their words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heard {
    pub datagrams: u64,
    sum: u64,
}

impl Heard {
    pub fn read(&mut self, payload: &[u8]) {
        let words = payload.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        (self.datagrams, self.sum) = (self.datagrams + 1, words.fold(self.sum, u64::wrapping_add));
    }
}

impl Sum for Heard {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |all, part| Self {
            datagrams: all.datagrams + part.datagrams,
            sum: all.sum.wrapping_add(part.sum),
        })
    }
}
