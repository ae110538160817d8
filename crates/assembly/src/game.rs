//! The seam between a person's window and a match, wherever that runs.

use std::time::Duration;

use beltfire_game::{Command, Request, View};
use beltfire_sync::{Arena, Vitals};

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

    /// The server's name, if the match is online and so cannot be paused.
    fn server(&self) -> Option<&str>;
}
