//! What a peer remembers of each ship near it, to tell whether what that says next is possible.
//!
//! The limits are those of the best ship that the rules allow, so an honest peer never meets them. What goes beyond
//! them has no effect, and nobody is punished: a forwarder's hint could have been made up by the forwarder.

mod manners;
mod movement;
mod salvo;

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_game::{Life, PlayerId, Rules, TICK_RATE, Tick};
use beltfire_net::{Forecast, Key, Time};
use beltfire_world::Position;
use litemap::LiteMap;

pub(super) use self::manners::Manners;
use self::movement::{Fix, Limit, Movement};
use self::salvo::Salvo;
use super::beacon::Beacon;
use super::io::Io;
use super::protocol::Shot;
use super::seating::{Roster, Verdict};
use crate::journal::Rejection;
use crate::notice::Notice;
use crate::state::Anchor;
use crate::{Arena, Journal};

const MAX_DOSSIERS: usize = 16_384;
const MAX_SPEAKERS: usize = 4_096;
/// A ship that has not been heard for this long is a stranger again.
const KEPT: Duration = Duration::from_secs(10);
/// How often the roll is asked whether a ship's key still has its seat.
const CHECK_GAP: Duration = Duration::from_millis(500);
/// Another peer's clock may be so many ticks ahead of this one's.
const MAX_LEAD: i64 = TICK_RATE;
/// A message must come from within this many metres of the place that it tells of, or those who are near that
/// would not hear it.
const ASTRAY: f32 = 64.0;

/// How a message of a ship came.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub(super) player: PlayerId,
    /// Where its presence was.
    pub(super) place: Position,
    pub(super) is_hint: bool,
    pub(super) present: Tick,
}

impl Sighting {
    /// Counts a rejection unless it is of a hint, and gives the verdict back.
    fn judged(&self, is_allowed: bool, rejection: Rejection, journal: &mut Journal) -> bool {
        if !is_allowed && !self.is_hint {
            journal.reject(rejection);
        }
        is_allowed
    }
}

#[derive(Debug)]
struct Dossier {
    key: Key,
    /// When the roll was last asked, and whether it named this key.
    checked: Time,
    is_seated: bool,
    movement: Movement,
    /// The shots that it has shown itself and through others, and those that it has claimed to hit with.
    shown: [Salvo; 2],
    claimed: Salvo,
}

#[derive(Debug)]
pub(super) struct Scrutiny {
    limit: Limit,
    dossiers: LiteMap<PlayerId, Box<Dossier>>,
    speakers: BTreeMap<Key, Manners>,
    tidy_at: Time,
}

impl Scrutiny {
    pub(super) fn new(arena: &Arena, is_paced: bool) -> Self {
        // A script may move a ship anywhere.
        let top_speed = if arena.cast.is_some() { 1e9 } else { arena.rules.top_speed() };
        let (dossiers, speakers, tidy_at) = Default::default();
        Self { limit: Limit::new(top_speed, is_paced), dossiers, speakers, tidy_at }
    }

    /// The key that a ship has been heard from.
    pub(super) fn key_of(&self, player: PlayerId) -> Option<Key> {
        self.dossiers.get(&player).map(|dossier| dossier.key)
    }

    /// Whether the roll has been found to name the key that a ship is heard from.
    pub(super) fn is_seated(&self, player: PlayerId) -> bool {
        self.dossiers.get(&player).is_some_and(|dossier| dossier.is_seated)
    }

    /// Lets a key fly as a player unless the roll says otherwise, and says whether another did until now. The first to
    /// be heard is believed while the roll is looked up, so that ships appear with no delay.
    #[inline]
    pub(super) fn admit(
        &mut self,
        now: Time,
        (sighting, key): (&Sighting, Key),
        roster: &mut Roster,
        io: &mut Io,
    ) -> Option<bool> {
        let (player, known) = (sighting.player, self.dossiers.get_mut(&sighting.player));
        known.iter().for_each(|known| Forecast::fetch::<Dossier>(known));
        let is_same = known.as_ref().is_some_and(|known| known.key == key);
        if known.as_ref().is_some_and(|known| is_same && now - known.checked < CHECK_GAP) {
            return Some(false);
        }
        match (roster.check(now, player, key, io), known) {
            (Verdict::No, _) => {
                sighting.judged(false, Rejection::Name, &mut io.journal);
                is_same.then(|| self.dossiers.remove(&player));
                None
            }
            (verdict, Some(known)) if is_same => {
                (known.checked, known.is_seated) = (now, verdict == Verdict::Yes);
                Some(false)
            }
            (Verdict::Unproven, Some(_)) => None,
            (verdict, known) => {
                let is_seated = verdict == Verdict::Yes;
                let (is_usurping, (movement, shown, claimed)) = (known.is_some(), Default::default());
                (is_usurping || self.dossiers.len() < MAX_DOSSIERS).then_some(())?;
                self.dossiers.insert(
                    player,
                    Box::new(Dossier { key, checked: now, is_seated, movement, shown, claimed }),
                );
                Some(is_usurping)
            }
        }
    }

    /// Whether an admitted ship can be in that state.
    #[inline]
    pub(super) fn allows_state(
        &mut self,
        sighting: &Sighting,
        beacon: &Beacon,
        arena: &Arena,
        journal: &mut Journal,
    ) -> bool {
        let Some(dossier) = self.dossiers.get_mut(&sighting.player) else { return false };
        let state = beacon.packed.state(Anchor::near(sighting.place));
        let fix = Fix { tick: beacon.tick, life: beacon.life, position: state.position };
        // A ship that seems to be inside rock may only be on the last map still.
        let is_buried = arena.world.cavern().is_some_and(|cavern| !cavern.contains(state.position));
        if is_buried || dossier.movement.is_past(&fix, sighting.is_hint) {
            return false;
        }
        let is_allowed = beacon.tick - sighting.present <= MAX_LEAD
            && state.position.within(sighting.place, ASTRAY)
            && state.velocity.length() <= self.limit.speed + 1.0
            && dossier.movement.admit(sighting, (fix, state.invulnerable), self.limit, arena);
        sighting.judged(is_allowed, Rejection::Move, journal)
    }

    /// Whether an admitted ship can have done that. Only its own peer can say that it has gone.
    pub(super) fn allows_notice(
        &mut self,
        sighting: &Sighting,
        notice: &Notice,
        rules: &Rules,
        journal: &mut Journal,
    ) -> bool {
        let dossier = self.dossiers.get_mut(&sighting.player).filter(|_| notice.subject() == sighting.player);
        match (notice, dossier.map(Box::as_mut)) {
            (_, None) => sighting.judged(false, Rejection::Name, journal),
            // The sender's own copy may follow a forwarder's.
            (Notice::Launched(launch, _), Some(dossier))
                if dossier.shown.iter().any(|it| it.has(launch.tick)) =>
            {
                false
            }
            (Notice::Launched(launch, head_start), Some(Dossier { shown, .. })) => {
                let shown = &mut shown[usize::from(sighting.is_hint)];
                let is_from_here = *head_start == 0 && launch.origin.within(sighting.place, ASTRAY);
                sighting.judged(
                    is_from_here && shown.admit(launch, sighting.present, rules),
                    Rejection::Shot,
                    journal,
                )
            }
            (Notice::Hit { .. }, _) => true,
            (Notice::Destroyed { .. } | Notice::Jumped { .. }, _) => !sighting.is_hint,
        }
    }

    /// Whether a shot left from where its ship was, and no sooner than its gun could fire. Each counts once.
    pub(super) fn allows_shot(
        &mut self,
        key: Key,
        Shot { launch, life }: &Shot,
        present: Tick,
        rules: &Rules,
    ) -> bool {
        self.was_at((launch.shooter, key, *life), launch.tick, launch.origin) == Some(true)
            && self
                .dossiers
                .get_mut(&launch.shooter)
                .is_some_and(|it| it.claimed.admit(launch, present, rules))
    }

    /// Whether a ship has not been heard yet that is said to have done something just now. Its states may come by a
    /// slower way.
    pub(super) fn is_early(&self, ship: (PlayerId, Key, Life), tick: Tick, present: Tick) -> bool {
        (-MAX_LEAD..2 * MAX_LEAD).contains(&(present - tick))
            && self.was_at(ship, tick, Position::ORIGIN).is_none()
    }

    /// Whether a ship can have been there then, or `None` if it has not been heard.
    pub(super) fn was_at(
        &self,
        (player, key, life): (PlayerId, Key, Life),
        tick: Tick,
        position: Position,
    ) -> Option<bool> {
        let dossier = self.dossiers.get(&player).filter(|dossier| dossier.key == key)?;
        dossier.movement.passed(&Fix { tick, life, position }, self.limit)
    }

    /// What a key may still say and ask, unless too many are talking.
    pub(super) fn manners(&mut self, now: Time, key: Key) -> Option<&mut Manners> {
        if self.speakers.len() >= MAX_SPEAKERS {
            self.speakers.retain(|_, manners| !manners.is_rested(now));
        }
        let has_room = self.speakers.len() < MAX_SPEAKERS || self.speakers.contains_key(&key);
        has_room.then(|| self.speakers.entry(key).or_insert_with(Manners::of_another))
    }

    pub(super) fn tidy(&mut self, now: Time) {
        if now >= self.tidy_at {
            self.tidy_at = now + KEPT / 5;
            self.dossiers.retain(|_, dossier| now - dossier.checked < KEPT);
            self.speakers.retain(|_, manners| !manners.is_rested(now));
        }
    }
}
