//! `beltfire play`.

use beltfire_assembly::{Offline, Pilot, Settings};
use beltfire_client::{offline_purse, offline_settings};
use beltfire_net::overlay::Registry;
use clap::Args;

use crate::failure::{Failure, remark};
use crate::overrides::Overrides;
use crate::picture::Picture;

#[derive(Args)]
pub(crate) struct Play {
    /// How many bots there are, in all teams together [default: 23]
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
        let options = self.picture.options();
        let pilot = if self.autopilot { Pilot::Bot } else { self.picture.pilot() };
        let mut settings = offline_settings(pilot)?;
        settings.players = self.bots.map_or(settings.players, |bots| 1 + bots);
        self.overrides.apply(&Settings::keys(registry), &mut settings, &[])?;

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
}
