//! Where every ship truly is: where its own pilot's view puts it.

use beltfire_game::view::{OwnShip, ShipView};
use beltfire_game::{Moment, PlayerId, View};
use beltfire_world::Grid;

/// State older than this, in seconds, does not count as knowing a ship.
const FRESH: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct TrueShip {
    pub(super) own: OwnShip,
    /// Its pilot's present.
    pub(super) now: Moment,
}

impl TrueShip {
    /// How a view shows this very ship, and not an earlier one of its player's.
    pub(super) fn in_view<'a>(&self, view: &'a View) -> Option<&'a ShipView> {
        view.ship(self.own.player).filter(|shown| shown.life == self.own.life)
    }

    /// The age of the newest state that is held of it, in seconds.
    pub(super) fn age(&self, shown: &ShipView) -> f32 {
        self.now.seconds_since(shown.newest)
    }

    pub(super) fn is_fresh(&self, shown: &ShipView) -> bool {
        self.age(shown) < FRESH
    }

    pub(super) fn is_known_to(&self, view: &View) -> bool {
        self.in_view(view).is_some_and(|shown| self.is_fresh(shown))
    }
}

/// The live players at one instant.
#[derive(Debug, Default)]
pub(super) struct Truth {
    /// By player.
    ships: Vec<Option<TrueShip>>,
    grid: Grid<PlayerId>,
}

impl Truth {
    pub(super) fn fill(&mut self, ships: impl Iterator<Item = TrueShip>) {
        self.ships.fill(None);
        for ship in ships {
            let index = ship.own.player.0 as usize;
            self.ships.resize(self.ships.len().max(index + 1), None);
            self.ships[index] = Some(ship);
        }
        self.grid.fill(self.ships.iter().flatten().map(|ship| (ship.own.body.position, ship.own.player)));
    }

    pub(super) fn get(&self, player: PlayerId) -> Option<&TrueShip> {
        self.ships.get(player.0 as usize)?.as_ref()
    }

    pub(super) fn ships(&self) -> impl Iterator<Item = &TrueShip> {
        self.ships.iter().flatten()
    }

    /// The other ships within `range` of one.
    pub(super) fn neighbours(&self, of: &OwnShip, range: f32) -> impl Iterator<Item = &TrueShip> {
        let others =
            self.grid.within(of.body.position, range).filter(move |(_, player)| **player != of.player);
        others.filter_map(|(_, &player)| self.get(player))
    }
}
