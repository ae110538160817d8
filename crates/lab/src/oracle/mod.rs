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
use std::sync::Mutex;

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
use post::{Frame, Note, Post, Subject};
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
    /// Whether a sample is large enough to be counted on two threads, and there are two.
    shares_counting: bool,
    frames: u64,
    truth: Truth,
    view: View,
}

impl Oracle {
    pub(crate) fn new(scenario: &Scenario, war: &War, threads: usize) -> Self {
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
            shares_counting: threads > 1 && scenario.settings.players >= 500,
            roster: Roster::new(scenario, war),
            colony: war.arena.world.planet().map(|_| Colony::default()),
        }
    }

    /// The band and the class of a player's host.
    pub(crate) fn membership(&self, host: HostId, war: &War) -> Membership {
        self.roster.membership(host, war)
    }

    /// Whether it has to see the war stand still in each frame, as it does to learn the caverns' maps.
    pub(crate) fn is_stepwise(war: &War) -> bool {
        war.arena.world.cavern().is_some()
    }

    /// Runs the war to `end`, and follows what happens in the frames at these times. There must be 60 a second, and
    /// nobody may come or go among them.
    pub(crate) fn follow(&mut self, war: &mut War, population: &Population, (end, times): (Time, &[Time])) {
        self.admit(war, population);
        let frames =
            Vec::from_iter(times.iter().zip(self.frames + 1..).enumerate().map(|(index, (time, count))| {
                Frame {
                    index,
                    is_measured: self.measured.contains(time),
                    is_sweep: count.is_multiple_of(SWEEP_GAP),
                }
            }));
        self.roster
            .watch(war, (end, times), |post, index, subject| post.read(subject, &self.truth, frames[index]));
        times.iter().zip(frames).for_each(|(&now, frame)| self.go_through(now, frame, war, population));
        for post in self.roster.posts_mut() {
            post.is_searching = post.player.is_some_and(|player| self.discovery.is_searching(player));
        }
    }

    /// Counts what the posts read in one frame.
    fn go_through(&mut self, now: Time, frame: Frame, war: &War, population: &Population) {
        self.frames += 1;
        self.find_truth(now, frame.index);
        let views = self.count_facts((now, frame.index), war, population);
        self.motion.record(&self.truth);
        self.lives.follow(now, &self.truth);
        if frame.is_measured {
            self.outfits.time(self.frames, &self.truth);
        }
        for post in self.roster.posts_mut().filter(|post| post.is_judged && now < self.measured.end) {
            if let Some(ship) = post.player.and_then(|player| self.truth.get(player)) {
                self.discovery.notice(now, self.measured.start, ship, post.joining_since.take());
            }
        }
        if self.discovery.has_searchers() {
            self.truth.index();
        }
        for (player, note) in views {
            match (player.and_then(|player| self.truth.get(player)), note) {
                (Some(ship), Note::Known(known)) if self.discovery.is_searching(ship.player) => {
                    self.discovery.judge(now, (ship, &known), &self.truth, &war.arena.rules);
                }
                (Some(ship), Note::Screen(mut screen)) => {
                    if let Some(cavern) = self.truth.cavern_of(ship.player) {
                        screen.0.retain(|other| !cavern.hides(ship.position, other.position));
                    }
                    self.motion.judge(ship, screen, &war.arena.rules);
                }
                _ => {}
            }
        }
    }

    /// Judges the views at this instant. Before the measured time, only recall and precision are kept.
    pub(crate) fn sample(&mut self, war: &mut War, population: &Population) {
        let now = war.simulation.now();
        let is_measured = self.measured.contains(&now);
        self.admit(war, population);
        self.roster.survey(war, |post, subject| post.find_ship(subject, 0));
        self.find_truth(now, 0);
        self.truth.index();
        self.acknowledge(war);
        self.roster.survey(war, |post, subject| post.judge(subject, &self.truth));
        let mut shares = [Ratio::default(); 2];
        let viewers = || self.roster.viewers().filter_map(|(_, post)| Some((post, post.ships[0].as_ref()?)));
        let measured = || viewers().take_while(|_| is_measured);
        let uncounted = Mutex::new(Some(&mut self.cohorts));
        let count_cohorts = || {
            if let Some(cohorts) = uncounted.try_lock().ok().and_then(|mut cohorts| cohorts.take()) {
                measured().for_each(|(post, _)| cohorts.judge(post.membership, &post.verdict.findings));
            }
        };
        std::thread::scope(|scope| {
            let spawn = || std::thread::Builder::new().spawn_scoped(scope, count_cohorts);
            if !(is_measured && self.shares_counting && spawn().is_ok()) {
                count_cohorts();
            }
            for (post, _) in viewers() {
                shares.iter_mut().zip(post.verdict.shares).for_each(|(sum, share)| *sum += share);
            }
            for (Post { verdict, .. }, ship) in measured() {
                self.sight.count(verdict);
                self.crowd.judge(now, ship, &verdict.findings);
                if let Some((_, crowd)) =
                    self.people.as_mut().filter(|(people, _)| people.contains(&ship.player))
                {
                    crowd.judge(now, ship, &verdict.findings);
                }
            }
        });
        self.recovery.0.push((now, shares));
        for ship in self.truth.ships().filter(|ship| is_measured && ship.wreck.is_none()) {
            let [x, _, z] = ship.position.metres().map(|metres| (metres / DENSITY_STEP).floor() as i64);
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
        let now = war.simulation.now();
        let frame = Frame { is_measured: self.measured.contains(&now), ..Frame::default() };
        self.roster.survey(war, |post, subject| post.follow(subject, &self.truth, frame));
        self.count_facts((now, frame.index), war, population);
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
    fn find_truth(&mut self, now: Time, frame: usize) {
        let mut gone = BTreeSet::new();
        self.roster.each_in(frame, |post| {
            let player = post.ships[frame].as_ref().map(|ship| ship.player);
            post.ships[frame].into_iter().for_each(|ship| self.truth.place(ship));
            if player != post.player {
                player.inspect(|&new| self.cohorts.enrol(new, post.membership));
                gone.extend(std::mem::replace(&mut post.player, player));
            }
        });
        // Another host may have taken a seat over.
        if !gone.is_empty() {
            self.roster.posts().filter_map(|post| post.player).for_each(|player| _ = gone.remove(&player));
        }
        for gone in gone {
            self.truth.remove(gone);
            self.crowd.part(gone);
            self.lives.part(gone);
            self.discovery.part(now, gone);
            self.signals.part(now, gone);
            self.motion.part(gone);
        }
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
                    && ship.is_some_and(|ship| ship.position.within(centre, ONLOOKERS))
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
