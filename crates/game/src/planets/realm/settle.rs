//! Settlers who never come, and the houses that they have left: a world that is lived in from the start.

use beltfire_world::Draw;
use beltfire_world::planet::{Building, Facing, Piece, PieceKind, PlanetId, Site, SiteKind, Slot, Spot};

use super::Realm;
use crate::planets::carpentry::may_stand;
use crate::planets::cost_of;
use crate::{Name, PlayerId};

/// A room's side, in cells. No floor is then too far from a wall.
const ROOM: i8 = 3;

impl Realm {
    /// Has citizens who never come build until there are at least so many pieces, on the sites nearest the colonies' pads
    /// but for every other one, for a benchmark or a scenario. It stops short only if those run out.
    pub fn settle(&mut self, pieces: usize) {
        let mut built: usize = self.buildings.iter().flat_map(|all| all.values()).map(|it| it.len()).sum();
        if built >= pieces {
            return;
        }
        let mut sites = Vec::new();
        for planet in PlanetId::ALL {
            let odd = self.planet(planet).sites().into_iter().skip(1).step_by(2);
            sites.extend(odd.enumerate().map(|(rank, site)| (rank, planet, site)));
        }
        sites.sort_by_key(|&(rank, planet, _)| (rank, planet));
        for (rank, planet, site) in sites {
            let address = (planet, site.tile);
            if built >= pieces || self.plots.contains_key(&address) {
                continue;
            }
            let name = Name::call_sign(PlayerId(self.citizens.len() as u32));
            let owner = self.enrol(None, Name::new(&format!("Settler {name}")).unwrap_or(name));
            self.convey(owner, address, 0);
            let mut draw = Draw::new(&[self.charter.fate.seed, planet.index() as u64, rank as u64]);
            for (spot, piece) in house(&site, &mut draw) {
                cost_of(piece.kind)
                    .iter()
                    .for_each(|(resource, amount)| _ = self.charter.books.make(resource, amount));
                self.set_piece(address, spot, Some(piece));
                built += 1;
            }
        }
    }
}

/// The cells that a storey covers.
#[derive(Clone, Copy)]
struct Storey {
    west: i8,
    north: i8,
    width: i8,
    depth: i8,
    level: i8,
}

impl Storey {
    fn cells(self) -> impl Iterator<Item = (i8, i8)> {
        (0..self.width).flat_map(move |x| (0..self.depth).map(move |z| (x, z)))
    }

    fn spot(self, (x, z): (i8, i8), slot: Slot) -> Spot {
        Spot { x: self.west + x, z: self.north + z, level: self.level, slot }
    }
}

struct Works<'a> {
    site: &'a Site,
    building: Building,
    /// Of the walls, and of the roofs and doors.
    paints: [u8; 2],
}

impl Works<'_> {
    /// Adds a piece if the rules allow it.
    fn add(&mut self, spot: Spot, kind: PieceKind, facing: Facing) {
        let piece = Piece::new(
            kind,
            facing,
            self.paints[usize::from(matches!(kind, PieceKind::Roof | PieceKind::Door))],
        );
        if may_stand(self.site, &self.building, spot, piece).is_ok() {
            self.building.insert(spot, piece);
        }
    }

    fn wall(&mut self, storey: Storey, draw: &mut Draw) {
        let (glazing, door) = (draw.between(0.3, 0.8), draw.below(storey.width as usize) as i8);
        for (x, z) in storey.cells() {
            let floor = storey.spot((x, z), Slot::Floor);
            let is_outer = [z == 0, x + 1 == storey.width, z + 1 == storey.depth, x == 0];
            for (side, is_outer) in Facing::ALL.into_iter().zip(is_outer) {
                let (across, along) = if side == Facing::North { (z, x) } else { (x, z) };
                let is_partition = matches!(side, Facing::North | Facing::West) && across % ROOM == 0;
                let kind = match is_outer {
                    true if side == Facing::South && x == door && storey.level == 0 => PieceKind::Door,
                    true if draw.unit() < glazing => PieceKind::Window,
                    false if !is_partition => continue,
                    false if along % ROOM == 0 => PieceKind::Door,
                    _ => PieceKind::Wall,
                };
                self.add(floor.edge(side), kind, side);
            }
        }
    }
}

/// Rooms under storeys that step back as they rise.
fn house(site: &Site, draw: &mut Draw) -> Building {
    let mut between = |low: i8, high: i8| low + draw.below((high - low + 1) as usize) as i8;
    let (cells, is_claim) = (site.kind.cells(), site.kind == SiteKind::Claim);
    let least = if is_claim { 7 } else { 3 };
    let (width, depth) = (between(least, cells - 1), between(least, cells - 1));
    let (west, north) = (between(0, cells - width), between(is_claim.into(), cells - depth));
    let height = between(if is_claim { 3 } else { 1 }, site.kind.storeys());
    let paints = [between(0, 7) as u8, between(0, 7) as u8];
    let mut works = Works { site, building: Building::new(), paints };
    let mut storey = Storey { west, north, width, depth, level: 0 };
    storey
        .cells()
        .for_each(|cell| works.add(storey.spot(cell, Slot::Floor), PieceKind::Foundation, Facing::North));
    works.add(storey.spot((width - 1, 0), Slot::Middle), PieceKind::Chest, Facing::North);
    for level in 1..=height {
        works.wall(storey, draw);
        for (x, z) in storey.cells().filter(|(x, z)| x % ROOM == 2 && z % ROOM == 2) {
            works.add(storey.spot((x, z), Slot::Corner), PieceKind::Light, Facing::East);
        }
        let mut shrunk = |side: i8| (side - draw.below(3) as i8).max(3);
        let above = Storey { level, width: shrunk(storey.width), depth: shrunk(storey.depth), ..storey };
        if level < height {
            // Flights take turns between two cells, each with a floor before and after it.
            works.add(storey.spot((level % 2, 1), Slot::Middle), PieceKind::Stairs, Facing::North);
        }
        // The second pass lays what rests on the first.
        for (x, z) in storey.cells().chain(storey.cells()) {
            let is_indoors = level < height && x < above.width && z < above.depth;
            let kind = if is_indoors { PieceKind::Floor } else { PieceKind::Roof };
            works.add(above.spot((x, z), Slot::Floor), kind, Facing::North);
        }
        storey = above;
    }
    works.building
}
