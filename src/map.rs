//! `beltfire map`.

use beltfire_assembly::{InputError, Mode, Settings};
use beltfire_game::cavern::MAX_PILOTS;
use beltfire_net::overlay::Registry;
use clap::Args;

use crate::failure::{Failure, print};
use crate::overrides::apply;

#[derive(Args)]
pub(crate) struct Map {
    /// The game; only cavern has a map [default: cavern]
    #[arg(long, value_name = "MODE")]
    mode: Option<String>,
    /// Which map [default: 1]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Tiles along each side, from 9 to 55: the key cavern.size [default: auto, which follows --players]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    size: Option<String>,
    /// How many pilots it is sized for, up to 16 [default: 2]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    players: Option<String>,
    /// Set any key of a scenario
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Map {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let (keys, mut settings) = (Settings::keys(registry), Settings::default());
        (settings.mode, settings.players) = (Mode::Cavern, 2);
        if let Some(size) = &self.size {
            keys.set(&mut settings, "cavern.size", size, "--size")?;
        }
        let flags = [("mode", &self.mode), ("seed", &self.seed), ("players", &self.players)];
        apply(&keys, &mut settings, &flags, &self.set)?;

        let arena = settings.arena();
        let no_map = || InputError::new("--mode", "only a cavern has a map to print; use --mode cavern");
        let map = arena.world.cavern().ok_or_else(no_map)?;
        if settings.players > MAX_PILOTS as u32 {
            let cause = format!("a cavern holds {MAX_PILOTS} pilots at most; for a larger map, give --size");
            return Err(InputError::new("--players", cause).into());
        }
        print(&map.to_string())
    }
}
