//! `beltfire play`.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use beltfire_assembly::keys::Quoted;
use beltfire_assembly::keys::units::duration;
use beltfire_assembly::{InputError, LatencySource, Offline, Pilot, Settings};
use beltfire_client::Options;
use beltfire_net::overlay::Registry;
use clap::Args;

use crate::failure::{Failure, remark};
use crate::overrides::Overrides;

const BOTS: u32 = 23;
const ROUND_TRIP: Duration = Duration::from_millis(20);

#[derive(Args, Default)]
pub(crate) struct Play {
    /// How many bots there are, in all teams together [default: 23]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=999))]
    bots: Option<u32>,
    #[command(flatten)]
    overrides: Overrides,
    /// The size of the window or screenshot, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// Let a bot fly, write a PNG of the whole screen, and exit; this needs no display
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// How far into the match the screenshot is taken [default: 20s]
    #[arg(long, value_name = "T", requires = "screenshot")]
    after: Option<String>,
    /// Write what is on screen to this file, as a line of JSON for each frame
    #[arg(long, value_name = "FILE", conflicts_with = "screenshot")]
    telemetry: Option<PathBuf>,
}

impl Play {
    pub(crate) fn run(self, registry: &Registry) -> Result<(), Failure> {
        let (keys, mut settings) = (Settings::keys(registry), Settings::default());
        (settings.players, settings.latency) =
            (1 + self.bots.unwrap_or(BOTS), LatencySource::Constant(ROUND_TRIP));
        // A person gets a new belt each time, and opponents to learn against.
        if self.screenshot.is_none() {
            settings.seed = SystemTime::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_secs() % 1_000_000);
            keys.set(&mut settings, "bot_skill", "easy", "play")?;
        }
        self.overrides.apply(&keys, &mut settings, &[])?;

        let mut options = Options::default();
        (options.size, options.telemetry) = (self.size.unwrap_or(options.size), self.telemetry);
        let offline = Offline::new(
            &settings,
            registry,
            self.screenshot.as_ref().map_or(Pilot::Person, |_| Pilot::Bot),
        )?;
        if let Some(file) = offline.matrix() {
            remark(&format!("Latency matrix: {}", file.matrix.summary()));
        }
        let Some(path) = self.screenshot else {
            remark(&format!("Playing seed {}", settings.seed));
            return beltfire_client::play(offline, options).map_err(Failure::other);
        };
        let text = self.after.as_deref().unwrap_or("20s");
        let after = duration().within(Duration::ZERO..=Duration::from_secs(3_600)).read(text);
        let after = after
            .map_err(|cause| InputError::new("--after", format!("it cannot be {}: {cause}", Quoted(text))))?;
        beltfire_client::screenshot(offline, &options, after, &path).map_err(Failure::other)
    }
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|pixels| (160..=8_192).contains(pixels));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or("give a width and a height from 160 to 8192, as in 1280x720")
}
