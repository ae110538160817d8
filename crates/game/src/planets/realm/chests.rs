//! Chests and doors, which only a site's owners open.

use beltfire_world::planet::{PieceKind, Spot, Tile};

use super::hoard::Hoard;
use super::records::Key;
use super::{Actor, Address, Realm};
use crate::planets::carpentry::Condition;
use crate::planets::{Chest, Cue, Goods, REACH, Refusal};

impl Realm {
    pub(super) fn open(&mut self, actor: &Actor<'_>, tile: Tile, spot: Spot) -> Result<(), Refusal> {
        let address = (actor.ground()?.0, tile);
        let (site, piece) = self.piece(address, spot)?;
        actor.reaches(spot.anchor(&site), REACH + Spot::CELL / 2.0)?;
        self.may_use(actor.citizen, address)?;
        match piece.kind {
            PieceKind::Chest => {
                let session = self.session(actor.citizen);
                (session.talk, session.chest) = (None, Some((address, spot)));
            }
            PieceKind::Door => {
                let mut swung = piece;
                swung.is_open = !piece.is_open;
                let is_blocked =
                    piece.is_open && swung.solids(spot, &site).any(|it| (actor.is_in_the_way)(&it));
                (!is_blocked).or_refuse(Refusal::InTheWay)?;
                self.set_piece(address, spot, Some(swung));
            }
            _ => return Err(Refusal::NotOpenable),
        }
        Ok(())
    }

    pub(super) fn store(&mut self, actor: &Actor<'_>, goods: Goods) -> Result<(), Refusal> {
        let (at, chest) = self.open_chest(actor)?;
        self.citizen(actor.citizen).pack.holds(goods)?;
        chest.fits(goods, Chest::ROOM).or_refuse(Refusal::ChestFull)?;
        let thing = self.surrender(actor.citizen, goods)?;
        self.note(actor.citizen, Cue::Lost, format!("Stored {}", thing.name()));
        self.edit_chest(at).ok_or(Refusal::NoChest)?.put(thing);
        Ok(())
    }

    pub(super) fn retrieve(&mut self, actor: &Actor<'_>, goods: Goods) -> Result<(), Refusal> {
        let (at, chest) = self.open_chest(actor)?;
        chest.holds(goods).map_err(|why| match why {
            Refusal::NotCarried | Refusal::Short(..) => Refusal::Gone,
            other => other,
        })?;
        self.has_room(actor.citizen, goods)?;
        let thing = self.edit_chest(at).ok_or(Refusal::NoChest)?.take(goods)?;
        self.note(actor.citizen, Cue::Gained, format!("Took {}", thing.name()));
        self.receive(actor.citizen, thing);
        Ok(())
    }

    pub(super) fn leave_chest(&mut self, actor: &Actor<'_>) {
        if self.citizen(actor.citizen).session.chest.is_some() && self.open_chest(actor).is_err() {
            self.session(actor.citizen).chest = None;
        }
    }

    pub(super) fn chest(&self, (address, spot): (Address, Spot)) -> Option<&Hoard> {
        self.plots.get(&address)?.chests.get(&spot)
    }

    /// The chest that a citizen has open, if it is still there, within reach, and theirs.
    fn open_chest(&self, actor: &Actor<'_>) -> Result<((Address, Spot), &Hoard), Refusal> {
        let planet = actor.ground()?.0;
        let open = self.citizen(actor.citizen).session.chest.filter(|(address, _)| address.0 == planet);
        let (address, spot) = open.ok_or(Refusal::NoChest)?;
        let chest = self.chest((address, spot)).ok_or(Refusal::NoChest)?;
        actor.reaches(spot.anchor(&self.piece(address, spot)?.0), REACH + Spot::CELL)?;
        self.may_use(actor.citizen, address)?;
        Ok(((address, spot), chest))
    }

    pub(super) fn edit_chest(&mut self, at: (Address, Spot)) -> Option<&mut Hoard> {
        self.refresh(|citizen| citizen.session.chest == Some(at));
        self.unsaved.insert(Key::Plot(at.0));
        self.plots.get_mut(&at.0)?.chests.get_mut(&at.1)
    }
}
