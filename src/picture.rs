//! The flags that `play` and `join` share: how the match is shown.

use std::path::{Path, PathBuf};
use std::time::Duration;

use beltfire_assembly::keys::Quoted;
use beltfire_assembly::keys::units::duration;
use beltfire_assembly::{Game, InputError, Pilot};
use beltfire_client::{Error, Options};
use clap::Args;

use crate::failure::Failure;

#[derive(Args, Default)]
pub(crate) struct Picture {
    /// The size of the window or screenshot, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// Start with the network graph showing; F3 shows and hides it
    #[arg(long)]
    net_graph: bool,
    /// Let a bot fly, write a PNG of the whole screen, and exit; this needs no display
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// How long the bot flies before the screenshot is taken [default: 20s]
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

    fn after(&self) -> Result<Duration, InputError> {
        let text = self.after.as_deref().unwrap_or("20s");
        let after = duration().within(Duration::ZERO..=Duration::from_secs(3_600)).read(text);
        after.map_err(|cause| InputError::new("--after", format!("it cannot be {}: {cause}", Quoted(text))))
    }

    /// Finds the commonest reasons why [`show`](Self::show) would fail, before a seat is taken.
    pub(crate) fn check(&self) -> Result<(), Failure> {
        self.after()?;
        for (flag, path) in [("--screenshot", &self.screenshot), ("--telemetry", &self.telemetry)] {
            let folder = path.as_deref().and_then(Path::parent).filter(|folder| *folder != "");
            if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
                return Err(InputError::new(flag, format!("there is no folder {}", folder.display())).into());
            }
        }
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let has_display = !cfg!(target_os = "linux")
            || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
        if self.screenshot.is_none() && !has_display {
            return Err(Failure::other(Error::NoDisplay("DISPLAY is not set".into())));
        }
        Ok(())
    }

    /// Opens the window, or takes the screenshot.
    pub(crate) fn show(self, game: impl Game + 'static) -> Result<(), Failure> {
        let (mut options, after) = (Options::default(), self.after()?);
        options.size = self.size.unwrap_or(options.size);
        (options.telemetry, options.net_graph) = (self.telemetry, self.net_graph);
        let shown = match self.screenshot {
            Some(path) => beltfire_client::screenshot(Box::new(game), &options, after, &path),
            None => beltfire_client::play(Box::new(game), options),
        };
        shown.map_err(Failure::other)
    }
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|pixels| (160..=8_192).contains(pixels));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or("give a width and a height from 160 to 8192, as in 1280x720")
}
