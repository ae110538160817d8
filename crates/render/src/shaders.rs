//! The shaders' text. Each is its own file after `tone.wgsl` and the other files that it builds on.

use crate::cave::{LIGHT_REACH, MOST_LIGHTS, SIGHT};
use crate::quality::{MOST_LAMPS, Preset};
use crate::rocks::{MAX_RADIUS, MIN_RADIUS, SHAPES, TILE};
use crate::sky::SUN;

macro_rules! join {
    ($($name:literal),+) => { concat!(include_str!("shaders/tone.wgsl"), $(include_str!(concat!("shaders/", $name, ".wgsl"))),+) };
}

pub(crate) const BAKE_NEBULA: &str = join!("light", "cube", "noise", "bake", "bake_nebula");
pub(crate) const BAKE_SKY: &str = join!("cube", "noise", "bake", "bake_sky");
pub(crate) const BAKE_PLANET: &str = join!("light", "cube", "noise", "bake_planet");
pub(crate) const BAKE_ROCK: &str = join!("cube", "noise", "bake", "bake_rock");
pub(crate) const BAKE_PLATING: &str = join!("cube", "noise", "bake", "bake_plating");
pub(crate) const BAKE_PUFFS: &str = join!("cube", "noise", "bake", "bake_puffs");
pub(crate) const BAKE_CAVE: &str = join!("cube", "noise", "bake", "bake_cave");
pub(crate) const SKY: &str = join!("frame", "cube", "sky");
pub(crate) const ROCK: &str = join!("frame", "light", "lamps", "stone", "rock");
pub(crate) const PLAIN_ROCK: &str = join!("frame", "light", "lamps", "stone", "plain_rock");
pub(crate) const PEBBLE: &str = join!("frame", "light", "lamps", "stone", "pebble");
/// Near, and far.
pub(crate) const HULLS: [&str; 2] = [
    join!("frame", "light", "lamps", "metal", "daylight", "hull"),
    join!("frame", "light", "lamps", "metal", "daylight", "far_hull"),
];
pub(crate) const CAVE_HULLS: [&str; 2] = [
    join!("frame", "cave", "lamps", "metal", "cave_light", "hull"),
    join!("frame", "cave", "lamps", "metal", "cave_light", "far_hull"),
];
pub(crate) const WALL: &str = join!("frame", "cave", "lamps", "tunnel", "wall");
pub(crate) const PLAIN_WALL: &str = join!("frame", "cave", "lamps", "tunnel", "plain_wall");
pub(crate) const LAND: &str = join!("frame", "day", "air", "lamps", "land");
pub(crate) const LAND_VEIL: &str = join!("frame", "day", "air", "land_veil");
pub(crate) const LAND_SKY: &str = join!("frame", "day", "air", "cube", "land_sky");
pub(crate) const LAND_SHADOW: &str = join!("day", "land_shadow");
pub(crate) const SHELL: &str = join!("frame", "shell");
pub(crate) const GLOW: &str = join!("sprite", "glow");
pub(crate) const PUFF: &str = join!("frame", "sprite", "puff");
pub(crate) const STRETCH: &str = join!("cube", "stretch");
pub(crate) const POST: &str = join!("post", "bloom", "develop");

/// A shader, with the constants that it shares with the rest of the crate.
pub(crate) fn with_constants(source: &str, preset: &Preset) -> String {
    let ([x, y, z], Preset { lamps, is_fine, .. }) = (SUN.to_array(), preset);
    format!(
        "const SUN = vec3f({x:?}, {y:?}, {z:?});
        const MOST_LAMPS = {MOST_LAMPS};
        const LAMPS = {lamps};
        const IS_FINE = {is_fine};
        const SHAPES = {SHAPES}.0;
        const TILE = {TILE}.0;
        const MIN_RADIUS = {MIN_RADIUS:?};
        const MAX_RADIUS = {MAX_RADIUS:?};
        const MOST_LIGHTS = {MOST_LIGHTS};
        const LIGHT_REACH = {LIGHT_REACH:?};
        const CAVE_SIGHT = {SIGHT:?};
        {source}"
    )
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use wgpu::naga::{front::wgsl, valid};

    use super::*;
    use crate::Quality;

    #[test]
    fn every_shader_is_valid_with_no_optional_capability() {
        let baked = [BAKE_NEBULA, BAKE_SKY, BAKE_PLANET, BAKE_ROCK, BAKE_PLATING, BAKE_PUFFS, BAKE_CAVE];
        for source in baked
            .into_iter()
            .chain([SKY, ROCK, PLAIN_ROCK, PEBBLE, WALL, PLAIN_WALL, SHELL, GLOW, PUFF, STRETCH, POST])
            .chain([LAND, LAND_VEIL, LAND_SKY, LAND_SHADOW])
            .chain(HULLS)
            .chain(CAVE_HULLS)
        {
            let source = &with_constants(source, &Quality::Low.preset());
            let module = wgsl::parse_str(source).unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)));
            let info = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
                .validate(&module)
                .unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)));
            for stage in 0..module.entry_points.len() {
                let pairs = &info.get_entry_point(stage).sampling_set;
                let textures: BTreeSet<_> = pairs.iter().map(|pair| pair.image).collect();
                assert_eq!(textures.len(), pairs.len(), "OpenGL allows a texture one sampler:\n{source}");
            }
        }
    }
}
