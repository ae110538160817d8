//! What a player asks of the realm, and why it may be refused.

use beltfire_world::planet::{Piece, PlanetId, PropId, SiteKind, Spot, Tile};
use serde::{Deserialize, Serialize};

use super::{Character, CitizenId, DesignId, Goods, ItemId, LootId, QuestId, Resource};
use crate::{PlayerId, Words};

/// Something to do. Each is answered with a [`Note`](super::Note) or a change of the dossier, once that is saved.
///
/// A thing in the world must be within [`REACH`](super::REACH), and a piece within [`Self::BUILDING_REACH`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Take one load from a plant, a rock or a deposit. It can be done every [`Self::GATHER_SECONDS`].
    Gather(PropId),
    /// Pick up what lies on the ground.
    PickUp(LootId),
    /// Put something on the ground.
    Drop(Goods),
    /// Wield, wear or fit an item, in place of any that had its place.
    Equip(ItemId),
    /// Put it back in the pack.
    Unequip(ItemId),
    /// Take a medicine.
    Use(ItemId),
    /// Take an item apart for its blueprint.
    Examine(ItemId),
    /// Mend an item with resources.
    Repair(ItemId),
    /// Hand something to another player.
    Give(PlayerId, Goods),
    /// Open a chest, or open or close a door.
    Open(Tile, Spot),
    /// Put something in the open chest.
    Store(Goods),
    /// Take something from it.
    Take(Goods),
    /// Close the chest, or end the talk.
    Close,
    /// Make an item from a blueprint.
    Craft(DesignId),
    /// Ask whether there is a blueprint of this name, and how to come by it.
    LookUp(Words),
    /// Begin a talk.
    Talk(Character),
    /// In a talk: ask about a topic that was offered.
    Ask(u8),
    /// In a talk: take on a quest that was offered.
    Accept(QuestId),
    /// Give up a quest.
    Abandon(QuestId),
    /// From the trader: buy an offer so many times.
    Buy(u32, u32),
    /// To the trader.
    Sell(Goods),
    /// At the land office: buy the free site of this kind that is nearest a colony's pad.
    Claim(PlanetId, SiteKind),
    /// At the land office: give up an empty site, for half its price.
    Release(PlanetId, Tile),
    /// Search the ruin that is within reach.
    Search,
    /// Set a piece down.
    Build(Tile, Spot, Piece),
    /// Take one away, for a refund.
    Demolish(Tile, Spot),
    /// Make a player on the same planet a co-owner of one's site.
    Share(Tile, PlayerId),
    /// Undo that.
    Unshare(Tile, CitizenId),
    /// Give the building on the site that one stands on from 1 to 5 stars.
    Rate(Tile, u8),
}

impl Action {
    /// The metres from which a piece can be set down or taken away.
    pub const BUILDING_REACH: f32 = 16.0;
    /// The time between two loads.
    pub const GATHER_SECONDS: f32 = 0.6;
}

/// Why an [`Action`] was not done. It prints as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The thing is out of reach.
    #[error("That is too far away.")]
    TooFar,
    /// So much more of a resource is needed.
    #[error("You need {} more {}.", .1, .0.name().to_lowercase())]
    Short(Resource, u32),
    /// The player has asked for too much at once.
    #[error("Not so fast.")]
    TooFast,
    /// The store is failing.
    #[error("The server cannot save just now, so nothing can change hands.")]
    Unsaved,
}
