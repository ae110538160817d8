//! A planet's surface.
//!
//! Everything on it is `clay`: flat-shaded triangles, lit at their corners, under one `grain` texture and one `shadow`
//! map. What stands still is baked and kept in the `store`: chunks of `ground` with their `props`, the `cover` on it,
//! the `town` and each `house`. What moves is modelled afresh for each frame, and is one draw call. The `painter`
//! draws it all.

mod beasts;
mod clay;
mod cover;
mod figure;
mod grain;
mod ground;
mod halls;
mod house;
mod loot;
mod marks;
mod painter;
mod palette;
mod person;
mod props;
mod roofs;
mod scene;
mod shadow;
mod sparks;
mod store;
mod town;
mod townsfolk;
mod trees;

use glam::{Quat, Vec3};

pub use self::figure::{Arms, Beast, Body, Figure, Role};
pub(crate) use self::painter::Painter;
pub use self::palette::{Climate, PAINTS};
pub use self::scene::{
    Border, Burst, BurstKind, Island, Land, Loot, Piece, PieceKind, Prop, PropKind, Shot, Structure,
    StructureKind, Terrain,
};

/// Metres at which the haze hides everything.
pub(crate) const SIGHT: f32 = 3000.0;

/// How the belt's sky is turned over a planet: its ringed planet well up in the north, and its sun in the south-west.
fn sky_turn() -> Quat {
    Quat::from_rotation_y(0.95) * Quat::from_rotation_x(0.16)
}

/// The unit direction to the sun.
pub(crate) fn sun() -> Vec3 {
    sky_turn() * crate::sky::SUN
}
