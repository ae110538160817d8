//! A planet's surface.
#![allow(dead_code)]

mod palette;

pub use self::palette::{Climate, PAINTS};
