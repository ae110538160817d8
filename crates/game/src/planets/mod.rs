//! Life on the planets: walking, creatures, items, quests and land.
//!
//! Someone on foot is a [`Ship`](crate::Ship) that walks, and so is a creature, so that prediction, smoothing and lag
//! compensation serve them unchanged. All that lasts is in the [`Realm`], which only a server has. A player asks it for
//! an [`Action`], and knows only its own [`Dossier`] and the [`Parcel`]s of land around it.

mod action;
mod carpentry;
mod character;
mod dossier;
mod goods;
mod parcel;
mod realm;
mod species;
mod travel;
mod tuning;
mod walk;
mod wits;

pub use action::{Action, Refusal};
pub use carpentry::{cost_of, may_build};
pub use character::Character;
pub use dossier::{
    Blueprint, Card, Chest, Choice, Cue, Dossier, Honour, Marker, Note, Offer, Quest, QuestId, QuestKind,
    Talk, Title,
};
pub use goods::{Category, CitizenId, DesignId, Goods, ItemId, Rarity, Resource, Stat, Stock};
pub use parcel::{Deed, Loot, LootId, Parcel, Scenery};
pub use realm::{Actor, Audit, Changes, Edge, LoadError, Realm, Record, RecordKind, Whereabouts};
pub use species::{Look, Species, Temper};
pub use travel::{Destination, Exit};
pub use tuning::{DIALS, Knowledge, Tuning};
pub use walk::{EYES, HEIGHT, REACH, WIDTH, is_sanctuary, landing_site, may_harm, standing};
pub use wits::{Threat, Wits};
