//! The viewer with no window, on a match whose figures can be worked out by hand.

use std::io::{Seek, SeekFrom, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use beltfire_assembly::recording::feed;
use beltfire_game::{Direction, Life, Team};
use beltfire_render::BlastKind;
use beltfire_replay::{
    Belief, Deed, Event as Happened, Frame, Header, Mind, Reader, Setting, Shot, Source, Writer,
};
use beltfire_world::belt::Belt;
use egui::Pos2;
use glam::Quat;
use winit::event::MouseButton;
use winit::keyboard::KeyCode::{self, *};

use super::inspector::Verdict;
use super::*;
use crate::fixture::{Easel, at};
use crate::input::Button;
use crate::shell::Event;

const PAGE: [f32; 2] = [800.0, 540.0];

/// Twenty seconds in which six ships fly along −Z at 60 m/s, far above the rocks. Only player 0's beliefs are known.
fn frame(tick: i64) -> Frame {
    let place = |x: f32, ahead: f32| at(x, 5_000.0, -ahead - tick as f32);
    let ship = |(player, x, ahead)| Ship {
        player: PlayerId(player),
        life: Life(u8::from(player == 1 && tick >= 600)),
        position: place(x, ahead),
        velocity: Vec3::NEG_Z * 60.0,
        pose: Quat::IDENTITY,
        health: 1.0,
        ..Ship::default()
    };
    let ships = [
        (0, 0.0, 0.0),
        (1, 40.0, 100.0),
        (2, -90.0, 200.0),
        (3, 0.0, 500.0),
        (4, 300.0, 1100.0),
        (5, 0.0, 1500.0),
    ];
    let belief = |(player, x, ahead, age_ms)| Belief {
        player: PlayerId(player),
        position: place(x, ahead),
        age_ms,
        ..Belief::default()
    };
    // 1 is 5 m out, 2 is stale and 13 m out, 3 is unknown, 4 is beyond the range, and 9 has left.
    let beliefs = [
        (1, 43.0, 96.0, 100),
        (2, -95.0, 188.0, 2_300),
        (4, 300.0, 900.0, 40),
        (5, 0.0, 1490.0, 40),
        (9, -200.0, 600.0, 40),
    ];
    let links = vec![PlayerId(1), PlayerId(5)];
    let mind = Mind { player: PlayerId(0), beliefs: beliefs.map(belief).into(), links, has_centre: true };
    let (origin, direction) = (place(0.0, 0.0), Direction::new(Vec3::X));
    let deed = match tick {
        300 => Some(Deed::Fired(Shot { origin, direction, speed: 600, reach: 700, ..Shot::default() })),
        600 => Some(Deed::Destroyed { victim: PlayerId(1), killer: Some(PlayerId(0)) }),
        900 => Some(Deed::Captured { point: Belt::new(0, 1).upgrade_point(0), team: Team::from(1) }),
        _ => None,
    };
    let (events, minds) =
        (Vec::from_iter(deed.map(|deed| Happened { tick, deed })), (tick % 12 == 0).then_some(mind));
    Frame {
        tick,
        zones: vec![Zone {
            ships: ships.map(ship).into(),
            events,
            minds: Vec::from_iter(minds),
            ..Zone::default()
        }],
    }
}

fn recorded(source: Source, mut change: impl FnMut(&mut Frame)) -> std::fs::File {
    let header = Header { source, title: "trial".into(), network: "relay".into(), ..Header::default() };
    let mut writer = Writer::new(tempfile::tempfile().unwrap(), &header).unwrap();
    for mut frame in (0..=400).map(|index| frame(3 * index)) {
        change(&mut frame);
        writer.push(&frame).unwrap();
    }
    writer.finish(false).unwrap()
}

struct Bench {
    viewer: Viewer,
    easel: Easel,
    scene: Scene,
}

impl Bench {
    fn new() -> Self {
        Self::of(recorded(Source::Laboratory, |_| ()))
    }

    fn of(file: std::fs::File) -> Self {
        Self::on(Reel::replay(Reader::open(file).unwrap()))
    }

    fn on(reel: Reel) -> Self {
        let viewer = Viewer::new(reel, Cue { follow: Some(PlayerId(0)), ..Cue::default() });
        let mut bench = Self { viewer, easel: Easel::new(PAGE), scene: Scene::default() };
        bench.run(0);
        bench
    }

    /// Draws a frame after so many tenths of a second, and gives the playhead's tick.
    fn run(&mut self, tenths: u32) -> i64 {
        let times = std::iter::repeat_n(Duration::from_millis(100), tenths as usize).chain([Duration::ZERO]);
        times.for_each(|time| self.viewer.advance(time, PAGE.into()));
        self.easel.paint(|pen| self.viewer.show(&mut self.scene, Painter::clone(pen)));
        self.viewer.tick.round() as i64
    }

    fn tap(&mut self, keys: &[KeyCode]) -> i64 {
        for (&key, level) in keys.iter().flat_map(|key| [(key, 1.0), (key, 0.0)]) {
            self.viewer.handle(Event::Button(Button::Key(key), level, None));
        }
        self.run(0)
    }

    fn point(&mut self, at: Pos2) {
        self.viewer.handle(Event::Pointer(Vec2::new(2.0 * at.x / PAGE[0] - 1.0, 1.0 - 2.0 * at.y / PAGE[1])));
    }

    fn mouse(&mut self, at: Pos2, levels: &[f32]) -> i64 {
        self.point(at);
        levels
            .iter()
            .for_each(|&it| self.viewer.handle(Event::Button(Button::Mouse(MouseButton::Left), it, None)));
        self.run(0)
    }
}

#[test]
fn it_plays_pauses_steps_and_seeks_by_keys() {
    let mut bench = Bench::new();
    assert_eq!(bench.run(10), 60);
    bench.tap(&[Space]);
    assert_eq!((bench.run(10), bench.tap(&[Period, Period]), bench.tap(&[Comma])), (60, 66, 63));
    assert_eq!((bench.tap(&[ArrowRight, ArrowRight, ArrowLeft]), bench.tap(&[PageUp])), (363, 0));
    assert_eq!((bench.tap(&[KeyX]), bench.tap(&[KeyK]), bench.tap(&[Home])), (600 - 120, 900 - 120, 0));
    bench.tap(&[Space, ArrowDown, ArrowDown]);
    assert_eq!(bench.run(10), 15);
    bench.tap(&[KeyR, ArrowUp, ArrowUp, ArrowUp, ArrowUp]);
    assert_eq!((bench.run(10), bench.run(10), bench.viewer.is_paused), (15 + 16 * 60, 1200, true));
    assert_eq!((bench.tap(&[Space]), bench.viewer.is_paused), (0, false), "playing at the end starts again");
}

#[test]
fn the_mouse_drags_the_timeline_presses_buttons_and_picks_ships() {
    let mut bench = Bench::new();
    let bar = bench.viewer.hands.targets.timeline;
    assert_eq!(bench.mouse(bar.lerp_inside([0.5, 0.5]), &[1.0]), 600);
    assert_eq!(
        (bench.mouse(bar.lerp_inside([0.25, -9.0]), &[]), bench.run(5)),
        (300, 300),
        "it is held still"
    );
    assert_eq!((bench.mouse(bar.center(), &[0.0]), bench.run(5)), (600, 630));

    let find = |bench: &Bench, words: &str| {
        bench.easel.texts().into_iter().find(|it| it.0 == words).unwrap().1.center()
    };
    bench.mouse(find(&bench, "Overview"), &[1.0, 0.0]);
    assert!((bench.viewer.rig.eye.camera.orientation * Vec3::NEG_Z).abs_diff_eq(Vec3::NEG_Y, 1e-5));
    let eye = bench.viewer.rig.eye;
    assert!(bench.viewer.zone.ships.iter().all(|ship| eye.spot(ship.position).on_screen));
    let third = crate::hud::pen::place(bench.easel.page, eye.spot(at(0.0, 5_000.0, -500.0 - 630.0)).at);
    bench.mouse(third + egui::vec2(8.0, 0.0), &[1.0, 0.0]);
    assert_eq!(bench.viewer.subject, Some(PlayerId(3)));
    assert_eq!(
        [KeyN, KeyN, KeyN, KeyP].map(|key| (bench.tap(&[key]), bench.viewer.subject.unwrap().0).1),
        [4, 5, 0, 5]
    );
}

#[test]
fn the_camera_follows_until_it_is_flown() {
    let mut bench = Bench::new();
    bench.run(20);
    let eye = bench.viewer.rig.eye;
    assert!(
        eye.spot(at(0.0, 5_000.0, -120.0)).on_screen && eye.position.within(at(0.0, 5_000.0, -120.0), 40.0)
    );
    bench.viewer.handle(Event::Button(Button::Key(KeyD), 1.0, None));
    bench.run(10);
    let moved = bench.viewer.rig.eye.position - eye.position;
    assert!(bench.viewer.rig.camera == Camera::Free && moved.x > 100.0 && moved.z.abs() < 1.0, "{moved}");
}

#[test]
fn a_seek_finds_bolts_and_explosions_as_playing_would() {
    let mut bench = Bench::new();
    bench.tap(&[Space, ArrowRight, Period, Period]);
    let bolt = bench.viewer.rig.eye.position + bench.scene.bolts[0].head;
    assert!(bolt.within(at(60.0, 5_000.0, -300.0), 0.1), "a tenth of a second at 600 m/s");
    let explosions = |bench: &Bench| {
        Vec::from_iter(
            bench.scene.blasts.iter().filter(|it| it.kind == BlastKind::Explosion).map(|it| it.age),
        )
    };
    bench.tap(&[ArrowRight]);
    assert!(explosions(&bench) == [0.1] && bench.scene.bolts.is_empty() && bench.easel.says("shot down"));
    bench.tap(&[Comma, Comma, Comma]);
    assert!(explosions(&bench).is_empty() && !bench.easel.says("shot down"));
}

#[test]
fn the_inspector_judges_as_the_oracle_does() {
    let mut bench = Bench::new();
    bench.tap(&[Space, ArrowRight, Period, KeyI]);
    let inspection = bench.viewer.inspection.clone().unwrap();
    let verdicts = Vec::from_iter(inspection.findings.iter().map(|it| (it.player.0, it.verdict)));
    let expected = [
        (1, Verdict::Known),
        (2, Verdict::Missing),
        (3, Verdict::Missing),
        (4, Verdict::Phantom),
        (5, Verdict::Beyond),
        (9, Verdict::Phantom),
    ];
    assert_eq!(verdicts, expected);
    assert_eq!(inspection.findings[0].ghost, Some(at(43.0, 5_000.0, -96.0 - 303.0)));
    for words in [
        "1 of 3 · 33%",
        "2 of 4 · 50%",
        "9.0 m",
        "13 m",
        "1200 ms",
        "2 and the hub",
        "5.0 m",
        "stale: Altair",
        "missing: Deneb",
        "phantom: Pollux",
    ] {
        assert!(bench.easel.says(words), "{words}: {:?}", bench.easel.texts());
    }
    bench.easel.check_layout();

    bench.tap(&[ArrowRight]);
    let reborn = bench.viewer.inspection.as_ref().unwrap();
    assert_eq!(
        (reborn.recall, reborn.findings[0].is_same_ship),
        ((0, 3), false),
        "its earlier ship does not count"
    );
    bench.tap(&[KeyN]);
    assert_eq!(bench.viewer.subject, Some(PlayerId(0)), "nobody else has beliefs");
    bench.tap(&[KeyI, KeyN, KeyI]);
    assert!(bench.viewer.inspection.is_none() && bench.easel.says("not in the sample"));
}

#[test]
fn a_servers_replay_says_that_it_has_no_beliefs() {
    let mut bench = Bench::of(recorded(Source::Server, |frame| frame.zones[0].minds.clear()));
    bench.tap(&[KeyI]);
    assert!(bench.easel.says("A server does not know"));
    bench.tap(&[KeyH]);
    assert!(bench.easel.says("Pause or play"));
    assert_eq!([(); 2].map(|()| (bench.tap(&[Escape]), bench.viewer.is_done).1), [false, true]);
}

#[test]
fn it_plays_past_a_damaged_chunk_and_says_where_a_file_is_cut_short() {
    let mut file = recorded(Source::Laboratory, |_| ());
    let length = file.stream_position().unwrap();

    // The first byte that is in the body of the fifth chunk.
    let mut bytes = Vec::new();
    file.rewind().unwrap();
    std::io::Read::read_to_end(&mut file, &mut bytes).unwrap();
    let place = (0..length as usize).find(|&index| {
        let mut changed = bytes.clone();
        changed[index] ^= 1;
        Reader::open(std::io::Cursor::new(changed))
            .is_ok_and(|mut it| it.chunks() > 4 && it.chunk(4).is_err())
    });
    file.seek(SeekFrom::Start(place.unwrap() as u64)).unwrap();
    file.write_all(&[bytes[place.unwrap()] ^ 1]).unwrap();
    file.set_len(length - 40).unwrap();

    let mut bench = Bench::of(file);
    assert!(bench.run(90) == 540 && bench.easel.says("cannot be read: it is damaged at byte"));
    assert!(bench.run(20) == 660 && !bench.easel.says("damaged") && bench.scene.ships.len() == 6);
    assert!(bench.tap(&[End]) == 1197 && bench.easel.says("cut short"));
}

#[test]
fn nothing_that_a_file_can_hold_breaks_the_viewer() {
    let places = [
        Place::Plane { side: u32::MAX },
        Place::Cavern { side: 0 },
        Place::Planet { index: 255 },
        Place::Belt { upgrade_points: u32::MAX },
    ];
    let mut bench = Bench::of(recorded(Source::Laboratory, |Frame { tick, zones }| {
        zones[0].setting = Setting { place: places[*tick as usize / 301], vision: 1e9, ..Setting::default() };
        let far = beltfire_world::Position::from_units([i64::MAX, i64::MIN, i64::MAX]);
        zones[0].ships[*tick as usize / 150 % 2] =
            Ship { position: far, velocity: Vec3::MAX, ..zones[0].ships[*tick as usize / 150 % 2].clone() };
        zones[0].ships[5].player = PlayerId(u32::MAX);
        let shot = Shot {
            origin: far,
            reach: u16::MAX,
            weapon: beltfire_game::Weapon::Corkscrew,
            ..Shot::default()
        };
        zones[0]
            .events
            .extend((*tick % 60 == 0).then_some(Happened { tick: *tick, deed: Deed::Fired(shot) }));
    }));
    bench.tap(&[KeyI]);
    for key in [KeyO, KeyC, KeyF].into_iter().cycle().take(24) {
        bench.tap(&[key]);
        bench.run(8);
        assert!(bench.scene.camera.orientation.is_normalized());
    }
    assert!(matches!(bench.viewer.zone.setting.place, Place::Belt { .. }));
}

#[test]
fn a_running_simulation_is_held_by_a_pause_and_stopped_by_closing() {
    let ((tap, feed), reached) = (feed(Header::default(), 1 << 30), Arc::new(AtomicI64::new(0)));
    let simulation = std::thread::spawn({
        let reached = reached.clone();
        move || {
            tap.wait_for_viewer()
                && (0..).step_by(3).any(|tick| {
                    reached.store(tick, Ordering::SeqCst);
                    tap.offer(frame(tick)).is_break()
                })
        }
    });
    let mut bench = Bench::on(Reel::live(feed));
    bench.tap(&[Space, KeyI, ArrowRight]);
    while bench.run(1) < 300 || reached.load(Ordering::SeqCst) < 315 {
        std::thread::yield_now();
    }
    assert_eq!((bench.run(50), bench.viewer.inspection.as_ref().unwrap().recall), (300, (1, 3)));
    assert_eq!((bench.tap(&[ArrowLeft, Escape]), bench.viewer.is_done), (0, false));
    drop(bench);
    assert!(simulation.join().unwrap());
    assert_eq!(reached.load(Ordering::SeqCst), 315, "it ran only a quarter of a second ahead");
}
