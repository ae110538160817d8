//! What pieces cost, and where they can stand.
//!
//! A piece rests only on pieces that are close by and were possible before it, so there are no rings of support: one look
//! around settles a demolition, and every building can be taken down again.

use beltfire_world::planet::{Building, Facing, Piece, PieceKind, Site, SiteKind, Slot, Spot};

use super::{CitizenId, Deed, Refusal, Resource, Stock};

/// What a piece costs. Demolition gives it back.
pub fn cost_of(kind: PieceKind) -> Stock {
    use Resource::{Fibre, Ore, Stone, Timber};
    Stock::of(match kind {
        PieceKind::Foundation => &[(Stone, 6)],
        PieceKind::Window => &[(Timber, 3), (Stone, 2)],
        PieceKind::Door | PieceKind::Floor => &[(Timber, 5)],
        PieceKind::Roof => &[(Timber, 4), (Fibre, 2)],
        PieceKind::Stairs => &[(Timber, 8)],
        PieceKind::Light => &[(Timber, 2), (Ore, 1)],
        PieceKind::Chest => &[(Timber, 6), (Fibre, 2)],
        _ => &[(Timber, 4)],
    })
}

/// Whether a piece can be set down, by all that a client knows. A preview asks this, and so does the server.
pub fn may_build(
    (site, deed, building): (Option<&Site>, Option<&Deed>, Option<&Building>),
    (builder, stock): (CitizenId, Stock),
    (spot, piece): (Spot, Piece),
) -> Result<(), Refusal> {
    let site = site.ok_or(Refusal::NoSite)?;
    deed.ok_or(Refusal::Unclaimed)?.admits(builder).or_refuse(Refusal::NotYours)?;
    (!piece.is_open).or_refuse(Refusal::Misfit)?;
    may_stand(site, building.unwrap_or(&Building::new()), spot, piece)?;
    stock.lacks(cost_of(piece.kind)).map_or(Ok(()), |(resource, more)| Err(Refusal::Short(resource, more)))
}

/// Whether a piece can be added to a building, whoever owns and pays for it.
pub(super) fn may_stand(site: &Site, building: &Building, spot: Spot, piece: Piece) -> Result<(), Refusal> {
    fits(site, spot, piece)?;
    (!building.contains_key(&spot)).or_refuse(Refusal::Occupied)?;
    rests(&|spot| building.get(&spot).map(|piece| piece.kind), spot, piece.kind)
}

/// Whether a piece suits a spot, and that is on the site.
pub(super) fn fits(site: &Site, spot: Spot, piece: Piece) -> Result<(), Refusal> {
    let (cells, extra) = (site.kind.cells(), |slot| i8::from(spot.slot == slot));
    let is_inside =
        (0..cells + extra(Slot::West)).contains(&spot.x) && (0..cells + extra(Slot::North)).contains(&spot.z);
    (piece.kind.slots().contains(&spot.slot) && piece.paint < Piece::PAINTS).or_refuse(Refusal::Misfit)?;
    (is_inside && spot.level >= 0).or_refuse(Refusal::OverBorder)?;
    (spot.level < site.kind.storeys() + extra(Slot::Floor)).or_refuse(Refusal::TooHigh)?;
    (site.kind != SiteKind::Claim || spot.z > 0).or_refuse(Refusal::OnDeposits)
}

/// Whether any piece would hang without the one at a spot of the site.
pub(super) fn is_bearing(building: &Building, gone: Spot) -> bool {
    let kind_at = |spot| building.get(&spot).filter(|_| spot != gone).map(|piece| piece.kind);
    let first = Spot { x: gone.x - 2, z: i8::MIN, ..gone };
    let around = building.range(first..).take_while(|(spot, _)| spot.x <= gone.x + 2);
    around
        .filter(|&(&spot, _)| spot != gone && spot.z.abs_diff(gone.z) <= 2)
        .any(|(&spot, piece)| rests(&kind_at, spot, piece.kind).is_err())
}

/// Whether a piece at a spot of the site is held up by the others.
fn rests(kind_at: &dyn Fn(Spot) -> Option<PieceKind>, spot: Spot, kind: PieceKind) -> Result<(), Refusal> {
    let beside = |dx, dz| Spot { x: spot.x + dx, z: spot.z + dz, slot: Slot::Floor, ..spot };
    let below = |spot: Spot| Spot { level: spot.level - 1, ..spot };
    let is_floor = |spot| matches!(kind_at(spot), Some(PieceKind::Foundation | PieceKind::Floor));
    let is_on_wall =
        |spot: Spot| Facing::ALL.into_iter().any(|side| kind_at(below(spot.edge(side))).is_some());
    match spot.slot {
        Slot::Floor if kind == PieceKind::Foundation => (spot.level == 0).or_refuse(Refusal::GroundOnly),
        Slot::Floor => {
            (spot.level > 0).or_refuse(Refusal::NeedsFoundation)?;
            let under = kind_at(Spot { slot: Slot::Middle, ..below(spot) });
            (under != Some(PieceKind::Stairs)).or_refuse(Refusal::Stairwell)?;
            let mut neighbours =
                [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().map(|(dx, dz)| beside(dx, dz));
            (is_on_wall(spot) || neighbours.any(|next| kind_at(next).is_some() && is_on_wall(next)))
                .or_refuse(Refusal::NeedsWall)
        }
        Slot::North | Slot::West => {
            let behind = if spot.slot == Slot::North { beside(0, -1) } else { beside(-1, 0) };
            (is_floor(beside(0, 0)) || is_floor(behind) || kind_at(below(spot)).is_some())
                .or_refuse(Refusal::NeedsFooting)
        }
        Slot::Middle | Slot::Corner => {
            is_floor(beside(0, 0)).or_refuse(Refusal::NeedsFloor)?;
            let above = Spot { level: spot.level + 1, ..beside(0, 0) };
            (kind != PieceKind::Stairs || kind_at(above).is_none()).or_refuse(Refusal::Stairwell)
        }
    }
}

/// Lets a rule read as its condition and then its reason.
pub(super) trait Condition {
    fn or_refuse(self, refusal: Refusal) -> Result<(), Refusal>;
}

impl Condition for bool {
    fn or_refuse(self, refusal: Refusal) -> Result<(), Refusal> {
        if self { Ok(()) } else { Err(refusal) }
    }
}
