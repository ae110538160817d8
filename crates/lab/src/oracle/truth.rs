//! Where every ship truly is: where its own pilot's view puts it.

use std::collections::BTreeMap;

use beltfire_game::view::ShipView;
use beltfire_game::{Class, Life, Moment, PlayerId, Team, Tick, View, Weapon, ZoneId};
use beltfire_world::{Grid, Position, World};

use super::by_player::ByPlayer;

/// State older than this, in seconds, does not count as knowing a ship.
const FRESH: f32 = 2.0;

/// What is kept of a pilot's own ship.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TrueShip {
    pub(super) player: PlayerId,
    pub(super) team: Team,
    pub(super) life: Life,
    pub(super) class: Class,
    pub(super) weapon: Weapon,
    pub(super) is_invulnerable: bool,
    pub(super) position: Position,
    pub(super) speed: f32,
    pub(super) teleport_wait: f32,
    /// Where its last ship blew up, while the pilot watches that.
    pub(super) wreck: Option<Position>,
    /// Its pilot's present.
    pub(super) now: Moment,
    /// Its planet, since all planets have the same coordinates. It is the same for all in the other modes.
    pub(super) zone: ZoneId,
}

impl TrueShip {
    pub(super) fn of(View { own, now, zone, .. }: &View, is_on_planets: bool) -> Self {
        Self {
            player: own.player,
            team: own.team,
            life: own.life,
            class: own.outfit.class,
            weapon: own.weapon,
            is_invulnerable: own.invulnerable,
            position: own.body.position,
            speed: own.body.velocity.length(),
            teleport_wait: own.teleport_wait,
            wreck: own.wreck.map(|wreck| wreck.position),
            now: *now,
            zone: if is_on_planets { *zone } else { ZoneId::default() },
        }
    }

    /// How a view shows this very ship, and not an earlier one of its player's.
    pub(super) fn in_view<'a>(&self, view: &'a View) -> Option<&'a ShipView> {
        view.ship(self.player).filter(|shown| shown.life == self.life)
    }

    /// The age of the newest state that is held of it, in seconds.
    pub(super) fn age(&self, shown: &ShipView) -> f32 {
        self.now.seconds_since(shown.newest)
    }

    /// Whether a state of that tick counts as knowing it.
    pub(super) fn is_fresh(&self, newest: Tick) -> bool {
        self.now.seconds_since(newest) < FRESH
    }
}

/// The live players at one instant.
#[derive(Debug, Default)]
pub(super) struct Truth {
    ships: ByPlayer<TrueShip>,
    grid: Grid<PlayerId>,
    /// The present map of each cavern, and how many ids each has. There are none in a belt.
    pub(super) caverns: (BTreeMap<u32, World>, u32),
}

impl Truth {
    #[cfg(test)]
    pub(super) fn fill(&mut self, ships: impl Iterator<Item = TrueShip>) {
        self.ships.clear();
        ships.for_each(|ship| self.place(ship));
        self.index();
    }

    #[inline]
    pub(super) fn place(&mut self, ship: TrueShip) {
        *self.ships.slot(ship.player) = Some(ship);
    }

    pub(super) fn remove(&mut self, player: PlayerId) {
        *self.ships.slot(player) = None;
    }

    /// It must be called between a change and the next search for neighbours.
    pub(super) fn index(&mut self) {
        let ships = self.ships.values().take_while(|_| self.caverns.0.is_empty());
        self.grid.fill(ships.map(|ship| (ship.position, ship.player)));
    }

    pub(super) fn get(&self, player: PlayerId) -> Option<&TrueShip> {
        self.ships.get(player)
    }

    pub(super) fn ships(&self) -> impl Iterator<Item = &TrueShip> {
        self.ships.values()
    }

    /// No player's id is this high.
    pub(super) fn extent(&self) -> usize {
        self.ships.extent()
    }

    /// Whether two players are live, and on different planets.
    pub(super) fn are_apart(&self, one: PlayerId, other: PlayerId) -> bool {
        self.get(one).zip(self.get(other)).is_some_and(|(one, other)| one.zone != other.zone)
    }

    /// The cavern that a player is in.
    pub(super) fn cavern_of(&self, player: PlayerId) -> Option<&World> {
        self.caverns.0.get(&player.0.checked_div(self.caverns.1)?)
    }

    /// Whether a place is within `range` of a player who is `here`, with no wall between.
    pub(super) fn is_in_range(
        &self,
        (player, here): (PlayerId, Position),
        place: Position,
        range: f32,
    ) -> bool {
        place.within(here, range) && !self.cavern_of(player).is_some_and(|cavern| cavern.hides(here, place))
    }

    /// The other ships in range of a player who is `here`.
    pub(super) fn neighbours(
        &self,
        (me, here): (PlayerId, Position),
        range: f32,
    ) -> impl Iterator<Item = &TrueShip> {
        let stride = self.cavern_of(me).map_or(0, |_| self.caverns.1);
        let cavern = (0..stride).filter_map(move |id| self.get(PlayerId(me.0 / stride * stride + id)));
        let in_sight = cavern
            .filter(move |ship| ship.player != me && self.is_in_range((me, here), ship.position, range));
        let zone = self.get(me).map(|ship| ship.zone);
        let others = self.grid.within(here, range).filter(move |(_, player)| **player != me);
        let others = others.filter_map(|(_, &player)| self.get(player));
        others.filter(move |ship| zone.is_none_or(|zone| ship.zone == zone)).chain(in_sight)
    }
}
