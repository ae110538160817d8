//! The realm, as a server uses it.

mod blueprints;
mod building;
mod chance;
mod items;
mod knowledge;
mod land;
mod limits;
mod quests;
mod records;
mod stats;

mod world;
