//! Every number of the planets that a host can set, in one place.

use serde::{Deserialize, Serialize};

use crate::Rules;
use crate::rules::dials;

/// What a player gets to know of an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Knowledge {
    /// Its name and category, and nothing else, ever.
    Names,
    /// All of it, once it has been used.
    FirstUse,
    /// Some stats from the start, and the others never.
    Secrets,
    /// One stat after another as it is used, which also improves them.
    #[default]
    Growth,
}

dials! {
    /// The settings of the planets.
    #[derive(Copy)]
    Tuning "planets." {
        /// What a player gets to know of an item.
        knowledge: Knowledge = Knowledge::Growth,
    }
    /// How far a player sees people and creatures.
    vision: Metres = 140.0 in 50.0..=400.0,
    /// The speed of a walk.
    walk_speed: MetresPerSecond = 5.0 in 1.0..=12.0,
    /// The speed of a run.
    run_speed: MetresPerSecond = 9.5 in 1.0..=18.0,
    /// How many creatures are kept around someone who is alone in the wild.
    creatures: Number = 8.0 in 0.0..=30.0,
    /// How long dropped things lie before they are gone.
    litter_time: Seconds = 300.0 in 1.0..=86400.0,
    /// How long a plant, a rock or a deposit takes to fill again.
    regrowth_time: Seconds = 180.0 in 1.0..=86400.0,
    /// What familiarity grows by, as a multiple of the usual. More unlocks blueprints sooner.
    learning: Number = 1.0 in 0.0..=100.0,
    /// What gathering gives, as a multiple of the usual.
    bounty: Number = 1.0 in 0.1..=100.0,
    /// The credits that a house plot costs.
    plot_price: Number = 100.0 in 0.0..=1e6,
    /// The credits that a first claim costs. Each further one costs that much more.
    claim_price: Number = 1500.0 in 0.0..=1e6,
    /// How long the dead wait to stand again.
    death_camera: Seconds = 4.0 in 0.0..=30.0,
    /// How long they cannot be hurt after that.
    spawn_shield: Seconds = 3.0 in 0.0..=30.0,
}

impl Tuning {
    /// The rules of a planet. People are one team and creatures the other, and people can hurt each other.
    pub fn rules(&self) -> Rules {
        Rules {
            planets: Some(*self),
            teams: 2,
            match_length: None,
            vision: self.vision,
            cruise_speed: self.walk_speed.max(10.0),
            boost_speed: self.run_speed.max(10.0),
            recharge: 22.0,
            death_camera: self.death_camera,
            spawn_shield: self.spawn_shield,
            ..Rules::default()
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        DIALS.iter().all(|dial| dial.allows(self))
    }
}
