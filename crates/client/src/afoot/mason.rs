//! Build mode: the piece in hand, and the spot that it snaps to.

use beltfire_game::View;
use beltfire_game::planets::{self, Refusal, may_build};
use beltfire_world::planet::{Facing, Land, Piece, PieceKind, Site, Slot, Spot, Tile, Touched};
use glam::Vec3;

use super::SLOTS;
use super::shoulder::line_of_sight;
use crate::desk::Desk;
use crate::eye::Eye;
use crate::input::Action;

/// How far ahead of the walker the cross-hair finds something, and where a piece goes if it finds nothing, in metres.
const SIGHT: f32 = 13.0;
const AT_HAND: f32 = 5.0;

/// A piece as it would be set down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    pub(crate) site: Site,
    pub(crate) spot: Spot,
    pub(crate) piece: Piece,
    pub(crate) verdict: Result<(), Refusal>,
}

#[derive(Debug, Default)]
pub(crate) struct Mason {
    pub(crate) is_on: bool,
    /// A place in [`PieceKind::ALL`].
    pub(crate) chosen: usize,
    pub(crate) paint: u8,
    /// Quarter turns from the way that the player looks.
    turns: u8,
    /// `None` away from any site.
    pub(crate) plan: Option<Plan>,
    /// The piece under the cross-hair.
    pub(crate) aimed_at: Option<(Tile, Spot, PieceKind)>,
}

impl Mason {
    pub(crate) fn kind(&self) -> PieceKind {
        PieceKind::ALL[self.chosen]
    }

    pub(super) fn choose(&mut self, desk: &Desk) {
        let count = PieceKind::ALL.len();
        for &action in &desk.presses {
            match action {
                Action::Next => self.chosen = (self.chosen + 1) % count,
                Action::Previous => self.chosen = (self.chosen + count - 1) % count,
                Action::TurnPiece => self.turns = (self.turns + 1) % 4,
                Action::Paint => self.paint = (self.paint + 1) % Piece::PAINTS,
                _ => {
                    self.chosen =
                        SLOTS.iter().take(count).position(|&slot| slot == action).unwrap_or(self.chosen)
                }
            }
        }
    }

    pub(super) fn survey(&mut self, view: &View, land: &Land, eye: &Eye) {
        (self.plan, self.aimed_at) = (None, None);
        let Some(dossier) = view.dossier.as_ref().filter(|_| self.is_on) else { return };
        let (feet, ahead) = (view.own.body.feet(), eye.camera.orientation * Vec3::NEG_Z);
        let start = line_of_sight(eye, view.own.body.position.place());
        let touch = land.trace(start, ahead * SIGHT);
        let point = touch.map(|touch| start + ahead * SIGHT * touch.fraction + touch.normal * 0.05);
        let tile = Tile::of(point.unwrap_or(feet));
        let Some(site) = land.planet().site(tile) else { return };
        let building = view.scenery.buildings.get(&tile).map(|building| &**building);
        if let Some(Touched::Piece(tile, spot)) = touch.map(|touch| touch.what) {
            self.aimed_at = building.and_then(|building| Some((tile, spot, building.get(&spot)?.kind)));
        }
        // A roof that is aimed at the outside of a wall is meant for the room behind it.
        let is_floored =
            |place| building.is_some_and(|it| it.contains_key(&Spot::at(&site, place, Slot::Floor)));
        let is_over = matches!(self.kind(), PieceKind::Roof | PieceKind::Floor) && self.aimed_at.is_some();
        let behind = touch.zip(point).map(|(touch, point)| point - touch.normal.with_y(0.0));
        let point = behind
            .filter(|&behind| is_over && is_floored(behind) && !point.is_some_and(is_floored))
            .or(point);
        let (spot, facing) =
            snap(self.kind(), &site, (feet, start, ahead), point, self.aimed_at.map(|it| it.1));
        let piece =
            Piece::new(self.kind(), (0..self.turns).fold(facing, |facing, _| facing.turned()), self.paint);
        let deed = view.scenery.parcels.get(&tile).and_then(|parcel| parcel.deed.as_ref());
        let verdict =
            may_build((Some(&site), deed, building), (dossier.citizen, dossier.stock), (spot, piece));
        let is_near = spot.anchor(&site).distance(feet) < planets::Action::BUILDING_REACH;
        let is_clear = !piece.solids(spot, &site).any(|solid| view.own.body.is_in(&solid));
        let verdict = verdict.and(is_clear.then_some(()).ok_or(Refusal::InTheWay));
        self.plan = Some(Plan {
            site,
            spot,
            piece,
            verdict: verdict.and(is_near.then_some(()).ok_or(Refusal::TooFar)),
        });
    }

    /// A piece that the preview refuses is asked for all the same, so that the refusal is heard as well as seen.
    pub(super) fn action(&self, desk: &Desk) -> Option<planets::Action> {
        let built = self.plan.filter(|_| desk.pressed(Action::Fire));
        let razed = self.aimed_at.filter(|_| desk.pressed(Action::Demolish));
        (built.map(|plan| planets::Action::Build(plan.site.tile, plan.spot, plan.piece)))
            .or(razed.map(|(tile, spot, _)| planets::Action::Demolish(tile, spot)))
    }
}

/// The spot that is meant by a line of sight from `start`, which meets `point` on the piece at `touched`, if on any.
fn snap(
    kind: PieceKind,
    site: &Site,
    (feet, start, ahead): (Vec3, Vec3, Vec3),
    point: Option<Vec3>,
    touched: Option<Spot>,
) -> (Spot, Facing) {
    let cell_of = |place: Vec3| Spot::at(site, place.with_y(place.y.max(site.level + 0.01)), Slot::Floor);
    let above = |spot: Spot| Spot { level: spot.level.saturating_add(1), ..spot };
    let at_hand = (start + ahead * AT_HAND).with_y(feet.y + 0.1);
    let place = point.unwrap_or(at_hand);
    let (cell, looked) = (cell_of(place), Facing::of(ahead));
    let off_centre = (place - cell.anchor(site)).with_y(0.0);
    match kind {
        PieceKind::Foundation => (Spot { level: 0, ..cell }, looked),
        PieceKind::Floor | PieceKind::Roof => {
            // Someone who looks up means the ceiling, where the line of sight goes through it.
            let ceiling = above(cell_of(feet + Vec3::Y * 0.1)).anchor(site).y;
            let through = Some((ceiling - start.y) / ahead.y)
                .filter(|metres| point.is_none() && (0.0..SIGHT).contains(metres));
            let under = through.map_or(cell, |metres| cell_of((start + ahead * metres).with_y(at_hand.y)));
            (above(under), looked)
        }
        PieceKind::Stairs => (Spot { slot: Slot::Middle, ..cell }, looked),
        PieceKind::Chest => (Spot { slot: Slot::Middle, ..cell }, Facing::of(off_centre)),
        // It stands to the right of the way that it faces, so that way is an eighth of a turn to the left of it.
        PieceKind::Light => {
            (Spot { slot: Slot::Corner, ..cell }, Facing::of(off_centre + Vec3::Y.cross(off_centre)))
        }
        _ => {
            let edge = cell.edge(Facing::of(off_centre));
            let is_on_top = touched == Some(edge) && place.y - edge.anchor(site).y > 0.75 * Spot::STOREY;
            (if is_on_top { above(edge) } else { edge }, looked)
        }
    }
}

#[cfg(test)]
mod tests {
    use beltfire_world::planet::{Planet, PlanetId};

    use super::*;

    #[test]
    fn a_piece_snaps_to_the_part_of_the_cell_that_is_pointed_at() {
        let site = Planet::new(1, PlanetId::ALL[1]).sites()[0];
        let cell = Spot { x: 2, z: 3, level: 0, slot: Slot::Floor };
        let middle = cell.anchor(&site);
        let spot = |kind, ahead: Vec3, offset: Option<Vec3>, touched| {
            snap(
                kind,
                &site,
                (middle, middle + Vec3::Y, ahead),
                offset.map(|offset| middle + offset),
                touched,
            )
        };
        let (south_east, east) = (Some(Vec3::new(1.5, 0.05, 1.0)), cell.edge(Facing::East));
        assert_eq!(spot(PieceKind::Foundation, Vec3::X, south_east, None).0, cell);
        assert_eq!(spot(PieceKind::Wall, Vec3::X, south_east, None).0, east);
        assert_eq!(
            spot(PieceKind::Wall, Vec3::X, Some(Vec3::new(1.8, 2.7, 0.0)), Some(east)).0,
            Spot { level: 1, ..east }
        );
        for (ahead, offset) in [(Vec3::X, south_east), (Vec3::Y, None)] {
            assert_eq!(spot(PieceKind::Roof, ahead, offset, None).0, Spot { level: 1, ..cell });
        }
        let (corner, facing) = spot(PieceKind::Light, Vec3::X, south_east, None);
        let post =
            Piece::new(PieceKind::Light, facing, 0).solids(corner, &site).next().unwrap().centre() - middle;
        assert!(post.x > 1.0 && post.z > 1.0, "{post}");
    }
}
