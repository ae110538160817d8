//! Draws a [`Scene`] of asteroids, ships and light. It knows no rules.
//!
//! A scene is relative to its camera, in metres, with Y up and -Z forward. Every mesh and texture is
//! made here at start-up. Each kind of thing is drawn in one batch, so the number of draw calls is bounded.
//!
//! For a frame, `effects` turn the scene into a `sketch` of hulls, sprites and lamps. One pass draws that, the
//! `rocks` and the `sky` into a texture, and `post` makes the picture from it. In a `cave`, its walls take the place of
//! the rocks and the sky, with a draw call for each tile in the picture. So does a planet's [`land`].
//!
//! The low preset is shaped by what costs time when the "GPU" is two processor cores: texture reads, small
//! triangles and instances. Such a driver runs both sides of every branch, so presets differ by constants.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "a picture need not be the same, bit for bit, on every platform"
)]

mod bake;
mod bindings;
mod buffers;
mod camera;
mod canvas;
mod cave;
mod cube;
mod dice;
mod effects;
mod gpu;
mod hulls;
pub mod land;
mod pace;
mod pass;
mod pipeline;
mod post;
mod quality;
mod renderer;
mod rocks;
mod scene;
mod shaders;
mod shells;
mod sketch;
mod sky;
mod sprites;

pub use camera::Camera;
pub use canvas::Canvas;
pub use cave::{Cave, Landmark};
pub use gpu::{Error, Gpu};
pub use land::{Climate, PAINTS};
pub use pass::Tally;
pub use quality::Quality;
pub use renderer::Renderer;
pub use scene::{
    Beacon, Blast, BlastKind, Bolt, BoltKind, Bubble, Colour, Dust, Gate, Hit, Joint, Platform, Rock, Scene,
    Ship, ShipKind,
};
