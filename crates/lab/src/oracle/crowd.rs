//! How the players move: how crowded they are, how fast they fly, and how often they meet.

use beltfire_game::PlayerId;
use beltfire_net::Time;

use super::by_player::ByPlayer;
use super::sight::Finding;
use super::truth::TrueShip;
use crate::spread::{Ratio, Samples};

#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd {
    pub(crate) neighbours: Samples,
    pub(crate) nearest_m: Samples,
    pub(crate) speed_m_s: Samples,
    /// Millionths of a ship that came into range, over microseconds.
    pub(crate) encounters: Ratio,
    /// When each player was last looked at, and who was in range then, in order.
    company: ByPlayer<(Time, Vec<PlayerId>)>,
}

impl Crowd {
    pub(super) fn judge(&mut self, now: Time, own: &TrueShip, findings: &[Finding]) {
        let neighbours = || {
            findings.iter().filter_map(|finding| match *finding {
                Finding::Neighbour { player, distance, .. } => Some((player, distance)),
                Finding::Shown { .. } => None,
            })
        };
        let mut present = Vec::with_capacity(neighbours().count());
        present.extend(neighbours().map(|(player, _)| player));
        present.sort_unstable();
        self.neighbours.add(present.len() as f64);
        if let Some(nearest) = neighbours().map(|(_, distance)| distance).min_by(f32::total_cmp) {
            self.nearest_m.add(nearest.into());
        }
        if own.wreck.is_none() {
            self.speed_m_s.add(own.speed.into());
        }
        if let Some((then, earlier)) = self.company.get(own.player) {
            let new = present.iter().filter(|player| earlier.binary_search(player).is_err()).count() as u64;
            self.encounters += Ratio { part: new * 1_000_000, whole: (now - *then).as_micros() as u64 };
        }
        *self.company.slot(own.player) = Some((now, present));
    }

    pub(super) fn part(&mut self, player: PlayerId) {
        *self.company.slot(player) = None;
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::super::fixtures::true_ship;
    use super::*;

    #[test]
    fn each_figure_is_what_counting_by_hand_gives() {
        let (mut crowd, mut own) = (Crowd::default(), true_ship(0, Vec3::ZERO));
        for (ms, speed, near) in [(0, 10.0, vec![2, 1]), (200, 20.0, vec![4, 3, 2]), (500, 60.0, vec![1])] {
            own.speed = speed;
            let neighbour = |id: u32| Finding::Neighbour {
                player: PlayerId(id),
                distance: 30.0 * id as f32,
                is_known: false,
                seen: None,
            };
            crowd.judge(
                Time::from_micros(1_000 * ms),
                &own,
                &Vec::from_iter(near.into_iter().map(neighbour)),
            );
        }
        let means = [&crowd.neighbours, &crowd.nearest_m, &crowd.speed_m_s].map(|it| it.mean.value());
        assert_eq!(means, [2.0, 40.0, 30.0].map(Some));
        // Ships 3 and 4 came, and then 1 came back, in half a second.
        assert_eq!(crowd.encounters.value(), Some(6.0));
    }
}
