//! The oracle reads every node, and no node reads it. It knows networks only by their seats, so all are judged
//! alike.

mod discovery;
#[cfg(test)]
mod fixtures;
mod motion;
mod outfits;
mod owners;
mod recovery;
mod score;
mod shots;
mod sight;
mod signals;
mod truth;

use std::collections::BTreeMap;
use std::ops::Range;

use beltfire_assembly::War;
use beltfire_game::belt::Standings;
use beltfire_game::{PlayerId, View};
use beltfire_net::Time;
use beltfire_net_sim::HostId;
use beltfire_sync::{Detail, Fact, Seat, Witness};
pub(crate) use outfits::Record;
pub(crate) use score::Deeds;
use truth::{TrueShip, Truth};

use crate::spread::Ratio;

/// The side of a square of the density map, in metres.
pub(crate) const DENSITY_STEP: f64 = 50.0;
/// Shots are swept in steps of this many frames. A ship strays under 15 cm from a straight line in one.
const SWEEP_GAP: u64 = 3;

#[derive(Debug, Default)]
pub(crate) struct Oracle {
    pub(crate) sight: sight::Sight,
    pub(crate) motion: motion::Motion,
    pub(crate) shots: shots::Shots,
    pub(crate) discovery: discovery::Discovery,
    pub(crate) owners: owners::Owners,
    pub(crate) recovery: recovery::Recovery,
    pub(crate) score: score::Score,
    pub(crate) outfits: outfits::Outfits,
    /// By the node that keeps the score.
    pub(crate) standings: Standings,
    /// How often a ship was found in each square, by X and Z.
    pub(crate) density: BTreeMap<(i64, i64), u64>,
    signals: signals::Signals,
    measured: Range<Time>,
    /// Whether each player's screen is judged for smoothness.
    is_watched: Vec<bool>,
    /// By host: how many of its facts have been read, and the player who sits there.
    hosts: BTreeMap<HostId, (u64, Option<PlayerId>)>,
    frames: u64,
    truth: Truth,
    view: View,
}

impl Oracle {
    pub(crate) fn new(war: &War, measured: Range<Time>, watched: &[HostId]) -> Self {
        let is_watched = war.players.iter().map(|host| watched.contains(host)).collect();
        let hosts = war.simulation.hosts().map(|host| (host, (0, None))).collect();
        Self { measured, is_watched, hosts, ..Self::default() }
    }

    /// Follows what happens from frame to frame. It must be called 60 times a second.
    pub(crate) fn frame(&mut self, war: &War) {
        let (now, rules) = (war.simulation.now(), &war.arena.rules);
        self.frames += 1;
        self.find_truth(war);
        self.read_journals(war);
        self.motion.record(&self.truth);
        if self.measured.contains(&now) {
            self.outfits.time(self.frames, &self.truth);
        }
        if now < self.measured.end {
            self.discovery.notice(now, self.measured.start, &self.truth);
        }
        for (&host, &is_watched) in war.players.iter().zip(&self.is_watched) {
            let Some(player) = self.hosts[&host].1 else { continue };
            let is_watched = is_watched && self.measured.contains(&now);
            let is_searching = self.discovery.is_searching(player);
            let is_swept = self.frames.is_multiple_of(SWEEP_GAP) && self.shots.is_shooting(player);
            if (is_watched || is_searching || is_swept)
                && look(war, host, Detail::Ships, &mut self.view).is_some()
            {
                if is_swept {
                    self.shots.sweep(&self.view, rules);
                }
                if is_watched {
                    self.motion.judge(&self.view, rules);
                }
                if is_searching {
                    self.discovery.judge(now, &self.view, &self.truth, rules);
                }
            }
        }
    }

    /// Judges every view at this instant. Before the measured time, only recall and precision are kept.
    pub(crate) fn sample(&mut self, war: &War) {
        let now = war.simulation.now();
        self.find_truth(war);
        let mut unmeasured = (!self.measured.contains(&now)).then(sight::Sight::default);
        let sight = unmeasured.as_mut().unwrap_or(&mut self.sight);
        let before = [sight.recall, sight.precision];
        for &host in &war.players {
            if let Some(seat) = look(war, host, Detail::Ships, &mut self.view) {
                sight.judge(&self.view, seat.controls().aim.vector(), &self.truth, &war.arena.rules);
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
    pub(crate) fn audit_points(&mut self, war: &War) {
        self.read_journals(war);
        for (point, team) in self.owners.held.clone() {
            let owners = witnesses(war).filter_map(|witness| Some(witness.runs_point(point)?.owner));
            if let Some(owner) = owners.max_by_key(|&owner| owner == Some(team)) {
                self.owners.check(point, owner);
            }
        }
    }

    /// Ends the run, and gives the share of signals that were delivered.
    pub(crate) fn finish(&mut self, now: Time) -> Ratio {
        self.discovery.finish(now);
        self.signals.delivery(|player| self.truth.get(player).is_some())
    }

    pub(crate) fn live_players(&self) -> usize {
        self.truth.ships().count()
    }

    fn find_truth(&mut self, war: &War) {
        self.truth.fill(self.hosts.iter_mut().filter_map(|(&host, (_, player))| {
            *player = look(war, host, Detail::Own, &mut self.view).map(|_| self.view.own.player);
            player.map(|_| TrueShip { own: self.view.own, now: self.view.now })
        }));
    }

    fn read_journals(&mut self, war: &War) {
        let (now, rules) = (war.simulation.now(), &war.arena.rules);
        let is_measured = self.measured.contains(&now);
        // A signal can be heard in the frame that it was sent in, by a host that is read first.
        let mut heard = Vec::new();
        for (&host, (seen, player)) in &mut self.hosts {
            let Some(witness) = war.simulation.node(host).witness() else { continue };
            for fact in witness.journal().read(seen) {
                if is_measured {
                    self.score.count(&fact, rules);
                    self.outfits.count(&fact, &self.truth, &war.arena);
                }
                match (fact, *player) {
                    (Fact::Fired(launch), _) if is_measured => self.shots.fired(launch),
                    (Fact::Hit { shooter, shot, victim }, _) if now >= self.measured.start => {
                        self.shots.counted(shooter, shot, victim)
                    }
                    (Fact::Captured { epoch, point, from, team }, _) if now <= self.measured.end => {
                        self.owners.captured(epoch, point, from, team);
                    }
                    (Fact::Signalled(signal), Some(from)) if is_measured => {
                        let mates = rules.members(rules.squad_of(from));
                        self.signals.sent(
                            from,
                            signal,
                            mates.filter(|&mate| mate != from && self.truth.get(mate).is_some()),
                        );
                    }
                    (Fact::Heard { from, signal }, Some(to)) => heard.push((to, from, signal)),
                    _ => {}
                }
            }
        }
        heard.into_iter().for_each(|(to, from, signal)| self.signals.heard(to, from, signal));
    }
}

/// Fills `view` from a live player's seat, and gives the seat.
fn look<'a>(war: &'a War, host: HostId, detail: Detail, view: &mut View) -> Option<&'a dyn Seat> {
    let simulation = &war.simulation;
    let seat = simulation.node(host).seat().filter(|_| simulation.is_alive(host))?;
    seat.view(simulation.local_time(host), detail, view).then_some(seat)
}

fn witnesses(war: &War) -> impl Iterator<Item = &dyn Witness> {
    let live = war.simulation.hosts().filter(|&host| war.simulation.is_alive(host));
    live.filter_map(|host| war.simulation.node(host).witness())
}
