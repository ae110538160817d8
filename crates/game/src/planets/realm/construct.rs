//! Setting pieces down and taking them away. A piece holds the resources that it cost, so the books do not change.

use std::sync::Arc;

use beltfire_world::planet::{Building, Piece, PieceKind, Site, Spot, Tile};

use super::hoard::{Hoard, Thing, list};
use super::opening::Lesson;
use super::records::Key;
use super::{Actor, Address, Realm};
use crate::planets::carpentry::{Condition, is_bearing};
use crate::planets::{Action, Cue, Dossier, Goods, Refusal, Resource, cost_of, may_build};

impl Realm {
    pub(super) fn build(
        &mut self,
        actor: &Actor<'_>,
        tile: Tile,
        spot: Spot,
        piece: Piece,
    ) -> Result<(), Refusal> {
        let (id, address) = (actor.citizen, (actor.ground()?.0, tile));
        let site = self.planet(address.0).site(tile).ok_or(Refusal::NoSite)?;
        let deed = self.parcel(address).and_then(|parcel| parcel.deed.as_ref());
        may_build(
            (Some(&site), deed, self.building(address)),
            (id, self.citizen(id).pack.stock),
            (spot, piece),
        )?;
        actor.reaches(spot.anchor(&site), Action::BUILDING_REACH)?;
        (!piece.solids(spot, &site).any(|solid| (actor.is_in_the_way)(&solid)))
            .or_refuse(Refusal::InTheWay)?;
        for (resource, amount) in cost_of(piece.kind).iter() {
            self.surrender(id, Goods::Resource(resource, amount))?;
        }
        self.set_piece(address, spot, Some(piece));
        self.note(id, Cue::Built, format!("{} built", piece.kind.name()));
        Ok(())
    }

    /// A chest's contents go into the pack with the refund.
    pub(super) fn demolish(&mut self, actor: &Actor<'_>, tile: Tile, spot: Spot) -> Result<(), Refusal> {
        let (id, address) = (actor.citizen, (actor.ground()?.0, tile));
        let (site, piece) = self.piece(address, spot)?;
        self.may_use(id, address)?;
        actor.reaches(spot.anchor(&site), Action::BUILDING_REACH)?;
        self.building(address).is_some_and(|it| !is_bearing(it, spot)).or_refuse(Refusal::Bearing)?;
        let (refund, pack) = (cost_of(piece.kind), &self.citizen(id).pack);
        let fits = |more: &Hoard| {
            pack.items.len() + more.items.len() <= Dossier::PACK
                && Resource::ALL.iter().all(|&it| refund[it] + more.stock[it] <= pack.room(it))
        };
        fits(&Hoard::default()).or_refuse(Refusal::PackFull)?;
        self.chest((address, spot)).is_none_or(fits).or_refuse(Refusal::ChestNotEmpty)?;

        let contents = self.set_piece(address, spot, None).unwrap_or_default();
        let refunded = refund.iter().map(|(resource, amount)| Thing::Resource(resource, amount));
        refunded.chain(contents.into_things()).for_each(|thing| self.receive(id, thing));
        self.note(id, Cue::Demolished, format!("{} taken down: +{}", piece.kind.name(), list(refund)));
        Ok(())
    }

    pub(super) fn building(&self, (planet, tile): Address) -> Option<&Building> {
        self.buildings(planet).get(&tile).map(Arc::as_ref)
    }

    pub(super) fn piece(&self, address: Address, spot: Spot) -> Result<(Site, Piece), Refusal> {
        let piece = self.building(address).and_then(|building| building.get(&spot).copied());
        self.planet(address.0).site(address.1).zip(piece).ok_or(Refusal::Gone)
    }

    /// Changes one spot. Gives the contents of a chest that is no more, which closes for all who had it open.
    pub(super) fn set_piece(&mut self, address: Address, spot: Spot, piece: Option<Piece>) -> Option<Hoard> {
        let buildings = Arc::make_mut(&mut self.buildings[address.0.index()]);
        let building = Arc::make_mut(buildings.entry(address.1).or_default());
        let old = match piece {
            Some(piece) => building.insert(spot, piece),
            None => building.remove(&spot),
        };
        let count = building.len();
        if count == 0 {
            buildings.remove(&address.1);
        }
        self.unsaved.insert(Key::Building(address));
        self.changes.tiles.insert(address);
        let owner = self.plots[&address].owner;
        if self.lesson(owner) == Some(Lesson::Build) {
            self.edit(owner);
        }
        if piece.is_none() {
            self.void_ratings(address, count);
        }
        piece.or(old).filter(|it| it.kind == PieceKind::Chest)?;
        for id in self.plots[&address].members().collect::<Vec<_>>() {
            self.session(id).chest.take_if(|open| *open == (address, spot));
        }
        self.unsaved.insert(Key::Plot(address));
        let chests = &mut self.plots.get_mut(&address)?.chests;
        if piece.is_some() { chests.insert(spot, Hoard::default()) } else { chests.remove(&spot) }
    }
}
