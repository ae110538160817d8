//! Starting a server, and joining it.

use std::path::PathBuf;

use beltfire_assembly::InputError;
use beltfire_host::{DEFAULT_PORT, ServerConfig};
use egui::vec2;

use super::boarding::{Attempt, Snag};
use super::pilot::PilotName;
use super::{GAP, ROW, Step, sentence, set_up, way_back};
use crate::hud::pen::{DIM, FOE};
use crate::skirmish::Skirmish;
use crate::ui::{Field, Ui, columns, cut_right, cut_top};

const ADVICE: &str = "You get an invite to send to friends. From outside your network they can reach you only if your \
                      router forwards this UDP port. Bots make room as players join.";

pub(super) struct Form {
    folder: Option<PathBuf>,
    name: Field,
    password: Field,
    listen: Field,
    sides: Skirmish,
    announces: bool,
    attempt: Option<Attempt>,
    pub(super) error: Option<String>,
}

impl Form {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        let config = ServerConfig::default();
        Self {
            folder,
            name: Field::new(&config.name, "What lists call it"),
            password: Field::secret("None"),
            listen: Field::new(&DEFAULT_PORT.to_string(), "PORT or ADDRESS:PORT"),
            sides: Skirmish { bots: config.game.bots, ..Skirmish::default() },
            announces: false,
            attempt: None,
            error: None,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui<'_>, pilot: &mut PilotName) -> Option<Step> {
        if let Some(attempt) = &mut self.attempt {
            let outcome = attempt.show(ui)?;
            self.attempt = None;
            if let Err(Snag::Failed(error)) = &outcome {
                self.error = Some(error.clone());
            }
            return outcome.ok().map(Step::Choose);
        }
        let mut inside = ui.sheet("HOST A SERVER", vec2(860.0, 400.0));
        let (mut buttons, is_back) = way_back(ui, &mut inside, "Back");
        let halves: Vec<_> = columns(cut_top(&mut inside, 4.0 * (ROW + GAP), 6.0), 2, 14.0).collect();
        let (mut left, mut right) = (halves[0], halves[1]);
        ui.field(cut_top(&mut left, ROW, GAP), "Server name", &mut self.name);
        pilot.show(ui, cut_top(&mut left, ROW, GAP));
        ui.field(cut_top(&mut left, ROW, GAP), "Password", &mut self.password);
        ui.field(cut_top(&mut left, ROW, GAP), "Port", &mut self.listen);
        set_up::sides(ui, &mut right, &mut self.sides);
        ui.toggle(cut_top(&mut right, ROW, GAP), "Announce on the LAN", &mut self.announces);
        let (words, colour) = self.error.as_deref().map_or((ADVICE, DIM), |error| (error, FOE));
        ui.paragraph(inside, &sentence(words), 14.0, colour);
        if ui.primary(cut_right(&mut buttons, 190.0, 0.0), "Start server") {
            let config = self.config().map_err(|error| error.to_string());
            let attempt =
                config.and_then(|config| Ok(Attempt::host(pilot.open()?, config, self.password.text())));
            (self.error, self.attempt) = (attempt.as_ref().err().cloned(), attempt.ok());
        }
        is_back.then_some(Step::Back)
    }

    fn config(&self) -> Result<ServerConfig, InputError> {
        let (keys, mut config) = (ServerConfig::keys(), ServerConfig::default());
        keys.set(&mut config, "name", &self.name.text(), "Server name")?;
        keys.set(&mut config, "password", &self.password.text(), "Password")?;
        keys.set(&mut config, "listen", &self.listen.text(), "Port")?;
        keys.set(&mut config, "bot_skill", self.sides.skill, "Bots' skill")?;
        (config.game.bots, config.game.settings.rules.teams) = (self.sides.bots, self.sides.teams);
        (config.lan, config.data) = (self.announces, self.folder.clone());
        Ok(config)
    }
}
