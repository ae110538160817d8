//! Frames on their way from a running simulation to a viewer on another thread, which sets the pace.

use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use beltfire_game::{PlayerId, ZoneId};
use beltfire_replay::{Frame, Header};

/// The simulation waits while so many records have not been taken.
const MAX_WAITING: usize = Frame::MAX_RECORDS;

#[derive(Debug, Default)]
struct State {
    frames: Vec<Frame>,
    records: usize,
    /// The tick that the viewer wants the simulation to reach; `None` until it has begun.
    wanted: Option<i64>,
    focus: Option<(ZoneId, PlayerId)>,
    /// Whether either end has been dropped.
    is_closed: bool,
}

#[derive(Debug, Default)]
struct Shared(Mutex<State>, Condvar);

impl Shared {
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let outcome = change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
        self.1.notify_all();
        outcome
    }

    fn wait_while(&self, is_held: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        self.1.wait_while(state, |it| !it.is_closed && is_held(it)).unwrap_or_else(PoisonError::into_inner)
    }
}

/// The simulation's end.
#[derive(Debug)]
pub struct Tap(Arc<Shared>);

/// The viewer's end. Dropping it asks the simulation to stop.
#[derive(Debug)]
#[non_exhaustive]
pub struct Feed {
    /// What is being simulated.
    pub header: Header,
    /// How many ticks it will run for.
    pub length: i64,
    shared: Arc<Shared>,
}

/// Both ends, for a run of so many ticks.
pub fn feed(header: Header, length: i64) -> (Tap, Feed) {
    let shared = Arc::<Shared>::default();
    (Tap(shared.clone()), Feed { header, length, shared })
}

impl Tap {
    /// Waits until the viewer first asks for frames, and says whether it ever did.
    pub fn wait_for_viewer(&self) -> bool {
        self.0.wait_while(|state| state.wanted.is_none()).wanted.is_some()
    }

    /// Hands over a frame, and waits until the viewer wants another. Gives the player that it is looking at, or breaks
    /// if it has gone.
    pub fn offer(&self, frame: Frame) -> ControlFlow<(), Option<(ZoneId, PlayerId)>> {
        let tick = frame.tick;
        self.0.change(|state| {
            state.records += 1 + frame.records();
            state.frames.push(frame);
        });
        let state = self.0.wait_while(|state| state.wanted <= Some(tick) || state.records > MAX_WAITING);
        if state.is_closed { ControlFlow::Break(()) } else { ControlFlow::Continue(state.focus) }
    }
}

impl Feed {
    /// Lets the simulation run up to a tick, and gives the new frames, with whether there will be no more.
    pub fn take(&self, until: i64, focus: Option<(ZoneId, PlayerId)>) -> (Vec<Frame>, bool) {
        self.shared.change(|state| {
            (state.wanted, state.focus, state.records) = (Some(until), focus, 0);
            (std::mem::take(&mut state.frames), state.is_closed)
        })
    }
}

impl Drop for Tap {
    fn drop(&mut self) {
        self.0.change(|state| state.is_closed = true);
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.shared.change(|state| state.is_closed = true);
    }
}
