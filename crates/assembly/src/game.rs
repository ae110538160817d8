//! The seam between a person's window and a match, wherever that runs.

use std::time::Duration;

use beltfire_game::{Command, Request, View};
use beltfire_sync::{Arena, Vitals};
use beltfire_world::belt::PointId;

/// Works out the controls for a tick. It may be called on another thread than the window's.
pub type Helm = Box<dyn FnMut(&View, &Arena) -> Command + Send>;

/// How the pilot stands with the match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Link {
    /// There has been no seat yet.
    Connecting,
    /// The pilot has a seat.
    Seated,
    /// The link broke, and is being made again.
    Reconnecting,
    /// The server has shut down. It is tried again, in case it comes back.
    Closed,
    /// There will be no seat any more, for this reason.
    Over(String),
    /// The pilot has left.
    Left,
}

/// A pilot's part in a match among real peers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Peers {
    /// The name of the overlay.
    pub network: &'static str,
    /// Whether the match needs its founder.
    pub has_hub: bool,
    /// Whether the pilot is that founder.
    pub is_hub: bool,
    /// How many bots will leave with the pilot.
    pub bots: usize,
    /// What others can join by.
    pub invites: Vec<String>,
    /// What is amiss, though play goes on.
    pub trouble: Option<String>,
}

/// A match, as seen from one seat.
pub trait Game {
    /// Steering is a feedback loop, so the game calls `helm` before every tick, however seldom frames come.
    fn steer_with(&mut self, helm: Helm);

    /// Says that a frame of this length has passed with the pilot at the controls. An offline match runs for that
    /// long. An online one runs by itself, and lets go of the controls if frames stop.
    fn advance(&mut self, time: Duration);

    /// Fills `view` with what the pilot knows now, and gives the match that it is of. `None` until there is a seat.
    fn view(&self, view: &mut View) -> Option<Arena>;

    /// Asks for something that must happen once.
    fn request(&mut self, request: Request);

    /// How the network is doing.
    fn vitals(&self) -> Vitals;

    /// How the pilot stands.
    fn link(&self) -> Link;

    /// The pilot's part, if the match is among real peers.
    fn peers(&self) -> Option<Peers> {
        None
    }

    /// The name of the server or the match, if the match is online and so cannot be paused.
    fn server(&self) -> Option<&str>;
}

/// An upgrade point's name, the same for all players: A to Z outward from the middle, then A2 and so on.
pub fn point_name(point: PointId) -> String {
    let rank = point.cell().rank();
    let letter = char::from(b'A' + (rank % 26) as u8);
    if rank < 26 { letter.into() } else { format!("{letter}{}", rank / 26 + 1) }
}
