//! The ships around an upgrade point, as its coordinator hears them.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_game::{Course, Life, PlayerId, Rules, TICK_SECONDS, Tick};
use beltfire_net::Time;
use beltfire_world::Position;

use crate::netcode::interval;
use crate::notice::Notice;
use crate::owner::beacon::Nearby;
use crate::state::{Anchor, ShipState};

const MAX_VISITORS: usize = 4_096;

#[derive(Debug)]
struct Visitor {
    /// When it is forgotten, unless it is heard again.
    until: Time,
    life: Life,
    tick: Tick,
    /// `None` once that life has ended, which keeps its late states out.
    state: Option<(ShipState, Option<Course>)>,
}

#[derive(Debug, Default)]
pub(super) struct Visitors(BTreeMap<PlayerId, Visitor>);

impl Visitors {
    /// Takes in what a ship at `place` says. One state or guidance in a row may be lost.
    pub(super) fn hear(
        &mut self,
        now: Time,
        (player, place): (PlayerId, Position),
        message: &Nearby,
        (rules, send_rate): (&Rules, u8),
    ) {
        let (known, grace) = (self.0.get(&player), Duration::from_millis(400));
        let two_of = |ticks: i64| now + grace + Duration::from_secs_f32(2.0 * ticks as f32 * TICK_SECONDS);
        let visitor = match *message {
            Nearby::Beacon(beacon) => {
                let is_late = |known: &Visitor| {
                    known.tick > beacon.tick || known.state.is_none() && known.life == beacon.life
                };
                if known.is_some_and(is_late) {
                    return;
                }
                let state = beacon.packed.state(Anchor::near(place));
                let course = beacon.guidance.map(|guidance| guidance.course(&state, rules));
                let gap = beacon.guidance.map_or(interval(send_rate), |guidance| guidance.ticks.into());
                Visitor {
                    until: two_of(gap),
                    life: beacon.life,
                    tick: beacon.tick,
                    state: Some((state, course)),
                }
            }
            Nearby::Notice(Notice::Destroyed { life, .. } | Notice::Jumped { life, .. })
                if known.is_none_or(|known| known.life == life) =>
            {
                Visitor { until: now + grace, life, tick: Tick::default(), state: None }
            }
            Nearby::Notice(_) => return,
        };
        if known.is_some() || self.0.len() < MAX_VISITORS {
            self.0.insert(player, visitor);
        }
    }

    pub(super) fn tidy(&mut self, now: Time) {
        self.0.retain(|_, visitor| now < visitor.until);
    }

    /// The ships that can be hurt, and where each is at a tick.
    pub(super) fn at(&self, tick: Tick) -> impl Iterator<Item = (PlayerId, Position)> {
        self.0.iter().filter_map(move |(&player, visitor)| {
            let (state, course) = visitor.state.as_ref().filter(|(state, _)| !state.invulnerable)?;
            let seconds = (tick - visitor.tick).max(0) as f32 * TICK_SECONDS;
            Some((player, course.map_or(state.position, |course| state.flown(&course, seconds).position)))
        })
    }
}
