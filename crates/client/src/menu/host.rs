//! Starting a server or a peer-to-peer match, and taking a seat in it.

use std::path::PathBuf;

use beltfire_assembly::{InputError, Mode};
use beltfire_host::{DEFAULT_PORT, Invite, MatchConfig, PeerConfig, ServerConfig, relay_form};
use beltfire_net::overlay::{Design, Registry};
use egui::{Rect, vec2};

use super::boarding::{Attempt, Snag};
use super::pilot::PilotName;
use super::{GAP, ROW, Step, sentence, set_up, way_back};
use crate::hud::pen::{DIM, FOE, TEXT};
use crate::skirmish::Skirmish;
use crate::ui::{Field, Ui, columns, cut_right, cut_top};

const SERVER: &str = "You get an invite to send to friends. Bots make room as players join.";
const HUB: &str =
    "You get an invite to send to friends. Everything goes through you, so the match ends when you leave.";
const PEERS: &str =
    "Friends can join by anyone in the match, and it goes on when you leave, though your bots go with you.";
const DUELS: &str = "Pilots meet in a lobby, and queue for rated duels. Bots fill its free-for-alls.";
const UNIVERSE: &str =
    "Planets, a belt and caverns in one world, which is saved on this machine. The bots fly in its belt.";
const WITH_RELAY: &str = "Friends find you at the relay, from any home, and no port need be open.";
const TO_ONE: &str = "Friends outside your network need your router to forward this UDP port, or a relay: any \
                      reachable machine that runs “beltfire peer --offer-relay”.";
const TO_ALL: &str = "Friends behind other home routers need a relay: any reachable machine that runs \
                      “beltfire peer --offer-relay”.";
const MODES: [(&str, Mode); 3] = [("belt", Mode::Belt), ("cavern", Mode::Cavern), ("planets", Mode::Planets)];

pub(super) struct Form {
    folder: Option<PathBuf>,
    name: Field,
    password: Field,
    listen: Field,
    /// It is filled from the settings when it first shows.
    relay: Option<Field>,
    maps_port: bool,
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
            sides: Skirmish { bots: config.game.bots(), ..Skirmish::default() },
            relay: None,
            maps_port: false,
            announces: false,
            attempt: None,
            error: None,
        }
    }

    /// `via` is the relay that was last hosted through.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        pilot: &mut PilotName,
        via: &mut Option<Invite>,
    ) -> Option<Step> {
        if let Some(attempt) = &mut self.attempt {
            let outcome = attempt.show(ui)?;
            self.attempt = None;
            if let Err(Snag::Failed(error)) = &outcome {
                self.error = Some(error.clone());
            }
            return outcome.ok().map(Step::Choose);
        }
        let mut inside = ui.sheet("HOST A MATCH", vec2(860.0, 484.0 + ROW + GAP));
        let (mut buttons, is_back) = way_back(ui, &mut inside, "Back");
        let kinds: Vec<_> = columns(cut_top(&mut inside, ROW, 2.0), 2, 14.0).collect();
        self.choose_network(ui, kinds[0]);
        self.choose_mode(ui, kinds[1]);
        ui.line_in(cut_top(&mut inside, 26.0, 8.0), Skirmish::summary(&self.sides.net), 14.0, TEXT);
        let design = self.design();
        let halves: Vec<_> = columns(cut_top(&mut inside, 5.0 * (ROW + GAP), 6.0), 2, 14.0).collect();
        let (mut left, mut right) = (halves[0], halves[1]);
        let (name, start, advice) = match &design {
            None if self.sides.mode == Mode::Cavern => ("Server name", "Start server", DUELS),
            None if self.sides.mode == Mode::Planets => ("Server name", "Start server", UNIVERSE),
            None => ("Server name", "Start server", SERVER),
            Some(design) => ("Match name", "Start match", if design.has_hub { HUB } else { PEERS }),
        };
        ui.field(cut_top(&mut left, ROW, GAP), name, &mut self.name);
        pilot.show(ui, cut_top(&mut left, ROW, GAP));
        let password = cut_top(&mut left, ROW, GAP);
        match &design {
            None => _ = ui.field(password, "Password", &mut self.password),
            Some(_) => {
                ui.line_in(password.shrink(12.0), "No password: anyone with an address can join", 14.0, DIM)
            }
        }
        ui.field(cut_top(&mut left, ROW, GAP), "Port", &mut self.listen);
        let last = || Field::new(&via.as_ref().map(Invite::address).unwrap_or_default(), "None");
        let relay = self.relay.get_or_insert_with(last);
        ui.field(cut_top(&mut left, ROW, GAP), "Relay", relay);
        let relay = relay.text().trim().to_owned();
        set_up::sides(ui, &mut right, &mut self.sides, 0);
        ui.toggle(cut_top(&mut right, ROW, GAP), "Announce on the LAN", &mut self.announces);
        ui.toggle(cut_top(&mut right, ROW, GAP), "Ask the router to open the port", &mut self.maps_port);
        let reach = match design {
            _ if !relay.is_empty() => WITH_RELAY,
            Some(design) if !design.has_hub => TO_ALL,
            _ => TO_ONE,
        };
        let advice = format!("{advice} {reach}");
        let (words, colour) = self.error.as_deref().map_or((advice.as_str(), DIM), |error| (error, FOE));
        ui.paragraph(inside, &sentence(words), 14.0, colour);
        if ui.primary(cut_right(&mut buttons, 190.0, 0.0), start) {
            let attempt = self.start(pilot, if relay.is_empty() { "off" } else { &relay }, via);
            (self.error, self.attempt) = (attempt.as_ref().err().cloned(), attempt.ok());
        }
        is_back.then_some(Step::Back)
    }

    /// `None` for a server.
    fn design(&self) -> Option<Design> {
        Registry::default().design(&self.sides.net).ok().cloned()
    }

    fn choose_mode(&mut self, ui: &mut Ui<'_>, row: Rect) {
        let chosen = MODES.into_iter().find(|mode| mode.1 == self.sides.mode).unwrap_or(MODES[0]).0;
        if let Some(index) = set_up::choose(ui, row, "Game", &MODES.map(|mode| mode.0), chosen) {
            let mut usual = MatchConfig::default();
            usual.settings.mode = MODES[index].1;
            (self.sides.mode, self.sides.bots) = (usual.settings.mode, usual.bots());
        }
    }

    fn arrange(&self, game: &mut MatchConfig) {
        (game.bots, game.settings.rules.teams) = (Some(self.sides.bots), self.sides.teams);
        (game.settings.mode, game.settings.cavern_size) = (self.sides.mode, self.sides.size);
    }

    /// A name that was not typed follows the kind of match.
    fn choose_network(&mut self, ui: &mut Ui<'_>, row: Rect) {
        let usual =
            |form: &Self| form.design().map_or(ServerConfig::default().name, |_| PeerConfig::default().name);
        let before = usual(self);
        set_up::network(ui, row, &mut self.sides.net);
        if self.name.text() == before && usual(self) != before {
            self.name.set(&usual(self));
        }
    }

    fn start(&self, pilot: &PilotName, relay: &str, via: &mut Option<Invite>) -> Result<Attempt, String> {
        let told = |error: InputError| error.to_string();
        *via = relay_form().read(relay).map_err(|cause| told(InputError::new("Relay", cause)))?;
        if self.design().is_some() {
            let mut config = self.peer_config().map_err(told)?;
            (config.via, config.port_mapping) = (via.clone(), self.maps_port);
            return Ok(Attempt::found(pilot.open()?, config));
        }
        let mut config = self.config().map_err(told)?;
        (config.via, config.port_mapping) = (via.clone(), self.maps_port);
        Ok(Attempt::host(pilot.open()?, config, self.password.text()))
    }

    fn peer_config(&self) -> Result<PeerConfig, InputError> {
        let (keys, mut config) = (PeerConfig::keys(&Registry::default()), PeerConfig::default());
        keys.set(&mut config, "name", &self.name.text(), "Match name")?;
        keys.set(&mut config, "listen", &self.listen.text(), "Port")?;
        keys.set(&mut config, "bot_skill", self.sides.skill, "Bots' skill")?;
        self.arrange(&mut config.game);
        (config.lan, config.net) = (self.announces, Some(self.sides.net.clone()));
        Ok(config)
    }

    fn config(&self) -> Result<ServerConfig, InputError> {
        let (keys, mut config) = (ServerConfig::keys(), ServerConfig::default());
        keys.set(&mut config, "name", &self.name.text(), "Server name")?;
        keys.set(&mut config, "password", &self.password.text(), "Password")?;
        keys.set(&mut config, "listen", &self.listen.text(), "Port")?;
        keys.set(&mut config, "bot_skill", self.sides.skill, "Bots' skill")?;
        self.arrange(&mut config.game);
        (config.lan, config.data) = (self.announces, self.folder.clone());
        Ok(config)
    }
}
