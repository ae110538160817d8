//! Ctrl-C, and a batch system's request to stop.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Whether the process has been asked to stop.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From now on the first signal only asks, and a second ends the process.
    pub(crate) fn catch() -> Self {
        let asked = Self::default();
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal ends the process, as it would have.
            _ = flag::register_conditional_shutdown(signal, 1, asked.0.clone());
            _ = flag::register(signal, asked.0.clone());
        }
        asked
    }

    /// Whether to go on.
    pub(crate) fn flow(&self) -> ControlFlow<()> {
        if self.0.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
