//! The pilot's engine and the nearest others, and the pilot's comings and goings.

use beltfire_game::Class;
use beltfire_game::view::OwnShip;
use beltfire_sound::{Cue, Delivery, Loop};

use super::score::{Craft, Now};
use super::sheet::{Sheet, passing};

/// How many other ships are heard, and within how many metres.
const NEIGHBOURS: (usize, f32) = (4, 420.0);
/// The speed past the listener at which another ship is loudest, in metres a second.
const FLY_BY: f32 = 160.0;
/// The time constant with which the pilot's engine spools, in seconds.
const SPOOL: f32 = 0.18;
/// A new life that starts further than this from the last, in metres, came by teleport.
const JUMP: f32 = 300.0;
/// The key of the pilot's loops. Another ship's is its player.
const OWN: u64 = u64::MAX;

#[derive(Debug, Default)]
pub(super) struct Engines {
    /// 0 when idle, 1 at cruising speed, and up to 2 with boost.
    revs: f32,
}

impl Engines {
    pub(super) fn step(&mut self, now: &Now<'_>, sheet: &mut Sheet) {
        let (count, range) = NEIGHBOURS;
        let mut near: Vec<_> = now.crafts(range).filter(|craft| !now.is_listener(craft.player)).collect();
        near.sort_by(|a, b| a.position.distance(now.ear).total_cmp(&b.position.distance(now.ear)));
        near.iter().take(count).for_each(|craft| fly_by(craft, now, sheet));
        let Some(own) = now.flown() else { return };
        self.revs += (effort(own, now) - self.revs) * (1.0 - (-now.seconds / SPOOL).exp());
        sheet.hold(engine(own.outfit.class), OWN, revved(Delivery::HERE.gain(0.6), self.revs));
        if own.boosting {
            sheet.hold(Loop::Boost, OWN, Delivery::HERE.gain(0.7).pitch(0.7 + 0.17 * self.revs));
        }
        if let Some(cue) = change(&now.before, own) {
            sheet.play(cue, Delivery::HERE);
        }
    }
}

/// The revs that the pilot is asking for. A view has no throttle, but the speed that the ship is making for shows it.
fn effort(own: &OwnShip, now: &Now<'_>) -> f32 {
    let (velocity, was) = (own.body.velocity, now.before.body.velocity);
    let gain = (velocity.length() - was.length()) / now.seconds.max(1e-3);
    let wanted = (velocity.length() + 3.0 * now.rules.thrust_time * gain).max(0.0);
    let strain = 0.1 * (own.body.spin.length() / now.rules.turn_rate.to_radians()).min(1.0);
    if own.boosting { 2.0 } else { (wanted / cruise(own.outfit.class, now)).min(1.15) + strain }
}

fn change(before: &OwnShip, own: &OwnShip) -> Option<Cue> {
    if before.wreck.is_some() {
        Some(Cue::Launch)
    } else if before.life != own.life && !before.body.position.within(own.body.position, JUMP) {
        Some(Cue::Teleport)
    } else {
        (before.boosting != own.boosting).then_some(if own.boosting { Cue::Ignite } else { Cue::Vent })
    }
}

fn fly_by(craft: &Craft, now: &Now<'_>, sheet: &mut Sheet) {
    // A ship that flashes past is loud. One that keeps station would drown the fight, so it is not.
    let rush = (craft.velocity.distance(now.velocity) / FLY_BY).min(1.0);
    let (key, place) =
        (craft.player.0.into(), passing(craft.position, craft.velocity).gain(0.35 + 0.85 * rush));
    let revs = (craft.velocity.length() / cruise(craft.class, now)).min(2.0);
    // No two engines are tuned quite alike.
    let tuning = 0.95 + 0.017 * (craft.player.0 % 7) as f32;
    sheet.hold(engine(craft.class), key, revved(place.pitch(tuning), revs));
    if craft.boosting {
        sheet.hold(Loop::Boost, key, place.gain(0.8));
    }
}

fn revved(delivery: Delivery, revs: f32) -> Delivery {
    let load = revs.min(1.2);
    delivery.gain(0.4 + 0.6 * load).pitch(0.72 + 0.28 * revs).brightness(0.3 + 0.55 * load)
}

fn cruise(class: Class, now: &Now<'_>) -> f32 {
    now.rules.cruise_speed * class.hull().speed
}

fn engine(class: Class) -> Loop {
    match class {
        Class::Scout => Loop::LightEngine,
        Class::Gunship => Loop::HeavyEngine,
        _ => Loop::MediumEngine,
    }
}
