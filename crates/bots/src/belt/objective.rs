//! Which upgrade point to go for, and agreeing on it with the party.

use beltfire_game::belt::home_point;
use beltfire_game::view::PointView;
use beltfire_game::{Moment, PlayerId, Rules, Signal, SignalKind, TICK_RATE, View};
use beltfire_world::belt::{Belt, Cell, PointId, PointKind};
use beltfire_world::{Draw, Position};
use glam::Vec3;

use super::navigate::Course;

/// A quiet point that the team owns is guarded for a time in this range, in seconds.
const GUARD: (f32, f32) = (4.0, 14.0);
/// Seconds between two calls for help from one bot.
const CALL_GAP: f32 = 20.0;
/// Seconds that a team keeps to one set of favoured points.
const OFFENSIVE: i64 = 30;
const RADIUS: f32 = PointKind::Upgrade.radius();

#[derive(Debug, Default)]
pub(crate) struct Objective {
    point: Option<(PointId, Position)>,
    /// Seconds of quiet left before the bot moves on.
    patience: f32,
    last_call: Moment,
    /// The team's offensive when the point was chosen.
    offensive: i64,
    /// Where in the point's sphere the bot waits, as a share of its radius.
    station: Vec3,
}

impl Objective {
    /// Has the next review choose afresh.
    pub(crate) fn start_over(&mut self) {
        self.point = None;
    }

    pub(crate) fn goal(&self) -> Option<Position> {
        self.point.map(|(_, position)| position)
    }

    /// Keeps or changes the objective, and gives what the party should be told.
    pub(crate) fn review(
        &mut self,
        view: &View,
        rules: &Rules,
        belt: &Belt,
        draw: &mut Draw,
    ) -> Option<Signal> {
        let Some((id, position)) = self.point else {
            let first =
                choose(view, rules, belt).map_or(home_point(view.own.player, rules, belt), |point| point.id);
            self.adopt(first, belt.position_of(first));
            self.offensive = offensive(view);
            return None;
        };
        let state = view.points.iter().find(|point| point.id == id)?;
        let there = position.within(view.own.body.position, 2.0 * RADIUS);
        if there
            && (self.station == Vec3::ZERO
                || (position + self.station * RADIUS).within(view.own.body.position, 25.0))
        {
            self.station = draw.direction() * 0.6;
        }
        let is_taking_it = there && state.state.claimant == Some(view.own.team);
        if self.offensive != offensive(view) && !is_taking_it {
            (self.offensive, self.patience) = (offensive(view), 0.0);
        } else if needs_ships(state, view) {
            self.patience = draw.between(GUARD.0, GUARD.1);
            return there.then(|| self.call_for_help(state, view)).flatten();
        }
        self.patience -= crate::THINK_SECONDS;
        if self.patience > 0.0 {
            return None;
        }
        let next = choose(view, rules, belt)?;
        self.adopt(next.id, next.position);
        let kind =
            if next.state.owner == Some(view.own.team) { SignalKind::Defend } else { SignalKind::Capture };
        (next.id != id).then_some(Signal { kind, at: next.position })
    }

    /// Goes to the point nearest a mate's signal, unless the bot is needed where it is and the sender is its junior.
    pub(crate) fn hear(&mut self, from: PlayerId, signal: Signal, view: &View, belt: &Belt) {
        let mine = self.point.and_then(|(id, _)| view.points.iter().find(|point| point.id == id));
        let needed = mine.is_some_and(|point| needs_ships(point, view));
        let there = mine.is_some_and(|point| point.position.within(view.own.body.position, 4.0 * RADIUS));
        let outranked = from < view.own.player || signal.kind == SignalKind::Help;
        let is_heeded = !needed || (!there && outranked && signal.kind != SignalKind::Enemy);
        if let Some(point) =
            belt.upgrade_points_in(Cell::of(signal.at).around(0)).next().filter(|_| is_heeded)
        {
            self.adopt(point, belt.position_of(point));
        }
    }

    /// The way to the objective, and then about inside it.
    pub(crate) fn course(&self, view: &View) -> Course {
        let body = &view.own.body;
        let goal = self.point.map_or(body.position, |(_, position)| position + self.station * RADIUS);
        Course::arrive(goal - body.position, 10.0, body)
    }

    /// The centre of the objective, once the bot is near enough to fight for it.
    pub(crate) fn post(&self, view: &View) -> Option<Position> {
        self.point
            .map(|(_, position)| position)
            .filter(|position| position.within(view.own.body.position, 5.0 * RADIUS))
    }

    fn adopt(&mut self, id: PointId, position: Position) {
        (self.point, self.patience, self.station) = (Some((id, position)), GUARD.0, Vec3::ZERO);
    }

    fn call_for_help(&mut self, point: &PointView, view: &View) -> Option<Signal> {
        let near = view.ships.iter().filter(|ship| ship.position.within(point.position, 4.0 * RADIUS));
        let deficit: i32 = near.map(|ship| if ship.team == view.own.team { -1 } else { 1 }).sum();
        let is_intruded = point.state.owner == Some(view.own.team) && point.state.contested;
        let kind = if deficit > 1 { SignalKind::Help } else { SignalKind::Enemy };
        ((deficit > 1 || is_intruded) && view.now.seconds_since(self.last_call) > CALL_GAP).then(|| {
            self.last_call = view.now;
            Signal { kind, at: point.position }
        })
    }
}

/// Whether the point is not the team's, or an enemy is at it.
fn needs_ships(point: &PointView, view: &View) -> bool {
    point.state.owner != Some(view.own.team) || point.state.contested || point.state.claimant.is_some()
}

/// Counts the team's offensives. Teams change theirs at different times.
fn offensive(view: &View) -> i64 {
    (view.now.tick().0 / TICK_RATE + OFFENSIVE / 2 * view.own.team.index() as i64) / OFFENSIVE
}

/// An offensive favours every other row of the belt's cells, or for half of the teams every other column. So
/// teams meet in strength at some points, and take others unopposed. Bases lie in columns, so the two are not
/// alike, and teams swap them every fourth offensive.
fn is_favoured(point: PointId, view: &View, belt: &Belt) -> bool {
    let (team, cell) = (view.own.team.index() as i64, point.cell());
    let turn = team + offensive(view) / 4 + (belt.seed() % 2) as i64;
    (i64::from(if turn % 2 == 0 { cell.x } else { cell.z }) + team / 2 + offensive(view)) % 2 == 0
}

/// A near point that needs ships.
///
/// Equal forces at every point would only wear each other down. So in each offensive a team favours some points,
/// which all its bots can work out alike, and gathers there. Each squad also has a leaning of its own, and a pull
/// toward home and toward its leader, who is the member with the lowest id.
fn choose<'a>(view: &'a View, rules: &Rules, belt: &Belt) -> Option<&'a PointView> {
    let squad = rules.squad_of(view.own.player);
    let home = belt.position_of(home_point(view.own.player, rules, belt));
    let leader = view.party.mates.first().filter(|mate| mate.player < view.own.player);
    let cost = |point: &PointView| {
        let keys = [belt.seed(), point.id.bits(), squad.team.index() as u64, squad.number.into()];
        let unless = |applies: bool, metres: f32| if applies { 0.0 } else { metres };
        point.position.distance(view.own.body.position)
            + 0.5 * point.position.distance(home)
            + leader.map_or(0.0, |leader| point.position.distance(leader.position))
            + 800.0 * Draw::new(&keys).unit()
            + unless(is_favoured(point.id, view, belt), 4000.0)
            + unless(needs_ships(point, view), 3000.0)
    };
    view.points
        .iter()
        .filter(|point| point.id.kind() == PointKind::Upgrade)
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
