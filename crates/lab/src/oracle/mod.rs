//! The oracle reads every node, and no node reads it. It knows networks only by their seats, so all are judged
//! alike.

mod by_player;
mod cohorts;
mod colony;
mod crowd;
mod discovery;
#[cfg(test)]
mod fixtures;
mod hits;
mod journals;
mod labels;
mod lives;
mod motion;
mod outfits;
mod owners;
mod post;
mod recovery;
mod roster;
mod score;
mod shots;
mod sight;
mod signals;
mod truth;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use beltfire_assembly::War;
use beltfire_game::belt::Standings;
use beltfire_game::{PlayerId, View};
use beltfire_net::Time;
use beltfire_net_sim::HostId;
use beltfire_sync::{Detail, Seat, Witness};
pub(crate) use cohorts::{BANDS, Membership};
pub(crate) use colony::Colony;
pub(crate) use crowd::Crowd;
use labels::Label;
pub(crate) use outfits::Record;
use post::{Post, Subject};
use roster::Roster;
pub(crate) use score::Deeds;
use truth::Truth;

use crate::Scenario;
use crate::population::Population;
use crate::spread::Ratio;

/// The side of a square of the density map, in metres.
pub(crate) const DENSITY_STEP: f64 = 50.0;
/// Shots are swept in steps of this many frames. A ship strays under 15 cm from a straight line in one.
const SWEEP_GAP: u64 = 3;
/// Pilots within this many metres of a point are asked whether they have seen its capture.
const ONLOOKERS: f32 = 1_000.0;

#[derive(Debug)]
pub(crate) struct Oracle {
    pub(crate) sight: sight::Sight,
    pub(crate) motion: motion::Motion,
    pub(crate) shots: shots::Shots,
    pub(crate) hits: hits::Hits,
    pub(crate) lives: lives::Lives,
    pub(crate) cohorts: cohorts::Cohorts,
    pub(crate) crowd: Crowd,
    /// The players of a replay whom people flew, if any, and how they move.
    pub(crate) people: Option<(BTreeSet<PlayerId>, Crowd)>,
    pub(crate) discovery: discovery::Discovery,
    pub(crate) owners: owners::Owners,
    pub(crate) recovery: recovery::Recovery,
    pub(crate) score: score::Score,
    pub(crate) outfits: outfits::Outfits,
    /// In a world of planets.
    pub(crate) colony: Option<Colony>,
    /// By the node that keeps the score.
    pub(crate) standings: Standings,
    /// How often a ship was found in each square, by X and Z.
    pub(crate) density: BTreeMap<(i64, i64), u64>,
    signals: signals::Signals,
    measured: Range<Time>,
    roster: Roster,
    frames: u64,
    truth: Truth,
    view: View,
}

impl Oracle {
    pub(crate) fn new(scenario: &Scenario, war: &War) -> Self {
        let start = Time::ZERO + scenario.warmup;
        let stints = scenario.settings.choreography.iter().flat_map(|it| &it.stints);
        let people = BTreeSet::from_iter(stints.filter(|stint| stint.is_person).map(|stint| stint.player));
        let (sight, motion, shots, hits, lives, crowd, owners) = Default::default();
        let (recovery, score, outfits, standings, density, signals, frames, truth, view) = Default::default();
        Self {
            sight,
            motion,
            shots,
            hits,
            lives,
            crowd,
            discovery: discovery::Discovery::new(war.arena.cast.is_some()),
            owners,
            recovery,
            score,
            outfits,
            standings,
            density,
            signals,
            frames,
            truth,
            view,
            people: (!people.is_empty()).then(|| (people, Crowd::default())),
            cohorts: cohorts::Cohorts::new(war.classes.len()),
            measured: start..start + scenario.duration,
            roster: Roster::new(scenario, war),
            colony: war.arena.world.planet().map(|_| Colony::default()),
        }
    }

    /// The band and the class of a player's host.
    pub(crate) fn membership(&self, host: HostId, war: &War) -> Membership {
        self.roster.membership(host, war)
    }

    /// Follows what happens from frame to frame. It must be called 60 times a second.
    pub(crate) fn frame(&mut self, war: &mut War, population: &Population) {
        let now = war.simulation.now();
        let is_measured = self.measured.contains(&now);
        self.frames += 1;
        self.admit(war, population);
        let what = [is_measured, self.frames.is_multiple_of(SWEEP_GAP)];
        self.roster.survey(war, |post, subject| {
            post.find_ship(subject);
            post.follow(subject, &self.truth, what);
        });
        self.find_truth(now);
        self.count_facts(war, population);
        self.motion.record(&self.truth);
        self.lives.follow(now, &self.truth);
        if is_measured {
            self.outfits.time(self.frames, &self.truth);
        }
        for post in self.roster.posts_mut().filter(|post| post.is_judged && now < self.measured.end) {
            if let Some(ship) = post.player.and_then(|player| self.truth.get(player)) {
                let joining = post.joining_since.take();
                self.discovery.notice(now, self.measured.start, (&ship.own, ship.zone), joining);
            }
        }
        let (searchers, rules) = (self.discovery.searchers(), &war.arena.rules);
        for (player, post) in self.roster.viewers() {
            let is_watched = post.is_watched && is_measured;
            let is_searching = searchers.binary_search(&player).is_ok();
            if (is_watched || is_searching) && look(war, post.host, Detail::Ships, &mut self.view).is_some() {
                if is_searching {
                    self.discovery.judge(now, &self.view, &self.truth, rules);
                }
                if is_watched {
                    if let Some(cavern) = self.truth.cavern_of(player) {
                        self.view
                            .ships
                            .retain(|ship| !cavern.hides(self.view.own.body.position, ship.position));
                    }
                    self.motion.judge(&self.view, rules);
                }
            }
        }
    }

    /// Judges the views at this instant. Before the measured time, only recall and precision are kept.
    pub(crate) fn sample(&mut self, war: &mut War, population: &Population) {
        let now = war.simulation.now();
        let is_measured = self.measured.contains(&now);
        self.admit(war, population);
        self.roster.survey(war, |post, subject| post.find_ship(subject));
        self.find_truth(now);
        self.acknowledge(war);
        self.roster.survey(war, |post, subject| post.judge(subject, &self.truth));
        let mut shares = [Ratio::default(); 2];
        for (player, post) in self.roster.viewers() {
            shares.iter_mut().zip(post.verdict.shares()).for_each(|(sum, share)| *sum += share);
            if let Some(ship) = post.ship.as_ref().filter(|_| is_measured) {
                let findings = &post.verdict.findings;
                self.sight.count(&post.verdict);
                self.cohorts.judge(post.membership, findings);
                self.crowd.judge(now, &ship.own, findings);
                if let Some((_, crowd)) = self.people.as_mut().filter(|(people, _)| people.contains(&player))
                {
                    crowd.judge(now, &ship.own, findings);
                }
            }
        }
        self.recovery.0.push((now, shares));
        for ship in self.truth.ships().filter(|ship| is_measured && ship.own.wreck.is_none()) {
            let [x, _, z] =
                ship.own.body.position.metres().map(|metres| (metres / DENSITY_STEP).floor() as i64);
            *self.density.entry((x, z)).or_default() += 1;
        }
    }

    /// Reads the standings from whoever keeps them.
    pub(crate) fn read_standings(&mut self, war: &War) {
        let kept = witnesses(war).filter_map(|witness| witness.keeps_score());
        self.standings =
            kept.max_by_key(|standings| (standings.epoch, standings.counted)).unwrap_or(self.standings);
        self.owners.reach(self.standings.epoch);
    }

    /// Asks every point's coordinators who holds it. It is forgotten if none of them knows.
    pub(crate) fn audit_points(&mut self, war: &mut War, population: &Population) {
        let is_measured = self.measured.contains(&war.simulation.now());
        self.roster.survey(war, |post, subject| post.follow(subject, &self.truth, [is_measured, false]));
        self.count_facts(war, population);
        self.owners.merge();
        for point in self.owners.held.clone().into_keys() {
            let owners = witnesses(war).filter_map(|witness| Some(witness.runs_point(point)?.owner));
            self.owners.check(point, &Vec::from_iter(owners));
        }
    }

    /// Checks that nothing on the planets has been lost or doubled.
    pub(crate) fn audit_colony(&mut self, war: &War) {
        self.colony.iter_mut().for_each(|colony| colony.check(war));
    }

    /// Ends the run, and gives the share of signals that were delivered.
    pub(crate) fn finish(&mut self, now: Time) -> Ratio {
        self.discovery.finish(now);
        self.signals.delivery()
    }

    pub(crate) fn live_players(&self) -> usize {
        self.truth.ships().count()
    }

    /// Takes in who has come, and each cavern's map.
    fn admit(&mut self, war: &War, population: &Population) {
        self.roster.admit(war, population);
        if war.arena.world.cavern().is_some() {
            let map = |host| {
                Some((war.stay(host).cavern as u32, war.simulation.node(host).seat()?.arena()?.world.clone()))
            };
            self.truth.caverns = (war.online().filter_map(map).collect(), Label::stride(&war.arena.rules));
        }
    }

    /// Takes in who has gone, and where the posts have found everyone.
    fn find_truth(&mut self, now: Time) {
        self.truth.fill(self.roster.posts_mut().filter_map(|post| {
            let player = post.ship.as_ref().map(|ship| ship.own.player);
            if let Some(new) = player.filter(|_| player != post.player) {
                self.cohorts.enrol(new, post.membership);
            }
            if let Some(gone) = std::mem::replace(&mut post.player, player).filter(|&was| Some(was) != player)
            {
                self.crowd.part(gone);
                self.lives.part(gone);
                self.discovery.part(now, gone);
                self.signals.part(now, gone);
                self.motion.part(gone);
            }
            post.ship
        }));
    }

    /// Notes the captures that a pilot near the point has seen.
    fn acknowledge(&mut self, war: &War) {
        self.owners.acknowledge(|point, team, coordinator| {
            let Some(centre) = war.arena.world.belt().map(|belt| belt.position_of(point)) else {
                return false;
            };
            self.roster.posts().any(|&Post { host, player, .. }| {
                let ship = player.and_then(|player| self.truth.get(player));
                host.index() != coordinator
                    && ship.is_some_and(|ship| ship.own.body.position.within(centre, ONLOOKERS))
                    && look(war, host, Detail::All, &mut self.view).is_some()
                    && self.view.points.iter().any(|seen| seen.id == point && seen.state.owner == Some(team))
            })
        });
    }
}

/// Fills `view` from a live player's seat, and gives the seat.
fn look<'a>(war: &'a War, host: HostId, detail: Detail, view: &mut View) -> Option<&'a dyn Seat> {
    let (node, now) = (war.simulation.node(host), war.simulation.local_time(host));
    Subject { node, now, stay: war.stay(host), arena: &war.arena }.look(detail, view)
}

fn witnesses(war: &War) -> impl Iterator<Item = &dyn Witness> {
    war.online().chain(war.centres.iter().copied()).flat_map(|host| war.simulation.node(host).witnesses())
}
