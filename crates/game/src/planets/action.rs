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
    /// The thing named is not there, or never was.
    #[error("That is no longer there.")]
    Gone,
    /// It can only be done on foot.
    #[error("You must be on a planet to do that.")]
    Aloft,
    /// The item is not in the pack.
    #[error("You are not carrying that.")]
    NotCarried,
    /// The amount is 0.
    #[error("Choose an amount of at least one.")]
    NoAmount,
    /// So many more credits are needed.
    #[error("You need {0} more credits. The Steward has work, and the Trader buys resources.")]
    TooDear(u32),
    /// The pack has no room.
    #[error("Your pack has no room for that. Sell, store or drop something.")]
    PackFull,
    /// The other player's has none.
    #[error("Their pack has no room for that.")]
    TheirPackFull,
    /// The chest has none.
    #[error("The chest has no room for that.")]
    ChestFull,
    /// Credits were to be dropped, stored or sold.
    #[error("Credits can only be given to another player.")]
    OnlyGiven,
    /// The player named is not another one on this planet.
    #[error("Choose another player who is here.")]
    Nobody,
    /// Too much lies on the ground.
    #[error("Too much is lying about here. Pick something up, or move on.")]
    Littered,
    /// The prop has nothing to give for now.
    #[error("There is nothing left here. It will fill again in a while.")]
    Bare,
    /// A medicine was to be equipped.
    #[error("Medicine is taken, not worn.")]
    NotEquipment,
    /// Equipment was to be taken.
    #[error("Only medicine can be taken. Equip this instead.")]
    NotMedicine,
    /// A medicine would be wasted.
    #[error("You are not hurt. Save it for later.")]
    Unhurt,
    /// The item is broken.
    #[error("It is broken. Repair it first.")]
    Broken,
    /// The item is as new.
    #[error("It needs no repair.")]
    Sound,
    /// The item is too worn to examine.
    #[error("It is too worn to learn from. Use it until you know it, or find a better one.")]
    TooWorn,
    /// Its blueprint is known.
    #[error("You already have that blueprint.")]
    AlreadyKnown,
    /// No more blueprints can be kept.
    #[error("You cannot keep any more blueprints.")]
    LibraryFull,
    /// The blueprint is not known.
    #[error("You have not discovered that blueprint. Use or examine such an item to learn it.")]
    Undiscovered,
    /// No chest is open.
    #[error("Open a chest first.")]
    NoChest,
    /// The piece is neither a door nor a chest.
    #[error("Only doors and chests open.")]
    NotOpenable,
    /// It is done with someone who is not near.
    #[error("Go to the {} in the capital for that.", .0.name().trim_start_matches("The "))]
    Away(Character),
    /// The topic, quest or ware is not on offer.
    #[error("That is no longer on offer.")]
    NotOffered,
    /// The opening chain cannot be given up.
    #[error("That one cannot be given up. It will wait until you are ready.")]
    Essential,
    /// No ruin is within reach.
    #[error("There is no ruin here. The Ranger knows where they stand.")]
    NoRuin,
    /// This player has emptied the ruin.
    #[error("You have already found all that is here.")]
    Searched,
    /// Nobody owns land on the capital.
    #[error("The capital belongs to the government. Choose a colony.")]
    Capital,
    /// The player has a house plot.
    #[error("Everyone gets one house plot. Give yours up, or buy a claim.")]
    OnePlot,
    /// The player has all the claims allowed.
    #[error("You hold as many claims as the law allows.")]
    TooManyClaims,
    /// The planet has no free site of that kind.
    #[error("No such site is left on that planet. Try another.")]
    SoldOut,
    /// The site still has a building.
    #[error("Take down everything on the site first.")]
    NotEmpty,
    /// The tile has no site.
    #[error("You can only build on a plot or a claim, on a colony planet.")]
    NoSite,
    /// Nobody owns the site.
    #[error("Nobody owns this site. Land is granted by the Registrar in the capital.")]
    Unclaimed,
    /// The site is someone else's.
    #[error("This land belongs to someone else. Its owner can make you a co-owner.")]
    NotYours,
    /// A co-owner cannot do it.
    #[error("Only the owner can do that.")]
    OwnerOnly,
    /// The player is a co-owner already.
    #[error("They already share this site.")]
    AlreadyShared,
    /// The site has all the co-owners allowed, or the player shares all the sites allowed.
    #[error("Either this site has too many co-owners, or they share too many sites.")]
    TooManySharers,
    /// The piece would not lie wholly on the site's cells.
    #[error("That would cross the border of the site.")]
    OverBorder,
    /// It would be above the site's last storey.
    #[error("This site allows no higher storey.")]
    TooHigh,
    /// It would be in a claim's row of deposits.
    #[error("The northern row of a claim is kept clear for mining.")]
    OnDeposits,
    /// It does not fit that slot, or is no proper piece.
    #[error("That piece does not fit there.")]
    Misfit,
    /// The spot has a piece.
    #[error("Something is already built there.")]
    Occupied,
    /// A foundation was above the ground.
    #[error("A foundation goes on the ground. Use a floor up there.")]
    GroundOnly,
    /// A floor or a roof was on the ground.
    #[error("Start with a foundation. Floors and roofs go on top of walls.")]
    NeedsFoundation,
    /// A wall had nothing to stand on.
    #[error("A wall must stand at the edge of a floor, or on another wall.")]
    NeedsFooting,
    /// A floor or a roof had nothing to rest on.
    #[error("That must rest on a wall, or be next to a floor or roof that does.")]
    NeedsWall,
    /// Furniture had no floor.
    #[error("That must stand on a foundation or a floor.")]
    NeedsFloor,
    /// Stairs would lead into a ceiling.
    #[error("Stairs need an opening above them.")]
    Stairwell,
    /// The player stands there.
    #[error("You are standing in the way.")]
    InTheWay,
    /// Other pieces would be left hanging.
    #[error("Other pieces rest on that one. Take them down first.")]
    Bearing,
    /// A chest's contents do not fit in the pack.
    #[error("What is in the chest will not fit in your pack. Empty it first.")]
    ChestNotEmpty,
    /// Owners and co-owners cannot rate.
    #[error("You cannot rate your own building.")]
    OwnBuilding,
    /// The player is not on the site.
    #[error("Step onto the site to rate it.")]
    NotVisiting,
    /// Too little is built to rate.
    #[error("There is not enough here to rate yet.")]
    Unbuilt,
    /// The rating is out of range.
    #[error("Give from one to five stars.")]
    Stars,
    /// The item has been repaired, so it cannot be examined.
    #[error("Repairs have hidden how it was made. Use it until you know it, or find an untouched one.")]
    Patched,
}
