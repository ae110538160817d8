//! What the interact key would act on.

use beltfire_game::View;
use beltfire_game::planets::{Action, Character, Exit, LootId, REACH, Resource};
use beltfire_game::{PlayerId, Rules};
use beltfire_world::World;
use beltfire_world::planet::{FixtureKind, PieceKind, Planet, PropId, PropKind, Spot, Tile, flat};
use glam::{Vec2, Vec3};

use crate::situation::pilot_name;

/// A little less than the server allows, since it has the walker a moment behind.
const RANGE: f32 = REACH - 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Thing {
    Prop(PropId),
    Loot(LootId),
    Character(Character),
    /// A door or a chest.
    Piece(Tile, Spot),
    Ruin,
    Board,
    Pad,
    Person(PlayerId),
    /// The site that the player stands on.
    Site(Tile),
    /// There is nothing to be done with it.
    Idle,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reach {
    pub(crate) thing: Thing,
    /// Where to mark it.
    pub(crate) at: Option<Vec3>,
    /// What the key does, such as "Gather timber".
    pub(crate) words: String,
}

impl Thing {
    /// What to ask of the realm, unless the thing only opens a panel.
    pub(super) fn action(self) -> Option<Action> {
        Some(match self {
            Self::Prop(prop) => Action::Gather(prop),
            Self::Loot(loot) => Action::PickUp(loot),
            Self::Character(character) => Action::Talk(character),
            Self::Piece(tile, spot) => Action::Open(tile, spot),
            Self::Ruin => Action::Search,
            _ => return None,
        })
    }

    /// Whether holding the key does it again and again.
    pub(crate) fn repeats(self) -> bool {
        matches!(self, Self::Prop(_) | Self::Loot(_))
    }
}

pub(super) fn is_bare(view: &View, prop: PropId) -> bool {
    view.scenery.parcels.get(&prop.tile).is_some_and(|parcel| parcel.bare.contains(&prop.index))
}

/// The best of the things in reach so far.
struct Search {
    feet: Vec3,
    ahead: Vec2,
    best: Option<(f32, Reach)>,
}

impl Search {
    /// Nearer and more straight ahead is better, and `bias` counts as so many metres more.
    fn offer(
        &mut self,
        thing: Thing,
        (anchor, height): (Vec3, f32),
        bias: f32,
        words: impl FnOnce() -> String,
    ) {
        let (offset, distance) = (flat(anchor - self.feet), anchor.distance(self.feet));
        let angle = if offset.length() < 0.8 { 0.0 } else { self.ahead.angle_to(offset).abs() };
        let widest = match thing {
            Thing::Loot(_) => 4.0,
            Thing::Person(_) => 0.5,
            _ => 1.3,
        };
        let cost = distance + 3.0 * angle + bias;
        if distance <= RANGE && angle < widest && self.best.as_ref().is_none_or(|best| cost < best.0) {
            self.best = Some((cost, Reach { thing, at: Some(anchor + Vec3::Y * height), words: words() }));
        }
    }

    fn props(&mut self, view: &View, planet: &Planet) {
        for prop in planet.props_near(self.feet, RANGE) {
            let (resource, height) =
                (Resource::of(prop.kind).name(), if prop.kind == PropKind::Tree { 1.3 } else { 0.7 });
            let resource = resource.to_lowercase();
            match is_bare(view, prop.id) {
                true => self.offer(Thing::Idle, (prop.at, height), 20.0, || {
                    format!("No {resource} left here for now")
                }),
                false => {
                    self.offer(Thing::Prop(prop.id), (prop.at, height), 0.0, || format!("Gather {resource}"))
                }
            }
        }
    }

    fn loot(&mut self, view: &View) {
        let parcels = Tile::near(self.feet, RANGE).filter_map(|tile| view.scenery.parcels.get(&tile));
        for (&id, loot) in parcels.flat_map(|parcel| &parcel.loot) {
            self.offer(Thing::Loot(id), (loot.at, 0.4), -6.0, || match (&loot.item, loot.resource) {
                (Some((name, _)), _) => format!("Pick up {name}"),
                (_, Some((resource, amount))) => {
                    format!("Pick up {amount} {}", resource.name().to_lowercase())
                }
                _ => "Pick up".into(),
            });
        }
    }

    fn town(&mut self, planet: &Planet) {
        for &character in Character::ALL {
            let Some((post, _)) = character.post(planet) else { continue };
            let name = character.name().trim_start_matches("The ");
            self.offer(Thing::Character(character), (post, 1.2), -2.0, || format!("Talk to the {name}"));
        }
        for fixture in planet.fixtures() {
            match fixture.kind {
                FixtureKind::Ruin => {
                    self.offer(Thing::Ruin, (fixture.at, 1.5), 0.0, || "Search the ruin".into())
                }
                FixtureKind::Board => {
                    self.offer(Thing::Board, (fixture.at, 1.6), 0.0, || "Read the honours board".into())
                }
                _ => {}
            }
        }
    }

    fn pieces(&mut self, view: &View, planet: &Planet) {
        let tile = Tile::of(self.feet);
        let Some((site, building)) = planet.site(tile).zip(view.scenery.buildings.get(&tile)) else { return };
        for (&spot, piece) in building.iter() {
            let (words, height) = match piece.kind {
                PieceKind::Door => (if piece.is_open { "Close the door" } else { "Open the door" }, 1.2),
                PieceKind::Chest => ("Open the chest", 0.6),
                _ => continue,
            };
            let anchor = spot.anchor(&site);
            let lean = piece.facing.vector() * 1.3 * f32::from(piece.kind == PieceKind::Chest);
            if (anchor.y - self.feet.y).abs() < 1.6 && anchor.distance(self.feet) <= RANGE {
                self.offer(Thing::Piece(tile, spot), (anchor + lean, height), 0.0, || words.into());
            }
        }
    }
}

/// The thing that the player most likely means, or else the pad or the site that it stands on.
pub(super) fn find(view: &View, rules: &Rules, planet: &Planet, gaze: Vec3) -> Option<Reach> {
    let feet = view.own.body.feet();
    let mut search = Search { feet, ahead: flat(gaze).normalize_or(Vec2::NEG_Y), best: None };
    search.props(view, planet);
    search.loot(view);
    search.town(planet);
    search.pieces(view, planet);
    let is_on_pad = Exit::at(view.own.body.position, rules, &World::Planet(planet.clone())).is_some();
    // A crowd must not keep anyone from leaving.
    for other in view.ships.iter().filter(|_| !is_on_pad) {
        let feet = other.position.place() - (view.own.body.position.place() - feet);
        let words = || format!("Give to {}", pilot_name(view, other.player));
        search.offer(Thing::Person(other.player), (feet, 1.1), 4.0, words);
    }
    let pad = || is_on_pad.then(|| (Thing::Pad, "Travel from this pad".to_owned()));
    let underfoot =
        || pad().or_else(|| site(view, planet)).map(|(thing, words)| Reach { thing, at: None, words });
    search.best.map(|(_, reach)| reach).or_else(underfoot)
}

fn site(view: &View, planet: &Planet) -> Option<(Thing, String)> {
    let tile = planet.site_at(view.own.body.feet())?.tile;
    let deed = view.scenery.parcels.get(&tile)?.deed.as_ref()?;
    let words = match deed.admits(view.dossier.as_ref()?.citizen) {
        true => "Owners and rating".to_owned(),
        false => view.scenery.buildings.get(&tile).map(|_| format!("Rate {}'s build", deed.owner.1))?,
    };
    Some((Thing::Site(tile), words))
}
