//! `beltfire play`.

use std::time::{Duration, SystemTime};

use beltfire_assembly::{LatencySource, Offline, Pilot, Settings};
use beltfire_net::overlay::Registry;
use clap::Args;

use crate::failure::{Failure, remark};
use crate::overrides::Overrides;
use crate::picture::Picture;

const BOTS: u32 = 23;
const ROUND_TRIP: Duration = Duration::from_millis(20);

#[derive(Args, Default)]
pub(crate) struct Play {
    /// How many bots there are, in all teams together [default: 23]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=999))]
    bots: Option<u32>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    picture: Picture,
}

impl Play {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let (keys, mut settings) = (Settings::keys(registry), Settings::default());
        (settings.players, settings.latency) =
            (1 + self.bots.unwrap_or(BOTS), LatencySource::Constant(ROUND_TRIP));
        // A person gets a new belt each time, and opponents to learn against.
        let pilot = self.picture.pilot();
        if pilot == Pilot::Person {
            settings.seed = SystemTime::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_secs() % 1_000_000);
            keys.set(&mut settings, "bot_skill", "easy", "play")?;
        }
        self.overrides.apply(&keys, &mut settings, &[])?;

        let offline = Offline::new(&settings, registry, pilot)?;
        if let Some(file) = offline.matrix() {
            remark(&format!("Latency matrix: {}", file.matrix.summary()));
        }
        if pilot == Pilot::Person {
            remark(&format!("Playing seed {}", settings.seed));
        }
        self.picture.show(offline)
    }
}
