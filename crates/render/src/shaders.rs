//! The shaders' text. Each is its own file after the files that it builds on.

macro_rules! join {
    ($($name:literal),+) => { concat!($(include_str!(concat!("shaders/", $name, ".wgsl"))),+) };
}

pub(crate) const BAKE_SKY: &str = join!("light", "cube", "bake", "bake_planet", "bake_sky");
pub(crate) const BAKE_ROCK: &str = join!("cube", "bake", "bake_rock");
pub(crate) const SKY: &str = join!("frame", "cube", "sky");
pub(crate) const ROCK: &str = join!("frame", "light", "rock");
pub(crate) const HULL: &str = join!("frame", "light", "hull");
pub(crate) const SHELL: &str = join!("frame", "shell");
pub(crate) const GLOW: &str = join!("frame", "glow");

#[cfg(test)]
mod tests {
    use wgpu::naga::{front::wgsl, valid};

    use super::*;

    #[test]
    fn every_shader_is_valid_with_no_optional_capability() {
        for source in [BAKE_SKY, BAKE_ROCK, SKY, ROCK, HULL, SHELL, GLOW] {
            let module = wgsl::parse_str(source).unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)));
            valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
                .validate(&module)
                .unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)));
        }
    }
}
