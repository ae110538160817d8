//! Ctrl-C, and a batch system's request to stop.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Whether the process has been asked to stop.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From now on the first signal only asks, and one that comes over a second later ends the process. Tools
    /// such as `timeout` send theirs twice at once.
    pub(crate) fn catch() -> Self {
        let (asked, insists) = (Self::default(), Arc::new(AtomicBool::new(false)));
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal ends the process, as it would have.
            _ = flag::register_conditional_shutdown(signal, 1, insists.clone());
            _ = flag::register(signal, asked.0.clone());
        }
        let watched = asked.clone();
        _ = thread::Builder::new().stack_size(1 << 16).spawn(move || {
            while watched.flow().is_continue() {
                thread::park_timeout(Duration::from_millis(200));
            }
            thread::park_timeout(Duration::from_secs(1));
            insists.store(true, Ordering::Relaxed);
        });
        asked
    }

    /// Whether to go on.
    pub(crate) fn flow(&self) -> ControlFlow<()> {
        if self.0.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
