//! The recent states of one other ship, and where they put it at a given moment.

use beltfire_game::view::ShipView;
use beltfire_game::{Body, Course, Life, Moment, PlayerId, Rules, Tick};
use beltfire_net::Time;
use beltfire_world::Position;
use beltfire_world::cavern::Cavern;
use glam::Quat;
use smallvec::SmallVec;

use super::blend::Blend;
use crate::clock::Playout;
use crate::state::{Anchor, Entry, MAX_GUESS, Packed, ShipState};

/// States are kept packed, and as many as a good link needs in place, since a large run is bound by memory traffic. A
/// buffer that needs more than the most is thinned.
const USUAL_STATES: usize = 4;
const MAX_STATES: usize = 8;

#[derive(Debug)]
pub(super) struct Track {
    pub(super) player: PlayerId,
    pub(super) life: Life,
    /// When the newest state, or the news of the ship's end, arrived.
    pub(super) heard: Time,
    /// Between peers, each ship has its own delay.
    pub(super) playout: Option<Box<Playout>>,
    /// By how many ticks its pilot is ahead of this one, where a server says.
    pub(super) ahead: i8,
    pub(super) blend: Option<Blend>,
    /// Set while it is a doppelgänger: its newest state came as guidance, and it flies on by this.
    pub(super) course: Option<Box<Course>>,
    /// The tick of the newest state that was no sketch.
    pub(super) precise: Tick,
    newest: Tick,
    /// Oldest first. It is empty once the ship is destroyed, when the track only keeps late states out.
    states: SmallVec<[(Tick, Packed); USUAL_STATES]>,
    /// That of the newest state, which is near enough to the others.
    anchor: Anchor,
    destroyed: bool,
}

impl Track {
    pub(super) fn new(now: Time, player: PlayerId, life: Life) -> Self {
        let (newest, states, anchor) = (Tick(i64::MIN), SmallVec::new(), Anchor::default());
        Self {
            player,
            life,
            heard: now,
            playout: None,
            ahead: 0,
            blend: None,
            course: None,
            precise: newest,
            newest,
            states,
            anchor,
            destroyed: false,
        }
    }

    /// Takes in a state, in whatever order it comes.
    pub(super) fn add(&mut self, now: Time, tick: Tick, anchor: Anchor, &Entry { life, packed, .. }: &Entry) {
        if life != self.life && tick > self.newest {
            (self.life, self.destroyed, self.blend) = (life, false, None);
            self.states.clear();
        }
        if life != self.life || self.destroyed {
            return;
        }
        if tick > self.newest {
            self.course = None;
            self.add_newest(now, tick, anchor, packed);
        } else if let Err(index) = self.states.binary_search_by_key(&tick, |&(at, _)| at)
            && self.states.len() < MAX_STATES
        {
            self.states.insert(index, (tick, packed));
        }
    }

    /// Whether a state simply follows those of a ship that is shown, at that moment, with no guess.
    #[inline(always)]
    pub(super) fn continues(&self, entry: &Entry, tick: Tick, shown: Moment) -> bool {
        (entry.player, entry.life) == (self.player, self.life)
            && (tick > self.newest && shown <= self.newest.into())
            && (!self.destroyed && self.course.is_none() && self.blend.is_none())
    }

    #[inline(always)]
    pub(super) fn add_newest(&mut self, now: Time, tick: Tick, anchor: Anchor, packed: Packed) {
        (self.newest, self.heard, self.anchor) = (tick, now, anchor);
        if self.states.len() == MAX_STATES {
            self.states.pop();
        }
        self.states.push((tick, packed));
    }

    /// Ends a life. News of an earlier one leaves the present ship alone.
    pub(super) fn destroy(&mut self, now: Time, life: Life) {
        if life == self.life {
            (self.destroyed, self.heard) = (true, now);
            self.states.clear();
        }
    }

    /// Forgets the states that are no longer needed to show `moment` or anything later.
    #[inline(always)]
    pub(super) fn forget_before(&mut self, moment: Moment) {
        let (states, shown) = (self.states.as_slice(), moment.tick());
        let mut passed = 0;
        while states.get(passed + 1).is_some_and(|&(tick, _)| tick <= shown) {
            passed += 1;
        }
        self.forget(passed);
    }

    #[inline(always)]
    fn forget(&mut self, oldest: usize) {
        let states = self.states.as_mut_slice();
        let kept = states.len() - oldest;
        match (oldest, states) {
            (0, _) => return,
            (1, [first, second]) => *first = *second,
            (1, [first, second, third]) => (*first, *second) = (*second, *third),
            (_, states) => states.copy_within(oldest.., 0),
        }
        self.states.truncate(kept);
    }

    pub(super) fn keep_newest(&mut self) {
        self.forget(self.states.len().saturating_sub(1));
    }

    /// The tick of the newest state, unless the ship is destroyed.
    pub(super) fn newest(&self) -> Option<Tick> {
        self.states.last().map(|&(tick, _)| tick)
    }

    pub(super) fn last_position(&self) -> Option<Position> {
        self.states.last().map(|(_, packed)| packed.position(self.anchor))
    }

    #[inline]
    pub(super) fn view<const HAS_POSE: bool>(
        &self,
        (now, shown): (Time, Moment),
        rules: &Rules,
        walls: Option<&Cavern>,
    ) -> Option<ShipView> {
        let (newest, state, mut view) =
            (self.newest()?, self.blended::<HAS_POSE>(now, shown)?, ShipView::default());
        (view.player, view.team, view.life) = (self.player, rules.team_of(self.player), self.life);
        (view.position, view.velocity, view.pose) = (state.position, state.velocity, state.pose);
        (view.health, view.boosting, view.invulnerable) = (state.health, state.boosting, state.invulnerable);
        (view.class, view.shown, view.newest) = (state.class, shown, newest);
        if let Some((walls, known)) = walls.filter(|_| shown > newest.into()).zip(self.last_position()) {
            // A guess stops at a wall.
            let guess = view.position - known;
            view.position =
                known + guess * walls.sweep(known, guess, Body::RADIUS / 2.0).map_or(1.0, |it| it.fraction);
        }
        Some(view)
    }

    /// The ship as it is shown at `now`, when the screen is at that moment of its life.
    #[inline]
    pub(super) fn shown(&self, now: Time, moment: Moment) -> Option<ShipState> {
        self.blended::<true>(now, moment)
    }

    #[inline(always)]
    fn blended<const HAS_POSE: bool>(&self, now: Time, moment: Moment) -> Option<ShipState> {
        let mut state = self.state::<HAS_POSE>(moment)?;
        self.blend.iter().for_each(|blend| blend.apply(now, &mut state));
        Some(state)
    }

    /// The ship at a moment: on a curve between two states, on its course, or in a straight line from the nearest.
    #[inline]
    pub(super) fn at(&self, moment: Moment) -> Option<ShipState> {
        self.state::<true>(moment)
    }

    /// Without the pose, the compiler drops half of the work.
    #[inline(always)]
    fn unpack<const HAS_POSE: bool>(&self, packed: Packed) -> ShipState {
        let state = packed.state(self.anchor);
        if HAS_POSE { state } else { ShipState { pose: Quat::IDENTITY, ..state } }
    }

    #[inline(always)]
    fn state<const HAS_POSE: bool>(&self, moment: Moment) -> Option<ShipState> {
        let shown = moment.tick();
        let next = self.states.iter().position(|&(tick, _)| tick > shown);
        let &(from_tick, from) = self.states.get(next.unwrap_or(self.states.len()).saturating_sub(1))?;
        let (from, seconds) = (self.unpack::<HAS_POSE>(from), moment.seconds_since(from_tick));
        let Some((to_tick, to)) = next.filter(|&next| next > 0).map(|next| self.states[next]) else {
            if let Some(course) = self.course.as_ref().filter(|_| seconds > 0.0) {
                return Some(from.flown(course, seconds));
            }
            let position = from.position + from.velocity * seconds.clamp(-MAX_GUESS, MAX_GUESS);
            return Some(ShipState { position, ..from });
        };
        let to = self.unpack::<HAS_POSE>(to);
        // A cubic Hermite curve, which meets both positions at both velocities.
        let span = Moment::from(to_tick).seconds_since(from_tick);
        let t = seconds / span;
        let bend = (from.velocity * (1.0 - t) - to.velocity * t) * (t * (1.0 - t) * span.min(MAX_GUESS));
        Some(ShipState {
            position: from.position + ((to.position - from.position) * (t * t * (3.0 - 2.0 * t)) + bend),
            velocity: from.velocity.lerp(to.velocity, t),
            pose: if HAS_POSE { from.pose.lerp(to.pose, t) } else { from.pose },
            ..from
        })
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::Ship;
    use beltfire_world::belt::Belt;
    use glam::Vec3;

    use super::*;

    /// Adds the state of a ship that accelerates from rest at 200 m/s².
    fn add(track: &mut Track, tick: i64, life: u8) {
        let (rules, seconds) = (Rules::default(), tick as f32 / 60.0);
        let mut ship = Ship::spawn(PlayerId(1), Life(life), Tick(0), 0, &rules, &Belt::new(1, 1));
        ship.body.position = Position::ORIGIN + Vec3::X * (100.0 * seconds * seconds);
        ship.body.velocity = Vec3::X * (200.0 * seconds);
        let entry =
            Entry { player: ship.player, life: ship.life, packed: Packed::new(&ship, Tick(tick), &rules) };
        track.add(Time::ZERO, Tick(tick), Anchor::default(), &entry);
    }

    fn track(states: &[(i64, u8)]) -> Track {
        let mut track = Track::new(Time::ZERO, PlayerId(1), Life(states[0].1));
        states.iter().for_each(|&(tick, life)| add(&mut track, tick, life));
        track
    }

    fn x(track: &Track, tick: i64) -> Option<f64> {
        track.at(Tick(tick).into()).map(|state| (state.position.metres()[0] * 100.0).round() / 100.0)
    }

    #[test]
    fn follows_constant_acceleration_exactly_in_any_order_of_arrival() {
        let track = track(&[(60, 0), (0, 0), (30, 0), (30, 0)]);
        assert_eq!([15, 30, 45].map(|tick| x(&track, tick)), [Some(6.25), Some(25.0), Some(56.25)]);
    }

    #[test]
    fn a_long_buffer_keeps_both_its_ends() {
        let track = track(&(0..=60).map(|tick| (tick, 0)).collect::<Vec<_>>());
        assert_eq!([0, 30, 60].map(|tick| x(&track, tick)), [Some(0.0), Some(25.0), Some(100.0)]);
    }

    #[test]
    fn flies_on_for_a_second_and_then_waits() {
        let track = track(&[(60, 0)]);
        assert_eq!([90, 120, 600].map(|tick| x(&track, tick)), [Some(200.0), Some(300.0), Some(300.0)]);
    }

    #[test]
    fn a_late_state_leaves_no_ghost_and_a_late_death_spares_the_new_ship() {
        let mut track = track(&[(30, 255)]);
        track.destroy(Time::ZERO, Life(255));
        add(&mut track, 33, 255);
        assert_eq!(x(&track, 33), None);

        add(&mut track, 60, 0);
        add(&mut track, 36, 255);
        track.destroy(Time::ZERO, Life(255));
        assert_eq!((track.life, x(&track, 60)), (Life(0), Some(100.0)));
    }
}
