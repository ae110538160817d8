use std::sync::Arc;

use beltfire_game::cavern::{Bout, Stakes, Tuning};
use beltfire_game::{PlayerId, Tick, View};
use beltfire_world::Position;

use super::*;
use crate::assist::Target;
use crate::eye::Eye;
use crate::fixture::{Easel, PAGES, battle, corridor, moment, ship, situation, square_eye};
use crate::news::{MEMORY, News};

/// Sixteen pilots with long names. Player 8, who has the pilot's colour, is at each of these places in turn, and at
/// the last for so many seconds.
fn paint(page: [f32; 2], places: &[Option<Position>], seconds: f32) -> Easel {
    let ((cavern, start, _), rules) = (corridor(), Tuning::default().rules(16));
    let (mut view, mut news, mut bout) =
        (View::default(), News::default(), Bout::new(0, 1, Stakes::Open, Tick(-600)));
    (0..16).for_each(|player| bout.enter(PlayerId(player), (player / 2, 0), Tick(-600)));
    (view.bout, view.names, view.own.body.position) = (Some(Arc::new(bout)), battle(15).names, start);
    for place in places {
        view.ships = Vec::from_iter(place.map(|place| ship(8, place, Vec3::ZERO)));
        news.cavern.step(&view, &[], &cavern);
    }
    view.now = moment(seconds);
    let (eye, mut easel) = (Eye { position: start, ..square_eye() }, Easel::new(page));
    let target = Target::in_cavern(&view, &cavern, &eye, true);
    let now = Situation {
        eye,
        target,
        cavern: Some(&cavern),
        is_in_cockpit: true,
        ..situation(&view, &rules, &news)
    };
    easel.paint(|pen| instruments(pen, &now, (&Desk::default(), &Pulse::default()), &[], Some("A prompt")));
    easel
}

#[test]
fn an_enemy_behind_a_wall_leaves_no_trace_but_a_mark_that_fades_where_it_was_last_seen() {
    let (_, start, hidden) = corridor();
    let (seen, hidden) = (Some(start + Vec3::NEG_Z * 100.0), Some(hidden));
    let picture = |places: &[_], seconds| paint(PAGES[1], places, seconds).triangles();
    assert!(paint(PAGES[1], &[seen], 0.0).says("8WW"), "a colour is no team");
    assert!(picture(&[hidden], 0.0) == picture(&[None], 0.0));
    assert!(picture(&[seen, hidden], 1.0) == picture(&[seen, None], 1.0));
    assert!(picture(&[seen, hidden], 1.0) != picture(&[None], 1.0));
    assert!(picture(&[seen, hidden], MEMORY) == picture(&[None], MEMORY));
}

#[test]
fn nothing_overlaps_on_any_page() {
    for page in PAGES {
        let easel = paint(page, &[Some(corridor().1 + Vec3::NEG_Z * 100.0)], 0.0);
        assert!(easel.says("PLACE 15 OF 16"));
        easel.check_layout();
    }
}
