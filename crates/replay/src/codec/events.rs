//! Events. A shot is expected to leave its ship, and to be like that ship's last.

use beltfire_game::{Direction, PlayerId, Team};
use beltfire_world::belt::PointId;

use super::codes::{self, WEAPONS};
use super::ships::{Track, Tracks};
use super::tape::Column::Events;
use super::tape::{Code, Tape};
use super::{FAR, maybe_player, player, position, steps};
use crate::block::MAX_TICK;
use crate::{Deed, Event, Shot};

/// An event is at most so many ticks before its frame.
const EARLIEST: i64 = 600;

pub(super) fn code(tape: &mut impl Tape, events: &[Event], now: i64, ships: &mut Tracks) -> Vec<Event> {
    let count = tape.count(Events, events.len());
    let each = |index: usize| {
        let Event { tick, deed } =
            *events.get(index).unwrap_or(&Event { tick: 0, deed: Deed::Fired(Shot::default()) });
        let tick = tape.int(Events, tick, now, (now - EARLIEST).max(0)..=now);
        // Every kind is a player, another, and a number.
        let (kind, one, other, number) = match deed {
            Deed::Fired(shot) => (0, shot.shooter, None, 0),
            Deed::Hit { shooter, serial, victim } => (1, shooter, Some(victim), serial),
            Deed::Destroyed { victim, killer } => (2, victim, killer, 0),
            Deed::Captured { point, team } => (3, PlayerId(team.index() as u32), None, point.bits() as i64),
        };
        let (kind, one) = (tape.int(Events, kind, 0, 0..=3), player(tape, Events, one));
        let deed = match kind {
            0 => {
                let given = if let Deed::Fired(shot) = deed { shot } else { Shot::default() };
                let mut unknown = Track::default();
                let track = ships.0.get_mut(&one).unwrap_or(&mut unknown);
                Deed::Fired(shot(tape, Shot { shooter: one, ..given }, (tick, now), track))
            }
            1 => Deed::Hit {
                shooter: one,
                serial: tape.int(Events, number, tick, -MAX_TICK..=MAX_TICK),
                victim: player(tape, Events, other.unwrap_or_default()),
            },
            2 => Deed::Destroyed { victim: one, killer: maybe_player(tape, Events, other) },
            _ => Deed::Captured {
                point: PointId::from_bits(tape.raw(Events, number, 0) as u64),
                team: Team::from(one.0 as u8),
            },
        };
        Event { tick, deed }
    };
    (0..count).map(each).collect()
}

fn shot(tape: &mut impl Tape, shot: Shot, (tick, now): (i64, i64), track: &mut Track) -> Shot {
    let ([x, y], weapon) = (shot.direction.0.map(i64::from), codes::code(&WEAPONS, shot.weapon));
    let numbers = [shot.serial.saturating_sub(tick), x, y, weapon, shot.speed.into(), shot.reach.into()];
    track.shot = tape.ints(Events, numbers, track.shot, MAX_TICK);
    let [ahead, x, y, weapon, speed, reach] = track.shot;
    Shot {
        shooter: shot.shooter,
        serial: tick + ahead,
        origin: position(tape.ints(Events, steps(shot.origin), track.after(tick - now, 60), FAR)),
        direction: Direction([x as i16, y as i16]),
        weapon: codes::thing(&WEAPONS, weapon),
        speed: speed as u16,
        reach: reach as u16,
    }
}
