//! The house that a colonist builds: a hut, and then a hall of two storeys behind it.
//!
//! All of it is within reach of the yard along the plot's southern edge, so the builder is never inside.

use beltfire_game::planets::{Action, CitizenId, Refusal, Title, may_build};
use beltfire_world::Draw;
use beltfire_world::planet::{Facing, Piece, PieceKind, Site, SiteKind, Slot, Spot};
use glam::Vec3;

use super::errands::travel;
use super::{Colonist, Errand, Scene};

/// The hut's row of cells. The yard is the next.
const FRONT: i8 = 4;

impl Scene<'_> {
    pub(super) fn home(&self) -> Option<Title> {
        self.dossier.titles.iter().copied().find(|title| title.is_owner && title.kind == SiteKind::House)
    }
}

/// The place in the yard that is before a spot.
pub(super) fn yard(site: &Site, spot: Spot) -> Vec3 {
    Spot { z: FRONT + 1, level: 0, slot: Slot::Floor, ..spot }.anchor(site) + Vec3::Z * 0.4
}

impl Colonist {
    /// Sets the next piece down, or gathers what that takes. Nothing, once the house is whole.
    pub(super) fn build(&mut self, scene: Scene<'_>) -> Option<Errand> {
        let (home, Scene { view, dossier, .. }) = (scene.home()?, scene);
        if let Some(errand) = travel(scene, home.planet).or_else(|| self.finish_gathering(scene)) {
            return Some(errand);
        }
        let site = scene.planet.site(home.tile)?;
        let Some(deed) = view.scenery.parcels.get(&home.tile).and_then(|parcel| parcel.deed.as_ref()) else {
            return Some(Errand::go(site.gate(), 3.0));
        };
        let land = (Some(&site), Some(deed), view.scenery.buildings.get(&home.tile).map(AsRef::as_ref));
        let mut pieces = plan(dossier.citizen).into_iter();
        pieces.find_map(|(spot, piece)| {
            match may_build(land, (dossier.citizen, dossier.stock), (spot, piece)) {
                Ok(()) => {
                    Some(Errand::go(yard(&site, spot), 1.2).then(Action::Build(home.tile, spot, piece)))
                }
                Err(Refusal::Short(resource, _)) => Some(self.gather(scene, resource)),
                Err(_) => None,
            }
        })
    }
}

/// Every piece, each after those that it rests on.
fn plan(citizen: CitizenId) -> Vec<(Spot, Piece)> {
    use PieceKind::{Chest, Door, Floor, Foundation, Light, Roof, Stairs, Wall, Window};
    let mut draw = Draw::new(&[citizen.0.into()]);
    let (paint, trim) = (draw.below(8) as u8, draw.below(8) as u8);
    let (west, width) = (draw.below(2) as i8, 3 + draw.below(3) as i8);
    let mut pieces = Vec::with_capacity(96);
    let mut add = |spot, kind, facing| {
        pieces.push((spot, Piece::new(kind, facing, if matches!(kind, Roof | Door) { trim } else { paint })));
    };

    let hut = Spot { x: west, z: FRONT, level: 0, slot: Slot::Floor };
    add(hut, Foundation, Facing::North);
    for (side, kind) in
        [(Facing::North, Wall), (Facing::East, Wall), (Facing::West, Wall), (Facing::South, Door)]
    {
        add(hut.edge(side), kind, side);
    }
    add(Spot { level: 1, ..hut }, Roof, Facing::North);
    add(Spot { slot: Slot::Middle, ..hut }, Chest, Facing::North);
    add(Spot { slot: Slot::Corner, ..hut }, Light, Facing::East);

    for level in 0..=2 {
        let cells =
            (west..west + width).flat_map(|x| [1, 2].map(|back| Spot { x, z: FRONT - back, level, ..hut }));
        cells.clone().for_each(|cell| add(cell, [Foundation, Floor, Roof][level as usize], Facing::North));
        for cell in cells.filter(|_| level < 2) {
            let is_outer =
                [cell.z == FRONT - 2, cell.x + 1 == west + width, cell.z == FRONT - 1, cell.x == west];
            for (side, _) in Facing::ALL.into_iter().zip(is_outer).filter(|it| it.1) {
                let is_door = (level, side, cell.x) == (0, Facing::South, west + 2);
                add(cell.edge(side), if is_door { Door } else { [Wall, Window][draw.below(2)] }, side);
            }
        }
        if level == 0 {
            // The floor above them is refused, which leaves the stairwell.
            add(Spot { x: west + 1, z: FRONT - 2, level, slot: Slot::Middle }, Stairs, Facing::West);
        }
    }
    pieces
}
