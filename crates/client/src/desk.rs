//! What the keyboard and the mouse are being used for, and which panels are open.

use glam::Vec2;

use crate::Options;
use crate::chat::Draft;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Flying,
    /// Writing a line of chat.
    Typing,
    /// The pause panel is up. Only an offline match stands still for it.
    Paused,
    /// The pilot has no seat any more, and is being told why.
    Over,
}

#[derive(Debug, Default)]
pub(crate) struct Desk {
    pub(crate) mode: Mode,
    pub(crate) draft: Draft,
    pub(crate) net_graph: bool,
    /// A screen position.
    pub(crate) pointer: Vec2,
}

impl Desk {
    pub(crate) fn new(options: &Options) -> Self {
        Self { net_graph: options.net_graph, ..Self::default() }
    }
}
