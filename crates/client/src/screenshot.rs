//! A picture of the game with no window.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use beltfire_assembly::{Game, Link};
use beltfire_render::{Canvas, Gpu, Quality};
use glam::Vec2;

use crate::desk::Desk;
use crate::flight::Flight;
use crate::screen::{self, Screen};
use crate::telemetry::Telemetry;
use crate::{Error, Options};

/// How much longer than asked to wait for the pilot to get a seat.
const PATIENCE: Duration = Duration::from_secs(30);
const FRAME: Duration = Duration::from_millis(40);

/// Runs a match, whose pilot should be a bot, for `after`, and saves the whole screen as a PNG.
///
/// One frame need not be quick, so it is drawn at high quality on any device.
pub fn screenshot(game: Box<dyn Game>, options: &Options, after: Duration, path: &Path) -> Result<(), Error> {
    let size = [options.size.0, options.size.1];
    let gpu = Gpu::new(&screen::instance(wgpu::InstanceDescriptor::new_without_display_handle()), None)?;
    let canvas = Canvas::new(&gpu, size)?;
    let mut telemetry = options.telemetry.as_deref().map(Telemetry::create).transpose()?;

    let (mut flight, desk) = (Flight::new(game), Desk::new(options));
    flight.helm.lock().aspect = size[0] as f32 / size[1] as f32;
    let (started, mut flown) = (Instant::now(), Duration::ZERO);
    while flown < after || flight.frame(&desk, Vec2::ZERO).now.is_none() {
        let time = if flight.is_online() {
            thread::sleep(FRAME);
            started.elapsed() - flown
        } else {
            after.checked_sub(flown).filter(|left| !left.is_zero()).map_or(FRAME, |left| left.min(FRAME))
        };
        flight.advance(time);
        flown += time;
        if let Some(telemetry) = &mut telemetry {
            telemetry.record(&flight.frame(&desk, Vec2::ZERO), size)?;
        }
        match flight.link() {
            Link::Over(reason) => return Err(Error::Over(reason.clone())),
            Link::Left => return Err(Error::Over("stopped before the screenshot was taken".into())),
            _ if flown > after + PATIENCE => return Err(Error::NotJoined),
            _ => {}
        }
    }
    // A bot has no cursor, so the cross-hair goes where a person would have it: on the lead circle.
    let target = flight.frame(&desk, Vec2::ZERO).now.and_then(|now| now.target);
    let frame = flight.frame(&desk, target.map_or(Vec2::ZERO, |target| target.circle));

    Screen::new(&gpu, Canvas::FORMAT, Quality::High).draw(&frame, canvas.view());
    if let Some(mut telemetry) = telemetry {
        telemetry.record(&frame, size)?;
    }
    let pixels = canvas.read(&gpu)?;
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
