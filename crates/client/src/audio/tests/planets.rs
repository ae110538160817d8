use std::sync::Arc;

use beltfire_game::planets::{self, Dossier, Look, Note, Refusal, Resource, Species, Tuning};
use beltfire_game::view::Bolt;
use beltfire_game::{Tick, Weapon};
use beltfire_world::planet::{Planet, PlanetId};
use glam::Vec3;

use super::*;
use crate::fixture::{at, destroyed, ship};
use crate::stage::planet::stride_rate;

fn afoot() -> Rig {
    let mut rig = Rig::new();
    (rig.world, rig.rules) = (World::Planet(Planet::new(1, PlanetId::CAPITAL)), Tuning::default().rules());
    rig.view.dossier = Some(Arc::default());
    rig.frame();
    rig
}

#[test]
fn a_walker_has_footsteps_and_the_open_air_and_no_engine_or_alarm() {
    let mut rig = afoot();
    (rig.view.own.health, rig.view.own.energy) = (5.0, 100.0);
    assert_eq!(rig.cues_for(2), []);
    assert_eq!(rig.frame().held.iter().map(|held| held.sound).collect::<Vec<_>>(), [Loop::Wind, Loop::Birds]);
    rig.view.own.body.velocity = Vec3::X * 5.0;
    assert_eq!(rig.cues_for(4), vec![Cue::Step; (4.0 * 2.0 * stride_rate(5.0)).round() as usize]);
    rig.view.own.body.velocity.y = -6.0;
    assert_eq!(rig.cues_for(1), []);
    rig.view.own.body.velocity = Vec3::ZERO;
    assert_eq!(rig.cues_for(1), [Cue::Step]);
}

#[test]
fn a_creature_calls_bites_and_falls_and_nothing_explodes() {
    let (mut rig, mut bite) = (afoot(), Bolt::default());
    rig.view.creatures = vec![ship(1, at(0.0, 0.0, -2.0), Vec3::ZERO)];
    rig.view.scenery.looks = Arc::new([(PlayerId(1), Look::Creature(Species::Skitter))].into());
    assert_eq!(rig.cues_for(7), [Cue::Chitter]);
    (bite.shooter, bite.weapon, bite.direction) = (PlayerId(1), Weapon::Melee, Vec3::Z);
    rig.view.bolts = vec![bite];
    assert_eq!(rig.cues(), [Cue::Chitter]);
    (bite.shooter, bite.shot) = (PlayerId(0), Tick(1));
    rig.view.bolts = vec![bite];
    assert_eq!(rig.cues(), [Cue::Swing]);
    assert_eq!(rig.hear(destroyed(1, Some(0))), [Cue::Fall, Cue::Kill]);
}

#[test]
fn each_note_is_heard_once() {
    let (mut rig, mut dossier) = (afoot(), Dossier::default());
    let about = [planets::Cue::Gathered(Resource::Timber), planets::Cue::QuestDone];
    for (serial, cue) in (1..).zip(about) {
        let mut note = Note::refusal(Refusal::TooFar);
        note.cue = cue;
        dossier.notes.insert(serial, note);
    }
    rig.view.dossier = Some(Arc::new(dossier));
    assert_eq!(rig.cues_for(1), [Cue::Chop, Cue::PointGained]);
}
