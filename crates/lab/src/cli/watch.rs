//! Shows a run as it goes, in a window that the program supplies.

use std::ops::ControlFlow;
use std::path::Path;
use std::thread;

use beltfire_assembly::War;
use beltfire_assembly::recording::{Feed, Tap, WarObserver, feed};
use beltfire_game::Tick;
use clap::ValueEnum;

use super::Failure;
use crate::record::{Beliefs, observe};
use crate::{Run, Scenario};

/// As much as a program's main thread usually has.
const STACK: usize = 8 << 20;

/// A program's window for `sim --watch`.
pub trait Window {
    /// Says why none could be opened, if that can be told beforehand.
    fn check(&self) -> Result<(), Failure>;

    /// Shows a run until the window is closed, at first in real time or as fast as it goes. It is called on the thread
    /// that ran the command.
    fn show(&self, feed: Feed, is_fast: bool) -> Result<(), Failure>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Pace {
    Real,
    Fast,
}

/// The run's side of a window.
pub(super) struct Watcher {
    observer: WarObserver,
    tap: Tap,
}

impl Watcher {
    /// Waits while the viewer is paused or behind, and breaks once it has closed.
    pub(super) fn look(&mut self, war: &War) -> ControlFlow<()> {
        if let Some(frame) = self.observer.look(war) {
            self.observer.focus = self.tap.offer(frame)?;
        }
        ControlFlow::Continue(())
    }
}

/// Shows the window, while another thread hands the run to `finish`. It does not start if the window fails to open.
pub(super) fn watch(
    (window, pace): (&dyn Window, Pace),
    (title, scenario): (&Path, &Scenario),
    run: Run,
    finish: impl FnOnce(Run, Watcher) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let (observer, header) = observe(title, scenario, run.war(), Beliefs(usize::MAX));
    let (tap, feed) = feed(header, Tick::count(run.length().as_secs_f32()));
    thread::scope(|scope| {
        let simulate = || match tap.wait_for_viewer() {
            true => finish(run, Watcher { observer, tap }),
            false => Err(Failure::other("the window closed before the run began")),
        };
        let running = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, simulate);
        let running = running.map_err(|cause| Failure::other(format!("cannot start a thread: {cause}")))?;
        let shown = window.show(feed, pace == Pace::Fast);
        shown.and(running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
