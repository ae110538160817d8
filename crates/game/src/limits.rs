//! The most that any ship can do, whatever its class, upgrades and wares. Peers hold each other to it.

use crate::flight::TOP_SPEED;
use crate::{Class, Perks, Rules, Spread, TICK_RATE, Upgrade, Ware, Weapon};

impl Upgrade {
    /// The most marks that a ship can have in it.
    fn most_marks(self) -> u8 {
        let perks = Ware::ALL.iter().fold(Perks::default(), |perks, &ware| perks.with(ware));
        Spread::MAX_MARKS + perks.add_to(Spread::NONE)[self]
    }

    /// A cavern has no upgrades.
    fn most_factor(self, rules: &Rules) -> f32 {
        if rules.cavern.is_some() { 1.0 } else { 1.0 + Self::STEP * f32::from(self.most_marks()) }
    }
}

impl Rules {
    /// No ship flies faster, in metres a second.
    pub fn top_speed(&self) -> f32 {
        let hull = Class::ALL.iter().map(|class| class.hull().speed).fold(0.0, f32::max);
        let boost = (self.boost_speed * hull * Upgrade::Boost.most_factor(self)).min(TOP_SPEED);
        boost.max(self.cruise_speed * hull * Upgrade::Agility.most_factor(self))
    }
}

impl Weapon {
    /// The fewest ticks from one of its shots to the ship's next.
    pub fn least_gap(self, rules: &Rules) -> i64 {
        let rate = self.gun(rules).rate * Upgrade::FireRate.most_factor(rules);
        ((TICK_RATE as f32 / rate - 0.01) as i64).max(1)
    }
}

#[cfg(test)]
mod tests {
    use beltfire_world::Vicinity;
    use beltfire_world::belt::Belt;
    use glam::Vec3;

    use super::*;
    use crate::{Command, Life, Outfit, PlayerId, Ship, Tick};

    #[test]
    fn the_best_ship_reaches_the_limits_and_never_passes_them() {
        let (rules, belt) = (Rules { shot_energy: 0.0, ..Rules::default() }, Belt::new(1, 1));
        for &weapon in Weapon::BELT {
            let mut ship = Ship::spawn(PlayerId(0), Life(0), Tick(0), 10, &rules, &belt);
            let spread = Spread::evenly(&[Upgrade::Boost, Upgrade::FireRate, Upgrade::Damage]);
            ship.refit(Outfit { class: Class::Scout, weapon, spread }, Perks::default(), &rules);
            [Ware::Afterburner, Ware::Overcharge].into_iter().for_each(|ware| ship.grant(ware, &rules));
            ship.body.position += Vec3::Y * 9000.0;
            let (command, mut around) = (
                Command { boost: true, fire: true, ..Command::default() },
                Vicinity::new(&belt.clone().into()),
            );
            let shots: Vec<_> =
                (1..400).filter_map(|tick| ship.step(Tick(tick), &command, &rules, &mut around)).collect();
            let least = shots.windows(2).map(|pair| pair[1].tick - pair[0].tick).min();
            assert_eq!(least, Some(weapon.least_gap(&rules)), "{weapon:?}");
            assert_eq!(shots[0].power, Upgrade::Damage.most_marks());
            assert!((ship.body.velocity.length() - rules.top_speed()).abs() < 0.1);
        }
    }
}
