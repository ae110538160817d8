//! The viewer's flags, and its window.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use beltfire_assembly::InputError;
use beltfire_assembly::keys::Quoted;
use beltfire_assembly::keys::units::duration;
use beltfire_assembly::recording::Feed;
use beltfire_client::{Camera, Cue, Options, Quality, Reel};
use beltfire_game::{PlayerId, TICK_RATE, ZoneId};
use beltfire_lab::cli;
use beltfire_replay::{Ending, Reader};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::blame;
use crate::failure::{Failure, remark};
use crate::picture::{check_folder, has_display, presets, size, stop_on_signals};

#[derive(Args)]
#[group(conflicts_with = "info")]
pub(super) struct Viewing {
    /// Start this far into the recording, warm-up included, such as 45s or 1:30 [default: its start; halfway for a screenshot]
    #[arg(long, value_name = "T")]
    at: Option<String>,
    /// Follow the player with this number [default: a person, or else whoever has the most company]
    #[arg(long, value_name = "N")]
    follow: Option<u32>,
    /// Show this cavern or planet, of a recording that has several
    #[arg(long, value_name = "N")]
    zone: Option<u16>,
    /// Start with the inspector on: that player's beliefs as ghosts beside the truth, and its links
    #[arg(long)]
    inspect: bool,
    /// The camera [default: follow]
    #[arg(long, value_name = "CAMERA", value_parser = cameras())]
    camera: Option<Camera>,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Write a PNG of the whole screen, and exit; this needs no display
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// The size of the window or screenshot, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// The graphics preset, in place of the saved one [default for a screenshot: high]
    #[arg(long, value_name = "PRESET", value_parser = presets())]
    quality: Option<Quality>,
    /// Write what is on screen to this file, as a line of JSON for each frame
    #[arg(long, value_name = "FILE")]
    telemetry: Option<PathBuf>,
}

impl Viewing {
    pub(super) fn show(self, path: &Path, mut reader: Reader<File>) -> Result<(), Failure> {
        for (flag, output) in [("--screenshot", &self.screenshot), ("--telemetry", &self.telemetry)] {
            check_folder(flag, output.as_deref())?;
            if output
                .as_ref()
                .and_then(|it| it.canonicalize().ok())
                .is_some_and(|it| Some(it) == path.canonicalize().ok())
            {
                return Err(InputError::new(flag, "that is the replay itself; name another file").into());
            }
        }
        let (mut cue, mut options) = (Cue::default(), Options::default());
        let tick = self.tick(&reader)?;
        cue.at = Duration::from_secs_f64(tick as f64 / TICK_RATE as f64);
        (cue.zone, cue.follow) = (self.zone.map(ZoneId), self.follow.map(PlayerId));
        (cue.camera, cue.inspect, cue.is_paused) =
            (self.camera.unwrap_or_default(), self.inspect, self.paused);
        (options.size, options.quality) = (self.size.unwrap_or(options.size), self.quality);
        options.telemetry = self.telemetry;
        if reader.ending() != Ending::Complete {
            remark(&format!("{}: {}", path.display(), reader.ending()));
        }
        if let Some(png) = self.screenshot {
            check_cue(path, &mut reader, tick, &cue)?;
            return beltfire_client::still(Reel::replay(reader), cue, &options, &png).map_err(Failure::other);
        } else if !has_display() {
            return Err(Failure::other(
                "there is no display to open a window on; --screenshot PNG and --info need none",
            ));
        }
        stop_on_signals(&options.stop);
        beltfire_client::watch(Reel::replay(reader), cue, options).map_err(Failure::other)
    }

    fn tick(&self, reader: &Reader<File>) -> Result<i64, InputError> {
        let (first, last) = reader.ticks().into_inner();
        let Some(text) = &self.at else {
            return Ok(if self.screenshot.is_some() { (first + last) / 2 } else { first });
        };
        let refuse = |cause| InputError::new("--at", format!("it cannot be {}: {cause}", Quoted(text)));
        // As the viewer's clock shows it.
        let on_clock = text.split_once(':').and_then(|(minutes, seconds)| {
            let seconds = seconds.parse().ok().filter(|seconds| (0.0..60.0).contains(seconds))?;
            Some(
                Duration::from_secs(60 * u64::from(minutes.parse::<u32>().ok()?))
                    + Duration::from_secs_f64(seconds),
            )
        });
        let at = on_clock.map_or_else(|| duration().read(text), Ok).map_err(refuse)?;
        // The last frame is a little before the end of the run.
        match (at.as_secs_f64() * TICK_RATE as f64).round() as i64 {
            tick if tick <= last + beltfire_replay::Frame::GAP => Ok(tick.clamp(first, last)),
            _ => Err(refuse(format!("the replay ends at {:.2} s", last as f64 / TICK_RATE as f64))),
        }
    }
}

/// A window can wait for someone to come, but a screenshot cannot.
fn check_cue(path: &Path, reader: &mut Reader<File>, tick: i64, cue: &Cue) -> Result<(), InputError> {
    let frames = reader.chunk(reader.chunk_at(tick)).map_err(|cause| blame(path, cause))?;
    let all = &frames.iter().rfind(|frame| frame.tick <= tick).unwrap_or(&frames[0]).zones;
    let zones = Vec::from_iter(all.iter().filter(|zone| cue.zone.is_none_or(|id| id == zone.id)));
    let when = format!("at {:.2} s", tick as f64 / TICK_RATE as f64);
    let range = |ids: Vec<u32>| match (ids.iter().min(), ids.iter().max()) {
        (Some(low), Some(high)) => format!("the {} there are numbered from {low} to {high}", ids.len()),
        _ => "there are none then".to_owned(),
    };
    if let Some(ZoneId(id)) = cue.zone.filter(|_| zones.is_empty()) {
        let known = range(all.iter().map(|zone| zone.id.0.into()).collect());
        return Err(InputError::new("--zone", format!("there is no zone {id} {when}; {known}")));
    }
    if let Some(player) = cue.follow.filter(|&player| zones.iter().all(|zone| zone.ship(player).is_none())) {
        let known = range(zones.iter().flat_map(|zone| &zone.ships).map(|ship| ship.player.0).collect());
        return Err(InputError::new("--follow", format!("there is no player {} {when}; {known}", player.0)));
    }
    Ok(())
}

fn cameras() -> impl TypedValueParser<Value = Camera> {
    let named =
        |name: String| Camera::ALL.into_iter().find(|it| it.name() == name).ok_or("there is no such camera");
    PossibleValuesParser::new(Camera::ALL.map(Camera::name)).try_map(named)
}

/// Where `sim --watch` gets its window.
pub(crate) struct Desktop;

impl cli::Window for Desktop {
    fn check(&self) -> Result<(), cli::Failure> {
        let cause =
            "--watch: there is no display to open a window on; use --record, and `replay --screenshot`";
        has_display().then_some(()).ok_or(cli::Failure::other(cause))
    }

    fn show(&self, feed: Feed, is_fast: bool) -> Result<(), cli::Failure> {
        let (mut cue, options) = (Cue::default(), Options::default());
        cue.is_fast = is_fast;
        stop_on_signals(&options.stop);
        beltfire_client::watch(Reel::live(feed), cue, options).map_err(cli::Failure::other)
    }
}
