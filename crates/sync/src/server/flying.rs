//! One tick of a zone's ships and bullets. Each flies by itself, on any thread, and what follows is settled in order.

use beltfire_game::planets::Realm;
use beltfire_game::{Harm, Launch, PlayerId, Tick, Trajectory};
use beltfire_net::{Forecast, Time};

use super::bullets::Bullet;
use super::crew;
use super::seats::Pilot;
use super::zone::Zone;
use crate::notice::Notice;
use crate::{Arena, Fact};

/// What came of a ship's tick.
enum Outcome {
    Scripted(Notice, Option<Fact>),
    Fired(Bullet, Launch),
    Crashed(PlayerId),
}

impl Zone {
    pub(super) fn fly_ships(&mut self, now: Time, tick: Tick) {
        let (Arena { rules, world, .. }, is_lobby) = (&self.arena, self.is_lobby());
        let foresee = |pilot: &Pilot, step| {
            if step == 0 {
                Forecast::fetch(pilot);
            } else if step == 1 {
                pilot.inputs.prefetch(0..1, Some(tick));
                pilot.trail.prefetch();
                Forecast::fetch(pilot.around.working_set());
            }
        };
        let outcomes = self.seats.gather(foresee, |pilot, outcomes| {
            let (command, predicted) =
                pilot.urge.map_or_else(|| pilot.inputs.take(tick), |urge| (urge, None));
            let launch = if let Some(script) = self.arena.script(pilot.ship.player, tick) {
                let was = pilot.ship;
                let launch = pilot.ship.act(script, tick, rules, &mut pilot.around);
                if pilot.ship.life != was.life {
                    let (notice, death) = Notice::scripted(&was, script, tick);
                    outcomes.push(Outcome::Scripted(notice, death));
                    pilot.board(pilot.ship, tick);
                }
                launch
            } else {
                pilot.ship.step(tick, &command, rules, &mut pilot.around)
            };
            pilot.ghost.take_if(|ghost| ghost.is_over(tick) || tick >= pilot.ship.released);
            let launch = launch.or_else(|| pilot.ghost.as_mut()?.step(tick, &command, rules));
            if let Some(mut launch) = launch.filter(|_| !is_lobby) {
                let mark = world.belt().and_then(|belt| self.points.obstruct(&mut launch, rules, belt));
                outcomes.push(Outcome::Fired(
                    Bullet::new(Trajectory::new(launch, rules, world), mark, pilot),
                    launch,
                ));
            }
            pilot.trail.record(tick, pilot.ship.body.position);
            if let Some(predicted) = predicted {
                pilot.mispredicted = predicted != pilot.ship.checksum();
            } else if pilot.inputs.is_behind(tick) {
                pilot.mispredicted = true;
            }
            outcomes.extend(pilot.ship.is_destroyed().then_some(Outcome::Crashed(pilot.ship.player)));
        });
        let mut crashed = Vec::new();
        for outcome in outcomes {
            match outcome {
                Outcome::Scripted(notice, death) => {
                    death.inspect(|&death| self.journal.note(now, death));
                    self.notices.push(notice);
                }
                Outcome::Fired(bullet, launch) => {
                    self.notices.push(Notice::Launched(launch, bullet.head_start()));
                    self.bullets.push(bullet);
                    self.journal.note(now, Fact::Launched(launch));
                }
                Outcome::Crashed(victim) => crashed.push(victim),
            }
        }
        crashed.into_iter().for_each(|victim| self.destroy(now, tick, victim, None));
    }

    /// All of a tick's hits land before any ship is destroyed, so none depends on the order of the bullets.
    pub(super) fn fly_bullets(&mut self, now: Time, tick: Tick, mut realm: Option<&mut Realm>) {
        self.ships.fill(self.seats.pick(|pilot| Some((pilot.ship.body.position, pilot.ship.player))));
        let fly = |bullet: &mut Bullet, hits: &mut Vec<_>| {
            hits.push(bullet.fly(tick, &self.ships, &self.seats, &self.arena.rules, |_, _| true))
        };
        let mut hits = crew::gather(&mut self.bullets, |_, _| {}, fly).into_iter();
        let mut kills = Vec::new();
        self.bullets.retain_mut(|bullet| {
            let rules = &self.arena.rules;
            let Some((victim, metres)) = hits.next().flatten() else {
                let is_spent = bullet.is_spent(rules);
                if let Some((point, platform)) = bullet.mark.filter(|_| is_spent) {
                    self.points.change(point, tick, |state| {
                        state.damage_platform(&platform, bullet.path.launch.damage(rules))
                    });
                }
                return !is_spent;
            };
            let (shooter, shot, position) =
                (bullet.path.launch.shooter, bullet.path.launch.tick, bullet.path.point_at(metres));
            self.notices.push(Notice::Hit { shooter, shot, victim, position });
            self.journal.note(now, Fact::Hit { shooter, shot, victim });
            let mut damage = bullet.path.launch.damage(rules);
            for (player, foe) in [(shooter, victim), (victim, shooter)] {
                let Some(pilot) = self.seats.get_mut(player) else { continue };
                pilot.foes.add(foe, tick);
                if let Some((realm, papers)) = realm.as_mut().zip(pilot.papers) {
                    damage *= if player == shooter { papers.edge.firepower } else { papers.edge.exposure };
                    realm.fly_with(papers.citizen, player == shooter);
                }
            }
            let Some(pilot) = self.seats.get_mut(victim).filter(|pilot| !pilot.ship.is_destroyed()) else {
                return false;
            };
            pilot.last_hit = Some((tick, shooter));
            if pilot.ship.damage(damage, tick, rules, &pilot.around) == Harm::Killed {
                kills.push((victim, shooter));
            }
            false
        });
        kills.into_iter().for_each(|(victim, shooter)| self.destroy(now, tick, victim, Some(shooter)));
    }
}
