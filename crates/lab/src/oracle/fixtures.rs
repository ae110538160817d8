//! Ships and views for tests whose answers are worked out by hand. The time is tick 600.

use beltfire_game::view::ShipView;
use beltfire_game::{PlayerId, Rules, Tick, View};
use beltfire_world::Position;
use glam::Vec3;

use super::truth::{TrueShip, Truth};

pub(super) fn true_ship(player: u32, at: Vec3) -> TrueShip {
    let (player, position) = (PlayerId(player), Position::ORIGIN + at);
    let team = Rules::default().team_of(player);
    TrueShip { player, team, position, now: Tick(600).into(), ..TrueShip::default() }
}

pub(super) fn shown(player: u32, at: Vec3) -> ShipView {
    let (mut ship, own) = (ShipView::default(), true_ship(player, at));
    (ship.player, ship.team, ship.position) = (own.player, own.team, own.position);
    (ship.shown, ship.newest) = (Tick(600).into(), Tick(600));
    ship
}

/// Players at so many metres along X.
pub(super) fn truth(ships: impl IntoIterator<Item = (u32, f32)>) -> Truth {
    let mut truth = Truth::default();
    truth.fill(ships.into_iter().map(|(player, x)| true_ship(player, Vec3::X * x)));
    truth
}

/// The view of a player at the origin, with others shown at so many metres along X.
pub(super) fn view(player: u32, ships: impl IntoIterator<Item = (u32, f32)>) -> View {
    let mut view = View::default();
    let own = true_ship(player, Vec3::ZERO);
    (view.own.player, view.own.team, view.now) = (own.player, own.team, own.now);
    view.ships = ships.into_iter().map(|(player, x)| shown(player, Vec3::X * x)).collect();
    view
}
