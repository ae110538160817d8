//! The own ship as the overlay asks about it: its state in each form, how wrong others have it, and who cares.

use std::time::Duration;

use beltfire_game::{Command, TICK_SECONDS, Weapon};
use beltfire_net::overlay::{Form, Neighbour, Subject};
use beltfire_world::Position;
use glam::Vec3;

use super::beacon::{Beacon, Guidance, Nearby};
use super::names::Role;
use super::sketch;
use crate::picture::{Own, Picture, When};
use crate::state::{Anchor, MAX_GUESS, Packed, ShipState};

/// The metres of error that a wrong pose counts as for each radian, and a wrong health, shield or boost.
const LEVER: f32 = 0.5;
const WRONG_LOOKS: f32 = 0.5;
/// How fast an acceleration is expected to die away, for each second.
const FADING: f32 = 1.5;
/// The most metres by which a state that is aimed ahead puts the ship beside its true place.
pub(super) const MAX_SHIFT: f32 = 8.0;
/// Guidance for no longer than this goes to those who get the real shots too.
const ATTENDED: Duration = Duration::from_millis(500);
/// The concern of a foe who has the ship within 20° of its nose and of about a gun's range.
const AIMING: f32 = 2.0;
const AIM_CONE: f32 = 0.94;
const AIM_RANGE: f32 = 800.0;
/// That of one who is about to see it, from so many metres beyond its vision, and of one who is not.
const ABOUT_TO_SEE: f32 = 0.2;
const APPROACH: [f32; 2] = [15.0, 60.0];
const UNSEEN: f32 = 0.02;

pub(super) struct Portrait<'a> {
    when: When,
    own: &'a Own,
    picture: &'a Picture,
    command: &'a Command,
    firing: Option<Weapon>,
    beacon: Beacon,
    state: ShipState,
    /// Metres a second, each second.
    acceleration: Vec3,
    /// Whether the other ships have been asked of the memory, to weigh their concern.
    has_fetched: bool,
}

impl<'a> Portrait<'a> {
    pub(super) fn new(
        when: When,
        (own, picture): (&'a Own, &'a Picture),
        command: &'a Command,
        firing: Option<Weapon>,
    ) -> Self {
        let packed = Packed::new(&own.ship, own.tick, &picture.arena.rules);
        let beacon = Beacon { tick: own.tick, life: own.ship.life, packed, guidance: None };
        let state = packed.state(Anchor::near(own.ship.body.position));
        let acceleration = (own.ship.body.velocity - own.before.velocity) / TICK_SECONDS;
        // More than thrust can give is a collision, which will not go on.
        let most = 2.0 * picture.arena.rules.boost_speed / picture.arena.rules.thrust_time;
        let acceleration = if acceleration.length() > most { Vec3::ZERO } else { acceleration };
        Self { when, own, picture, command, firing, beacon, state, acceleration, has_fetched: false }
    }

    /// How far from the ship the line lies that touches its expected path at `lead` from now, and how its velocity differs.
    fn tangent(&self, lead: Duration) -> (Vec3, Vec3) {
        let (seconds, velocity) = (lead.as_secs_f32(), self.own.ship.body.velocity);
        let fading = 1.0 / (1.0 + FADING * seconds);
        let later = (velocity + self.acceleration * (seconds * fading))
            .clamp_length_max(velocity.length().max(self.picture.arena.rules.boost_speed));
        let change = (later - velocity).clamp_length_max(2.0 * MAX_SHIFT / seconds.max(TICK_SECONDS));
        (change * (-seconds / 2.0), change)
    }

    /// Where the ship expects to be in so many ticks, for those who have it as `packed`.
    fn guidance(&self, packed: Packed, ticks: u16) -> Guidance {
        let (Own { ship, tick, around, .. }, rules) = (self.own, &self.picture.arena.rules);
        let state = packed.state(Anchor::near(ship.body.position));
        let offset = ship.foresee((*tick, ticks.into()), self.command, rules, around) - state.position;
        Guidance::new(&state, offset, ticks, self.firing)
    }
}

impl Subject for Portrait<'_> {
    fn write(&mut self, form: Form, bytes: &mut Vec<u8>) {
        let guidance = match form {
            Form::Guidance(horizon) => {
                let mut guidance = self.guidance(self.beacon.packed, Guidance::ticks(horizon));
                guidance.firing =
                    guidance.firing.filter(|_| horizon > ATTENDED || !self.picture.ships.is_paced);
                Some(guidance)
            }
            Form::Sketch(horizon) => {
                let packed = sketch::coarse(self.beacon.packed);
                let guidance = self.guidance(packed, sketch::horizon(Guidance::ticks(horizon)));
                return bytes.extend(sketch::encode(&Beacon { packed, ..self.beacon }, guidance));
            }
            Form::Aimed(lead) => {
                let (mut ship, (shift, change)) = (self.own.ship, self.tangent(lead));
                (ship.body.position, ship.body.velocity) =
                    (ship.body.position + shift, ship.body.velocity + change);
                let packed = Packed::new(&ship, self.own.tick, &self.picture.arena.rules);
                Nearby::Beacon(Beacon { packed, ..self.beacon }).encode(bytes);
                return;
            }
            _ => None,
        };
        Nearby::Beacon(Beacon { guidance, ..self.beacon }).encode(bytes);
    }

    fn drift(&mut self, sent: &[u8], form: Form, ahead: Duration) -> f32 {
        let (truth, tick) = (&self.state, self.beacon.tick);
        let told = match Nearby::decode(sent, tick, truth.position) {
            Some(Nearby::Beacon(told)) if told.life == self.beacon.life => told,
            _ => return f32::INFINITY,
        };
        let (was, seconds) =
            (told.packed.state(Anchor::near(truth.position)), (tick - told.tick) as f32 * TICK_SECONDS);
        let guess = match told.guidance {
            Some(guidance) => was.flown(&guidance.course(&was, &self.picture.arena.rules), seconds),
            None => ShipState { position: was.position + was.velocity * seconds.min(MAX_GUESS), ..was },
        };
        let (shift, change) =
            if let Form::Aimed(lead) = form { self.tangent(lead) } else { Default::default() };
        let off = (guess.position - truth.position) - shift
            + (guess.velocity - truth.velocity - change) * ahead.as_secs_f32();
        let cosine = guess.pose.dot(truth.pose);
        let turned = 2.0 * (1.0 - cosine * cosine).max(0.0).sqrt();
        let looks = |state: &ShipState| (state.health, state.boosting, state.invulnerable, state.class);
        let looks = if looks(&guess) == looks(truth) { 0.0 } else { WRONG_LOOKS };
        off.length().max(LEVER * turned).max(looks) * Position::UNITS_PER_METRE as f32
    }

    fn concern(&mut self, Neighbour { presence, .. }: &Neighbour) -> f32 {
        if !std::mem::replace(&mut self.has_fetched, true) {
            self.picture.ships.prefetch_some(|_| true);
        }
        let (rules, place) = (&self.picture.arena.rules, Position::from_units(presence.position));
        let (ship, is_pilot) = match Role::of(presence.id) {
            Some(Role::Ship(player)) => (self.picture.ships.view(self.when, player, rules), true),
            Some(Role::Wreck) => (None, false),
            _ => return UNSEEN,
        };
        let way = self.state.position - ship.as_ref().map_or(place, |ship| ship.position);
        let distance = way.length();
        let is_aiming = ship.is_some_and(|ship| {
            rules.are_foes(ship.player, self.own.ship.player)
                && distance < AIM_RANGE
                && way.dot(ship.pose * Vec3::NEG_Z) > AIM_CONE * distance
        });
        match distance - rules.vision {
            _ if is_aiming => AIMING,
            beyond if beyond < APPROACH[0] && is_pilot => 1.0,
            beyond if beyond < APPROACH[1] => ABOUT_TO_SEE,
            _ => UNSEEN,
        }
    }
}
