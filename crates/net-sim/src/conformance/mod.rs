//! What every overlay must do, as tests that any crate can run on its own [`Design`].
//!
//! ```
//! use beltfire_net::overlay::{Design, Registry};
//!
//! fn design() -> Design {
//!     Registry::default().design("mesh").unwrap().clone()
//! }
//!
//! beltfire_net_sim::conformance!(mine, design());
//! ```
//!
//! That makes tests with names such as `mine::objects::hundreds_of_retrievals_at_once_are_each_answered`. They run
//! in virtual time from fixed seeds, so a failure repeats exactly. A [`Swarm`] serves to test what is particular to
//! one overlay.

mod attention;
mod cases;
mod channels;
mod faults;
mod joining;
mod objects;
mod peer;
mod records;
mod spatial;
mod storm;
mod swarm;
mod wide;
mod world;

use beltfire_net::overlay::Design;

pub use self::peer::{MAIN, Notes, Peer};
pub use self::storm::storm;
pub use self::swarm::{RANGE, Swarm, at};
use crate::Config;

/// Runs the case with that name, for the macro.
#[doc(hidden)]
pub fn run(design: &Design, name: &str) {
    let (_, case) = cases::CASES.iter().find(|(known, _)| *known == name).expect("a case of the suite");
    case(Swarm::new(design, Config::new(1)));
}
