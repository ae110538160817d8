//! The flags that the menu, `play` and `join` share: how the game is shown.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use beltfire_assembly::keys::Quoted;
use beltfire_assembly::keys::units::duration;
use beltfire_assembly::{Game, InputError, Pilot};
use beltfire_client::{Error, Options, Quality};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::Failure;

#[derive(Args)]
pub(crate) struct Picture {
    /// The size of the window or screenshot, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// The graphics preset, in place of the saved one [default for a screenshot: high]
    #[arg(long, value_name = "PRESET", value_parser = presets())]
    quality: Option<Quality>,
    /// Start with the network graph showing; F3 shows and hides it
    #[arg(long)]
    net_graph: bool,
    /// Let a bot fly, write a PNG of the whole screen, and exit; this needs no display
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// How long the bot flies before the screenshot is taken [default: 20s; 3s for the menu]
    #[arg(long, value_name = "T", requires = "screenshot")]
    after: Option<String>,
    /// Write what is on screen to this file, as a line of JSON for each frame
    #[arg(long, value_name = "FILE")]
    telemetry: Option<PathBuf>,
}

impl Picture {
    pub(crate) fn pilot(&self) -> Pilot {
        if self.screenshot.is_some() { Pilot::Bot } else { Pilot::Person }
    }

    fn after(&self, default: &str) -> Result<Duration, InputError> {
        let text = self.after.as_deref().unwrap_or(default);
        let after = duration().within(Duration::ZERO..=Duration::from_secs(3_600)).read(text);
        after.map_err(|cause| InputError::new("--after", format!("it cannot be {}: {cause}", Quoted(text))))
    }

    /// Finds the commonest reasons why [`show`](Self::show) would fail, before a seat is taken.
    pub(crate) fn check(&self) -> Result<(), Failure> {
        self.after("0s")?;
        check_folder("--screenshot", self.screenshot.as_deref())?;
        check_folder("--telemetry", self.telemetry.as_deref())?;
        if self.screenshot.is_none() && !has_display() {
            return Err(Failure::other(Error::NoDisplay("DISPLAY is not set".into())));
        }
        Ok(())
    }

    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        (options.size, options.quality) = (self.size.unwrap_or(options.size), self.quality);
        (options.telemetry, options.net_graph) = (self.telemetry.clone(), self.net_graph);
        options
    }

    /// Opens the window, or takes the screenshot: of a match, or else of the menu.
    pub(crate) fn show(self, game: Option<Box<dyn Game>>, options: Options) -> Result<(), Failure> {
        let after = self.after(if game.is_some() { "20s" } else { "3s" })?;
        stop_on_signals(&options.stop);
        let shown = match self.screenshot {
            Some(path) => beltfire_client::screenshot(game, &options, after, &path),
            None => beltfire_client::play(game, options),
        };
        shown.map_err(Failure::other)
    }
}

/// Refuses a file to write, if its folder is not there.
pub(crate) fn check_folder(flag: &str, path: Option<&Path>) -> Result<(), InputError> {
    let missing = path.and_then(Path::parent).filter(|folder| *folder != "" && !folder.is_dir());
    missing.map_or(Ok(()), |folder| {
        Err(InputError::new(flag, format!("there is no folder {}", folder.display())))
    })
}

pub(crate) fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// The first Ctrl-C stops in good order, and a second does not wait for that.
pub(crate) fn stop_on_signals(stop: &Arc<AtomicBool>) {
    for signal in [SIGINT, SIGTERM] {
        _ = flag::register_conditional_shutdown(signal, 1, stop.clone());
        _ = flag::register(signal, stop.clone());
    }
}

pub(crate) fn presets() -> impl TypedValueParser<Value = Quality> {
    let named = |name: String| Quality::from_name(&name).ok_or("there is no such preset");
    PossibleValuesParser::new(Quality::ALL.map(Quality::name)).try_map(named)
}

pub(crate) fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|pixels| (160..=8_192).contains(pixels));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or("give a width and a height from 160 to 8192, as in 1280x720")
}
