use std::sync::Arc;

use beltfire_game::cavern::{Bout, Stakes, Tuning};
use beltfire_game::view::Bolt;
use beltfire_game::{Tick, Weapon};
use glam::Vec3;

use super::*;
use crate::fixture::{corridor, ship};

fn underground() -> Rig {
    let (mut rig, (cavern, start, _)) = (Rig::new(), corridor());
    (rig.world, rig.rules, rig.view.own.body.position) = (cavern.into(), Tuning::default().rules(2), start);
    rig.frame();
    rig
}

#[test]
fn an_enemy_its_gun_and_its_bounces_are_heard_only_in_the_line_of_sight() {
    let (_, start, hidden) = corridor();
    for (place, is_heard) in [(start + Vec3::NEG_Z * 100.0, true), (hidden, false)] {
        let (mut rig, mut bolt) = (underground(), Bolt::default());
        (bolt.shooter, bolt.weapon, bolt.position, bolt.direction) =
            (PlayerId(1), Weapon::Ricochet, place, Vec3::Y);
        (rig.view.ships, rig.view.bolts) = (vec![ship(1, place, Vec3::ZERO)], vec![bolt]);
        assert_eq!(rig.cues() == [Cue::Ricochet], is_heard);
        rig.view.bolts[0].bounces = 1;
        assert_eq!(rig.cues() == [Cue::Bounce], is_heard);
        assert_eq!(rig.held(Loop::MediumEngine).len(), 1 + usize::from(is_heard));
        assert_eq!((rig.frame().is_tense, rig.held(Loop::Mine).len()), (is_heard, 1));
    }
}

#[test]
fn a_duel_is_announced_counted_in_and_judged() {
    let (mut rig, mut bout) = (underground(), Bout::new(0, 1, Stakes::Rated, Tick(0)));
    [0, 1].into_iter().for_each(|player| bout.enter(PlayerId(player), (0, 0), Tick(0)));
    (rig.view.bout, rig.view.hall) = (Some(Arc::new(bout.clone())), Some(Arc::default()));
    assert_eq!(rig.cues_for(5), [Cue::MatchFound, Cue::Countdown, Cue::Countdown, Cue::Fight]);
    bout.forfeit(PlayerId(1), Tick(300));
    rig.view.bout = Some(Arc::new(bout));
    assert_eq!(rig.cues_for(2), [Cue::Victory]);
}
