//! One instant as the pilot sees it: all that the scene, the HUD and the telemetry are made from.

pub(crate) use beltfire_assembly::point_name;
use beltfire_game::planets::Look;
use beltfire_game::view::{PointView, ShipView, Waypoint};
use beltfire_game::{Moment, Name, PlayerId, Rules, View};
use beltfire_world::Position;
use beltfire_world::belt::PointKind;
use beltfire_world::cavern::Cavern;
use glam::Vec2;

use crate::assist::Target;
use crate::eye::Eye;
use crate::news::News;

/// Health or energy is low under this share of the whole.
pub(crate) const LOW: f32 = 0.25;

/// What another ship is to the pilot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Foe,
    Friend,
    /// A friend in the pilot's party.
    Mate,
}

/// A player's name, or its call sign if it has none. A creature goes by its species.
pub(crate) fn pilot_name(view: &View, player: PlayerId) -> String {
    if let Some(Look::Creature(species)) = view.scenery.looks.get(&player) {
        return species.name().into();
    }
    view.name_of(player).map_or_else(|| Name::call_sign(player).to_string(), Name::to_string)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation<'a> {
    pub(crate) view: &'a View,
    pub(crate) rules: &'a Rules,
    pub(crate) news: &'a News,
    pub(crate) eye: Eye,
    pub(crate) cursor: Vec2,
    pub(crate) target: Option<Target>,
    /// Whether a bot has the seat, and the player only watches.
    pub(crate) is_show: bool,
    pub(crate) cavern: Option<&'a Cavern>,
    pub(crate) is_in_cockpit: bool,
}

impl<'a> Situation<'a> {
    pub(crate) fn is_flying(&self) -> bool {
        self.view.own.wreck.is_none()
    }

    /// Metres from the pilot's ship.
    pub(crate) fn distance(&self, position: Position) -> f32 {
        position.distance(self.view.own.body.position)
    }

    /// What is left of something that began at `since` and lasts so many seconds: from 1 down to 0, then `None`.
    pub(crate) fn fading(&self, since: Moment, seconds: f32) -> Option<f32> {
        Some((1.0 - self.view.now.seconds_since(since) / seconds).min(1.0)).filter(|&left| left > 0.0)
    }

    /// Whether no wall hides a place from the eye.
    pub(crate) fn sees(&self, position: Position) -> bool {
        self.cavern.is_none_or(|cavern| cavern.sees(self.eye.position, position))
    }

    /// The other ships that are in sight, each with whether it is an enemy.
    pub(crate) fn ships(&self) -> impl Iterator<Item = (&'a ShipView, bool)> {
        (self.view.ships.iter())
            .filter(|ship| self.distance(ship.position) <= self.rules.vision && self.sees(ship.position))
            .map(|ship| (ship, self.side(ship) == Side::Foe))
    }

    pub(crate) fn side(&self, ship: &ShipView) -> Side {
        match ship.team == self.view.own.team && self.cavern.is_none() {
            true if self.is_mate(ship.player) => Side::Mate,
            true => Side::Friend,
            false => Side::Foe,
        }
    }

    pub(crate) fn is_mate(&self, player: PlayerId) -> bool {
        self.view.party.mates.iter().any(|mate| mate.player == player)
    }

    pub(crate) fn is_target(&self, ship: &ShipView) -> bool {
        self.target.is_some_and(|target| target.ship.player == ship.player)
    }

    /// Whether that is the person at the screen.
    pub(crate) fn is_player(&self, player: PlayerId) -> bool {
        player == self.view.own.player && !self.is_show
    }

    pub(crate) fn name(&self, player: PlayerId) -> String {
        let is_nameless_pilot = self.is_player(player) && self.view.name_of(player).is_none();
        if is_nameless_pilot { "You".into() } else { pilot_name(self.view, player) }
    }

    /// Where the party's members are that are out of sight.
    pub(crate) fn distant_mates(&self) -> impl Iterator<Item = (Position, Side)> {
        let is_seen = |player| self.ships().any(|(ship, _)| ship.player == player);
        let distant = self.view.party.mates.iter().filter(move |mate| !is_seen(mate.player));
        distant.map(|mate| (mate.position, Side::Mate))
    }

    /// The party's waypoints, each with its age in seconds. Of several that say the same, only the latest.
    pub(crate) fn waypoints(&self) -> impl Iterator<Item = (&'a Waypoint, f32)> {
        let (all, now) = (&self.view.waypoints, self.view.now);
        let is_repeated = move |one: &Waypoint| {
            let mut later = all.iter().filter(|other| (other.at, other.from) > (one.at, one.from));
            later.any(|other| {
                other.signal.kind == one.signal.kind && other.signal.at.within(one.signal.at, 250.0)
            })
        };
        all.iter().filter(move |one| !is_repeated(one)).map(move |one| (one, now.seconds_since(one.at)))
    }

    /// The point that the ship is inside.
    pub(crate) fn inside(&self) -> Option<&'a PointView> {
        self.nearest(|point| self.distance(point.position) <= point.id.kind().radius())
    }

    /// The nearest upgrade point that the team lacks, or is losing.
    pub(crate) fn objective(&self) -> Option<&'a PointView> {
        self.nearest(|point| point.id.kind() == PointKind::Upgrade && !self.is_secure(point))
    }

    /// The nearest regenerator, if the ship needs one.
    pub(crate) fn refuge(&self) -> Option<&'a PointView> {
        let hurt = self.view.own.health < 2.0 * LOW * self.view.own.full;
        self.nearest(|point| hurt && point.id.kind() == PointKind::Regenerator)
    }

    /// Whether the team holds the point, and nobody is taking it.
    pub(crate) fn is_secure(&self, point: &PointView) -> bool {
        point.state.owner == Some(self.view.own.team)
            && point.state.claimant.is_none()
            && !point.state.contested
    }

    /// Turning costs time too, so a place ahead counts as up to a quarter nearer.
    fn nearest(&self, wanted: impl Fn(&PointView) -> bool) -> Option<&'a PointView> {
        let body = &self.view.own.body;
        let effort = |point: &PointView| {
            let offset = point.position - body.position;
            offset.length() - 0.25 * offset.dot(body.forward()).max(0.0)
        };
        (self.view.points.iter()).filter(|point| wanted(point)).min_by(|a, b| effort(a).total_cmp(&effort(b)))
    }
}
