//! What an admin asks, and what comes back. Each is one line of JSON.

use std::net::SocketAddr;

use beltfire_game::Words;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::Audit;
use crate::Date;
use crate::store::{Ban, StoreError};

const FORMAT: u32 = 1;
pub(super) const MAX_ORDER_BYTES: usize = 64 << 10;

/// What an admin asks for. `who` is a seat number, a name, or a key or the start of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Order {
    /// Describe the running server.
    Status,
    /// Send a player away, who may come back.
    Kick { who: String, reason: Option<Words> },
    /// Ban a player or an address: for that many seconds or for good, and perhaps a player's address too.
    Ban { who: String, reason: Option<Words>, seconds: Option<u64>, with_address: bool },
    /// Lift a ban, and any on an address that came with it.
    Unban { who: String },
    /// List the bans in force.
    Bans,
    /// List the profiles that match, or with no text those seen last.
    Profiles { who: String },
    /// List the pilots with the best ratings.
    Ladder,
    /// Say something to everyone.
    Announce(Words),
    /// Start a new match, after each `KEY=VALUE`.
    Match(Vec<String>),
    /// Write a backup.
    Backup,
    /// Count the stored world of planets.
    Audit,
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: u32,
    order: T,
}

impl Order {
    /// The line that carries it.
    pub fn encode(&self) -> Vec<u8> {
        line(&Envelope { format: FORMAT, order: self })
    }

    /// Reads a line.
    pub fn decode(bytes: &[u8]) -> Result<Self, Denial> {
        let envelope = serde_json::from_slice::<Envelope<Self>>(bytes).ok();
        let order = envelope.filter(|envelope| envelope.format == FORMAT).map(|envelope| envelope.order);
        order.ok_or_else(Denial::other_version)
    }
}

pub(super) fn line(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec(message).expect("messages have only text for keys");
    bytes.push(b'\n');
    bytes
}

pub(crate) type Reply = Result<Answer, Denial>;

/// What came of an [`Order`]. Whatever it says was stored is on the disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// A sentence that says what was done.
    Done(String),
    /// The running server.
    Status(Box<Overview>),
    /// The bans in force, oldest first.
    Bans(Vec<Ban>),
    /// Profiles, of those seen last first.
    Profiles(Vec<Career>),
    /// The best pilots, best first.
    Ladder(Vec<Contender>),
    /// The stored world of planets.
    Audit(Audit),
}

impl Answer {
    /// Reads a server's line, which may be a denial.
    pub fn decode(bytes: &[u8]) -> Result<Self, Denial> {
        serde_json::from_slice(bytes).unwrap_or_else(|_| Err(Denial::other_version()))
    }
}

/// Why an [`Order`] was not carried out, or not for good.
#[derive(Clone, Debug, Error, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Denial {
    /// The order or a file is at fault.
    #[error("{0}")]
    Input(String),
    /// It holds for now, but the disk did not take it.
    #[error(
        "{0}. It holds while the server runs, and saving is retried, but a restart before then would undo it"
    )]
    Unsaved(String),
    /// Anything else.
    #[error("{0}")]
    Failed(String),
}

impl Denial {
    fn other_version() -> Self {
        Self::Failed("the server is another version of Beltfire; use its own binary for `admin`".to_owned())
    }
}

impl From<StoreError> for Denial {
    fn from(error: StoreError) -> Self {
        if error.is_bad_input() { Self::Input(error.to_string()) } else { Self::Failed(error.to_string()) }
    }
}

/// A running server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Overview {
    pub name: String,
    pub version: String,
    pub protocol: u16,
    pub listen: SocketAddr,
    pub invites: Vec<String>,
    pub has_password: bool,
    pub uptime_s: u64,
    pub mode: String,
    pub seed: u64,
    pub max_players: u32,
    /// Without the server's own bots.
    pub players: Vec<Player>,
    pub bots: u32,
    /// A duel server has none.
    pub teams: Vec<Side>,
    /// Only a duel server and a universe have them.
    pub rooms: Option<Rooms>,
    pub ticks: u64,
    /// Ticks that were run late, together with the next.
    pub late_ticks: u64,
    /// Over the whole run, the time from one tick to the next that the server's thread spent not waiting: on
    /// receiving, rules, its own bots, snapshots, encryption and sending.
    pub tick_ms: Spread,
    pub sent_bytes: u64,
    pub received_bytes: u64,
    pub bans: usize,
    /// Why saving fails, while it does.
    pub store_error: Option<String>,
}

/// A player with a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Player {
    /// A duel server has no seats or teams to show: each room has its own, and pilots move between rooms.
    pub seat: Option<u32>,
    pub name: String,
    pub key: String,
    pub address: SocketAddr,
    pub team: Option<String>,
    /// On a duel server: `lobby`, `queue`, or `duel-N`, `bot-duel-N` or `free-for-all-N`. In a universe, also
    /// `belt` or a planet.
    pub room: Option<String>,
    /// Once it has fought a rated duel.
    pub rating: Option<i32>,
    /// What the player itself says.
    pub is_bot: bool,
    pub rtt_ms: Option<f64>,
    pub loss: f32,
    pub kills: u32,
    pub deaths: u32,
    pub captures: u32,
}

/// How many ships a team has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Side {
    pub name: String,
    pub players: u32,
    pub bots: u32,
}

/// What goes on in a duel server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Rooms {
    /// Those between two from the queue.
    pub duels: u32,
    pub bot_duels: u32,
    pub free_for_alls: u32,
    /// Players in the queue.
    pub queued: u32,
}

/// How some samples are spread.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Spread {
    pub mean: f64,
    pub p50: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
}

/// A stored profile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Career {
    pub key: String,
    pub name: String,
    pub first_seen: Date,
    pub last_seen: Date,
    pub played_ms: u64,
    pub kills: u64,
    pub deaths: u64,
    pub captures: u64,
    #[serde(default)]
    pub credits: u32,
    /// Once it has fought a rated duel.
    pub rating: Option<i32>,
}

/// A line of the ladder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Contender {
    /// From 1. Equal ratings share one.
    pub place: u32,
    pub key: String,
    pub name: String,
    pub rating: i32,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}
