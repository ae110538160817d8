//! Ships that fly and fire as they are told, whatever their commands. It gives every network the same movement.

use std::collections::BTreeMap;
use std::sync::Arc;

use beltfire_world::{Position, Vicinity};
use glam::{Quat, Vec3};

use crate::flight::TOP_SPEED;
use crate::{
    Body, Class, Command, Direction, Launch, Life, Moment, Outfit, PlayerId, Rules, Ship, TICK_SECONDS, Tick,
    Weapon,
};

/// After the last cue of a life, a ship flies on for so many seconds at most.
const COAST: f32 = 0.1;
/// A ship's turn and thrust are worked out over so many ticks, which is how long a bot holds its controls.
const HELD: i64 = 6;

/// The scripts of a match. A player with none flies freely.
pub type Cast = BTreeMap<PlayerId, Arc<Script>>;

/// How a ship is at one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// When.
    pub tick: Tick,
    /// Its centre.
    pub position: Position,
    /// Metres a second.
    pub velocity: Vec3,
    /// How the hull is turned.
    pub pose: Quat,
    /// Its kind.
    pub class: Class,
    /// The share of its health that is left.
    pub health: f32,
    /// Whether it is boosting.
    pub boosting: bool,
    /// Whether its pilot is still watching the last one explode.
    pub is_waiting: bool,
    life: Life,
}

impl Cue {
    /// A whole fighter that faces the way that it is moving.
    pub fn new(tick: Tick, position: Position, velocity: Vec3) -> Self {
        let pose = Quat::from_rotation_arc(Vec3::NEG_Z, velocity.normalize_or(Vec3::NEG_Z));
        let (class, boosting, is_waiting, life) = Default::default();
        Self { tick, position, velocity, pose, class, health: 1.0, boosting, is_waiting, life }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Death {
    /// The first tick of the next life.
    tick: Tick,
    killer: Option<PlayerId>,
    place: Position,
    released: Option<Tick>,
}

/// All that one player's ships do. Between cues they follow a cubic curve.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// In order, and never empty.
    cues: Vec<Cue>,
    deaths: Vec<Death>,
    shots: BTreeMap<Tick, (Weapon, Direction)>,
    ends: bool,
}

impl Script {
    /// A script that starts with this cue. Before it, the ship waits there.
    pub fn new(first: Cue) -> Self {
        // A seat's own first life is 0, so that taking up the script is a move like any other.
        Self {
            cues: vec![Cue { life: Life(1), ..first }],
            deaths: Vec::new(),
            shots: BTreeMap::new(),
            ends: false,
        }
    }

    /// The latest cue.
    pub fn last(&self) -> &Cue {
        &self.cues[self.cues.len() - 1]
    }

    /// The ship flies on to this cue.
    pub fn fly(&mut self, cue: Cue) {
        self.add(cue, self.last().life);
    }

    /// The ship is moved to this cue.
    pub fn jump(&mut self, cue: Cue) {
        self.add(cue, self.last().life.next());
    }

    /// The ship is destroyed, and the next starts at this cue.
    pub fn die(&mut self, killer: Option<PlayerId>, cue: Cue) {
        let (tick, place) = (cue.tick.max(self.last().tick), self.last().position);
        self.deaths.push(Death { tick, killer, place, released: None });
        self.jump(cue);
    }

    /// The ship fires.
    pub fn fire(&mut self, tick: Tick, weapon: Weapon, direction: Direction) {
        self.shots.insert(tick, (weapon, direction));
    }

    /// Its pilot goes after the latest cue. A ship that stays behind, as after a crash, follows the rules again.
    pub fn end(&mut self) {
        self.ends = true;
    }

    /// Whether it has the ship at this tick.
    #[inline]
    pub fn governs(&self, tick: Tick) -> bool {
        !self.ends || tick <= self.last().tick + HELD
    }

    fn add(&mut self, cue: Cue, life: Life) {
        let tick = cue.tick.max(self.last().tick);
        if let Some(death) = self.deaths.last_mut().filter(|_| !cue.is_waiting) {
            death.released.get_or_insert(tick);
        }
        self.cues.push(Cue { tick, life, ..cue });
    }

    /// How the ship is at any instant.
    pub fn at(&self, now: Moment) -> Cue {
        let next = self.cues.partition_point(|cue| Moment::from(cue.tick) <= now);
        let Some(&from) = self.cues[..next].last() else {
            return Cue { velocity: Vec3::ZERO, ..self.cues[0] };
        };
        let seconds = now.seconds_since(from.tick);
        let Some(to) = self.cues.get(next).filter(|to| to.life == from.life) else {
            let velocity = if seconds < COAST { from.velocity } else { Vec3::ZERO };
            return Cue { position: from.position + from.velocity * seconds.min(COAST), velocity, ..from };
        };
        let span = (to.tick - from.tick) as f32 * TICK_SECONDS;
        let (share, chord) = (seconds / span, to.position - from.position);
        let [early, late] = [from.velocity, to.velocity].map(|velocity| velocity * span - chord);
        let bulge = (early * (1.0 - share) - late * share) * (share * (1.0 - share));
        Cue {
            position: from.position + (chord * share + bulge),
            velocity: from.velocity.lerp(to.velocity, share),
            pose: from.pose.lerp(to.pose, share),
            ..from
        }
    }

    /// Who destroyed the ship, if a new life begins at this tick because it was destroyed.
    pub fn death_at(&self, tick: Tick) -> Option<Option<PlayerId>> {
        self.latest_death(tick).filter(|death| death.tick == tick).map(|death| death.killer)
    }

    /// The controls that would fly a ship most nearly as the script does from this tick. They move nothing, but a
    /// client sends them and a peer foresees by them.
    pub fn controls(&self, tick: Tick, rules: &Rules) -> Command {
        let [now, soon] = [tick, tick + HELD].map(|tick| self.at(tick.into()));
        let shot = self.shots.range(tick..tick + HELD).next();
        let aim = shot.map_or(Direction::new(now.pose * Vec3::NEG_Z), |(_, &(_, direction))| direction);
        let mut command = Command { boost: now.boosting, fire: shot.is_some(), aim, ..Command::default() };
        if soon.life == now.life {
            let body = Body { velocity: now.velocity, ..Body::new(now.position, now.pose) };
            body.imitate((soon.velocity, soon.pose), HELD, (now.class, rules), &mut command);
        }
        command
    }

    fn latest_death(&self, tick: Tick) -> Option<&Death> {
        self.deaths[..self.deaths.partition_point(|death| death.tick <= tick)].last()
    }
}

impl Ship {
    /// Puts it as its script has it at this tick, which may give it a new life. The script says who dies, so until its next
    /// [step](Self::step) hits count and do no harm.
    pub fn take_cue(&mut self, script: &Script, tick: Tick, rules: &Rules) {
        let (cue, death) = (script.at(tick.into()), script.latest_death(tick));
        let shot = script.shots.range(tick..).next().or(script.shots.last_key_value());
        let weapon = shot.map_or(self.outfit.weapon, |(_, &(weapon, _))| weapon);
        if (cue.class, weapon) != (self.outfit.class, self.outfit.weapon) {
            self.refit(Outfit { class: cue.class, weapon, ..self.outfit }, self.perks, rules);
        }
        let velocity = cue.velocity.clamp_length_max(TOP_SPEED);
        (self.life, self.body) = (cue.life, Body { velocity, ..Body::new(cue.position, cue.pose) });
        (self.health, self.boosting) = (cue.health.clamp(0.01, 1.0) * self.full(rules), cue.boosting);
        self.wreck = death.map(|death| death.place);
        self.released = death.map_or(script.cues[0].tick, |it| it.released.unwrap_or(script.last().tick));
        (self.ready, self.is_on_cue) = (self.released, true);
    }

    /// Runs one tick of a script, in place of a [step](Self::step).
    pub fn act(
        &mut self,
        script: &Script,
        tick: Tick,
        rules: &Rules,
        around: &mut Vicinity,
    ) -> Option<Launch> {
        self.take_cue(script, tick, rules);
        around.follow(self.body.position);
        script.shots.get(&tick).map(|&shot| Launch::new(self, tick, shot, rules, around))
    }
}

#[cfg(test)]
mod tests {
    use beltfire_world::belt::Belt;

    use super::*;
    use crate::{Axis, Harm};

    fn cue(tick: i64, x: f32, speed: f32) -> Cue {
        Cue::new(Tick(tick), Position::ORIGIN + Vec3::X * x, Vec3::X * speed)
    }

    #[test]
    fn steady_acceleration_is_followed_exactly_and_the_ends_are_held() {
        // x = 5t², from 1 s to 3 s.
        let mut script = Script::new(cue(60, 5.0, 10.0));
        script.fly(cue(180, 45.0, 30.0));
        let at = |tick| {
            let cue = script.at(Tick(tick).into());
            ((cue.position - Position::ORIGIN).x, cue.velocity.x)
        };
        assert_eq!([0, 90, 120, 900].map(at), [(5.0, 0.0), (11.25, 15.0), (20.0, 20.0), (48.0, 0.0)]);
    }

    #[test]
    fn a_ship_fires_dies_waits_and_jumps_on_cue() {
        let (rules, belt, killer) = (Rules::default(), Belt::new(1, 1), Some(PlayerId(7)));
        let mut script = Script::new(cue(0, 0.0, 60.0));
        script.fly(cue(30, 30.0, 60.0));
        script.fire(Tick(10), Weapon::Lance, Direction::new(Vec3::X));
        script.die(killer, Cue { is_waiting: true, ..cue(33, 900.0, 0.0) });
        script.fly(cue(213, 900.0, 0.0));
        script.jump(cue(300, -500.0, 0.0));

        let mut ship = Ship::spawn(PlayerId(0), Life(0), Tick(0), 0, &rules, &belt);
        let mut around = Vicinity::new(&belt.into());
        let shots =
            Vec::from_iter((1..=32).filter_map(|tick| ship.act(&script, Tick(tick), &rules, &mut around)));
        assert_eq!(Vec::from_iter(shots.iter().map(|it| (it.tick, it.weapon))), [(Tick(10), Weapon::Lance)]);
        assert!(shots[0].origin.within(cue(0, 10.0, 0.0).position, 0.01) && ship.life == Life(1));

        ship.act(&script, Tick(33), &rules, &mut around);
        assert_eq!((ship.life, ship.released), (Life(2), Tick(213)));
        assert_eq!(ship.outfit.weapon, Weapon::Lance);
        assert_eq!(ship.wreck, Some(cue(0, 30.0, 0.0).position));
        ship.act(&script, Tick(300), &rules, &mut around);
        assert_eq!((ship.life, ship.body.position), (Life(3), cue(0, -500.0, 0.0).position));
        assert_eq!([32, 33, 300].map(|tick| script.death_at(Tick(tick))), [None, Some(killer), None]);
    }

    #[test]
    fn a_ship_can_be_hurt_only_once_its_script_has_ended() {
        let (rules, belt, mut script) = (Rules::default(), Belt::new(1, 1), Script::new(cue(0, 0.0, 60.0)));
        script.fly(cue(600, 600.0, 60.0));
        assert!(script.governs(Tick(900)));
        script.end();
        assert_eq!([600, 610].map(|tick| script.governs(Tick(tick))), [true, false]);

        let mut ship = Ship::spawn(PlayerId(0), Life(0), Tick(0), 0, &rules, &belt);
        let mut around = Vicinity::new(&belt.into());
        ship.act(&script, Tick(600), &rules, &mut around);
        assert_eq!(ship.damage(900.0, Tick(600), &rules, &around), Harm::Hurt);
        ship.step(Tick(610), &Command::default(), &rules, &mut around);
        assert_eq!(ship.damage(900.0, Tick(610), &rules, &around), Harm::Killed);
    }

    #[test]
    fn the_controls_of_a_script_foresee_nearly_what_its_pilot_s_did() {
        let (rules, belt) = (Rules::default(), Belt::new(1, 1));
        let mut ship = Ship::spawn(PlayerId(0), Life(0), Tick(0), 0, &rules, &belt);
        ship.body.position += Vec3::Y * 5_000.0;
        let [thrust, yaw, pitch] = [0.8, 0.5, -0.3].map(Axis::new);
        let (command, mut around) =
            (Command { thrust, yaw, pitch, ..Command::default() }, Vicinity::new(&belt.into()));
        let (mut script, mut pilot) = (Script::new(Cue::new(Tick(0), ship.body.position, Vec3::ZERO)), ship);
        for tick in (1..=120).map(Tick) {
            ship.step(tick, &command, &rules, &mut around);
            script.fly(Cue {
                pose: ship.body.pose(),
                ..Cue::new(tick, ship.body.position, ship.body.velocity)
            });
            pilot = if tick == Tick(90) { ship } else { pilot };
        }
        ship.take_cue(&script, Tick(90), &rules);
        let ahead = |ship: &Ship, command| ship.foresee((Tick(90), 60), &command, &rules, &around);
        let (wanted, imitated) = (ahead(&pilot, command), ahead(&ship, script.controls(Tick(90), &rules)));
        assert!(wanted.distance(imitated) < 4.0, "{}", wanted.distance(imitated));
        assert!(wanted.distance(ahead(&ship, Command::default())) > 15.0);
    }
}
