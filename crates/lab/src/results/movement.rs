//! The `movement` section of a summary.

use serde::Serialize;

use super::distributions::Distributions;
use crate::oracle::Crowd;
use crate::spread::Spread;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Movement {
    #[serde(flatten)]
    pub(crate) all: Manner,
    /// Of the ships that people flew, in a replay that has any.
    pub(crate) people: Option<Manner>,
    /// Of bots in the same world as a replay's.
    pub(crate) bots: Option<Manner>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Manner {
    pub(crate) neighbours: Spread,
    pub(crate) nearest_m: Spread,
    pub(crate) speed_m_s: Spread,
    pub(crate) encounters_per_s: Option<f64>,
}

impl Movement {
    pub(crate) fn new(
        all: &Crowd,
        [people, bots]: [Option<&Crowd>; 2],
        distributions: &mut Distributions,
    ) -> Self {
        let mut manner = |path: &str, crowd: &Crowd| {
            distributions.add(&format!("{path}.neighbours"), &crowd.neighbours);
            distributions.add(&format!("{path}.speed_m_s"), &crowd.speed_m_s);
            Manner {
                neighbours: crowd.neighbours.spread(),
                nearest_m: crowd.nearest_m.spread(),
                speed_m_s: crowd.speed_m_s.spread(),
                encounters_per_s: crowd.encounters.value(),
            }
        };
        Self {
            all: manner("movement", all),
            people: people.map(|crowd| manner("movement.people", crowd)),
            bots: bots.map(|crowd| manner("movement.bots", crowd)),
        }
    }
}
