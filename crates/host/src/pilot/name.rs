//! `pilot.toml`: the name that others see.

use std::path::Path;

use beltfire_assembly::keys::Quoted;
use beltfire_game::Name;

use super::PilotError;
use super::file::{self, Sheet};

pub(super) const BLANK: &str = "\
# The name that other players see. `beltfire join --name` changes it too.
format = 1
";

const MANNERS: &str = "Amber Bold Brisk Calm Clever Cobalt Daring Eager Gentle Keen Lucky Lunar Merry Mighty Nimble Noble \
                       Plucky Polar Quiet Rapid Roving Silver Sleek Solar Steady Stellar Sunny Swift Tidal Vivid Wily Zesty";
const CREATURES: &str = "Badger Comet Condor Crane Dolphin Falcon Finch Firefly Fox Gecko Heron Ibis Kestrel Lark Lynx Manta \
                         Marten Meteor Moth Nova Orca Osprey Otter Owl Panda Puffin Pulsar Quasar Raven Sparrow Tern Wren";

/// Reads the bytes of a `pilot.toml`. `path` is what messages call it.
pub fn read_pilot_name(bytes: &[u8], path: &Path) -> Result<Option<Name>, PilotError> {
    get(&Sheet::parse(bytes, path)?)
}

pub(super) fn get(sheet: &Sheet<'_>) -> Result<Option<Name>, PilotError> {
    let Some(item) = sheet.only("name")? else { return Ok(None) };
    let text = item.as_str().ok_or_else(|| sheet.fault(item.span(), "the name needs quotes".into()))?;
    let refused = |why| sheet.fault(item.span(), format!("the name cannot be {}: {why}", Quoted(text)));
    Name::new(text).map(Some).map_err(refused)
}

pub(super) fn set(sheet: &mut Sheet<'_>, name: &Name) {
    file::replace(&mut sheet.edit()["name"], name.as_str());
}

/// A name that says nothing of the player or the machine.
pub(super) fn invent() -> Name {
    let pick = |words: &'static str| {
        let words: Vec<_> = words.split(' ').collect();
        words[getrandom::u32().unwrap_or(0) as usize % words.len()]
    };
    Name::new(&format!("{} {}", pick(MANNERS), pick(CREATURES))).unwrap_or_default()
}
