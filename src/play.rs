//! `beltfire play`.

use beltfire_assembly::{Mode, Offline, Pilot, Settings};
use beltfire_client::{offline_purse, offline_settings};
use beltfire_net::overlay::Registry;
use clap::Args;

use crate::failure::{Failure, remark};
use crate::overrides::Overrides;
use crate::picture::Picture;

#[derive(Args)]
pub(crate) struct Play {
    /// How many bots there are, in all teams together [default: 23; in a cavern 1, and 15 at most]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=999))]
    bots: Option<u32>,
    /// Let a bot fly your ship, and watch
    #[arg(long)]
    autopilot: bool,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    picture: Picture,
}

impl Play {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let mut options = self.picture.options();
        let pilot = if self.autopilot { Pilot::Bot } else { self.picture.pilot() };
        options.autopilot = pilot == Pilot::Bot;
        // Each mode has its own defaults, and the flags may name it in several ways.
        let settings =
            self.settings(self.settings(Mode::default(), pilot, registry)?.mode, pilot, registry)?;

        let mut offline = Offline::new(&settings, registry, pilot)?;
        if let Some(file) = offline.matrix() {
            remark(&format!("Latency matrix: {}", file.matrix.summary()));
        }
        if pilot == Pilot::Person {
            remark(&format!("Playing seed {}", settings.seed));
            offline = offline.with_purse(offline_purse());
        }
        self.picture.show(Some(Box::new(offline)), options)
    }

    fn settings(&self, mode: Mode, pilot: Pilot, registry: &Registry) -> Result<Settings, Failure> {
        let mut settings = offline_settings(mode, pilot)?;
        settings.players = self.bots.map_or(settings.players, |bots| 1 + bots);
        self.overrides.apply(&Settings::keys(registry), &mut settings, &[])?;
        Ok(settings)
    }
}
