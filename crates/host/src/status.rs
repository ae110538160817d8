//! What a server or a peer says of itself to anyone who asks.
//!
//! The bytes are `BF`, a format number, and the fields in `postcard`'s encoding. A later format may only add to the
//! end, and a reader ignores what it does not know. So any version can list any other, and say why it cannot join.
//! Format 2 adds `peers`, and format 3 their `relay`. Only a peer sends those.

use beltfire_assembly::keys::printable;
use beltfire_game::MAX_TEAMS;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::Charter;

const MARK: &[u8] = b"BF";
const FORMAT: u8 = 3;
pub(crate) const MAX_NAME_CHARS: usize = 64;
const MAX_WORD_CHARS: usize = 24;

/// The answer to a status query. Once decoded, its text is short and safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Status {
    /// The version of the game's protocol. Only a client with the same one can join.
    pub protocol: u16,
    /// The version of the program.
    pub version: String,
    /// What its host calls it.
    pub name: String,
    /// The kind of game.
    pub mode: String,
    /// How many seats are taken, not counting a server's own bots. A peer gives those that it knows of.
    pub players: u32,
    /// How many bots the server runs.
    pub bots: u32,
    /// The limit on `players`, or 0 for none.
    pub max_players: u32,
    /// Whether joining takes a password.
    pub has_password: bool,
    /// `players`, by team.
    pub by_team: Vec<u32>,
    /// The match, if this is one of its peers.
    pub peers: Option<Charter>,
}

/// The bytes are not a Beltfire server's status.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("what answered is not a Beltfire server")]
pub struct UnreadableStatus;

impl Status {
    /// The bytes, of which there are under 600 without `peers`.
    pub fn encode(&self) -> Vec<u8> {
        let start = [MARK, &[if self.peers.is_some() { FORMAT } else { 1 }]].concat();
        let mut bytes =
            postcard::to_extend(&self.clone().bounded(), start).expect("a vector takes any bytes");
        // The first format ends before the byte that says `None`.
        bytes.truncate(bytes.len() - usize::from(self.peers.is_none()));
        bytes
    }

    /// Reads a status of any version.
    pub fn decode(bytes: &[u8]) -> Result<Self, UnreadableStatus> {
        let fields = match bytes.strip_prefix(MARK) {
            Some([1 | 2, fields @ ..]) => [fields, &[0]].concat(),
            Some([FORMAT..=u8::MAX, fields @ ..]) => fields.to_vec(),
            _ => return Err(UnreadableStatus),
        };
        let status = postcard::from_bytes(&fields).map(Self::bounded).ok();
        status.filter(|status| status.peers.iter().all(Charter::is_plain)).ok_or(UnreadableStatus)
    }

    /// `players`, and the limit if there is one, as in `3/16`.
    pub fn occupancy(&self, between: &str) -> String {
        match self.max_players {
            0 => self.players.to_string(),
            most => format!("{}{between}{most}", self.players),
        }
    }

    fn bounded(mut self) -> Self {
        let Self { name, version, mode, .. } = &mut self;
        for (text, most) in [(name, MAX_NAME_CHARS), (version, MAX_WORD_CHARS), (mode, MAX_WORD_CHARS)] {
            *text = printable(text).chars().take(most).collect();
        }
        self.by_team.truncate(MAX_TEAMS);
        self
    }
}
