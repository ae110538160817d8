//! Views and eyes for tests. The pilot is player 0, at the origin, facing −Z; odd players are enemies.

use beltfire_game::view::{Event, Happening, PointView, ShipView};
use beltfire_game::{Moment, PlayerId, Rules, View};
use beltfire_render::Camera;
use beltfire_world::Position;
use beltfire_world::belt::{Belt, Surroundings};
use glam::{Quat, Vec3};

use crate::eye::Eye;

pub(crate) fn at(x: f32, y: f32, z: f32) -> Position {
    Position::ORIGIN + Vec3::new(x, y, z)
}

pub(crate) fn moment(seconds: f32) -> Moment {
    Moment((seconds * Moment::PER_SECOND as f32) as i64)
}

/// At the origin, seeing 45° up and down, on a screen twice as wide as it is high.
pub(crate) fn square_eye() -> Eye {
    let camera = Camera { orientation: Quat::IDENTITY, fov_y: 90f32.to_radians(), aspect: 2.0 };
    Eye { position: Position::ORIGIN, camera, velocity: Vec3::ZERO }
}

/// A belt whose first upgrade point is at the origin, so that the 150 m around it are clear.
pub(crate) fn around() -> Surroundings {
    let mut around = Surroundings::new(&Belt::new(1, 3));
    around.follow(Position::ORIGIN);
    around
}

pub(crate) fn ship(player: u32, position: Position, velocity: Vec3) -> ShipView {
    let mut ship = ShipView::default();
    (ship.player, ship.team) = (PlayerId(player), Rules::default().team_of(PlayerId(player)));
    (ship.position, ship.velocity, ship.health) = (position, velocity, 1.0);
    ship
}

pub(crate) fn point(rank: u32, position: Position) -> PointView {
    PointView { id: Belt::new(1, 9).upgrade_point(rank), position, state: Default::default() }
}

pub(crate) fn tell(view: &mut View, event: Event) {
    view.events.push(Happening { serial: view.events.len() as u64 + 1, at: view.now, event });
}

pub(crate) fn destroyed(victim: u32, killer: Option<u32>) -> Event {
    let (victim, killer) = (PlayerId(victim), killer.map(PlayerId));
    Event::Destroyed { victim, killer, position: Position::ORIGIN, velocity: Vec3::ZERO }
}
