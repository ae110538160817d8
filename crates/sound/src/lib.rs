//! Synthesises cues and plays them in space. It knows no rules.
//!
//! The `catalogue` names every [`Cue`] and [`Loop`], with its loudness and its function in `recipes`. Those are
//! written with `synth`, and made once into a `clip`. The [`Mixer`] decides which clips get a `voice`, and `space`
//! how each reaches the ears. Voices pass through `buses` to a `device` or a [`Tape`].

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this crate drives a device, and nothing that it works out reaches the rules"
)]

mod buses;
mod catalogue;
mod clip;
mod device;
mod mixer;
mod recipes;
mod recording;
mod space;
mod synth;
mod voice;

pub use buses::Volumes;
pub use catalogue::{Cue, Loop};
pub use mixer::{Held, Mixer};
pub use recording::{Recording, Tape};
pub use space::{Delivery, Listener, Place};
