//! The window, input, camera and HUD: turns a person into commands, and a view into a picture.
//!
//! `input` holds what the player's hands are doing, and `desk` which panels are open. The game calls `helm` on
//! every tick, where `chase` places the camera, `assist` picks a target and `input` gives a command. For a frame,
//! `flight` describes the instant as a `Situation`, from which `stage` makes the scene and `hud` the overlay;
//! `screen` draws both.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this crate is a driver: it reads the clock and writes files, and only commands reach the rules"
)]

mod assist;
mod chase;
mod chat;
mod coach;
mod desk;
#[allow(dead_code, reason = "the menu and the spectator are its callers")]
mod director;
mod error;
mod eye;
#[cfg(test)]
mod fixture;
mod flight;
mod helm;
mod hud;
mod input;
mod news;
mod options;
mod pulse;
mod screen;
mod screenshot;
mod situation;
mod stage;
mod telemetry;
mod text;
mod window;

pub use error::Error;
pub use options::Options;
pub use screenshot::screenshot;
pub use window::play;
