//! The realm, as a server uses it.

mod blueprints;
mod building;
mod chance;
mod items;
mod knowledge;
mod land;
mod quests;
mod records;
mod world;
