use beltfire_game::view::{Event, Waypoint};
use beltfire_game::{PlayerId, Rules, Signal, SignalKind, View};
use egui::{Pos2, pos2, vec2};

use super::*;

use crate::fixture::{Easel, PAGES, at, battle, destroyed, moment, situation, tell};
use crate::news::News;
use crate::situation::Side;

/// With all that can be announced at once, half a second old.
fn busy(ships: u32, rules: &Rules) -> (View, News) {
    let (mut view, mut news) = (battle(ships), News::default());
    let captured = Event::Captured { point: view.points[1].id, team: 0.into() };
    let kills = [(1, 0), (2, 3), (5, 4), (7, 6)].map(|(victim, killer)| destroyed(victim, Some(killer)));
    kills.into_iter().chain([captured, Event::Paid { credits: 25 }]).for_each(|event| tell(&mut view, event));
    for (from, &kind) in (1..).zip(SignalKind::ALL) {
        let signal = Signal { kind, at: at(300.0 * from as f32 - 600.0, 0.0, -400.0) };
        view.waypoints.push(Waypoint { from: PlayerId(2 * from), signal, at: view.now });
    }
    news.step(&view, &view.events, rules);
    view.now = moment(0.5);
    (view, news)
}

fn paint(page: [f32; 2], ships: u32, rules: &Rules) -> Easel {
    let ((view, news), desk, mut easel) = (busy(ships, rules), Desk::default(), Easel::new(page));
    let prompt = Prompt::Of(Lesson::Teleport).text(&desk);
    easel.paint(|pen| {
        instruments(
            pen,
            &situation(&view, rules, &news),
            (&desk, &Pulse::default()),
            &Outing::default(),
            Some(&prompt),
        )
    });
    easel
}

fn covers(&[a, b, c]: &[Pos2; 3], at: Pos2) -> bool {
    let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).rot90().dot(at - from));
    sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
}

#[test]
fn the_page_grows_with_the_screen_and_always_fits() {
    assert_eq!(scale(Vec2::new(1280.0, 720.0)), 1.0);
    assert_eq!(scale(Vec2::new(3840.0, 2160.0)), 3.0);
    assert_eq!(scale(Vec2::new(480.0, 1000.0)), 0.5);
}

#[test]
fn no_words_leave_the_page_or_touch_at_any_scale() {
    let mut rules = Rules::default();
    for (page, teams) in PAGES.into_iter().flat_map(|page| [2, 3, 8].map(|teams| (page, teams))) {
        rules.teams = teams;
        let easel = paint(page, 100, &rules);
        easel.check_layout();
        assert!(
            ["+25", "SHOT DOWN", "CAPTURING", "Azure took point B", "teleport"]
                .iter()
                .all(|words| easel.says(words))
        );
    }
}

#[test]
fn a_greater_crowd_is_no_more_to_draw() {
    let [crowd, throng] =
        [100, 1000].map(|ships| paint(PAGES[1], ships, &Rules::default()).triangles().len());
    assert!(crowd < 7500 && throng < 7500, "{crowd} and {throng} triangles");
}

#[test]
fn foe_friend_and_mate_differ_with_no_colour() {
    // From the radar's size to the nearest ship's.
    for radius in [3.0, 5.8] {
        let masks = [Side::Foe, Side::Friend, Side::Mate].map(|side| {
            let triangles = Easel::new(PAGES[1])
                .paint(|pen| emblems::ship(pen, pos2(10.0, 10.0), radius, side))
                .triangles();
            let pixels =
                (0..400u16).map(|pixel| pos2(f32::from(pixel % 20) + 0.43, f32::from(pixel / 20) + 0.56));
            pixels.map(|pixel| triangles.iter().any(|triangle| covers(triangle, pixel))).collect::<Vec<_>>()
        });
        for (one, other) in [(0, 1), (0, 2), (1, 2)] {
            let count = |test: fn(bool, bool) -> bool| {
                masks[one].iter().zip(&masks[other]).filter(|(a, b)| test(**a, **b)).count()
            };
            assert!(count(|a, b| a != b) * 3 > count(|a, b| a || b), "{one} and {other} at {radius}");
        }
    }
}

#[test]
fn a_hit_shows_briefly_on_its_side_and_leaves_the_middle_clear() {
    let (mut view, mut news, rules) = (View::default(), News::default(), Rules::default());
    tell(&mut view, Event::Hit { shooter: PlayerId(1), victim: PlayerId(0), position: at(-9.0, 0.0, 0.0) });
    news.step(&view, &view.events, &rules);
    let mut easel = Easel::new(PAGES[1]);
    let mut corners = |seconds| {
        view.now = moment(seconds);
        easel.paint(|pen| damage::draw(pen, &situation(&view, &rules, &news))).triangles().concat()
    };
    let left = Rect::from_center_size(pos2(480.0, 360.0), vec2(80.0, 160.0));
    assert!(!corners(0.1).is_empty() && corners(0.1).into_iter().all(|corner| left.contains(corner)));
    assert_eq!(corners(1.0), []);
}
