//! How long a pilot who appears somewhere takes to learn who is there.

use std::collections::BTreeMap;

use beltfire_game::{Life, PlayerId, Rules, Tick, View, ZoneId};
use beltfire_net::Time;

use super::by_player::ByPlayer;
use super::truth::{TrueShip, Truth};
use crate::spread::Samples;

#[derive(Clone, Copy, Debug)]
enum Cause {
    Join,
    Respawn,
    Teleport,
}

/// The ships in a view, in order of player, each with the tick of its newest state.
#[derive(Debug)]
pub(super) struct Acquaintances(Vec<(PlayerId, Life, Tick)>);

impl Acquaintances {
    pub(super) fn of(view: &View) -> Self {
        Self(view.ships.iter().map(|ship| (ship.player, ship.life, ship.newest)).collect())
    }

    fn has(&self, ship: &TrueShip) -> bool {
        let known = self.0.binary_search_by_key(&ship.player, |known| known.0).map(|index| self.0[index]);
        known.is_ok_and(|(_, life, newest)| life == ship.life && ship.is_fresh(newest))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Discovery {
    /// Each player's ship and planet, and how long it had to wait to teleport.
    lives: ByPlayer<((Life, ZoneId), f32)>,
    /// Who is still finding out, since when, and why.
    searching: BTreeMap<PlayerId, (Time, Cause)>,
    pub(crate) times_ms: Samples,
    /// The same for joins, respawns and teleports apart.
    pub(crate) by_cause_ms: [Samples; 3],
    /// A ship that follows a script teleports without a wait.
    is_scripted: bool,
}

impl Discovery {
    pub(super) fn new(is_scripted: bool) -> Self {
        Self { is_scripted, ..Self::default() }
    }

    /// Notes whether a player has a new ship. For its first, `joining` is when it began to join. Only what began at
    /// `measured` or later is timed.
    pub(super) fn notice(&mut self, now: Time, measured: Time, own: &TrueShip, joining: Option<Time>) {
        let search =
            match (joining, self.lives.slot(own.player).replace(((own.life, own.zone), own.teleport_wait))) {
                (Some(since), _) => (since, Cause::Join),
                (_, Some(((_, left), _))) if left != own.zone => (now, Cause::Teleport),
                (_, Some(((life, _), _))) if life == own.life => return,
                (_, Some((_, wait)))
                    if own.wreck.is_none() && (own.teleport_wait > wait || self.is_scripted) =>
                {
                    (now, Cause::Teleport)
                }
                _ => (now, Cause::Respawn),
            };
        if search.0 >= measured {
            self.searching.entry(own.player).or_insert(search);
        }
    }

    pub(super) fn has_searchers(&self) -> bool {
        !self.searching.is_empty()
    }

    pub(super) fn is_searching(&self, player: PlayerId) -> bool {
        self.searching.contains_key(&player)
    }

    /// A pilot with nobody to find gives no measurement.
    pub(super) fn judge(
        &mut self,
        now: Time,
        (own, known): (&TrueShip, &Acquaintances),
        truth: &Truth,
        rules: &Rules,
    ) {
        let (known, all) = (truth.neighbours((own.player, own.position), rules.vision))
            .fold((0, 0), |(count, all), ship| (count + u32::from(known.has(ship)), all + 1));
        if 10 * known >= 9 * all
            && let Some(search) = self.searching.remove(&own.player)
            && all > 0
        {
            self.add(now, search);
        }
    }

    /// One who goes before finding out counts with the time that it has taken so far.
    pub(super) fn part(&mut self, now: Time, player: PlayerId) {
        *self.lives.slot(player) = None;
        if let Some(search) = self.searching.remove(&player) {
            self.add(now, search);
        }
    }

    /// So do those who have not found out by the end.
    pub(super) fn finish(&mut self, now: Time) {
        std::mem::take(&mut self.searching).into_values().for_each(|search| self.add(now, search));
    }

    fn add(&mut self, now: Time, (since, cause): (Time, Cause)) {
        let ms = (now - since).as_secs_f64() * 1e3;
        self.times_ms.add(ms);
        self.by_cause_ms[cause as usize].add(ms);
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::super::fixtures::{true_ship, view};
    use super::*;

    #[test]
    fn a_new_ship_is_timed_until_nine_of_ten_neighbours_are_known() {
        let (mut discovery, mut truth, measured) =
            (Discovery::default(), Truth::default(), Time::from_millis(500));
        let frames = [(0, 0, 10), (1000, 1, 0), (1100, 1, 8), (1250, 1, 9), (1300, 1, 10), (2000, 2, 3)];
        for (ms, life, known) in frames {
            let mut me = true_ship(0, Vec3::ZERO);
            (me.life, me.teleport_wait) = (Life(life), if life == 2 { 10.0 } else { 0.0 });
            truth.fill((1..=10).map(|player| true_ship(player, Vec3::X)).chain([me]));
            discovery.notice(Time::from_millis(ms), measured, &me, (ms == 0).then_some(Time::ZERO));
            discovery.judge(
                Time::from_millis(ms),
                (&me, &Acquaintances::of(&view(0, (1..=known).map(|player| (player, 1.0))))),
                &truth,
                &Rules::default(),
            );
        }
        assert_eq!(discovery.times_ms.spread().mean, Some(250.0));
        discovery.finish(Time::from_millis(2750));
        assert_eq!(discovery.times_ms.spread().mean, Some(500.0));
        let late = true_ship(11, Vec3::ZERO);
        discovery.notice(Time::from_millis(3000), measured, &late, Some(Time::from_millis(2800)));
        discovery.part(Time::from_millis(3100), late.player);
        assert_eq!(discovery.by_cause_ms.map(|times| times.spread().mean), [300.0, 250.0, 750.0].map(Some));
    }
}
