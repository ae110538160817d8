//! The battles behind the main menu: one in the belt, and one in a cavern for the page about those.

use std::time::Duration;

use beltfire_assembly::{InputError, Mode, Offline};

use super::session::LONGEST_FRAME;
use crate::desk::Desk;
use crate::director::Take;
use crate::flight::Flight;
use crate::job::Job;
use crate::skirmish;

/// Seconds that it takes to fade in.
const FADE: f32 = 0.6;

type Battle = Result<Offline, InputError>;

/// It is set up on a thread, so that the menu does not wait for it, and stands still during a match.
#[derive(Default)]
pub(super) struct Backdrop {
    mode: Mode,
    coming: Option<Job<Battle>>,
    pub(super) flight: Option<Flight>,
    seconds: f32,
}

impl Backdrop {
    pub(super) fn prepare(&mut self, mode: Mode) {
        if mode != self.mode {
            *self = Self { mode, ..Self::default() };
        }
        self.seconds = 0.0;
        self.coming.get_or_insert_with(|| Job::start(move |_| skirmish::backdrop(mode)));
    }

    /// Fades to another battle, if the page wants one.
    pub(super) fn suit(&mut self, mode: Mode) {
        if mode != self.mode {
            self.prepare(mode);
        }
    }

    pub(super) fn wait(&mut self) {
        self.receive(Job::wait);
    }

    fn receive(&mut self, ask: fn(&mut Job<Battle>) -> Option<Battle>) {
        if let Some(Ok(battle)) = self.coming.as_mut().and_then(ask) {
            self.flight.insert(Flight::new(Box::new(battle))).is_show = true;
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.darkness() == 0.0
    }

    /// From 1 down to 0.
    pub(super) fn darkness(&self) -> f32 {
        (1.0 - self.seconds / FADE).max(0.0)
    }

    pub(super) fn advance(&mut self, time: Duration, aspect: f32, desk: &Desk) {
        self.receive(Job::poll);
        let (Some(flight), time) = (&mut self.flight, time.min(LONGEST_FRAME)) else { return };
        self.seconds += time.as_secs_f32();
        flight.advance(time);
        flight.film(Take {
            seconds: time.as_secs_f32(),
            aspect,
            lens: desk.preferences.lens(),
            ..Take::default()
        });
    }
}
