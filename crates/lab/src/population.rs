//! Who comes and goes during a run, and who is cut off from whom.
//!
//! A match has a *place* for each of its first players, and one more for each who joins. Churn turns each place over at random, and a newcomer takes
//! it at once. So stays are exponential, the population is steady, and places that a crash emptied fill up again.
//! The same seed gives the same comings and goings on every network.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::Duration;

use beltfire_assembly::{Goal, War};
use beltfire_game::PlayerId;
use beltfire_net::Time;
use beltfire_net::overlay::Status;
use beltfire_net_sim::HostId;
use beltfire_world::Draw;
use serde::Serialize;

use crate::{Incident, Scenario};

/// A newcomer that is not in the overlay after this long tries another address, if the first is out of reach.
const PATIENCE: Duration = Duration::from_secs(5);
/// How long a host runs on after its player has left.
const FAREWELL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
enum Step {
    Turnover,
    Inflict(Incident),
    /// A player comes to a new place, with this id or the next.
    Arrive(Option<PlayerId>),
    /// The player of a place leaves, as it did in a replay.
    Depart(usize),
    Disperse,
    Heal,
    Retry,
    Clear(HostId),
}

/// What happened to the population.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Turnover {
    pub(crate) arrived: u64,
    pub(crate) left: u64,
    pub(crate) crashed: u64,
    pub(crate) retried: u64,
}

/// A player's place, and when it first tried to join.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ticket {
    pub(crate) place: usize,
    pub(crate) since: Time,
}

#[derive(Debug)]
pub(crate) struct Population {
    pub(crate) turnover: Turnover,
    /// Whether a partition is in force.
    pub(crate) is_split: bool,
    /// The far side of the latest partition. The server or hub is on the near one.
    cut: BTreeSet<HostId>,
    places: usize,
    /// The places that have changed hands, and the tickets of all hosts but the first.
    holders: BTreeMap<usize, HostId>,
    tickets: BTreeMap<HostId, Ticket>,
    next_player: u32,
    /// Where bots go unless they are in a crowd.
    goal: Goal,
    /// The mean stay, and when players come and go.
    churn: (Duration, Range<Time>),
    crashes: f64,
    /// By time, and then in the order of planning.
    agenda: BTreeMap<Time, Vec<Step>>,
    /// What happens follows from the first, and whom newcomers turn to from the second.
    draws: [Draw; 2],
}

impl Population {
    pub(crate) fn new(scenario: &Scenario) -> Self {
        let (start, players) = (Time::ZERO + scenario.warmup, scenario.settings.players);
        let span = Time::ZERO + scenario.opening()..start + scenario.duration;
        let mut population = Self {
            turnover: Turnover::default(),
            is_split: false,
            cut: BTreeSet::new(),
            places: players as usize,
            holders: BTreeMap::new(),
            tickets: BTreeMap::new(),
            next_player: (0..players)
                .map(|place| scenario.settings.player_at(place).0 + 1)
                .max()
                .unwrap_or(0),
            goal: scenario.settings.goal,
            churn: (scenario.churn.unwrap_or_default(), span.clone()),
            crashes: scenario.churn_crashes,
            agenda: BTreeMap::new(),
            draws: [2, 3].map(|stream| Draw::new(&[scenario.settings.seed, u64::MAX - stream])),
        };
        for incident in &scenario.timeline {
            let (from, to) = (start + incident.span().0, start + incident.span().1);
            population.plan(from, Step::Inflict(*incident));
            match *incident {
                Incident::Partition { .. } => population.plan(to, Step::Heal),
                Incident::Crowd { .. } => population.plan(to, Step::Disperse),
                Incident::Join { count, length, .. } => (0..count)
                    .for_each(|index| population.plan(from + length * index / count, Step::Arrive(None))),
                _ => {}
            }
        }
        for (place, stint) in scenario.stints().iter().enumerate() {
            if place >= players as usize {
                population.plan(Time::ZERO + stint.from, Step::Arrive(Some(stint.player)));
            }
            // The first have all started by the end of the opening.
            stint
                .until
                .inspect(|&until| population.plan(span.start.max(Time::ZERO + until), Step::Depart(place)));
        }
        if scenario.churn.is_some() {
            population.plan_turnover(span.start);
        }
        population.plan(Time::ZERO + PATIENCE, Step::Retry);
        population
    }

    /// When it next has something to do.
    pub(crate) fn next(&self) -> Time {
        self.agenda.first_key_value().map_or(Time::MAX, |(&at, _)| at)
    }

    /// Does the next thing, whose time the war must have reached.
    pub(crate) fn act(&mut self, war: &mut War) {
        let Some(mut due) = self.agenda.first_entry() else { return };
        let step = due.get_mut().remove(0);
        if due.get().is_empty() {
            due.remove();
        }
        match step {
            Step::Turnover => self.turn_over(war),
            Step::Inflict(incident) => self.inflict(incident, war),
            Step::Heal => {
                self.is_split = false;
                war.simulation.heal();
            }
            Step::Retry => self.retry(war),
            Step::Arrive(player) => {
                self.places += 1;
                self.welcome(self.places - 1, player, war);
            }
            Step::Depart(place) => {
                self.holder(place, war).into_iter().for_each(|host| self.remove(host, false, war))
            }
            Step::Disperse => {
                Vec::from_iter(war.online()).into_iter().for_each(|host| war.pursue(host, self.goal))
            }
            Step::Clear(host) => war.clear(host),
        }
    }

    pub(crate) fn ticket(&self, host: HostId, war: &War) -> Ticket {
        let stay = war.stay(host);
        let first = Ticket { place: stay.place as usize, since: stay.from };
        self.tickets.get(&host).copied().unwrap_or(first)
    }

    /// The players who are online. A newcomer counts once it has a seat, or should have had one.
    pub(crate) fn live(&self, war: &War) -> impl Iterator<Item = HostId> {
        let is_overdue = |host| war.simulation.now() - self.ticket(host, war).since >= PATIENCE;
        war.online().filter(move |&host| has_seat(host, war) || is_overdue(host))
    }

    /// Which side of the latest partition a host was on: 0 or 1.
    pub(crate) fn side(&self, host: HostId) -> usize {
        self.cut.contains(&host).into()
    }

    /// Whether packets can pass between two hosts.
    pub(crate) fn can_reach(&self, a: HostId, b: HostId, war: &War) -> bool {
        war.is_online(a) && war.is_online(b) && !(self.is_split && self.side(a) != self.side(b))
    }

    fn plan(&mut self, at: Time, step: Step) {
        self.agenda.entry(at).or_default().push(step);
    }

    fn plan_turnover(&mut self, now: Time) {
        let at = now
            + (self.churn.0 / self.places as u32).mul_f64(-libm::log(1.0 - f64::from(self.draws[0].unit())));
        if self.churn.1.contains(&at) {
            self.plan(at, Step::Turnover);
        }
    }

    fn holder(&self, place: usize, war: &War) -> Option<HostId> {
        let first = || war.players.get(place).filter(|&&host| war.stay(host).place as usize == place);
        self.holders.get(&place).or_else(first).copied().filter(|&host| war.is_online(host))
    }

    fn turn_over(&mut self, war: &mut War) {
        let (place, now) = ((self.draws[0].bits() % self.places as u64) as usize, war.simulation.now());
        let is_crash = f64::from(self.draws[0].unit()) < self.crashes;
        if let Some(host) = self.holder(place, war) {
            self.remove(host, is_crash, war);
        }
        self.welcome(place, None, war);
        self.plan_turnover(now);
    }

    fn welcome(&mut self, place: usize, player: Option<PlayerId>, war: &mut War) {
        self.admit(
            player.unwrap_or(PlayerId(self.next_player)),
            Ticket { place, since: war.simulation.now() },
            war,
        );
        (self.next_player, self.turnover.arrived) = (self.next_player + 1, self.turnover.arrived + 1);
    }

    fn remove(&mut self, host: HostId, is_crash: bool, war: &mut War) {
        if is_crash {
            self.turnover.crashed += 1;
            war.crash(host);
        } else {
            self.turnover.left += 1;
            war.leave(host);
        }
        self.plan(war.simulation.now() + FAREWELL, Step::Clear(host));
    }

    /// A newcomer has the address of someone who is playing, and is on that one's side of a partition. With nobody
    /// left, it founds a new overlay.
    fn admit(&mut self, player: PlayerId, ticket: Ticket, war: &mut War) {
        let first = (self.draws[1].bits() % self.places as u64) as usize;
        let online = || {
            (first..first + self.places)
                .filter_map(|place| self.holder(place % self.places, war))
                .filter(|&host| war.stay(host).cavern == war.cavern_of(ticket.place as u32))
        };
        let sponsor = online()
            .find(|&host| has_seat(host, war))
            .or_else(|| online().find(|&host| is_in_overlay(host, war)));
        let host = war.join((ticket.place as u32, player), sponsor);
        self.holders.insert(ticket.place, host);
        self.tickets.insert(host, ticket);
        if sponsor.is_some_and(|sponsor| self.cut.contains(&sponsor)) {
            self.cut.insert(host);
            self.split(war);
        }
    }

    fn split(&self, war: &mut War) {
        if self.is_split {
            war.simulation.partition(&Vec::from_iter(self.cut.iter().copied()));
        }
    }

    fn retry(&mut self, war: &mut War) {
        let now = war.simulation.now();
        for place in (0..self.places).filter(|_| war.centres.is_empty()).collect::<Vec<_>>() {
            let Some(host) = self.holder(place, war) else { continue };
            let stay = war.stay(host);
            let is_stranded = stay.entry.is_some_and(|entry| !self.can_reach(host, entry, war));
            if is_stranded && !is_in_overlay(host, war) && !has_seat(host, war) && now - stay.from >= PATIENCE
            {
                war.clear(host);
                self.admit(stay.player.unwrap_or_default(), self.ticket(host, war), war);
                self.turnover.retried += 1;
            }
        }
        self.plan(now + Duration::from_secs(1), Step::Retry);
    }

    fn inflict(&mut self, incident: Incident, war: &mut War) {
        let mut pick = |share: f64| {
            let mut victims: Vec<_> = (0..self.places).filter_map(|place| self.holder(place, war)).collect();
            victims.sort_by_cached_key(|_| self.draws[0].bits());
            victims.truncate((share * victims.len() as f64).round() as usize);
            victims.into_iter()
        };
        match incident {
            Incident::Join { .. } => {}
            Incident::Leave { share, .. } => pick(share).for_each(|host| self.remove(host, false, war)),
            Incident::Crash { share, .. } => pick(share).for_each(|host| self.remove(host, true, war)),
            Incident::Crowd { share, .. } => pick(share).for_each(|host| war.pursue(host, Goal::Centre)),
            Incident::Partition { share, .. } => {
                (self.cut, self.is_split) = (pick(share).collect(), true);
                self.split(war);
            }
        }
    }
}

fn has_seat(host: HostId, war: &War) -> bool {
    war.simulation.node(host).seat().is_some_and(|seat| seat.arena().is_some())
}

fn is_in_overlay(host: HostId, war: &War) -> bool {
    let overlay = war.simulation.node(host).seat().and_then(|seat| seat.overlay());
    overlay.is_some_and(|overlay| overlay.status() == Status::Joined)
}
