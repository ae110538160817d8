//! What has lately happened to the pilot, kept for as long as the HUD shows it.

mod cavern;

use beltfire_game::belt::Platform;
use beltfire_game::planets::Species;
use beltfire_game::view::{Bolt, Event, Happening, Waypoint};
use beltfire_game::{Denial, Moment, PlayerId, Rules, SignalKind, Team, View, Ware};
use beltfire_world::Position;
use beltfire_world::belt::PointId;
use glam::Vec3;

pub(crate) use self::cavern::MEMORY;
use crate::situation::pilot_name;

/// The most attackers whose direction is remembered.
const BLOWS: usize = 6;
/// The most lost ships that are listed.
const LOSSES: usize = 4;
/// Pay that comes within so many seconds of the last is added to it.
const STREAK: f32 = 2.0;

/// Something that is announced.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    TeamKill,
    Capture(PointId),
    PointWon(PointId),
    PointLost(PointId, Team),
    Bought(Ware),
    Denied(Denial),
    Sent(SignalKind),
    PlatformLost,
    Joined,
    MoveRefused,
    TravelRefused,
}

/// A player as it was at the time, since its name and its id may pass to another.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Who {
    pub(crate) player: PlayerId,
    pub(crate) team: Team,
    pub(crate) name: String,
}

/// A ship that was shot down or, with no killer, crashed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Loss {
    pub(crate) at: Moment,
    pub(crate) victim: Who,
    pub(crate) killer: Option<Who>,
}

/// The latest hit from one attacker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blow {
    pub(crate) at: Moment,
    pub(crate) shooter: PlayerId,
    /// The way that it came from, in the world's frame.
    pub(crate) from: Vec3,
}

/// Credits that were earned in one go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pay {
    pub(crate) at: Moment,
    pub(crate) credits: u32,
}

/// What the pilot has done since joining.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) kills: u32,
    pub(crate) captures: u32,
    pub(crate) deaths: u32,
}

#[derive(Debug, Default)]
pub(crate) struct News {
    pub(crate) tally: Tally,
    /// When one of the pilot's shots last hit.
    pub(crate) scored: Option<Moment>,
    /// When the pilot last shot an enemy down, and its name.
    pub(crate) killed: Option<Moment>,
    pub(crate) victim: String,
    pub(crate) pay: Option<Pay>,
    /// Credits earned in this match, and in the one before.
    pub(crate) earned: [u32; 2],
    /// When the ship last lost health, to a shot or an asteroid.
    pub(crate) hurt: Option<Moment>,
    /// Follows the ship's health down a moment later, so that a loss can be seen.
    pub(crate) recent_health: f32,
    pub(crate) blows: Vec<Blow>,
    pub(crate) notice: Option<(Moment, Notice)>,
    /// How the pilot's last ship was lost.
    pub(crate) death: Option<Loss>,
    /// Whether the pilot has had no new ship since.
    pub(crate) is_death_fresh: bool,
    /// The latest in sight, newest first.
    pub(crate) losses: Vec<Loss>,
    pub(crate) cavern: cavern::Memory,
    health: f32,
    stepped: Moment,
    /// When the pilot last sent a quick message.
    signalled: Option<Moment>,
    /// When one of its shots was last on course for a platform, and where that is. A hit on one names no shooter.
    shelled: Option<(Moment, Position)>,
    /// The team's points as of the last step, since a capture does not say who lost.
    owned: Vec<PointId>,
}

impl News {
    /// What lasts into a new seat, whose clock is another.
    pub(crate) fn afresh(&self) -> Self {
        Self { tally: self.tally, earned: self.earned, ..Self::default() }
    }

    pub(crate) fn step(&mut self, view: &View, fresh: &[Happening], rules: &Rules) {
        let is_just_lost = self.death.as_ref().is_some_and(|loss| view.now.seconds_since(loss.at) < 1.0);
        self.is_death_fresh &= view.own.wreck.is_some() || is_just_lost;
        fresh.iter().for_each(|happening| self.hear(happening, view, rules));
        let is_new = |sent: &&Waypoint| sent.from == view.own.player && Some(sent.at) != self.signalled;
        if let Some(sent) = view.waypoints.iter().find(is_new) {
            (self.signalled, self.notice) = (Some(sent.at), Some((sent.at, Notice::Sent(sent.signal.kind))));
        }
        self.watch_health(view);
        self.watch_points(view);
    }

    fn watch_health(&mut self, view: &View) {
        if std::mem::replace(&mut self.health, view.own.health) > view.own.health {
            self.hurt = Some(view.now);
        }
        let seconds = view.now.seconds_since(std::mem::replace(&mut self.stepped, view.now));
        let is_fresh = self.hurt.is_some_and(|at| view.now.seconds_since(at) < 0.4);
        self.recent_health -= seconds * if is_fresh { 15.0 } else { 60.0 };
        self.recent_health = self.recent_health.min(view.own.full).max(view.own.health);
    }

    fn watch_points(&mut self, view: &View) {
        let own = &view.own;
        for point in &view.points {
            if let Some(team) =
                point.state.owner.filter(|&team| team != own.team && self.owned.contains(&point.id))
            {
                self.notice = Some((view.now, Notice::PointLost(point.id, team)));
            }
            let hostile = point.state.platforms().filter(|platform| platform.team() != own.team);
            hostile
                .for_each(|platform| self.watch_platform(platform, platform.position(point.position), view));
        }
        let owned = view.points.iter().filter(|point| point.state.owner == Some(own.team));
        self.owned.clear();
        self.owned.extend(owned.map(|point| point.id));
    }

    fn watch_platform(&mut self, platform: &Platform, place: Position, view: &View) {
        if platform.target == Some(view.own.player) {
            self.strike(Blow { at: view.now, shooter: platform.owner, from: place - view.own.body.position });
        }
        let is_on_course = |bolt: &Bolt| {
            (place - bolt.position).cross(bolt.direction).length() < Platform::RADIUS + view.own.gun.burst
        };
        if view.bolts.iter().any(|bolt| bolt.shooter == view.own.player && is_on_course(bolt)) {
            self.shelled = Some((view.now, place));
        }
    }

    fn strike(&mut self, blow: Blow) {
        self.blows.retain(|other| other.shooter != blow.shooter);
        self.blows.truncate(BLOWS - 1);
        self.blows.insert(0, blow);
    }

    fn hear(&mut self, &Happening { at, event, .. }: &Happening, view: &View, rules: &Rules) {
        let own = &view.own;
        match event {
            Event::Arrived(_) if rules.is_belt() => self.notice = Some((at, Notice::Joined)),
            Event::MoveRefused(zone) if zone != view.zone && view.dossier.is_some() => {
                self.notice = Some((at, Notice::TravelRefused))
            }
            Event::MoveRefused(_) => self.notice = Some((at, Notice::MoveRefused)),
            Event::Bought(ware) => self.notice = Some((at, Notice::Bought(ware))),
            Event::Denied(denial) => self.notice = Some((at, Notice::Denied(denial))),
            Event::PlatformLost { team, .. } if team == own.team => {
                self.notice = Some((at, Notice::PlatformLost))
            }
            Event::PlatformHit { position, .. } | Event::PlatformLost { position, .. } => {
                let is_pilots = |(since, place): (Moment, Position)| {
                    at.seconds_since(since) < 0.6 && place.within(position, 2.0)
                };
                self.scored = self.shelled.is_some_and(is_pilots).then_some(at).or(self.scored);
            }
            Event::MatchEnded { .. } => self.earned = [0, self.earned[0]],
            Event::Paid { credits } => {
                let before =
                    self.pay.filter(|pay| at.seconds_since(pay.at) < STREAK).map_or(0, |pay| pay.credits);
                self.pay = Some(Pay { at, credits: before.saturating_add(credits) });
                self.earned[0] = self.earned[0].saturating_add(credits);
            }
            Event::Hit { shooter, .. } if shooter == own.player => self.scored = Some(at),
            Event::Hit { shooter, victim, position } if victim == own.player => {
                let creature = || view.creatures.iter().find(|creature| creature.player == shooter);
                let gun = view.ship(shooter).or_else(creature).filter(|_| rules.cavern.is_none());
                let source = gun.map_or(position, |ship| ship.position) - own.body.position;
                let from = self.cavern.approaches.get(&shooter).copied().unwrap_or(source);
                self.strike(Blow { at, shooter, from });
            }
            Event::Destroyed { victim, killer, .. } => {
                let who =
                    |player| Who { player, team: rules.team_of(player), name: pilot_name(view, player) };
                self.lose(Loss { at, victim: who(victim), killer: killer.map(who) }, view, rules);
            }
            Event::Captured { point, team } if team == own.team => {
                // The news takes a moment to arrive, in which a ship can drift out.
                let reach = point.kind().radius() * 1.25;
                let there = (view.points.iter())
                    .any(|seen| seen.id == point && seen.position.within(own.body.position, reach));
                self.tally.captures += u32::from(there);
                self.notice =
                    Some((at, if there { Notice::Capture(point) } else { Notice::PointWon(point) }));
            }
            _ => {}
        }
    }

    fn lose(&mut self, loss: Loss, view: &View, rules: &Rules) {
        let is_by_pilot = loss.killer.as_ref().is_some_and(|killer| killer.player == view.own.player);
        if loss.victim.player == view.own.player {
            self.tally.deaths += 1;
            (self.death, self.is_death_fresh) = (Some(loss.clone()), true);
        } else if is_by_pilot && !rules.are_foes(loss.victim.player, view.own.player) {
            self.notice = Some((loss.at, Notice::TeamKill));
        } else if is_by_pilot {
            self.tally.kills += 1;
            (self.killed, self.victim) = (Some(loss.at), loss.victim.name.clone());
        }
        if rules.planets.is_none() || !Species::owns(loss.victim.player) {
            self.losses.truncate(LOSSES - 1);
            self.losses.insert(0, loss);
        }
    }
}

#[cfg(test)]
mod tests;
