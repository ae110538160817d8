//! Whether the hits that shooters saw counted.

use std::collections::{BTreeMap, BTreeSet};

use beltfire_game::{Launch, Life, PlayerId, Rules, Tick, Trajectory, View};
use beltfire_world::Position;

use crate::spread::Ratio;

/// A shooter, the tick of its shot, and the victim.
pub(super) type Hit = (PlayerId, Tick, PlayerId);

/// Each shooter's hits are settled once it has fired a shot this many ticks later.
pub(super) const SETTLED: i64 = 10 * 60;

/// One judged pilot's bullets, as it sees them.
#[derive(Debug, Default)]
pub(super) struct Shooter {
    /// Bullets in flight, each with the age up to which it has been swept.
    bullets: Vec<(Trajectory, f32)>,
    /// The ships in the view before, in order of player.
    screen: Vec<(PlayerId, Life, Position)>,
}

impl Shooter {
    pub(super) fn fired(&mut self, flight: Trajectory) {
        self.bullets.push((flight, 0.0));
    }

    pub(super) fn is_shooting(&self) -> bool {
        !self.bullets.is_empty()
    }

    /// Flies the bullets from the pilot's last view to this one, and calls `seen` with each hit.
    pub(super) fn sweep(&mut self, view: &View, rules: &Rules, mut seen: impl FnMut(Hit)) {
        let Self { bullets, screen } = self;
        let targets = view
            .ships
            .iter()
            .filter(|ship| !ship.invulnerable && rules.can_hit(view.own.player, ship.player));
        let paths: Vec<_> = (targets.map(|ship| {
            let before = screen.binary_search_by_key(&ship.player, |before| before.0).ok();
            let before = before.map(|index| screen[index]).filter(|before| before.1 == ship.life);
            (ship.player, ship.class, [before.map_or(ship.position, |before| before.2), ship.position])
        }))
        .collect();
        bullets.retain_mut(|(flight, swept)| {
            let launch = flight.launch;
            let ages = [*swept, view.now.seconds_since(launch.tick).max(*swept)];
            *swept = ages[1];
            let hits = paths.iter().filter_map(|&(victim, class, path)| {
                Some((victim, flight.strikes(ages, path, class, rules)?))
            });
            let first = hits.min_by(|a, b| a.1.total_cmp(&b.1));
            first.inspect(|&(victim, _)| seen((launch.shooter, launch.tick, victim)));
            first.is_none() && ages[1] < launch.lifetime(rules)
        });
        screen.clear();
        let ships = view.ships.iter().take_while(|_| !bullets.is_empty());
        screen.extend(ships.map(|ship| (ship.player, ship.life, ship.position)));
    }
}

#[derive(Debug, Default)]
pub(crate) struct Shots {
    seen: BTreeSet<Hit>,
    counted: BTreeSet<Hit>,
    /// By shooter.
    settled: BTreeMap<PlayerId, Ratio>,
}

impl Shots {
    pub(super) fn fired(&mut self, launch: &Launch) {
        let old = (launch.shooter, Tick(i64::MIN), PlayerId(0))
            ..(launch.shooter, launch.tick + -SETTLED, PlayerId(0));
        for hit in self.seen.extract_if(old.clone(), |_| true) {
            self.settled.entry(hit.0).or_default().count(self.counted.contains(&hit));
        }
        self.counted.extract_if(old, |_| true).for_each(drop);
    }

    pub(super) fn counted(&mut self, shooter: PlayerId, shot: Tick, victim: PlayerId) {
        self.counted.insert((shooter, shot, victim));
    }

    pub(super) fn seen(&mut self, hit: Hit) {
        self.seen.insert(hit);
    }

    /// Of the shooters that `counts`.
    pub(crate) fn agreement(&self, counts: impl Fn(PlayerId) -> bool) -> Ratio {
        let mut agreement = Ratio::default();
        self.settled.iter().filter(|(shooter, _)| counts(**shooter)).for_each(|(_, &hits)| agreement += hits);
        self.seen
            .iter()
            .filter(|hit| counts(hit.0))
            .for_each(|hit| agreement.count(self.counted.contains(hit)));
        agreement
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::Direction;
    use glam::Vec3;

    use super::super::fixtures::view;
    use super::*;

    #[test]
    fn only_shots_that_hit_on_screen_are_judged() {
        let (mut shots, [me, near, far]) = (Shots::default(), [0, 3, 5].map(PlayerId));
        // A friend and an invulnerable enemy are in the way, and a second enemy is behind the first.
        let mut view = view(0, [(1, 100.0), (2, 50.0), (3, 300.0), (5, 400.0)]);
        view.ships[0].invulnerable = true;
        let fired = [
            (0, Vec3::X, 700),
            (1, Vec3::X, 700),
            (2, Vec3::X, 700),
            (3, Vec3::Y, 700),
            (4, Vec3::X, 280),
            (900, Vec3::X, 700),
        ];
        for (tick, along, reach) in fired {
            let (origin, direction) = (Position::ORIGIN, Direction::new(along));
            let (tick, weapon, mut shooter) = (Tick(tick), Default::default(), Shooter::default());
            let launch = Launch { shooter: me, tick, origin, direction, reach, weapon, power: 0 };
            shots.fired(&launch);
            shooter.fired(Trajectory::new(
                launch,
                &Rules::default(),
                &beltfire_world::belt::Belt::new(1, 1).into(),
            ));
            for frame in 0..80 {
                view.now = (tick + frame).into();
                shooter.sweep(&view, &Rules::default(), |hit| shots.seen(hit));
            }
            shots.counted(me, tick, if tick == Tick(1) { far } else { near });
            assert!(!shooter.is_shooting());
        }
        // Shots 3 and 4 miss on screen, and shot 1 counted against another ship than was seen.
        assert_eq!(shots.agreement(|_| true), Ratio { part: 3, whole: 4 });
    }
}
