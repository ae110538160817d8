//! What each pairing of class and weapon did, which shows whether one is better than the rest.

use std::collections::BTreeMap;

use beltfire_game::{Class, PlayerId, TICK_RATE, Weapon};
use beltfire_sync::{Arena, Fact};
use serde::Serialize;

use super::truth::{TrueShip, Truth};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Record {
    pub(crate) class: Class,
    pub(crate) weapon: Weapon,
    /// The time that pilots had it, in all.
    pub(crate) seconds: u64,
    /// By enemy fire, as are deaths.
    pub(crate) kills: u64,
    pub(crate) deaths: u64,
    /// Counted once for each ship of the team that was at the point.
    pub(crate) captures: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Outfits(BTreeMap<(Class, Weapon), Record>);

impl Outfits {
    /// Call it on every measured frame.
    pub(super) fn time(&mut self, frame: u64, truth: &Truth) {
        if frame.is_multiple_of(TICK_RATE as u64) {
            truth.ships().for_each(|ship| self.of(ship).seconds += 1);
        }
    }

    pub(super) fn count(&mut self, fact: &Fact, truth: &Truth, Arena { rules, world, .. }: &Arena) {
        let ship = |player: PlayerId| truth.get(player);
        match *fact {
            Fact::Destroyed { victim, killer: Some(killer) } if rules.are_foes(victim, killer) => {
                ship(victim).into_iter().for_each(|own| self.of(own).deaths += 1);
                ship(killer).into_iter().for_each(|own| self.of(own).kills += 1);
            }
            Fact::Captured { point, team, .. } => {
                let Some(belt) = world.belt() else { return };
                let (centre, radius) = (belt.position_of(point), point.kind().radius());
                let there =
                    truth.ships().filter(|ship| ship.team == team && ship.position.within(centre, radius));
                there.for_each(|ship| self.of(ship).captures += 1);
            }
            _ => {}
        }
    }

    pub(crate) fn records(&self) -> Vec<Record> {
        self.0.values().copied().collect()
    }

    fn of(&mut self, ship: &TrueShip) -> &mut Record {
        let (class, weapon) = (ship.class, ship.weapon);
        self.0.entry((class, weapon)).or_insert(Record { class, weapon, ..Record::default() })
    }
}

#[cfg(test)]
mod tests {
    use beltfire_game::{Rules, Team};
    use beltfire_world::belt::Belt;

    use super::super::fixtures::true_ship;
    use super::super::truth::TrueShip;
    use super::*;

    #[test]
    fn deeds_go_to_the_outfits_that_did_them() {
        let (arena, mut truth, mut outfits) =
            (Arena::new(Rules::default(), Belt::new(1, 1)), Truth::default(), Outfits::default());
        let ships = [(Class::Scout, 0.0), (Class::Gunship, 0.0), (Class::Scout, 500.0)].into_iter().zip(0..);
        truth.fill(ships.map(|((class, x), id)| TrueShip { class, ..true_ship(id, glam::Vec3::X * x) }));
        (0..120).for_each(|frame| outfits.time(frame, &truth));
        let kill =
            |victim, killer| Fact::Destroyed { victim: PlayerId(victim), killer: Some(PlayerId(killer)) };
        let capture = Fact::Captured {
            epoch: 0,
            point: arena.world.belt().unwrap().upgrade_point(0),
            from: None,
            team: Team::from(0),
        };
        [kill(0, 1), kill(2, 1), kill(0, 2), capture]
            .iter()
            .for_each(|fact| outfits.count(fact, &truth, &arena));
        let counts =
            outfits.records().into_iter().map(|r| (r.class, [r.seconds, r.kills, r.deaths, r.captures]));
        assert_eq!(Vec::from_iter(counts), [(Class::Scout, [4, 0, 2, 1]), (Class::Gunship, [2, 2, 0, 0])]);
    }
}
