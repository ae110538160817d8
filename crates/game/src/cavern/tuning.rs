//! Every number that caverns use, in one place.

use crate::rules::dials;
use crate::{Class, MAX_TEAMS, Rules};

dials! {
    /// The settings of a cavern match.
    #[derive(Copy)]
    Tuning "cavern." {
        /// The kills that win.
        kills: u8 = 10,
        /// The seconds after which whoever has the most kills wins; `None` for no limit.
        time_limit: Option<u32> = Some(10 * 60),
    }
    /// A Manticore's top speed, along any axis or several.
    speed: MetresPerSecond = 57.0 in 10.0..=160.0,
    /// The time constant with which thrust changes the velocity.
    thrust_time: Seconds = 0.5 in 0.05..=10.0,
    /// The time constant with which a ship brakes when the keys are released.
    brake_time: Seconds = 0.5 in 0.05..=600.0,
    /// The fastest turn.
    turn_rate: DegreesPerSecond = 140.0 in 10.0..=360.0,
    /// The radius of a Manticore's bounding sphere, for hits.
    hit_radius: Metres = 6.0 in 1.0..=15.0,
    /// A Manticore's hit points. A scout has two thirds of them, and a gunship four thirds.
    hit_points: Number = 30.0 in 1.0..=300.0,
    /// The hit points that a hit of either weapon takes.
    damage: Number = 10.0 in 0.0..=150.0,
    /// The red bolt's speed.
    ricochet_speed: MetresPerSecond = 145.0 in 20.0..=1000.0,
    /// How far it flies, bounces included.
    ricochet_range: Metres = 400.0 in 50.0..=2000.0,
    /// Its shots a second.
    ricochet_rate: Number = 1.4 in 0.2..=30.0,
    /// The yellow bolt's speed along the axis of its corkscrew.
    corkscrew_speed: MetresPerSecond = 75.0 in 20.0..=1000.0,
    /// How far it flies along that axis, bounces included.
    corkscrew_range: Metres = 150.0 in 20.0..=600.0,
    /// Its shots a second.
    corkscrew_rate: Number = 5.0 in 0.2..=30.0,
    /// The energy that each uses, of 100. Red bolts use none.
    corkscrew_energy: Number = 20.0 in 0.0..=90.0,
    /// Energy regained each second.
    recharge: Number = 20.0 in 0.0..=1000.0,
    /// How long a pilot watches the explosion, while the new ship waits.
    death_camera: Seconds = 2.0 in 0.0..=30.0,
    /// How long a new ship stays invulnerable after that.
    spawn_shield: Seconds = 1.0 in 0.0..=30.0,
}

impl Tuning {
    /// The rules of a cavern for so many pilots. Everyone is against everyone, and a team is only a colour.
    pub fn rules(&self, pilots: u32) -> Rules {
        Rules {
            cavern: Some(*self),
            teams: pilots.clamp(2, MAX_TEAMS as u32) as u8,
            match_length: None,
            vision: 2000.0,
            cruise_speed: self.speed,
            boost_speed: self.speed,
            thrust_time: self.thrust_time,
            coast_time: self.brake_time,
            turn_rate: self.turn_rate,
            hit_radius: self.hit_radius,
            weapon_range: self.ricochet_range,
            recharge: self.recharge,
            death_camera: self.death_camera,
            spawn_shield: self.spawn_shield,
            ..Rules::default()
        }
    }

    /// A class's hit points, which are whole.
    pub fn health(&self, class: Class) -> f32 {
        let thirds = match class {
            Class::Scout => 2.0,
            Class::Fighter => 3.0,
            Class::Gunship => 4.0,
        };
        libm::ceilf(self.hit_points * thirds / 3.0)
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.kills > 0 && self.time_limit != Some(0) && DIALS.iter().all(|dial| dial.allows(self))
    }
}
