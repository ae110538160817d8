//! Draws a [`Scene`] of asteroids, ships and light. It knows no rules.
//!
//! A scene is relative to its camera, in metres, with Y up and -Z forward. Every mesh and texture is
//! made here at start-up. Each kind of thing is instanced, so the number of draw calls is bounded.
//!
//! Shaders tone-map their own output and glows are sprites, so a frame is a single pass with no
//! full-screen filter. That is what keeps the game playable when the "GPU" is two processor cores.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "a picture need not be the same, bit for bit, on every platform"
)]

mod bake;
mod buffers;
mod camera;
mod canvas;
mod cube;
mod glows;
mod gpu;
mod hulls;
mod pipeline;
mod quality;
mod renderer;
mod rocks;
mod scene;
mod shaders;
mod shells;
mod sky;
mod upscale;

pub use camera::Camera;
pub use canvas::Canvas;
pub use gpu::{Error, Gpu};
pub use quality::Quality;
pub use renderer::{Renderer, Tally};
pub use scene::{Beacon, Blast, Bolt, Bubble, Colour, Dust, Rock, Scene, Ship, Trail};
