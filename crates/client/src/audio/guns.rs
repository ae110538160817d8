//! Shots as they are fired, and as they pass the pilot.

use std::collections::BTreeMap;

use beltfire_game::view::{Bolt, OwnShip};
use beltfire_game::{Moment, PlayerId, Tick, Weapon};
use beltfire_sound::{Cue, Delivery};

use super::score::Now;
use super::sheet::{Sheet, at};

/// A bolt that is first seen after this many seconds of flight was fired too long ago to be heard.
const LATE: f32 = 0.6;
/// An enemy's bolt that passes within this many metres whizzes.
const CLOSE: f32 = 45.0;

#[derive(Debug, Default)]
pub(super) struct Guns {
    /// The bolts of the last frame, each with whether it had yet to pass the pilot.
    bolts: BTreeMap<(PlayerId, Tick), bool>,
    fired: Option<Moment>,
}

impl Guns {
    pub(super) fn step(&mut self, now: &Now<'_>, sheet: &mut Sheet) {
        let (own, before) = (&now.view.own, std::mem::take(&mut self.bolts));
        // A shot that hits within a frame is never seen, but its energy is missed.
        let is_same_ship = (own.life, own.outfit) == (now.before.life, now.before.outfit);
        let mut has_fired = is_same_ship && now.before.energy - own.energy > 0.5 * own.gun.energy;
        for bolt in &now.view.bolts {
            let name = (bolt.shooter, bolt.shot);
            let to_go = (own.body.position - bolt.position).dot(bolt.direction);
            self.bolts.insert(name, to_go > 0.0);
            match before.get(&name) {
                None if now.is_listener(bolt.shooter) => has_fired = true,
                None => report(bolt, now, sheet),
                Some(true) if to_go <= 0.0 => whiz(bolt, to_go, now, sheet),
                Some(_) => {}
            }
        }
        if has_fired && now.is_pilot && now.is_due(&mut self.fired, 0.55 / own.gun.rate) {
            sheet.play(gun(own.outfit.weapon), Delivery::HERE);
        }
    }
}

/// Friends' guns are softer, and enemies' a little lower.
fn report(bolt: &Bolt, now: &Now<'_>, sheet: &mut Sheet) {
    if bolt.flown < LATE * bolt.weapon.gun(now.rules).speed {
        let muzzle = at(bolt.position + bolt.direction * -bolt.flown);
        let is_friendly = bolt.team == now.view.own.team;
        sheet.play(gun(bolt.weapon), if is_friendly { muzzle.gain(0.65) } else { muzzle.pitch(0.88) });
    }
}

fn whiz(bolt: &Bolt, to_go: f32, now: &Now<'_>, sheet: &mut Sheet) {
    let nearest = bolt.position + bolt.direction * to_go;
    let is_close = |own: &OwnShip| nearest.within(own.body.position, CLOSE);
    if now.flown().is_some_and(is_close) && bolt.team != now.view.own.team {
        sheet.play(Cue::Whiz, at(nearest));
        sheet.is_tense = true;
    }
}

fn gun(weapon: Weapon) -> Cue {
    match weapon {
        Weapon::Lance => Cue::Lance,
        Weapon::Flak => Cue::Flak,
        _ => Cue::Pulse,
    }
}
