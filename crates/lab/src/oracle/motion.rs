//! Whether other ships move smoothly on a pilot's screen.

use std::collections::{BTreeMap, VecDeque};

use beltfire_game::{Life, Moment, PlayerId, Rules, TICK_SECONDS, View};
use beltfire_world::Position;

use super::truth::{TrueShip, Truth};
use crate::spread::Ratio;

/// Frames of each ship's speed that are kept.
const HISTORY: usize = 256;

/// A player's ship in one frame. It has no life if the player was not live.
#[derive(Clone, Copy, Debug, Default)]
struct Reading {
    at: Moment,
    life: Option<Life>,
    speed: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shown {
    player: PlayerId,
    life: Life,
    pub(super) position: Position,
    shown: Moment,
}

/// The ships in a view, in order of player.
#[derive(Debug, Default)]
pub(super) struct Screen(pub(super) Vec<Shown>);

impl Screen {
    pub(super) fn of(view: &View) -> Self {
        let ships = view.ships.iter();
        Self(
            ships
                .map(|it| Shown { player: it.player, life: it.life, position: it.position, shown: it.shown })
                .collect(),
        )
    }
}

#[derive(Debug, Default)]
pub(crate) struct Motion {
    /// By frame, newest first, and then by player.
    speeds: VecDeque<Vec<Reading>>,
    /// What each judged pilot saw in the frame before.
    screens: BTreeMap<PlayerId, Screen>,
    pub(crate) stalled: Ratio,
}

impl Motion {
    /// Notes every ship's speed in this frame. A player who is no longer live has none.
    pub(super) fn record(&mut self, truth: &Truth) {
        let oldest = (self.speeds.len() == HISTORY).then(|| self.speeds.pop_back());
        let mut speeds = oldest.flatten().unwrap_or_default();
        speeds.clear();
        speeds.reserve_exact(truth.extent());
        for ship in truth.ships() {
            speeds.resize(ship.player.0 as usize, Reading::default());
            speeds.push(Reading { at: ship.now, life: Some(ship.life), speed: ship.speed });
        }
        self.speeds.push_front(speeds);
    }

    pub(super) fn part(&mut self, player: PlayerId) {
        self.screens.remove(&player);
    }

    /// Compares a pilot's view with the one of the frame before.
    pub(super) fn judge(&mut self, own: &TrueShip, screen: Screen, rules: &Rules) {
        let (earlier, mut rest) = (self.screens.entry(own.player).or_default(), screen.0.iter().peekable());
        for before in earlier.0.iter().filter(|ship| ship.position.within(own.position, rules.vision)) {
            while rest.next_if(|ship| ship.player < before.player).is_some() {}
            let Some(ship) = rest.next_if(|ship| (ship.player, ship.life) == (before.player, before.life))
            else {
                continue;
            };
            let readings = self.speeds.iter().map_while(|frame| frame.get(ship.player.0 as usize));
            let then = readings.take_while(|then| then.life.is_some()).find(|then| then.at <= ship.shown);
            let speed = then.filter(|then| then.life == Some(ship.life)).map(|then| then.speed);
            if let Some(speed) = speed.filter(|&speed| speed > rules.cruise_speed / 2.0) {
                let seeming = ship.position.distance(before.position) / TICK_SECONDS;
                self.stalled.count(seeming < speed / 2.0 || seeming > 2.0 * speed);
            }
        }
        *earlier = screen;
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::Tick;
    use glam::Vec3;

    use super::super::fixtures::{true_ship, view};
    use super::*;

    fn judge(motion: &mut Motion, x: f32) {
        motion.judge(&true_ship(0, Vec3::ZERO), Screen::of(&view(0, [(1, x)])), &Rules::default());
    }

    #[test]
    fn a_ship_is_not_judged_before_its_record_or_after_its_player_has_gone() {
        let (mut motion, mut truth, mut ship) =
            (Motion::default(), Truth::default(), true_ship(1, Vec3::ZERO));
        ship.speed = 60.0;
        for (recorded, is_live, judged) in [(601, true, 0), (600, true, 2), (600, false, 2)] {
            ship.now = Tick(recorded).into();
            truth.fill(is_live.then_some(ship).into_iter());
            motion.record(&truth);
            (0..2).for_each(|_| judge(&mut motion, 5.0));
            assert_eq!(motion.stalled.whole, judged);
        }
    }

    /// The stalled frames when a ship that flew at `speed` until tick 600, and then stopped, is shown at these places.
    fn stalled(speed: f32, places: &[f32]) -> Ratio {
        let (mut motion, mut truth) = (Motion::default(), Truth::default());
        for (tick, speed) in [(600, speed), (601, 0.0)] {
            let mut ship = true_ship(1, Vec3::ZERO);
            (ship.now, ship.speed) = (Tick(tick).into(), speed);
            truth.fill([ship].into_iter());
            motion.record(&truth);
        }
        places.iter().for_each(|&x| judge(&mut motion, x));
        motion.stalled
    }

    #[test]
    fn a_frame_stalls_under_half_or_over_twice_the_speed_at_the_time_shown() {
        // At 60 m/s a ship moves a metre a frame.
        assert_eq!(stalled(60.0, &[0.0, 1.0, 1.6, 3.5]), Ratio { part: 0, whole: 3 });
        assert_eq!(stalled(60.0, &[0.0, 1.0, 1.0, 1.4, 4.0, 5.0]), Ratio { part: 3, whole: 5 });
        assert_eq!(stalled(39.0, &[0.0, 0.0]).whole, 0, "too slow to judge");
        assert_eq!(stalled(60.0, &[1001.0, 1001.0]).whole, 0, "out of sight");
    }
}
