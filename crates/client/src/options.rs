//! What the caller chooses.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use beltfire_render::Quality;

use crate::Page;

/// How to show the game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The width and height in pixels. A desktop that scales its windows scales this one too.
    pub size: (u32, u32),
    /// A file that gets one line of JSON for each frame, saying what is on the screen.
    pub telemetry: Option<PathBuf>,
    /// Whether the network graph is shown from the start.
    pub net_graph: bool,
    /// Whether a bot flies the ship of the match that is given, so that the view must follow its nose.
    pub autopilot: bool,
    /// A preset to use in place of the saved one.
    pub quality: Option<Quality>,
    /// The page that the menu opens on, if there is no match.
    pub page: Page,
    /// A pilot's folder to use in place of the user's own.
    pub pilot_folder: Option<PathBuf>,
    /// Setting it closes the window, with everything saved.
    pub stop: Arc<AtomicBool>,
    /// What the telemetry's real time counts from.
    pub launched: Instant,
}

impl Default for Options {
    fn default() -> Self {
        let (telemetry, net_graph, autopilot, quality, page, pilot_folder, stop) = Default::default();
        let (size, launched) = ((1280, 720), Instant::now());
        Self { size, telemetry, net_graph, autopilot, quality, page, pilot_folder, stop, launched }
    }
}
