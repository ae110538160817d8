//! A zone's side of respawns, teleports, wares and defence platforms.

use beltfire_game::belt::{Platform, Row, Theatre};
use beltfire_game::{Denial, Harm, PlayerId, Request, Ship, TICK_RATE, TICK_SECONDS, Tick, Ware};
use beltfire_net::Time;

use super::account::Purchase;
use super::seats::Pilot;
use super::zone::Zone;

use crate::garrison::Mark;
use crate::notice::Notice;

impl Zone {
    /// Runs one of the rules that need to know who holds the points, if this is a belt.
    pub(super) fn with_theatre<T>(
        &self,
        tick: Tick,
        player: PlayerId,
        rule: impl FnOnce(&Theatre<'_>) -> T,
    ) -> Option<T> {
        let (rules, belt, state_of) =
            (&self.arena.rules, self.arena.world.belt()?, &|point| Some(self.points.state(point)));
        Some(rule(&Theatre {
            tick,
            rules,
            belt,
            level: self.standings.level(rules.team_of(player)),
            state_of,
        }))
    }

    pub(super) fn obey(&mut self, tick: Tick, player: PlayerId, request: &Request) -> Result<(), Denial> {
        if self.arena.world.cavern().is_some() {
            self.obey_in_cavern(tick, player, request);
            return Ok(());
        }
        self.alter(tick, player, |ship, theatre| ship.obey(request, theatre)).unwrap_or(Ok(()))
    }

    /// Whether a pilot's ship can take a ware, and where a platform would go.
    pub(super) fn consider(&self, tick: Tick, player: PlayerId, ware: Ware) -> Result<Option<Mark>, Denial> {
        let ship = &self.seats.get(player).ok_or(Denial::Away)?.ship;
        self.with_theatre(tick, player, |theatre| theatre.consider(ship, ware)).unwrap_or(Err(Denial::Away))
    }

    pub(super) fn deliver(
        &mut self,
        tick: Tick,
        player: PlayerId,
        (ware, mark): Purchase,
    ) -> Result<(), Denial> {
        match mark {
            Some((point, platform)) if platform.owner == player => {
                self.points.change(point, tick, |state| state.deploy(platform)).unwrap_or(Err(Denial::Away))
            }
            Some(_) => Err(Denial::Away),
            None => {
                self.alter(tick, player, |ship, theatre| ship.grant(ware, theatre.rules)).ok_or(Denial::Away)
            }
        }
    }

    /// Sends home the waiting ships whose points have come under attack.
    pub(super) fn keep_berths(&mut self, tick: Tick, waiting: Vec<PlayerId>) {
        waiting.into_iter().for_each(|player| _ = self.alter(tick, player, Ship::keep_berth));
    }

    /// Aims the platforms, and burns their targets.
    pub(super) fn guard_points(&mut self, now: Time, tick: Tick) {
        let (rules, mut kills) = (&self.arena.rules, Vec::new());
        for point in self.points.0.values_mut().filter(|point| point.state.platforms().next().is_some()) {
            let (centre, before) = (point.position, point.state);
            point.state.expire_platforms(tick);
            for platform in point.state.platforms.iter_mut().flatten() {
                if tick.0 % Platform::AIM_GAP == 0 {
                    let near = self.ships.within(platform.position(centre), Platform::RANGE);
                    let pilots = near.filter_map(|(_, &player)| self.seats.get(player));
                    let exposed = pilots.filter(|pilot| !pilot.ship.is_invulnerable(tick, rules));
                    platform.aim(
                        centre,
                        exposed.map(|pilot| (pilot.ship.player, pilot.ship.body.position)),
                        rules,
                        &point.around,
                    );
                }
                let target = platform.target.and_then(|player| self.seats.get_mut(player));
                if let Some(pilot) = target
                    .filter(|pilot| platform.burns(centre, &pilot.ship, tick) && !pilot.ship.is_destroyed())
                {
                    pilot.last_hit = Some((tick, platform.owner));
                    if pilot.ship.damage(Platform::BURN * TICK_SECONDS, tick, rules, &pilot.around)
                        == Harm::Killed
                    {
                        kills.push((pilot.ship.player, *platform));
                    }
                }
            }
            point.changed = if point.state == before { point.changed } else { tick };
        }
        for (victim, platform) in kills {
            // Its buyer's seat may have passed to another.
            if self.seats.get(platform.owner).is_some_and(|pilot| pilot.seated <= platform.bought()) {
                self.destroy(now, tick, victim, Some(platform.owner));
            } else {
                self.wreck(now, tick, victim, Some(platform.owner));
            }
        }
    }

    /// Finds the best pilots, unless that was done in the last second.
    pub(super) fn rank(&mut self, tick: Tick) {
        if self.best.as_ref().is_none_or(|&(ranked, _)| tick - ranked >= TICK_RATE) {
            let mut rows = self.seats.iter().map(Pilot::row).collect();
            Row::rank(&mut rows, Row::BEST);
            self.best = Some((tick, rows));
        }
    }

    /// Changes a ship between ticks. If that moves it, those who saw it are told.
    fn alter<T>(
        &mut self,
        tick: Tick,
        player: PlayerId,
        rule: impl FnOnce(&mut Ship, &Theatre<'_>) -> T,
    ) -> Option<T> {
        let before = self.seats.get(player)?.ship;
        let mut ship = before;
        let outcome = self.with_theatre(tick, player, |theatre| rule(&mut ship, theatre))?;
        let pilot = self.seats.get_mut(player)?;
        if ship.life == before.life {
            (pilot.ship, pilot.mispredicted) = (ship, pilot.mispredicted || ship != before);
        } else {
            pilot.board(ship, tick);
            self.notices.push(Notice::jumped(&before));
        }
        Some(outcome)
    }
}
