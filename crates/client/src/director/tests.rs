use beltfire_game::Rules;
use beltfire_world::belt::Belt;

use super::*;
use crate::fixture::{around, at, ship};

fn arena() -> Arena {
    Arena::new(Rules::default(), Belt::new(1, 3))
}

fn take(seconds: f32) -> Take {
    Take { seconds, aspect: 16.0 / 9.0, ..Take::default() }
}

/// Players 1 and 2 fight above the belt, and player 4 idles far from them.
fn duel() -> View {
    let mut view = View::default();
    view.own.body.position = at(0.0, 900.0, 0.0);
    view.ships = [(1, 400.0, -80.0), (2, 430.0, 40.0), (4, -600.0, 0.0)]
        .map(|(player, x, z)| ship(player, at(x, 900.0, z), Vec3::ZERO))
        .to_vec();
    view
}

#[test]
fn a_film_keeps_both_sides_of_a_fight_in_frame_through_every_cut() {
    let (mut director, view, arena) = (Director::default(), duel(), arena());
    for _ in 0..400 {
        let eye = director.film(&view, &arena, take(0.1));
        assert!(view.ships[..2].iter().all(|ship| eye.spot(ship.position).on_screen));
        let subject = view.ship(director.subject().unwrap()).unwrap();
        assert!(eye.spot(subject.position).at.abs_diff_eq(FRAMING, 0.01));
    }
    assert!(director.cuts > ANGLES.len());
}

#[test]
fn it_stays_for_the_explosion_of_a_followed_ship_and_then_finds_another() {
    let (mut director, mut view, arena) = (Director::default(), duel(), arena());
    director.shot = Shot::Follow(PlayerId(4));
    director.film(&view, &arena, take(0.1));
    let gone = view.ships.remove(2);
    assert!(director.film(&view, &arena, take(2.0)).spot(gone.position).on_screen);
    director.film(&view, &arena, take(1.0));
    assert!(matches!(director.shot, Shot::Follow(PlayerId(1 | 2))));
}

#[test]
fn following_goes_through_every_ship_both_ways() {
    let mut director = Director::default();
    let order = [1, 1, 1, 1, -1].map(|step| {
        director.follow_next(&duel(), step);
        director.shot
    });
    assert_eq!(order, [1, 2, 4, 0, 4].map(|player| Shot::Follow(PlayerId(player))));
}

#[test]
fn the_free_camera_goes_where_it_looks_but_not_into_an_asteroid() {
    let rock = *around().asteroids().max_by(|a, b| a.radius.total_cmp(&b.radius)).unwrap();
    let start = rock.position + Vec3::new(1.0, 0.0, rock.radius + 12.0);
    let last = Some(Eye { position: start, ..Eye::default() });
    let (mut director, arena) = (Director { shot: Shot::Free, last, ..Director::default() }, arena());
    let path: Vec<_> = (0..100)
        .map(|_| director.film(&duel(), &arena, Take { travel: Vec3::Z, ..take(0.02) }).position)
        .collect();
    assert!(path.iter().all(|place| place.distance(rock.position) > rock.radius));
    assert!((path[99] - start).z < -7.0);
}

#[test]
fn in_a_cavern_no_camera_enters_rock() {
    let (cavern, start, _) = crate::fixture::corridor();
    let (arena, mut view) = (Arena::new(Rules::default(), cavern.clone()), View::default());
    let mut director = Director::default();
    view.own.body.position = start + Vec3::splat(11.0);
    for step in 0..600 {
        director.shot = if step < 300 { Shot::Cinematic } else { Shot::Free };
        let eye = director.film(&view, &arena, Take { travel: Vec3::ONE, turn: Vec2::X * 0.02, ..take(0.1) });
        assert!(
            cavern.contains(eye.position)
                && (step >= 300 || eye.position.within(view.own.body.position, 20.0))
        );
    }
}
