//! What a server says of itself to anyone who asks.
//!
//! The bytes are `BF`, a format number, and the fields in `postcard`'s encoding. A later format may only add to the
//! end, and a reader ignores what it does not know. So any version can list any other, and say why it cannot join.

use beltfire_assembly::keys::printable;
use beltfire_game::MAX_TEAMS;
use serde::{Deserialize, Serialize};
use thiserror::Error;

const MARK: &[u8] = b"BF";
const FORMAT: u8 = 1;
pub(crate) const MAX_NAME_CHARS: usize = 64;
const MAX_WORD_CHARS: usize = 24;

/// A server's answer to a status query. Once decoded, its text is short and safe to print.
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
    /// How many seats are taken, not counting the server's own bots.
    pub players: u32,
    /// How many bots the server runs.
    pub bots: u32,
    /// The limit on `players`.
    pub max_players: u32,
    /// Whether joining takes a password.
    pub has_password: bool,
    /// `players`, by team.
    pub by_team: Vec<u32>,
}

/// The bytes are not a Beltfire server's status.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("what answered is not a Beltfire server")]
pub struct UnreadableStatus;

impl Status {
    /// The bytes, of which there are under 600.
    pub fn encode(&self) -> Vec<u8> {
        let start = [MARK, &[FORMAT]].concat();
        postcard::to_extend(&self.clone().bounded(), start).expect("a vector takes any number of bytes")
    }

    /// Reads the status of a server of any version.
    pub fn decode(bytes: &[u8]) -> Result<Self, UnreadableStatus> {
        let Some([FORMAT..=u8::MAX, fields @ ..]) = bytes.strip_prefix(MARK) else {
            return Err(UnreadableStatus);
        };
        postcard::from_bytes(fields).map(Self::bounded).map_err(|_| UnreadableStatus)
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
