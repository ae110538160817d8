//! Ratings, the list of the best buildings, and their prizes.

use beltfire_world::planet::{PlanetId, Tile};

use super::land::Plot;
use super::{Actor, Address, Realm};
use crate::TICK_RATE;
use crate::planets::carpentry::Condition;
use crate::planets::{Cue, Honour, Refusal};

/// By place in the list.
const PRIZES: [u32; 8] = [120, 90, 70, 50, 40, 30, 20, 20];
/// The ticks between two awards.
const SEASON: i64 = 15 * 60 * TICK_RATE;
/// The fewest pieces that can be rated: a house of one cell.
const SHACK: usize = 6;
/// The most ratings that a site keeps. The oldest makes way.
pub(super) const RATINGS: usize = 200;

impl Plot {
    fn sum(&self) -> f32 {
        self.ratings.iter().map(|rating| u32::from(rating.1)).sum::<u32>() as f32
    }

    pub(super) fn stars(&self) -> f32 {
        self.sum() / self.ratings.len().max(1) as f32
    }

    /// The mean with three middling ratings added, so that one friend's five stars do not beat a crowd's four.
    fn merit(&self) -> f32 {
        (self.sum() + 3.0 * 2.5) / (self.ratings.len() + 3) as f32
    }
}

impl Realm {
    /// A visitor's later rating replaces its earlier one.
    pub(super) fn rate(&mut self, actor: &Actor<'_>, tile: Tile, stars: u8) -> Result<(), Refusal> {
        let (id, (planet, feet)) = (actor.citizen, actor.ground()?);
        let address = (planet, tile);
        (1..=5).contains(&stars).or_refuse(Refusal::Stars)?;
        let plot = self.plots.get(&address).ok_or(Refusal::Unclaimed)?;
        self.may_use(id, address).is_err().or_refuse(Refusal::OwnBuilding)?;
        self.planet(planet)
            .site_at(feet)
            .is_some_and(|site| site.tile == tile)
            .or_refuse(Refusal::NotVisiting)?;
        self.building(address).is_some_and(|building| building.len() >= SHACK).or_refuse(Refusal::Unbuilt)?;
        let (owner, is_first) = (plot.owner, plot.ratings.iter().all(|rating| rating.0 != id));
        self.edit_plot(address, |plot| {
            plot.ratings.retain(|rating| rating.0 != id);
            plot.ratings.drain(..plot.ratings.len().saturating_sub(RATINGS - 1));
            plot.ratings.push((id, stars));
        });
        self.rank();
        self.note(id, Cue::Land, format!("You gave {}'s building {stars} of 5.", self.citizen(owner).name));
        if is_first {
            self.note(
                owner,
                Cue::Land,
                format!("{} gave your building {stars} of 5.", self.citizen(id).name),
            );
        }
        Ok(())
    }

    /// Ratings go with the building, once so few pieces of it are left.
    pub(super) fn void_ratings(&mut self, address: Address, pieces: usize) {
        if pieces < SHACK && self.plots.get(&address).is_some_and(|plot| !plot.ratings.is_empty()) {
            self.edit_plot(address, |plot| plot.ratings.clear());
            self.rank();
        }
    }

    pub(super) fn rank(&mut self) {
        let rated = self.plots.iter().filter(|(_, plot)| !plot.ratings.is_empty());
        let mut rated: Vec<_> = rated.map(|(&address, plot)| (plot.merit(), address)).collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.honoured = rated.into_iter().take(PRIZES.len()).map(|(_, address)| address).collect();
        self.refresh(|citizen| citizen.planet == Some(PlanetId::CAPITAL));
    }

    pub(super) fn honours(&self) -> Vec<Honour> {
        let honour = |(&(planet, tile), prize): (&Address, u32)| {
            let plot = self.plots.get(&(planet, tile))?;
            let owner = self.citizen(plot.owner).name.to_string();
            Some(Honour {
                owner,
                planet,
                tile,
                stars: plot.stars(),
                ratings: plot.ratings.len() as u32,
                prize,
            })
        };
        self.honoured.iter().zip(PRIZES).filter_map(honour).collect()
    }

    pub(super) fn award_prizes(&mut self) {
        if self.charter.clock % SEASON == 0 {
            for (place, address) in self.honoured.clone().into_iter().enumerate() {
                let Some(owner) = self.plots.get(&address).map(|plot| plot.owner) else { continue };
                self.pay(owner, PRIZES[place]);
                self.note(
                    owner,
                    Cue::Land,
                    format!("Your building is number {} in the capital's list.", place + 1),
                );
            }
        }
    }
}
