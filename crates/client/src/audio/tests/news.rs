//! Events, points, messages and moods.

use std::sync::Arc;

use beltfire_game::belt::Platform;
use beltfire_game::view::{PointView, Remark, Waypoint};
use beltfire_game::{Denial, Scope, Signal, SignalKind, Team, Tick, Ware, Words, ZoneId};
use beltfire_world::belt::PointKind;
use glam::Vec3;

use super::*;
use crate::fixture::{at, destroyed, point, ship};

fn hit(shooter: u32, victim: u32) -> Event {
    Event::Hit { shooter: PlayerId(shooter), victim: PlayerId(victim), position: at(0.0, 5.0, 0.0) }
}

/// What is heard while these teams are at the first point for so many seconds.
fn hold(rig: &mut Rig, teams: &[u8], seconds: u32) -> Vec<(Cue, Delivery)> {
    let frames = (0..30 * seconds).flat_map(|_| {
        for _ in 0..2 {
            rig.view.points[0].state.step(teams.iter().copied().map(Team::from).collect(), &rig.rules);
        }
        rig.frame().cues
    });
    frames.collect()
}

#[test]
fn each_event_has_its_sounds() {
    let ended = |winner: Option<u8>| Event::MatchEnded { winner: winner.map(Team::from) };
    let table: [(_, &[Cue]); _] = [
        (hit(1, 0), &[Cue::HitTaken]),
        (hit(0, 1), &[Cue::Hit, Cue::HitDealt]),
        (hit(1, 2), &[Cue::Hit]),
        (destroyed(0, Some(1)), &[Cue::Death]),
        (destroyed(1, Some(0)), &[Cue::Explosion, Cue::Kill]),
        (destroyed(2, Some(0)), &[Cue::Explosion]),
        (destroyed(1, None), &[Cue::Explosion]),
        (Event::PlatformLost { team: 1.into(), position: at(0.0, 0.0, 0.0) }, &[Cue::Explosion]),
        (Event::Jumped { player: PlayerId(1), position: at(0.0, 0.0, 0.0) }, &[Cue::Teleport]),
        (Event::Paid { credits: 5 }, &[Cue::Pay]),
        (Event::Bought(Ware::Plating), &[Cue::Purchase]),
        (Event::Denied(Denial::Away), &[Cue::Denied]),
        (ended(Some(0)), &[Cue::Victory]),
        (ended(Some(1)), &[Cue::Defeat]),
        (ended(None), &[Cue::Draw]),
    ];
    let rig = &mut Rig::new();
    table.into_iter().for_each(|(event, cues)| assert_eq!(rig.hear(event), cues, "{event:?}"));
}

#[test]
fn a_hit_comes_from_its_shooters_side() {
    let rig = &mut Rig::new();
    rig.view.ships = vec![ship(1, at(-600.0, 0.0, 0.0), Vec3::ZERO)];
    tell(&mut rig.view, hit(1, 0));
    assert_eq!(rig.frame().cues[0].1.place, Place::Toward(Vec3::X * -600.0));
}

#[test]
fn a_capture_climbs_an_octave_and_its_loss_is_warned_of() {
    let rig = &mut Rig::new();
    rig.view.points = vec![point(0, at(50.0, 0.0, 0.0))];
    rig.frame();
    let seconds = rig.rules.capture_time as u32;
    let names = |cues: &[(Cue, Delivery)]| cues.iter().map(|&(cue, _)| cue).collect::<Vec<_>>();
    let mut taking = hold(rig, &[0], 2);
    assert_eq!(rig.held(Loop::Charge).len(), 1);
    assert_eq!(names(&hold(rig, &[0, 1], 2)), [Cue::Contested]);
    assert_eq!(rig.held(Loop::Charge), []);
    taking.extend(hold(rig, &[0], seconds));
    assert_eq!(names(&taking), [&[Cue::CaptureStep; 8][..], &[Cue::PointGained]].concat());
    assert!(
        taking[..8].is_sorted_by(|a, b| a.1.pitch < b.1.pitch)
            && taking[7].1.pitch == 2.0 * taking[0].1.pitch
    );
    rig.view.points[0].position = at(900.0, 0.0, 0.0);
    assert_eq!(names(&hold(rig, &[1], seconds)), [Cue::PointThreatened, Cue::PointLost]);
}

#[test]
fn a_level_and_the_last_ten_seconds_are_announced() {
    let rig = &mut Rig::new();
    rig.view.standings.transfer(None, 0.into());
    rig.rules.match_length = Some(15);
    assert_eq!(rig.cues_for(20), [&[Cue::LevelUp][..], &[Cue::Countdown; 10]].concat());
}

#[test]
fn a_beam_is_in_the_cockpit_only_when_it_is_on_the_pilot() {
    let rig = &mut Rig::new();
    rig.view.points = vec![point(0, at(200.0, 0.0, 0.0))];
    let places = [None, Some(2), Some(0)].map(|target| {
        let mut platform = Platform::new(PlayerId(1), Vec3::ZERO, Tick(0), &rig.rules);
        platform.target = target.map(PlayerId);
        rig.view.points[0].state.platforms[0] = Some(platform);
        rig.held(Loop::Beam).first().map(|beam| beam.place)
    });
    assert_eq!(places, [None, Some(placed(200.0, 0.0, 0.0)), Some(Place::Toward(Vec3::X * 200.0))]);
}

#[test]
fn a_regenerator_sings_while_it_heals_and_chimes_when_done() {
    let rig = &mut Rig::new();
    let mut points = rig.world.belt().unwrap().points_in(beltfire_world::belt::Cell { x: 0, z: 0 });
    let id = points.find(|id| id.kind() == PointKind::Regenerator).unwrap();
    rig.view.points = vec![PointView { id, position: at(10.0, 0.0, 0.0), state: Default::default() }];
    rig.view.own.health = 70.0;
    let healing = rig.held(Loop::Regenerator)[0];
    rig.view.own.health = 100.0;
    assert_eq!(rig.cues_for(1), [Cue::Repaired]);
    assert!(healing.place == Place::Here && rig.held(Loop::Regenerator)[0].gain < healing.gain);
}

#[test]
fn messages_sound_once_and_a_flood_of_them_is_thinned() {
    let rig = &mut Rig::new();
    let sent =
        [(2, SignalKind::Help), (4, SignalKind::Enemy), (0, SignalKind::Defend)].map(|(from, kind)| {
            let signal = Signal { kind, at: at(0.0, 0.0, 0.0) };
            rig.view.waypoints.push(Waypoint { from: PlayerId(from), signal, at: rig.view.now });
            rig.cues_for(1)
        });
    assert_eq!(sent, [vec![Cue::SignalHelp], vec![], vec![Cue::SignalDefend]]);
    let words = Words::new("hello").unwrap();
    rig.view.chat =
        Arc::new(vec![Remark { serial: 1, at: rig.view.now, speaker: None, scope: Scope::All, words }]);
    assert_eq!(rig.cues_for(3), [Cue::Chat]);
}

#[test]
fn what_came_before_a_new_seat_is_not_news() {
    let rig = &mut Rig::new();
    tell(&mut rig.view, destroyed(0, None));
    assert_eq!(rig.hear(Event::Arrived(ZoneId::default())), [Cue::Launch]);
    assert_eq!(rig.hear(hit(1, 0)), [Cue::HitTaken]);
    rig.mood = Mood::Menu;
    rig.frame();
    rig.mood = Mood::Playing;
    assert_eq!(rig.hear(hit(1, 0)), [Cue::Launch]);
}

#[test]
fn the_mood_decides_what_is_heard() {
    use Loop::{Deep, High, MediumEngine, Tension, Theme};
    let table: [(_, _, &[Cue], &[Loop]); _] = [
        (Mood::Playing, true, &[Cue::HitTaken, Cue::Victory], &[MediumEngine, Deep, High, Tension]),
        (Mood::Playing, false, &[Cue::Hit, Cue::Victory], &[MediumEngine, Deep, High]),
        (Mood::Menu, false, &[Cue::Hit], &[MediumEngine, Theme]),
        (Mood::Hurried, true, &[Cue::Victory], &[MediumEngine, Deep, High]),
        (Mood::Paused, true, &[Cue::HitTaken, Cue::Victory], &[Deep, High]),
    ];
    for (mood, is_pilot, cues, loops) in table {
        let rig = &mut Rig { mood, is_pilot, ..Rig::new() };
        rig.frame();
        tell(&mut rig.view, hit(1, 0));
        assert_eq!(rig.hear(Event::MatchEnded { winner: Some(0.into()) }), cues, "{mood:?}");
        assert_eq!(rig.frame().held.iter().map(|held| held.sound).collect::<Vec<_>>(), loops, "{mood:?}");
    }
}

#[test]
fn the_effects_slider_plays_a_sample_only_when_it_moves() {
    let (mut audio, full) = (Audio::new(Mixer::taped().0), Volumes::default());
    let voices = [0.5, 0.5, 0.6].map(|effects| {
        audio.set_volumes(Volumes { effects, ..full });
        audio.mixer.voices()
    });
    assert_eq!(voices, [0, 0, 1]);
}
