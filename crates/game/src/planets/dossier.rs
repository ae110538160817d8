//! What a player knows of its own affairs. Nothing else of them reaches its client.

use std::collections::BTreeMap;

use beltfire_world::planet::{PlanetId, SiteKind, Spot, Tile};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    Action, Category, Character, CitizenId, DesignId, ItemId, Look, Rarity, Refusal, Resource, Stat, Stock,
};

/// One player's affairs, as far as they have been saved. Its credits are in the view's purse.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dossier {
    /// Whose it is.
    pub citizen: CitizenId,
    /// It is stored, and rises whenever the pack, blueprints, quests or titles change, or the realm changes the purse.
    pub revision: u64,
    /// How others see it.
    pub look: Option<Look>,
    /// Its resources.
    pub stock: Stock,
    /// Its items, equipped or not: [`Self::PACK`] at most.
    pub items: BTreeMap<ItemId, Card>,
    /// What it can craft.
    pub blueprints: BTreeMap<DesignId, Blueprint>,
    /// The quests that it is on, the opening chain's first.
    pub quests: Vec<Quest>,
    /// How many it has finished.
    pub quests_done: u32,
    /// The sites that it owns or shares.
    pub titles: Vec<Title>,
    /// The talk that it is having.
    pub talk: Option<Talk>,
    /// The chest that it has open.
    pub chest: Option<Chest>,
    /// The best buildings, best first, while it is on the capital.
    pub honours: Vec<Honour>,
    /// What it has lately been told, by serial, which only ever rises on one connection.
    pub notes: BTreeMap<u64, Note>,
}

impl Dossier {
    /// The most items that a player carries.
    pub const PACK: usize = 36;
}

/// What a player knows of an item or a design.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Card {
    /// Its design.
    pub design: DesignId,
    /// Its name.
    pub name: String,
    /// What it is for.
    pub category: Category,
    /// Its rarity, if that is known.
    pub rarity: Option<Rarity>,
    /// From 0, broken, to 100, new, if that is known.
    pub condition: Option<u8>,
    /// The stats that are known.
    pub stats: Vec<(Stat, f32)>,
    /// Whether there is more to find out.
    pub has_unknowns: bool,
    /// The percentage by which use has improved it.
    pub mastery: u8,
    /// Whether it is wielded, worn or fitted.
    pub is_equipped: bool,
}

/// Something that a player can craft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blueprint {
    /// What it makes.
    pub card: Card,
    /// What that takes.
    pub cost: Stock,
}

/// Names a quest among one player's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct QuestId(pub u32);

/// A kind of quest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum QuestKind {
    /// One of the chain that teaches the mode.
    Opening,
    /// Kill creatures.
    Hunt,
    /// Bring resources.
    Gather,
    /// Carry something somewhere.
    Deliver,
    /// Go and see.
    Explore,
    /// One that nobody offers.
    Secret,
}

/// A quest, as the log shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quest {
    /// Its name among the player's.
    pub id: QuestId,
    /// Its kind.
    pub kind: QuestKind,
    /// Its heading.
    pub title: String,
    /// Why, in a few sentences.
    pub story: String,
    /// What to do next, in a line.
    pub step: String,
    /// How much of that is done, and of how much.
    pub progress: (u32, u32),
    /// What it pays, in a line.
    pub reward: String,
    /// Where to go.
    pub marker: Option<Marker>,
}

/// What a quest points at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Marker {
    /// Someone in the capital.
    Character(Character),
    /// A place on the ground of a planet.
    Place(PlanetId, Vec3),
    /// The nearest prop that gives this.
    Resource(Resource),
    /// The nearest creature of this species, or of any.
    Creature(Option<super::Species>),
    /// The pack.
    Pack,
    /// The blueprints.
    Crafting,
    /// The player's own site, to build on.
    Building(PlanetId, Tile),
    /// The belt, by way of a launch pad.
    Belt,
}

/// A site that a player owns or shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Title {
    /// Its planet.
    pub planet: PlanetId,
    /// Its tile.
    pub tile: Tile,
    /// Its kind.
    pub kind: SiteKind,
    /// Whether the player is its owner, and not only a co-owner.
    pub is_owner: bool,
}

/// What a character is saying.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Talk {
    /// Who.
    pub character: Character,
    /// What.
    pub text: String,
    /// What the player can answer, besides [`Action::Close`].
    pub choices: Vec<Choice>,
    /// What the trader sells.
    pub offers: Vec<Offer>,
    /// What the trader pays for each of the player's items.
    pub bids: BTreeMap<ItemId, u32>,
    /// What the trader pays for one of each resource.
    pub rates: Stock,
}

/// An answer in a talk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// Its words.
    pub text: String,
    /// What to send.
    pub action: Action,
}

/// Something on sale: an item, or else one of a resource.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// What [`Action::Buy`] calls it.
    pub number: u32,
    /// The item.
    pub card: Option<Card>,
    /// The resource.
    pub resource: Option<Resource>,
    /// In credits.
    pub price: u32,
}

/// What is in an open chest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chest {
    /// Where it is.
    pub at: (Tile, Spot),
    /// Its resources.
    pub stock: Stock,
    /// Its items: [`Self::ROOM`] at most.
    pub items: BTreeMap<ItemId, Card>,
}

impl Chest {
    /// The most items in one.
    pub const ROOM: usize = 24;
}

/// One of the best buildings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Honour {
    /// Its owner's name.
    pub owner: String,
    /// Its planet.
    pub planet: PlanetId,
    /// Its tile.
    pub tile: Tile,
    /// The mean of its ratings.
    pub stars: f32,
    /// How many there are.
    pub ratings: u32,
    /// The credits that it earns each time that prizes are paid.
    pub prize: u32,
}

/// Something that a player is told once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// What it is about.
    pub cue: Cue,
    /// A sentence, or a few words such as "+3 Timber".
    pub text: String,
}

impl Note {
    /// The note of a refusal.
    pub fn refusal(refusal: Refusal) -> Self {
        Self { cue: Cue::Refused(refusal), text: refusal.to_string() }
    }
}

/// What a [`Note`] is about, which chooses its look and sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cue {
    /// An action was not done.
    Refused(Refusal),
    /// A resource was gathered.
    Gathered(Resource),
    /// Something was picked up, bought or received.
    Gained,
    /// Something was lost, sold, given, or broke.
    Lost,
    /// Credits came in.
    Paid,
    /// An item was made or mended.
    Crafted,
    /// A medicine was taken.
    Healed,
    /// A piece was set down.
    Built,
    /// One was taken away.
    Demolished,
    /// A stat was found out, or improved.
    Revealed,
    /// A blueprint was unlocked.
    Unlocked,
    /// A quest began, or moved on.
    QuestStep,
    /// A quest was finished.
    QuestDone,
    /// A site was granted, shared or rated.
    Land,
    /// The answer to [`Action::LookUp`].
    Answer,
}
