//! Builds a match's nodes, seats and bots from settings, for the laboratory and offline play alike.

mod cost;
mod files;
mod folder;
mod game;
pub mod keys;
mod links;
mod member;
mod movement;
mod offline;
pub mod recording;
mod settings;
mod shipyard;
pub mod spread;
mod war;
mod waypoint;

pub use beltfire_bots::Goal;
pub use cost::{ByTraffic, Cost, Usage};
pub use files::{Input, InputError};
pub use folder::{OutputError, ResultsFolder};
pub use game::{Game, Helm, Link, Peers, point_name};
pub use links::Links;
pub use member::{Autopilot, Member, Totals};
pub use movement::{Choreography, Mobility, MobilityError, REPLAY_FILE, Stint};
pub use offline::{Offline, Pilot};
pub use settings::{Amount, Class, ClassLine, LatencySource, Messages, Mode, Movement, Settings, Traces};
pub use war::{Stay, War};
