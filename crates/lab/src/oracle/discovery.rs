//! How long a pilot who appears somewhere takes to learn who is there.

use std::collections::BTreeMap;

use beltfire_game::{Life, PlayerId, Rules, View};
use beltfire_net::Time;

use super::truth::Truth;
use crate::spread::Samples;

#[derive(Debug, Default)]
pub(crate) struct Discovery {
    /// By player.
    lives: Vec<Option<Life>>,
    /// Who is still finding out, and since when.
    searching: BTreeMap<PlayerId, Time>,
    pub(crate) times_ms: Samples,
}

impl Discovery {
    /// Notes who has a new ship. Every player starts to join at time zero, and only what began at `measured` or
    /// later is timed.
    pub(super) fn notice(&mut self, now: Time, measured: Time, truth: &Truth) {
        for ship in truth.ships() {
            let index = ship.own.player.0 as usize;
            self.lives.resize(self.lives.len().max(index + 1), None);
            let before = self.lives[index].replace(ship.own.life);
            let since = if before.is_none() { Time::ZERO } else { now };
            if before != Some(ship.own.life) && since >= measured {
                self.searching.entry(ship.own.player).or_insert(since);
            }
        }
        self.searching.retain(|&player, _| truth.get(player).is_some());
    }

    pub(super) fn is_searching(&self, player: PlayerId) -> bool {
        self.searching.contains_key(&player)
    }

    /// A pilot with nobody to find gives no measurement.
    pub(super) fn judge(&mut self, now: Time, view: &View, truth: &Truth, rules: &Rules) {
        let (known, all) = (truth.neighbours(&view.own, rules.vision))
            .fold((0, 0), |(known, all), ship| (known + u32::from(ship.is_known_to(view)), all + 1));
        if 10 * known >= 9 * all
            && let Some(since) = self.searching.remove(&view.own.player)
            && all > 0
        {
            self.times_ms.add((now - since).as_secs_f64() * 1e3);
        }
    }

    /// Those who have still not found out count with the time that they have taken so far.
    pub(super) fn finish(&mut self, now: Time) {
        for since in std::mem::take(&mut self.searching).into_values() {
            self.times_ms.add((now - since).as_secs_f64() * 1e3);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::super::fixtures::{true_ship, view};
    use super::*;

    #[test]
    fn a_respawn_is_timed_until_nine_of_ten_neighbours_are_known() {
        let (mut discovery, mut truth, measured) =
            (Discovery::default(), Truth::default(), Time::from_millis(500));
        let frames = [(0, 0, 10), (1000, 1, 0), (1100, 1, 8), (1250, 1, 9), (1300, 1, 10), (2000, 2, 3)];
        for (ms, life, known) in frames {
            let mut me = true_ship(0, Vec3::ZERO);
            me.own.life = Life(life);
            truth.fill((1..=10).map(|player| true_ship(player, Vec3::X)).chain([me]));
            discovery.notice(Time::from_millis(ms), measured, &truth);
            discovery.judge(
                Time::from_millis(ms),
                &view(0, (1..=known).map(|player| (player, 1.0))),
                &truth,
                &Rules::default(),
            );
        }
        assert_eq!(discovery.times_ms.spread().mean, Some(250.0));
        discovery.finish(Time::from_millis(2750));
        assert_eq!(discovery.times_ms.spread().mean, Some(500.0));
    }
}
