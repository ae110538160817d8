//! A planet and its buildings, in the renderer's terms.

use std::sync::Arc;

use beltfire_render::land::{self, Island, StructureKind, Terrain};
use beltfire_render::{Climate, PAINTS};
use beltfire_world::planet::{
    Biome, Facing, Fixture, FixtureKind, Piece, PieceKind, Planet, Prop, PropKind, Site, Slot, Spot, Tile,
};
use glam::Vec3;

#[derive(Debug)]
struct Relief(Planet);

impl Terrain for Relief {
    fn height(&self, place: Vec3) -> f32 {
        self.0.height(place)
    }

    fn rough_height(&self, place: Vec3) -> f32 {
        self.0.rough_height(place)
    }

    fn props(&self, [x, z]: [i32; 2]) -> Vec<land::Prop> {
        let tile = i8::try_from(x).ok().zip(i8::try_from(z).ok()).map(|(x, z)| Tile { x, z });
        let ground = tile.and_then(|tile| self.0.ground(tile));
        ground.map(|ground| ground.props().iter().map(prop).collect()).unwrap_or_default()
    }

    fn is_cleared(&self, place: Vec3) -> bool {
        self.0.site_at(place).is_some()
    }
}

pub(super) fn island(planet: &Planet) -> Arc<Island> {
    let (terrain, structures) =
        (Box::new(Relief(planet.clone())), planet.fixtures().iter().map(structure).collect());
    Arc::new(Island { climate: climate(planet.id().biome()), terrain, structures })
}

pub(super) fn climate(biome: Biome) -> Climate {
    match biome {
        Biome::Meadow => Climate::Meadow,
        Biome::Forest => Climate::Forest,
        Biome::Desert => Climate::Desert,
        Biome::Tundra => Climate::Tundra,
        Biome::Volcanic => Climate::Volcanic,
    }
}

fn prop(prop: &Prop) -> land::Prop {
    let kind = match prop.kind {
        PropKind::Tree => land::PropKind::Tree,
        PropKind::Bush => land::PropKind::Bush,
        PropKind::Rock => land::PropKind::Rock,
        PropKind::Ore => land::PropKind::Ore,
        PropKind::Crystal => land::PropKind::Crystal,
    };
    land::Prop { kind, at: prop.at, size: prop.size, seed: prop.shape }
}

fn structure(fixture: &Fixture) -> land::Structure {
    let kind = match fixture.kind {
        FixtureKind::Pad => StructureKind::Pad,
        FixtureKind::Hall => StructureKind::Hall,
        FixtureKind::Market => StructureKind::Market,
        FixtureKind::Office => StructureKind::Office,
        FixtureKind::Workshop => StructureKind::Workshop,
        FixtureKind::Lodge => StructureKind::Lodge,
        FixtureKind::Fountain => StructureKind::Fountain,
        FixtureKind::Board => StructureKind::Board,
        FixtureKind::Lamp => StructureKind::Lamp,
        FixtureKind::Ruin => StructureKind::Ruin,
        _ => StructureKind::Home,
    };
    land::Structure { kind, at: fixture.at, turns: fixture.facing as u8, size: fixture.size }
}

pub(super) fn piece(site: &Site, spot: Spot, piece: Piece) -> land::Piece {
    let kind = match piece.kind {
        PieceKind::Foundation => land::PieceKind::Foundation,
        PieceKind::Window => land::PieceKind::Window,
        PieceKind::Door if piece.is_open => land::PieceKind::OpenDoor,
        PieceKind::Door => land::PieceKind::Door,
        PieceKind::Floor => land::PieceKind::Floor,
        PieceKind::Roof => land::PieceKind::Roof,
        PieceKind::Stairs => land::PieceKind::Stairs,
        PieceKind::Light => land::PieceKind::Light,
        PieceKind::Chest => land::PieceKind::Chest,
        _ => land::PieceKind::Wall,
    };
    let facing = match spot.slot {
        Slot::North => Facing::North,
        Slot::West => Facing::West,
        _ => piece.facing,
    };
    let colour = PAINTS[usize::from(piece.paint) % PAINTS.len()];
    land::Piece { kind, at: spot.anchor(site), turns: facing as u8, colour }
}
