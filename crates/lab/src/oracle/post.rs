//! The oracle's post at one host, and what it reads there. Posts share nothing that changes, so each reads its node for
//! a stretch of frames while that runs, and the oracle goes through their notes afterwards.

use std::cell::RefCell;
use std::collections::VecDeque;

use beltfire_assembly::{Member, Stay};
use beltfire_game::{Life, PlayerId, Trajectory, View, ZoneId};
use beltfire_net::{Forecast, Time};
use beltfire_net_sim::HostId;
use beltfire_sync::{Arena, Detail, Fact, Seat};

use super::cohorts::Membership;
use super::discovery::Acquaintances;
use super::hits::{self, Shot};
use super::labels::Label;
use super::motion::Screen;
use super::shots::{Hit, Shooter};
use super::sight::Verdict;
use super::truth::{TrueShip, Truth};

thread_local! {
    static VIEW: RefCell<View> = RefCell::default();
}

/// What is to be read in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame {
    /// Its place in the stretch.
    pub(super) index: usize,
    pub(super) is_measured: bool,
    /// Whether bullets are flown on.
    pub(super) is_sweep: bool,
}

/// Something that was read in a frame, besides the ship.
#[derive(Debug)]
pub(super) enum Note {
    /// A measured shot.
    Fired(Shot),
    /// A hit that the shooter saw.
    Seen(Hit),
    /// With its cavern.
    Fact(usize, Fact),
    /// Of a pilot who may still be finding out who is there.
    Known(Acquaintances),
    /// Of a watched pilot.
    Screen(Screen),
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
    /// Whether its pilot may be finding out who is there.
    pub(super) is_searching: bool,
    /// Its ship in each frame of the stretch, and which it was in the latest of all.
    pub(super) ships: Vec<Option<TrueShip>>,
    latest: Option<(PlayerId, Life, ZoneId)>,
    /// Each with its frame's place in the stretch.
    pub(super) notes: VecDeque<(usize, Note)>,
    shooter: Shooter,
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
        let (player, joining_since, is_judged, is_watched, membership, is_searching) = Default::default();
        let (ships, latest, notes, shooter, verdict, facts_seen) = Default::default();
        Self {
            host,
            player,
            joining_since,
            is_judged,
            is_watched,
            membership,
            is_searching,
            ships,
            latest,
            notes,
            shooter,
            verdict,
            facts_seen,
        }
    }

    /// Asks for the memory of its ship in a frame.
    pub(super) fn prefetch(&self, frame: usize) {
        self.ships.get(frame).into_iter().for_each(Forecast::fetch);
    }

    /// Notes where its ship is, as that of a frame.
    pub(super) fn find_ship(&mut self, subject: Subject<'_>, index: usize) {
        let is_on_planets = subject.arena.world.planet().is_some();
        let ship = VIEW.with_borrow_mut(|view| {
            subject.look(Detail::Own, view).map(|_| TrueShip::of(view, is_on_planets))
        });
        self.ships.truncate(index);
        self.ships.reserve_exact((index + 1).next_multiple_of(12) - index);
        self.ships.push(ship);
        self.ships.spare_capacity_mut().get(1).into_iter().for_each(Forecast::fetch);
    }

    /// Reads all that a frame asks for.
    pub(super) fn read(&mut self, subject: Subject<'_>, truth: &Truth, frame: Frame) {
        self.find_ship(subject, frame.index);
        self.follow(subject, truth, frame);
        let ship = self.ships[frame.index].map(|ship| (ship.player, ship.life, ship.zone));
        self.is_searching |=
            std::mem::replace(&mut self.latest, ship) != ship && frame.is_measured && self.is_judged;
        let is_watched = self.is_watched && frame.is_measured;
        if !(is_watched || self.is_searching) {
            return;
        }
        VIEW.with_borrow_mut(|view| {
            view.skip.friends = false;
            if subject.look(Detail::Ships, view).is_some() {
                let known = self.is_searching.then(|| Note::Known(Acquaintances::of(view)));
                let screen = is_watched.then(|| Note::Screen(Screen::of(view)));
                self.notes.extend(known.into_iter().chain(screen).map(|note| (frame.index, note)));
            }
        });
    }

    /// Reads the journals, and flies the pilot's bullets on if a sweep is due. Only a measured shot is followed.
    pub(super) fn follow(&mut self, subject: Subject<'_>, truth: &Truth, frame: Frame) {
        let (Arena { rules, world, .. }, first, start) =
            (subject.arena, subject.stay.cavern, self.notes.len());
        for (index, witness) in subject.node.witnesses().enumerate() {
            let (seen, others) = &mut self.facts_seen;
            others.resize(others.len().max(index), 0);
            let (seen, cavern) =
                (index.checked_sub(1).map_or(seen, |other| &mut others[other]), first + index);
            for fact in witness.journal().read(seen).filter(|fact| !matches!(fact, Fact::Launched(_))) {
                self.notes.push_back((frame.index, Note::Fact(cavern, Label::of(cavern, rules).fact(fact))));
            }
        }
        // On foot, creatures stop bullets too, and the journals do not say when.
        let facts =
            if frame.is_measured && world.planet().is_none() { start..self.notes.len() } else { 0..0 };
        let launch =
            |note: &(usize, Note)| if let Note::Fact(_, Fact::Fired(it)) = note.1 { Some(it) } else { None };
        let has_fired = facts.clone().any(|index| launch(&self.notes[index]).is_some());
        if !(has_fired || frame.is_sweep && self.shooter.is_shooting()) {
            return;
        }
        VIEW.with_borrow_mut(|view| {
            view.skip.friends = true;
            let view = (self.is_judged && subject.look(Detail::Ships, view).is_some()).then_some(&*view);
            for index in facts {
                let Some(launch) = launch(&self.notes[index]) else { continue };
                let flight = Trajectory::new(launch, rules, truth.cavern_of(launch.shooter).unwrap_or(world));
                self.is_judged.then(|| self.shooter.fired(flight.clone()));
                let meant_for = view.map(|view| hits::meant_for(&flight.launch, view, rules));
                self.notes.push_back((frame.index, Note::Fired((flight, meant_for))));
            }
            if let Some(view) = view.filter(|_| frame.is_sweep) {
                self.shooter.sweep(view, rules, |hit| self.notes.push_back((frame.index, Note::Seen(hit))));
            }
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
