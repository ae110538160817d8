//! The pilot's name, which several pages show and `pilot.toml` keeps.

use std::path::PathBuf;

use beltfire_game::Name;
use beltfire_host::{KnownMatches, NoHome, PilotFolder};
use egui::Rect;

use crate::ui::{Field, Ui};

pub(super) struct PilotName {
    folder: Option<PathBuf>,
    /// It is read when it is first shown.
    field: Option<Field>,
}

impl PilotName {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, field: None }
    }

    pub(super) fn known_matches(&self) -> KnownMatches {
        self.folder.as_deref().map(PilotFolder::known_matches_in).unwrap_or_default()
    }

    /// Says whether it was changed.
    pub(super) fn show(&mut self, ui: &mut Ui<'_>, row: Rect) -> bool {
        let field = self.field.get_or_insert_with(|| {
            let pilot = self.folder.as_ref().and_then(|folder| PilotFolder::open(folder, None).ok());
            Field::new(pilot.as_ref().map_or("", |pilot| pilot.name().as_str()), "What others see")
        });
        ui.field(row, "Your name", field)
    }

    /// Saves the name, and opens the pilot's folder. With no name written, the pilot keeps the one that it has.
    pub(super) fn open(&self) -> Result<PilotFolder, String> {
        let text = self.field.as_ref().map(Field::text).filter(|text| !text.trim().is_empty());
        let name = text
            .map(|text| Name::new(&text))
            .transpose()
            .map_err(|why| format!("that cannot be a name: {why}"))?;
        PilotFolder::open(self.folder.as_ref().ok_or(NoHome.to_string())?, name)
            .map_err(|error| error.to_string())
    }
}
