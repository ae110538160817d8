//! A picture of the game with no window.

use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use beltfire_assembly::{Game, Link};
use beltfire_render::{Canvas, Gpu, Quality};
use glam::Vec2;

use crate::screen::{self, Screen};
use crate::shell::Shell;
use crate::telemetry::Telemetry;
use crate::viewer::Viewer;
use crate::{Cue, Error, Options, Reel};

/// How much longer than asked to wait for the pilot to get a seat.
const PATIENCE: Duration = Duration::from_secs(30);
const FRAME: Duration = Duration::from_millis(40);

/// Runs a match, whose pilot should be a bot, or else the menu, for `after`, and saves the whole screen as a PNG.
///
/// The user's settings are neither read nor changed. One frame need not be quick, so it is drawn at high quality on
/// any device, unless the options say otherwise.
pub fn screenshot(
    game: Option<Box<dyn Game>>,
    options: &Options,
    after: Duration,
    path: &Path,
) -> Result<(), Error> {
    let size = [options.size.0, options.size.1];
    let gpu = Gpu::new(&screen::instance(wgpu::InstanceDescriptor::new_without_display_handle()), None)?;
    let (canvas, mut telemetry) = (Canvas::new(&gpu, size)?, Telemetry::create(options)?);
    let mut screen = Screen::new(&gpu, Canvas::FORMAT, options.quality.unwrap_or(Quality::High));

    let mut shell = Shell::unattended(game, options);
    let (started, mut flown, mut is_taken) = (Instant::now(), Duration::ZERO, false);
    while !is_taken {
        let time = if shell.is_online() {
            thread::sleep(FRAME);
            started.elapsed() - flown
        } else {
            after.checked_sub(flown).filter(|left| !left.is_zero()).map_or(FRAME, |left| left.min(FRAME))
        };
        shell.advance(time, Vec2::from(size.map(|side| side as f32)));
        flown += time;
        let line = screen.compose(&mut shell, size, telemetry.is_some());
        is_taken = flown >= after && shell.has_picture();
        if is_taken {
            screen.draw(canvas.view());
        }
        if let Some((telemetry, line)) = telemetry.as_mut().zip(line) {
            telemetry.record(line, size, screen.tally())?;
        }
        match shell.link() {
            Some(Link::Over(reason)) => return Err(Error::Over(reason.clone())),
            _ if shell.is_done() || options.stop.load(Ordering::Relaxed) => {
                return Err(Error::Over("stopped before the screenshot was taken".into()));
            }
            _ if flown > after + PATIENCE => return Err(Error::NotJoined),
            _ => {}
        }
    }
    save(&canvas, &gpu, size, path)
}

/// Saves a viewer's screen as a PNG, as it is at a cue. Like [`screenshot`], it needs no display and reads no settings.
pub fn still(reel: Reel, cue: Cue, options: &Options, path: &Path) -> Result<(), Error> {
    let size = [options.size.0, options.size.1];
    let gpu = Gpu::new(&screen::instance(wgpu::InstanceDescriptor::new_without_display_handle()), None)?;
    let (canvas, mut viewer) = (Canvas::new(&gpu, size)?, Viewer::new(reel, Cue { is_paused: true, ..cue }));
    let mut screen = Screen::new(&gpu, Canvas::FORMAT, options.quality.unwrap_or(Quality::High));
    viewer.advance(Duration::ZERO, Vec2::from(size.map(|side| side as f32)));
    screen.paint(size, 1.0, |scene, painter| viewer.show(scene, painter));
    screen.draw(canvas.view());
    if let Some(mut telemetry) = Telemetry::create(options)? {
        telemetry.record(viewer.describe(), size, screen.tally())?;
    }
    save(&canvas, &gpu, size, path)
}

fn save(canvas: &Canvas, gpu: &Gpu, size: [u32; 2], path: &Path) -> Result<(), Error> {
    let pixels = canvas.read(gpu)?;
    encode(&pixels, size).and_then(|png| fs::write(path, png)).map_err(Error::writing(path))
}

fn encode(rgb: &[u8], [width, height]: [u32; 2]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb)?;
    writer.finish()?;
    Ok(bytes)
}
