//! The recording format: quantised state and events, with keyframes.
//!
//! A replay is a [`Header`] and then [`Frame`]s, which hold what happened and not the rules that made it happen, so it
//! plays the same after the rules have changed. A [`Writer`] makes one and a [`Reader`] reads it, on whatever they are
//! given: nothing here opens a file. `docs/replays.md` describes the bytes.

mod block;
mod codec;
mod error;
mod frame;
mod header;
mod reader;
mod writer;

pub use block::{MAGIC, Mark, VERSION, is_replay};
pub use error::Error;
pub use frame::{Belief, Deed, Event, Frame, Mind, Platform, Point, Ship, Shot, Zone};
pub use header::{Header, Place, Setting, Source};
pub use reader::{Ending, Reader};
pub use writer::Writer;
