//! What the player has chosen, which lasts from one run to the next.

mod keys;
mod store;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;

use beltfire_assembly::{InputError, Mode};
use beltfire_game::{Class, Outfit, Purse};
use beltfire_host::Invite;
use beltfire_render::Quality;
use beltfire_sound::Volumes;

pub(crate) use self::store::{Folders, Store};
use crate::eye::Lens;
use crate::input::{Bindings, Feel};
use crate::skirmish::Skirmish;

/// The name of the settings file, in the user's config folder.
pub const SETTINGS_FILE: &str = "settings.toml";
pub(crate) const SENSITIVITY: RangeInclusive<f32> = 0.5..=3.0;
pub(crate) const LOOK_SENSITIVITY: RangeInclusive<f32> = 0.1..=4.0;
pub(crate) const DEAD_ZONE: RangeInclusive<f32> = 0.0..=0.5;
pub(crate) const UI_SCALE: RangeInclusive<f32> = 0.6..=1.3;
const MAX_SERVERS: usize = 64;

/// `keys` explains each.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Preferences {
    pub(crate) quality: Option<Quality>,
    pub(crate) full_screen: bool,
    pub(crate) fov: f32,
    pub(crate) ui_scale: f32,
    pub(crate) blur: bool,
    pub(crate) shake: bool,
    pub(crate) volumes: Volumes,
    pub(crate) feel: Feel,
    pub(crate) dead_zone: f32,
    pub(crate) bindings: Bindings,
    pub(crate) skirmish: Skirmish,
    pub(crate) outfit: Outfit,
    pub(crate) cavern: Skirmish,
    pub(crate) cavern_class: Class,
    pub(crate) cockpit: bool,
    pub(crate) prompts: bool,
    pub(crate) learned: BTreeSet<String>,
    /// The latest first.
    pub(crate) servers: Vec<Invite>,
    pub(crate) searches_lan: bool,
    pub(crate) relay: Option<Invite>,
}

impl Default for Preferences {
    fn default() -> Self {
        let Lens { fov, blur, shake } = Lens::default();
        Self {
            quality: None,
            full_screen: false,
            fov,
            ui_scale: 1.0,
            blur,
            shake,
            volumes: Volumes { master: 0.8, ..Volumes::default() },
            feel: Feel::default(),
            dead_zone: 0.2,
            bindings: Bindings::default(),
            skirmish: Skirmish::default(),
            outfit: Outfit::default(),
            cavern: Skirmish::of(Mode::Cavern),
            cavern_class: Class::default(),
            cockpit: true,
            prompts: true,
            learned: BTreeSet::new(),
            servers: Vec::new(),
            searches_lan: false,
            relay: None,
        }
    }
}

impl Preferences {
    pub(crate) fn lens(&self) -> Lens {
        Lens { fov: self.fov, blur: self.blur, shake: self.shake }
    }

    /// Puts a server first in the list. If that is full, the last is forgotten.
    pub(crate) fn save_server(&mut self, invite: Invite) {
        self.servers.retain(|saved| saved.address() != invite.address());
        self.servers.insert(0, invite);
        self.servers.truncate(MAX_SERVERS);
    }
}

/// Reads a settings file, which need not exist, and gives all its keys as commented TOML.
pub fn settings_text(path: &Path) -> Result<String, InputError> {
    let file = store::settings_file(path.to_owned());
    Ok(file.text(&file.read()?))
}

/// The same for a file's bytes, with no heading. `name` is what messages call it.
pub fn read_settings(bytes: &[u8], name: &str) -> Result<String, InputError> {
    let (keys, mut preferences) = (keys::preferences(), Preferences::default());
    keys.read_toml(&mut preferences, bytes, name)?;
    Ok(keys.write_toml(&preferences))
}

/// Reads the bytes of a `purse.toml`. `name` is what messages call it.
pub fn read_purse(bytes: &[u8], name: &str) -> Result<Purse, InputError> {
    let mut purse = Purse::default();
    keys::purse().read_toml(&mut purse, bytes, name).map(|_| purse)
}
