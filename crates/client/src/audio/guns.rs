//! Shots as they are fired, as they bounce, and as they pass the pilot.

use std::collections::BTreeMap;

use beltfire_game::view::{Bolt, OwnShip};
use beltfire_game::{Moment, PlayerId, Tick, Weapon};
use beltfire_sound::{Cue, Delivery};

use super::afoot::voice;
use super::score::Now;
use super::sheet::{Sheet, at};
use crate::stage::last_bounce;

/// A bolt that is first seen after this many seconds of flight was fired too long ago to be heard.
const LATE: f32 = 0.6;
/// An enemy's bolt that passes within this many metres whizzes.
const CLOSE: f32 = 45.0;
const CLOSE_ON_FOOT: f32 = 3.0;

#[derive(Debug, Default)]
pub(super) struct Guns {
    /// The bolts of the last frame, each with whether it had yet to pass the pilot, and its bounces.
    bolts: BTreeMap<(PlayerId, Tick), (bool, u8)>,
    fired: Option<Moment>,
}

impl Guns {
    pub(super) fn step(&mut self, now: &Now<'_>, sheet: &mut Sheet) {
        let (own, before) = (&now.view.own, std::mem::take(&mut self.bolts));
        // A shot that hits within a frame is never seen, but its energy is missed.
        let is_same_ship = (own.life, own.outfit) == (now.before.life, now.before.outfit);
        let (weapon, hungry) = match now.rules.cavern {
            Some(_) => (Weapon::Corkscrew, Weapon::Corkscrew.gun(now.rules)),
            None => (own.outfit.weapon, own.gun),
        };
        let mut fired =
            (is_same_ship && hungry.energy > 0.0 && now.before.energy - own.energy > 0.5 * hungry.energy)
                .then_some(weapon);
        for bolt in &now.view.bolts {
            let name = (bolt.shooter, bolt.shot);
            let to_go = (own.body.position - bolt.position).dot(bolt.direction);
            self.bolts.insert(name, (to_go > 0.0, bolt.bounces));
            match before.get(&name) {
                None if now.is_listener(bolt.shooter) => fired = Some(bolt.weapon),
                None => report(bolt, now, sheet),
                Some(&(_, bounces)) if bolt.bounces > bounces => bounce(bolt, now, sheet),
                Some((true, _)) if to_go <= 0.0 => whiz(bolt, to_go, now, sheet),
                Some(_) => {}
            }
        }
        if let Some(weapon) =
            fired.filter(|_| now.is_pilot && now.is_due(&mut self.fired, 0.55 / hungry.rate))
        {
            sheet.play(gun(weapon), Delivery::HERE);
        }
    }
}

/// Friends' guns are softer, and enemies' a little lower.
fn report(bolt: &Bolt, now: &Now<'_>, sheet: &mut Sheet) {
    let way = if bolt.weapon == Weapon::Corkscrew { bolt.axis } else { bolt.direction };
    let muzzle = bolt.position + way * -bolt.flown;
    if bolt.flown < LATE * bolt.weapon.gun(now.rules).speed && bolt.bounces == 0 && now.hears(muzzle) {
        let muzzle = at(muzzle);
        if let Some((cue, pitch)) = voice(bolt.shooter, now) {
            let is_bite = bolt.weapon == Weapon::Melee;
            return if is_bite {
                sheet.play(cue, muzzle.pitch(1.2 * pitch))
            } else {
                sheet.play(Cue::Spit, muzzle)
            };
        }
        sheet.play(
            gun(bolt.weapon),
            if is_friendly(bolt, now) { muzzle.gain(0.65) } else { muzzle.pitch(0.88) },
        );
    }
}

/// A yellow bolt's is lighter, since they come in swarms.
fn bounce(bolt: &Bolt, now: &Now<'_>, sheet: &mut Sheet) {
    if now.hears(bolt.position) {
        let wall = at(last_bounce(bolt));
        sheet.play(
            Cue::Bounce,
            if bolt.weapon == Weapon::Corkscrew { wall.gain(0.45).pitch(1.4) } else { wall },
        );
    }
}

fn is_friendly(bolt: &Bolt, now: &Now<'_>) -> bool {
    if now.rules.cavern.is_some() || now.rules.planets.is_some() {
        bolt.shooter == now.view.own.player
    } else {
        bolt.team == now.view.own.team
    }
}

fn whiz(bolt: &Bolt, to_go: f32, now: &Now<'_>, sheet: &mut Sheet) {
    let nearest = bolt.position + bolt.direction * to_go;
    let close = if now.rules.planets.is_some() { CLOSE_ON_FOOT } else { CLOSE };
    let is_close = |own: &OwnShip| bolt.weapon != Weapon::Melee && nearest.within(own.body.position, close);
    if now.flown().is_some_and(is_close) && !is_friendly(bolt, now) && now.hears(nearest) {
        sheet.play(Cue::Whiz, at(nearest));
        sheet.is_tense = true;
    }
}

fn gun(weapon: Weapon) -> Cue {
    match weapon {
        Weapon::Lance => Cue::Lance,
        Weapon::Flak => Cue::Flak,
        Weapon::Ricochet => Cue::Ricochet,
        Weapon::Corkscrew => Cue::Corkscrew,
        Weapon::Melee => Cue::Swing,
        Weapon::Pistol => Cue::Pistol,
        Weapon::Rifle => Cue::Rifle,
        Weapon::Scattergun => Cue::Scattergun,
        _ => Cue::Pulse,
    }
}
