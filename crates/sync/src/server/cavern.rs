//! A zone's side of a cavern: where ships start, how they bounce off each other, and what a pilot may ask for.

use beltfire_game::cavern::{Verdict, opening_site, spawn_site};
use beltfire_game::{Life, PlayerId, Request, Ship, Tick};
use beltfire_net::Time;
use beltfire_world::cavern::Cavern;
use beltfire_world::{Draw, Position};
use glam::Vec3;

use super::zone::Zone;
use crate::Fact;

impl Zone {
    /// Whether it is a duel server's lobby: a cavern with no bout, in which each pilot flies alone.
    pub(super) fn is_lobby(&self) -> bool {
        self.bout.is_none() && self.arena.world.cavern().is_some()
    }

    /// A newcomer's ship. It waits for the end of the countdown, if there is one.
    pub(super) fn cavern_ship(&self, cavern: &Cavern, (player, life): (PlayerId, Life), tick: Tick) -> Ship {
        let (site, released) = match self.bout.as_ref().filter(|bout| tick < bout.starts) {
            Some(bout) => (opening_site(cavern, bout, player), bout.starts),
            None => {
                let mut draw = Draw::new(&[tick.0 as u64, player.0.into()]);
                (spawn_site(cavern, &self.enemies_of(player), &mut draw), tick)
            }
        };
        Ship::new(player, life, site, released, 0, &self.arena.rules)
    }

    pub(super) fn enemies_of(&self, player: PlayerId) -> Vec<Position> {
        let others =
            self.seats.iter().take_while(|_| !self.is_lobby()).filter(|pilot| pilot.ship.player != player);
        others.map(|pilot| pilot.ship.body.position).collect()
    }

    /// What only a belt has is ignored.
    pub(super) fn obey_in_cavern(&mut self, tick: Tick, player: PlayerId, request: &Request) -> Option<()> {
        match *request {
            Request::Refit(outfit) => {
                // Nobody dies in a lobby, so there a ship is changed as if it were new.
                let (is_lobby, pilot) = (self.is_lobby(), self.seats.get_mut(player)?);
                pilot.ship.choose(
                    outfit,
                    if is_lobby { pilot.ship.released + -1 } else { tick },
                    &self.arena.rules,
                );
                pilot.mispredicted = true;
            }
            Request::Vote(vote) => self.bout.as_mut()?.vote(player, vote),
            _ => {}
        }
        Some(())
    }

    /// Bounces the ships that touch, all from how they were before any of them has.
    pub(super) fn knock_ships(&mut self, tick: Tick) {
        let rules = &self.arena.rules;
        let solid =
            self.seats.iter().map(|pilot| &pilot.ship).filter(|ship| !ship.is_invulnerable(tick, rules));
        let bodies: Vec<_> = solid.map(|ship| (ship.player, ship.body)).collect();
        for &(player, body) in &bodies {
            let others = bodies.iter().filter(|&&(other, _)| other != player);
            let change: Vec3 = others.map(|(_, other)| body.rebound(other.position, other.velocity)).sum();
            self.seats.get_mut(player).into_iter().for_each(|pilot| pilot.ship.knock(change, rules));
        }
    }

    /// Ends the bout, if this tick does.
    pub(super) fn judge(&mut self, now: Time, tick: Tick) -> Option<Verdict> {
        let bout = self.bout.as_mut()?;
        let verdict = bout.judge(tick, self.arena.rules.cavern.as_ref()?)?;
        self.journal.note(now, Fact::Decided { bout: bout.number, winner: verdict.winner });
        Some(verdict)
    }
}
