//! The oracle reads every node, and no node reads it. It knows networks only by their seats, so all are judged
//! alike.

mod cohorts;
mod colony;
mod crowd;
mod discovery;
#[cfg(test)]
mod fixtures;
mod hits;
mod labels;
mod lives;
mod motion;
mod outfits;
mod owners;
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
use beltfire_game::{PlayerId, Trajectory, View, ZoneId};
use beltfire_net::Time;
use beltfire_net_sim::HostId;
use beltfire_sync::{Detail, Fact, Seat, Witness};
pub(crate) use cohorts::{BANDS, Membership};
pub(crate) use colony::Colony;
pub(crate) use crowd::Crowd;
use labels::Label;
pub(crate) use outfits::Record;
use owners::Capture;
use roster::Roster;
pub(crate) use score::Deeds;
use truth::{TrueShip, Truth};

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
    pub(crate) fn frame(&mut self, war: &War, population: &Population) {
        let (now, rules) = (war.simulation.now(), &war.arena.rules);
        self.frames += 1;
        self.find_truth(war, population);
        self.read_journals(war, population);
        self.motion.record(&self.truth);
        self.lives.follow(now, &self.truth);
        if self.measured.contains(&now) {
            self.outfits.time(self.frames, &self.truth);
        }
        for entry in self.roster.hosts.values_mut().filter(|entry| entry.is_judged && now < self.measured.end)
        {
            if let Some(ship) = entry.player.and_then(|player| self.truth.get(player)) {
                self.discovery.notice(
                    now,
                    self.measured.start,
                    (&ship.own, ship.zone),
                    entry.joining_since.take(),
                );
            }
        }
        for (host, player, entry) in self.roster.viewers() {
            let is_watched = entry.is_watched && self.measured.contains(&now);
            let is_searching = self.discovery.is_searching(player);
            let is_swept = self.frames.is_multiple_of(SWEEP_GAP) && self.shots.is_shooting(player);
            if (is_watched || is_searching || is_swept)
                && look(war, host, Detail::Ships, &mut self.view).is_some()
            {
                if is_swept {
                    self.shots.sweep(&self.view, rules);
                }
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
    pub(crate) fn sample(&mut self, war: &War, population: &Population) {
        let now = war.simulation.now();
        self.find_truth(war, population);
        self.acknowledge(war);
        let mut unmeasured = (!self.measured.contains(&now)).then(sight::Sight::default);
        let sight = unmeasured.as_mut().unwrap_or(&mut self.sight);
        let before = [sight.recall, sight.precision];
        for (host, player, entry) in self.roster.viewers() {
            if let Some(seat) = look(war, host, Detail::Ships, &mut self.view) {
                let findings =
                    sight.judge(&self.view, seat.controls().aim.vector(), &self.truth, &war.arena.rules);
                if self.measured.contains(&now) {
                    self.cohorts.judge(entry.membership, findings);
                    self.crowd.judge(now, &self.view.own, findings);
                    if let Some((_, crowd)) =
                        self.people.as_mut().filter(|(people, _)| people.contains(&player))
                    {
                        crowd.judge(now, &self.view.own, findings);
                    }
                }
            }
        }
        self.recovery.0.push((now, [sight.recall.since(before[0]), sight.precision.since(before[1])]));
        for ship in self.truth.ships().filter(|ship| unmeasured.is_none() && ship.own.wreck.is_none()) {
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
    pub(crate) fn audit_points(&mut self, war: &War, population: &Population) {
        self.read_journals(war, population);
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

    /// Takes in who has come and gone, and where everyone is.
    fn find_truth(&mut self, war: &War, population: &Population) {
        let now = war.simulation.now();
        self.roster.admit(war, population);
        if war.arena.world.cavern().is_some() {
            let map = |host| {
                Some((war.stay(host).cavern as u32, war.simulation.node(host).seat()?.arena()?.world.clone()))
            };
            self.truth.caverns = (war.online().filter_map(map).collect(), Label::stride(&war.arena.rules));
        }
        self.truth.fill(self.roster.hosts.iter_mut().filter_map(|(&host, entry)| {
            let player = look(war, host, Detail::Own, &mut self.view).map(|_| self.view.own.player);
            if let Some(new) = player.filter(|_| player != entry.player) {
                self.cohorts.enrol(new, entry.membership);
            }
            if let Some(gone) =
                std::mem::replace(&mut entry.player, player).filter(|&was| Some(was) != player)
            {
                self.crowd.part(gone);
                self.lives.part(gone);
                self.discovery.part(now, gone);
                self.signals.part(now, gone);
                self.motion.part(gone);
            }
            let zone = if self.colony.is_some() { self.view.zone } else { ZoneId::default() };
            player.map(|_| TrueShip { own: self.view.own, now: self.view.now, zone })
        }));
    }

    /// Notes the captures that a pilot near the point has seen.
    fn acknowledge(&mut self, war: &War) {
        self.owners.acknowledge(|point, team, coordinator| {
            let Some(centre) = war.arena.world.belt().map(|belt| belt.position_of(point)) else {
                return false;
            };
            self.roster.hosts.iter().any(|(&host, entry)| {
                let ship = entry.player.and_then(|player| self.truth.get(player));
                host.index() != coordinator
                    && ship.is_some_and(|ship| ship.own.body.position.within(centre, ONLOOKERS))
                    && look(war, host, Detail::All, &mut self.view).is_some()
                    && self.view.points.iter().any(|seen| seen.id == point && seen.state.owner == Some(team))
            })
        });
    }

    /// A host that has gone is read one last time.
    fn read_journals(&mut self, war: &War, population: &Population) {
        let (now, rules) = (war.simulation.now(), &war.arena.rules);
        let is_measured = self.measured.contains(&now);
        self.owners.follow(now, population.is_split && now <= self.measured.end);
        // A signal can be heard in the frame that it was sent in, by a host that is read first.
        let mut heard = Vec::new();
        // So can a shot hit.
        let mut hits = Vec::new();
        for (&host, entry) in &mut self.roster.hosts {
            let (node, first) = (war.simulation.node(host), war.stay(host).cavern);
            entry.facts_seen.resize(node.witnesses().count(), 0);
            let journals = (first..).zip(node.witnesses()).zip(&mut entry.facts_seen);
            let facts = journals.flat_map(|((cavern, witness), seen)| {
                witness.journal().read(seen).map(move |fact| (cavern, Label::of(cavern, rules).fact(fact)))
            });
            for (cavern, fact) in facts {
                if is_measured {
                    self.score.count(&fact, cavern, rules);
                    self.outfits.count(&fact, &self.truth, &war.arena);
                }
                match (fact, entry.player) {
                    // On foot, creatures stop bullets too, and the journals do not say when.
                    (Fact::Fired(_), _) if self.colony.is_some() => {}
                    (Fact::Fired(launch), _) if is_measured => {
                        let world = self.truth.cavern_of(launch.shooter).unwrap_or(&war.arena.world);
                        let flight = Trajectory::new(launch, rules, world);
                        let seat = entry.is_judged.then(|| look(war, host, Detail::Ships, &mut self.view));
                        self.hits.fired(flight.clone(), seat.flatten().map(|_| &self.view), rules);
                        self.shots.fired(flight, entry.is_judged);
                        self.cohorts.count(launch.shooter, |group| group.hits.whole += 1);
                    }
                    (Fact::Hit { shooter, shot, victim }, _) if now >= self.measured.start => {
                        self.shots.counted(shooter, shot, victim);
                        hits.push((shooter, shot, victim));
                    }
                    (Fact::Destroyed { victim, killer: Some(_) }, _) if is_measured => {
                        let ship = self.truth.get(victim);
                        ship.inspect(|ship| self.lives.shot_down(now, &ship.own, &war.arena));
                    }
                    (Fact::Captured { epoch, point, from, team }, _) if now <= self.measured.end => {
                        let (host, side) = (host.index(), population.side(host));
                        self.owners.captured(epoch, Capture { point, from, team, host, side });
                    }
                    (Fact::Signalled(signal), Some(from)) if is_measured => {
                        let mates = rules.members(rules.squad_of(from));
                        self.signals.sent(
                            now,
                            (from, signal),
                            mates.filter(|&mate| mate != from && self.truth.get(mate).is_some()),
                        );
                    }
                    (Fact::Heard { from, signal }, Some(to)) => heard.push((to, from, signal)),
                    _ => {}
                }
            }
        }
        heard.into_iter().for_each(|(to, from, signal)| self.signals.heard(to, from, signal));
        for (shooter, shot, victim) in hits {
            let Some(ship) = self.truth.get(victim).filter(|_| self.hits.is_flying((shooter, shot))) else {
                continue;
            };
            let world = self.truth.cavern_of(victim).unwrap_or(&war.arena.world);
            let is_covered = self.hits.counted((shooter, shot), &ship.own, rules, world);
            self.cohorts.count(shooter, |group| {
                group.hits.part += 1;
                is_covered.inspect(|&is_covered| group.behind_cover.count(is_covered));
            });
        }
        self.roster.hosts.retain(|&host, entry| war.is_online(host) || entry.player.is_some());
    }
}

/// Fills `view` from a live player's seat, and gives the seat.
fn look<'a>(war: &'a War, host: HostId, detail: Detail, view: &mut View) -> Option<&'a dyn Seat> {
    let simulation = &war.simulation;
    let seat = simulation.node(host).seat().filter(|_| war.is_online(host))?;
    seat.view(simulation.local_time(host), detail, view).then_some(())?;
    Label::of(war.stay(host).cavern, &war.arena.rules).view(view);
    Some(seat)
}

fn witnesses(war: &War) -> impl Iterator<Item = &dyn Witness> {
    war.online().chain(war.centres.iter().copied()).flat_map(|host| war.simulation.node(host).witnesses())
}
