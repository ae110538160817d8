//! A peer's side of a cavern. It picks its own places to start, from what it has heard of the others, and tells the
//! bout's coordinator of its deaths.

use std::sync::Arc;

use beltfire_game::cavern::{Bout, opening_site, spawn_site};
use beltfire_game::{Life, PlayerId, Request, Ship, Tick};
use beltfire_world::cavern::Cavern;
use beltfire_world::{Draw, Position};

use super::Peer;
use super::flight::Flight;
use super::io::Io;
use super::names::Object;
use super::protocol::Testimony;
use crate::Arena;
use crate::picture::When;

/// A pilot's first ship of a bout. One who comes late has yet to hear where the others are.
pub(super) fn first_ship(
    arena: &Arena,
    (cavern, bout): (&Cavern, &Bout),
    (player, life): (PlayerId, Life),
    tick: Tick,
) -> Ship {
    let site = match tick < bout.starts {
        true => opening_site(cavern, bout, player),
        false => spawn_site(cavern, &[], &mut Draw::new(&[tick.0 as u64, player.0.into()])),
    };
    Ship::new(player, life, site, bout.starts.clamp(tick, tick + Bout::COUNTDOWN), 0, &arena.rules)
}

impl Peer {
    /// Takes in the bout, unless a later one is on.
    pub(super) fn post_bout(&mut self, bout: Bout) {
        if self.bout.as_ref().is_none_or(|held| held.number <= bout.number) {
            let bout = self.bout.insert(Arc::new(bout));
            let flight = self.flight.as_mut().filter(|flight| flight.is_in(Some(bout)));
            flight.into_iter().for_each(|flight| flight.picture.bout = Some(bout.clone()));
        }
    }
}

impl Flight {
    /// Whether it is of that bout, or there is none.
    pub(super) fn is_in(&self, bout: Option<&Bout>) -> bool {
        let name = |bout: &Bout| (bout.number, bout.map);
        self.picture.bout.as_deref().map(name) == bout.map(name)
    }

    /// What only a belt has is ignored.
    pub(super) fn obey_in_cavern(&mut self, request: &Request, io: &mut Io) {
        match *request {
            Request::Refit(outfit) => self.own.ship.choose(outfit, self.own.tick, &self.picture.arena.rules),
            Request::Vote(vote) if self.picture.bout.as_ref().is_some_and(|bout| bout.verdict.is_some()) => {
                self.testimony.vote = Some(vote);
                self.testify(io);
            }
            _ => {}
        }
    }

    pub(super) fn respawn_in(
        &mut self,
        cavern: &Cavern,
        when: When,
        killer: Option<PlayerId>,
        io: &mut Io,
    ) -> Ship {
        let (mut ship, rules) = (self.own.ship, &self.picture.arena.rules);
        let others = self.picture.ships.views(when.now, when.present, rules);
        let enemies: Vec<Position> = others.map(|other| other.position).collect();
        ship.respawn_in(cavern, &enemies, self.own.tick, rules);
        let Testimony { deaths, killers, .. } = &mut self.testimony;
        *deaths = deaths.saturating_add(1);
        killers.insert(0, killer);
        killers.truncate(Testimony::KILLERS);
        self.testify(io);
        ship
    }

    pub(super) fn testify(&self, io: &mut Io) {
        io.request(Object::Bout, &self.testimony);
    }
}
