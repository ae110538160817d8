//! The window, input, camera and HUD: turns a person into commands, and a view into a picture.
//!
//! The `window` hands events to the `shell`, which has the `menu`, the `settings` and any match. `input` holds what
//! the player's hands are doing, and `desk` what they are doing it for. The game calls `helm` on
//! every tick, where `chase` places the camera, `assist` picks a target and `input` gives a command. For a frame,
//! `flight` describes the instant as a `Situation`, from which `stage` makes the scene and `hud` the overlay;
//! `screen` draws both, and `audio` sounds it.
//!
//! In a cavern, `gaze` and `perch` take the place of `chase`, and the `ready_room` has the panels that the `war_room`
//! has in a belt. On a planet `afoot` has the camera and works out what the keys would do, and the `field_book` has
//! the panels.
//!
//! The `viewer` shows a replay or a running simulation, with the same `stage` and `screen` and none of the rest.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this crate is a driver: it reads the clock and writes files, and only commands reach the rules"
)]

mod afoot;
mod assist;
mod audio;
mod chase;
mod chat;
mod clipboard;
mod coach;
mod desk;
mod director;
mod error;
mod eye;
mod field_book;
#[cfg(test)]
mod fixture;
mod flight;
mod gaze;
mod helm;
mod hud;
mod input;
mod job;
mod menu;
mod news;
mod options;
mod overlay;
mod perch;
mod pulse;
mod ready_room;
mod screen;
mod screenshot;
mod settings;
mod shell;
mod situation;
mod skirmish;
mod stage;
mod telemetry;
mod text;
mod ui;
mod viewer;
mod war_room;
mod window;

pub use beltfire_render::Quality;
pub use error::Error;
pub use menu::Page;
pub use options::Options;
pub use screenshot::{screenshot, still};
pub use settings::{SETTINGS_FILE, read_purse, read_settings, settings_text};
pub use skirmish::{offline_purse, offline_settings};
pub use viewer::{Camera, Cue, Reel};
pub use window::{play, watch};
