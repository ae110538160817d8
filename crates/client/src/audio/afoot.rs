//! On a planet: footsteps, creatures, and blows that land.

use std::collections::BTreeMap;

use beltfire_game::PlayerId;
use beltfire_game::planets::{Look, Species};
use beltfire_game::view::{Event, ShipView};
use beltfire_sound::{Cue, Delivery};
use beltfire_world::planet::flat;

use super::score::Now;
use super::sheet::{Sheet, at, toward};
use crate::stage::planet::stride_rate;
use crate::stage::ships;

/// Steps are heard within so many metres, and creatures' calls within the second.
const STEPS: f32 = 25.0;
const CALLS: f32 = 70.0;
/// The least seconds between one creature's calls.
const CALL_GAP: f32 = 7.0;
/// A fall at more than so many metres a second lands with a thump.
const HARD: f32 = 3.0;

/// What one walker has done since it was last heard.
#[derive(Debug)]
struct Gait {
    /// The share of a step.
    stepped: f32,
    /// Seconds until it calls.
    until_call: f32,
}

#[derive(Debug, Default)]
pub(super) struct Afoot {
    gaits: BTreeMap<PlayerId, Gait>,
}

impl Afoot {
    pub(super) fn step(&mut self, now: &Now<'_>, sheet: &mut Sheet) {
        let (mut before, own) = (std::mem::take(&mut self.gaits), &now.view.own);
        let walkers = ships(now.view).chain(now.view.creatures.iter().copied());
        for walker in walkers.filter(|walker| walker.position.within(now.ear, CALLS)) {
            // Each has its own rhythm, so that a herd does not call as one.
            let spread = (walker.player.0.wrapping_mul(0x9e37_79b9) >> 24) as f32 / 256.0;
            let mut gait =
                before.remove(&walker.player).unwrap_or(Gait { stepped: 0.5, until_call: CALL_GAP * spread });
            tread(&mut gait, &walker, now, sheet);
            gait.until_call -= now.seconds;
            if let Some((cue, pitch)) = voice(walker.player, now).filter(|_| gait.until_call < 0.0) {
                gait.until_call = CALL_GAP * (1.0 + spread);
                sheet.play(cue, at(walker.position).pitch(pitch));
            }
            self.gaits.insert(walker.player, gait);
        }
        if now.flown().is_some() && now.before.body.velocity.y < -HARD && own.body.velocity.y == 0.0 {
            sheet.play(Cue::Step, Delivery::HERE.gain(2.0).pitch(0.75));
        }
        now.fresh.iter().for_each(|happening| hear(happening.event, now, sheet));
    }
}

fn tread(gait: &mut Gait, walker: &ShipView, now: &Now<'_>, sheet: &mut Sheet) {
    let speed = flat(walker.velocity).length();
    if speed < 0.5 || walker.velocity.y.abs() > 0.005 || !walker.position.within(now.ear, STEPS) {
        return;
    }
    gait.stepped += 2.0 * stride_rate(speed) * now.seconds;
    if gait.stepped >= 1.0 {
        gait.stepped = gait.stepped.fract();
        let place = if now.is_listener(walker.player) { Delivery::HERE } else { at(walker.position) };
        sheet.play(Cue::Step, place.gain(0.5 + 0.06 * speed));
    }
}

/// A creature's call, and its pitch.
pub(super) fn voice(player: PlayerId, now: &Now<'_>) -> Option<(Cue, f32)> {
    let Look::Creature(species) = now.view.scenery.looks.get(&player)? else { return None };
    Some(match species {
        Species::Strider => (Cue::Bleat, 2.2),
        Species::Tusker => (Cue::Growl, 0.7),
        Species::Skitter => (Cue::Chitter, 1.0),
        Species::Prowler => (Cue::Growl, 1.25),
        Species::Drifter => (Cue::Chitter, 0.45),
        _ => (Cue::Bleat, 0.8),
    })
}

fn hear(event: Event, now: &Now<'_>, sheet: &mut Sheet) {
    match event {
        Event::Hit { victim, position, .. } if now.is_listener(victim) => {
            sheet.play(Cue::Thud, toward(position - now.view.own.body.position).gain(1.5).pitch(0.85));
            sheet.is_tense = true;
        }
        Event::Hit { shooter, victim, position } => {
            sheet.play(Cue::Thud, at(position));
            if let Some((cue, pitch)) = voice(victim, now) {
                sheet.play(cue, at(position).pitch(1.4 * pitch).gain(0.7));
            }
            if now.is_listener(shooter) {
                sheet.play(Cue::HitDealt, Delivery::HERE.gain(0.7));
            }
        }
        Event::Destroyed { victim, .. } if now.is_listener(victim) => {
            sheet.play(Cue::Fall, Delivery::HERE.gain(1.5))
        }
        Event::Destroyed { killer, position, .. } => {
            sheet.play(Cue::Fall, at(position));
            if killer.is_some_and(|killer| now.is_listener(killer)) {
                sheet.play(Cue::Kill, Delivery::HERE.gain(0.6).after(0.08));
            }
        }
        _ => {}
    }
}
