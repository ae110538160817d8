//! The oracle's post at one host, and what it reads there. Posts share nothing that changes, so all threads read at once.

use std::cell::RefCell;

use beltfire_assembly::{Member, Stay};
use beltfire_game::{PlayerId, Trajectory, View, ZoneId};
use beltfire_net::Time;
use beltfire_net_sim::HostId;
use beltfire_sync::{Arena, Detail, Fact, Seat};

use super::cohorts::Membership;
use super::hits::{self, Shot};
use super::labels::Label;
use super::shots::Shooter;
use super::sight::Verdict;
use super::truth::{TrueShip, Truth};

thread_local! {
    static VIEW: RefCell<View> = RefCell::default();
}

#[derive(Debug)]
pub(super) struct Post {
    pub(super) host: HostId,
    /// Who sits there.
    pub(super) player: Option<PlayerId>,
    /// When its player began to join, until that has a seat.
    pub(super) joining_since: Option<Time>,
    pub(super) is_judged: bool,
    pub(super) is_watched: bool,
    pub(super) membership: Membership,
    /// Its ship at the latest look.
    pub(super) ship: Option<TrueShip>,
    /// The facts that have not been counted yet, each with its cavern, and the measured shots among them.
    pub(super) facts: Vec<(usize, Fact)>,
    pub(super) shots: Vec<Shot>,
    pub(super) shooter: Shooter,
    pub(super) verdict: Verdict,
    /// How many facts have been read, of its first journal and of any others.
    facts_seen: (u64, Vec<u64>),
}

/// A node at one instant.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) node: &'a Member,
    /// On its own clock.
    pub(super) now: Time,
    pub(super) stay: Stay,
    pub(super) arena: &'a Arena,
}

impl<'a> Subject<'a> {
    /// Fills `view` from a live player's seat, and gives the seat.
    pub(super) fn look(&self, detail: Detail, view: &mut View) -> Option<&'a dyn Seat> {
        let seat = self.node.seat().filter(|_| self.stay.until.is_none())?;
        view.skip.poses = true;
        seat.view(self.now, detail, view).then_some(())?;
        Label::of(self.stay.cavern, &self.arena.rules).view(view);
        Some(seat)
    }
}

impl Post {
    /// One whose view is not judged.
    pub(super) fn new(host: HostId) -> Self {
        let (player, joining_since, is_judged, is_watched, membership, ship) = Default::default();
        let (facts, shots, shooter, verdict, facts_seen) = Default::default();
        Self {
            host,
            player,
            joining_since,
            is_judged,
            is_watched,
            membership,
            ship,
            facts,
            shots,
            shooter,
            verdict,
            facts_seen,
        }
    }

    pub(super) fn find_ship(&mut self, subject: Subject<'_>) {
        VIEW.with_borrow_mut(|view| {
            self.ship = subject.look(Detail::Own, view).map(|_| {
                let zone = if subject.arena.world.planet().is_some() { view.zone } else { ZoneId::default() };
                TrueShip { own: view.own, now: view.now, zone }
            });
        });
    }

    /// Reads the journals, and flies the pilot's bullets on if a sweep is due. Only a measured shot is followed.
    pub(super) fn follow(&mut self, subject: Subject<'_>, truth: &Truth, [is_measured, is_sweep]: [bool; 2]) {
        let (Arena { rules, world, .. }, first) = (subject.arena, subject.stay.cavern);
        for (index, witness) in subject.node.witnesses().enumerate() {
            let (seen, others) = &mut self.facts_seen;
            others.resize(others.len().max(index), 0);
            let (seen, cavern) =
                (index.checked_sub(1).map_or(seen, |other| &mut others[other]), first + index);
            witness
                .journal()
                .read(seen)
                .for_each(|fact| self.facts.push((cavern, Label::of(cavern, rules).fact(fact))));
        }
        // On foot, creatures stop bullets too, and the journals do not say when.
        let facts = self.facts.iter().take_while(|_| is_measured && world.planet().is_none());
        let launches =
            facts.filter_map(|(_, fact)| if let Fact::Fired(launch) = fact { Some(launch) } else { None });
        let has_fired = launches.clone().next().is_some();
        if !(has_fired || is_sweep && self.shooter.is_shooting()) {
            return;
        }
        VIEW.with_borrow_mut(|view| {
            view.skip.friends = true;
            let view = (self.is_judged && subject.look(Detail::Ships, view).is_some()).then_some(&*view);
            for launch in launches {
                let flight =
                    Trajectory::new(*launch, rules, truth.cavern_of(launch.shooter).unwrap_or(world));
                self.is_judged.then(|| self.shooter.fired(flight.clone()));
                let meant_for = view.map(|view| hits::meant_for(&flight.launch, view, rules));
                self.shots.push((flight, meant_for));
            }
            view.filter(|_| is_sweep).into_iter().for_each(|view| self.shooter.sweep(view, rules));
        });
    }

    pub(super) fn judge(&mut self, subject: Subject<'_>, truth: &Truth) {
        VIEW.with_borrow_mut(|view| {
            view.skip.friends = false;
            if let Some(seat) = self.is_judged.then(|| subject.look(Detail::Ships, view)).flatten() {
                self.verdict.find(view, seat.controls().aim.vector(), truth, &subject.arena.rules);
            }
        });
    }
}
