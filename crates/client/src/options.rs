//! What the caller chooses.

use std::path::PathBuf;

/// How to show a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The width and height in pixels. A desktop that scales its windows scales this one too.
    pub size: (u32, u32),
    /// A file that gets one line of JSON for each frame, saying what is on the screen.
    pub telemetry: Option<PathBuf>,
    /// Whether the network graph is shown from the start.
    pub net_graph: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { size: (1280, 720), telemetry: None, net_graph: false }
    }
}
