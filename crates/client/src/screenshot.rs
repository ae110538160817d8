//! A picture of the game with no window.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use beltfire_assembly::Offline;
use beltfire_render::{Canvas, Gpu, Quality};
use glam::Vec2;

use crate::flight::Flight;
use crate::input::Input;
use crate::screen::{self, Screen};
use crate::telemetry::Telemetry;
use crate::{Error, Options};

/// How much longer than asked to wait for the pilot to get a seat.
const PATIENCE_S: u32 = 30;

/// Runs a match, whose pilot should be a bot, for `after`, and saves the whole screen as a PNG.
///
/// One frame need not be quick, so it is drawn at high quality on any device.
pub fn screenshot(game: Offline, options: &Options, after: Duration, path: &Path) -> Result<(), Error> {
    let size = [options.size.0, options.size.1];
    let gpu = Gpu::new(&screen::instance(wgpu::InstanceDescriptor::new_without_display_handle()), None)?;
    let canvas = Canvas::new(&gpu, size)?;
    let telemetry = options.telemetry.as_deref().map(Telemetry::create).transpose()?;

    let (mut flight, mut input) = (Flight::new(game), Input::default());
    let aspect = size[0] as f32 / size[1] as f32;
    flight.advance(after, &mut input, aspect);
    for _ in 0..PATIENCE_S * 10 {
        if flight.frame(Vec2::ZERO, aspect).is_none() {
            flight.advance(Duration::from_millis(100), &mut input, aspect);
        }
    }
    // A bot has no cursor, so the cross-hair goes where a person would have it: on the lead circle.
    let target = flight.frame(Vec2::ZERO, aspect).and_then(|frame| frame.now.target);
    let frame =
        flight.frame(target.map_or(Vec2::ZERO, |target| target.circle), aspect).ok_or(Error::NotJoined)?;

    Screen::new(&gpu, Canvas::FORMAT, Quality::High).draw(Some(&frame), false, canvas.view());
    if let Some(mut telemetry) = telemetry {
        telemetry.record(&frame, size, false)?;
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
