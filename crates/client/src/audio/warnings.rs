//! The ship's alarms, its sight, and the match's clock. None goes on for long.

use beltfire_game::view::{Event, OwnShip};
use beltfire_game::{Moment, PlayerId};
use beltfire_sound::{Cue, Delivery};

use super::score::Now;
use super::sheet::Sheet;
use crate::situation::LOW;

/// An alarm is set again once health or energy is back to this share.
const WELL: f32 = 2.0 * LOW;
/// How many heartbeats follow the alarm or a new wound, each softer, and the seconds between them.
const BEATS: (u8, f32) = (8, 0.9);
/// The least seconds between two locks that are heard.
const LOCK_GAP: f32 = 1.5;
/// The last seconds of a match that are counted.
const COUNTDOWN: f32 = 10.0;
/// An enemy within this many metres makes a fight.
const THREAT: f32 = 450.0;

#[derive(Debug, Default)]
pub(super) struct Warnings {
    health: Alarm,
    energy: Alarm,
    beats_left: u8,
    beaten: Option<Moment>,
    lock: Option<PlayerId>,
    locked: Option<Moment>,
}

#[derive(Debug, Default)]
struct Alarm {
    has_sounded: bool,
}

impl Alarm {
    fn trips(&mut self, share: f32) -> bool {
        let trips = share < LOW && !self.has_sounded;
        self.has_sounded = (self.has_sounded || trips) && share < WELL;
        trips
    }
}

impl Warnings {
    pub(super) fn step(&mut self, now: &Now<'_>, sheet: &mut Sheet) {
        count_down(now, sheet);
        let Some(own) = now.flown() else { return };
        self.hear_health(own, now, sheet);
        if self.energy.trips(own.energy / own.full_energy) {
            sheet.play(Cue::LowEnergy, Delivery::HERE);
        }
        let is_new = std::mem::replace(&mut self.lock, now.lock) != now.lock;
        if is_new && now.lock.is_some() && now.is_due(&mut self.locked, LOCK_GAP) {
            sheet.play(Cue::Lock, Delivery::HERE);
        }
        sheet.is_tense |= now.crafts(THREAT).any(|craft| now.rules.are_foes(craft.player, own.player))
            || now.fresh.iter().any(|happening| {
                matches!(happening.event, Event::Hit { shooter, victim, .. } if [shooter, victim].contains(&own.player))
            });
    }

    fn hear_health(&mut self, own: &OwnShip, now: &Now<'_>, sheet: &mut Sheet) {
        let is_last_hit =
            now.rules.cavern.is_some_and(|tuning| own.health <= tuning.damage && own.health < own.full);
        let (share, (beats, gap)) = (if is_last_hit { 0.0 } else { own.health / own.full }, BEATS);
        if own.health < now.before.health {
            self.beats_left = beats;
        }
        if self.health.trips(share) {
            self.beaten = Some(now.view.now);
            sheet.play(Cue::LowHealth, Delivery::HERE);
        } else if share < LOW && self.beats_left > 0 && now.is_due(&mut self.beaten, gap) {
            sheet.play(
                Cue::Heartbeat,
                Delivery::HERE.gain((f32::from(self.beats_left) / f32::from(beats)).sqrt()),
            );
            self.beats_left -= 1;
        }
    }
}

fn count_down(now: &Now<'_>, sheet: &mut Sheet) {
    let bout = now.view.bout.as_ref().filter(|bout| bout.verdict.is_none()).zip(now.rules.cavern);
    let end = bout.map_or(now.view.standings.ends(now.rules), |(bout, tuning)| bout.ends(&tuning));
    let Some(end) = end else { return };
    let left = -now.view.now.seconds_since(end);
    if (1.0..=COUNTDOWN).contains(&left.ceil()) && (left + now.seconds).ceil() > left.ceil() {
        // The last three are a fourth higher.
        sheet.play(Cue::Countdown, Delivery::HERE.pitch(if left <= 3.0 { 4.0 / 3.0 } else { 1.0 }));
    }
}
