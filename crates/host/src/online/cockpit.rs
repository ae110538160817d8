//! The seat that the window's thread looks at and the network's runs, and who is at its controls.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use beltfire_assembly::{Autopilot, Helm, Link, Peers};
use beltfire_game::{Tick, View};
use beltfire_net::{Event, Node, Outbox, Time};
use beltfire_sync::Detail;

use crate::berth::Berth;

/// With no frame for this long, the window cannot have heard of a key's release, so the controls are let go of.
const UNATTENDED: Duration = Duration::from_secs(1);

/// Bytes on the wire so far, sent and received.
type Wire = (u64, u64);

pub(crate) struct Cockpit {
    pub(crate) berth: Berth,
    /// How it stands among peers, if it is one.
    pub(crate) peers: Option<(Peers, Link, Wire)>,
    /// How many of its links go through a relay.
    pub(crate) relayed: u32,
    pub(crate) helm: Option<Helm>,
    /// Why the transport gave up.
    pub(crate) ending: Option<String>,
    /// If there is one, the helm only watches.
    autopilot: Option<Autopilot>,
    /// An instant, and what the node's clock read then.
    clock: (Instant, Time),
    attended: Time,
    /// The tick that the pilot's present was in after the last wake-up.
    steered: Option<Tick>,
    view: View,
}

impl Cockpit {
    pub(crate) fn new(berth: Berth, autopilot: Option<Autopilot>) -> Self {
        let (peers, helm, ending, attended, steered, view) = Default::default();
        let clock = (Instant::now(), Time::ZERO);
        Self { berth, peers, relayed: 0, helm, ending, autopilot, clock, attended, steered, view }
    }

    pub(crate) fn set_clock(&mut self, now: Time) {
        self.clock = (Instant::now(), now);
    }

    pub(crate) fn now(&self) -> Time {
        self.clock.1 + self.clock.0.elapsed()
    }

    pub(crate) fn attend(&mut self) {
        self.attended = self.now();
    }

    fn tick(&mut self, now: Time) -> Option<Tick> {
        self.berth.view(now, Detail::Own, &mut self.view).then(|| self.view.now.tick())
    }

    /// The helm is asked only when a tick is about to take its answer, so a tap that lasts one answer is never lost.
    fn wake(&mut self, now: Time, out: &mut Outbox) {
        if self.tick(now) != self.steered {
            self.steer(now);
        }
        self.berth.wake(now, out);
        self.steered = self.tick(now);
    }

    fn steer(&mut self, now: Time) {
        self.berth.view(now, Detail::Ships, &mut self.view);
        let command = self.helm.as_mut().zip(self.berth.arena()).map(|(helm, arena)| helm(&self.view, arena));
        match &mut self.autopilot {
            Some(autopilot) => autopilot.think(now, &mut *self.berth),
            None => {
                self.berth.command(command.filter(|_| now - self.attended < UNATTENDED).unwrap_or_default())
            }
        }
    }
}

/// Either thread holds the lock only to work out a view or a tick.
#[derive(Clone)]
pub(crate) struct Shared(Arc<Mutex<Cockpit>>);

impl Shared {
    pub(crate) fn new(cockpit: Cockpit) -> Self {
        Self(Arc::new(Mutex::new(cockpit)))
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Cockpit> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Node for Shared {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        self.lock().berth.handle(now, event, out);
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        self.lock().wake(now, out);
    }

    fn next_wake(&self) -> Option<Time> {
        self.lock().berth.next_wake()
    }
}
