//! Makes the nodes of a simulated match.

use beltfire_bots::Skill;
use beltfire_game::{PlayerId, Rules, Squad, ZoneId};
use beltfire_net::overlay::{Design, Overlay};
use beltfire_net::{Contact, Signer};
use beltfire_sync::{Arena, Client, Peer, Server};
use beltfire_world::Draw;

use crate::waypoint::{Hub, Line, Tracker, Walker};
use crate::{Member, Movement, Pilot, Settings};

/// A simulated server turns nobody away, and seats each under the id that it asks for.
const SEATS: u32 = 1 << 30;

pub(crate) struct Shipyard {
    pub(crate) settings: Settings,
    pub(crate) arena: Arena,
    /// `None` for a server.
    design: Option<Design>,
    first: Pilot,
}

impl Shipyard {
    pub(crate) fn new(settings: &Settings, design: Option<Design>, first: Pilot) -> Self {
        let arena = Arena::new(settings.rules.clone(), settings.belt());
        Self { settings: settings.clone(), arena, design, first }
    }

    /// The server, or the overlay's hub.
    pub(crate) fn centre(&self, contact: Contact) -> Member {
        let (arena, netcode) = (self.arena.clone(), self.settings.netcode);
        match (self.settings.movement, self.overlay(contact, None)) {
            (Movement::Bots, None) => Member::server(Server::new([arena], netcode, SEATS)),
            (Movement::Bots, Some(overlay)) => {
                Member::player(Box::new(self.peer(overlay, contact).shipless()), None)
            }
            (Movement::Waypoint, None) => Member::tracker(Tracker::new(&self.settings)),
            (Movement::Waypoint, Some(overlay)) => Member::hub(Hub::new(overlay, netcode)),
        }
    }

    /// A player's node, which knows of `entry` alone.
    pub(crate) fn player(&self, player: PlayerId, contact: Contact, entry: Option<Contact>) -> Member {
        let Self { settings, arena, .. } = self;
        let seed = Draw::new(&[settings.seed, player.0.into()]).bits();
        let overlay = self.overlay(contact, entry);
        let server = || entry.expect("a match with no overlay has a server");
        let is_bot = player.0 > 0 || self.first == Pilot::Bot;
        let bot = is_bot.then_some((settings.bot_skill.unwrap_or(mixed(player, &arena.rules)), seed));
        match (settings.movement, overlay) {
            (Movement::Bots, Some(overlay)) => {
                Member::player(Box::new(self.peer(overlay, contact).wishing(player)), bot)
            }
            (Movement::Bots, None) => {
                let client = Client::new(server(), ZoneId(0), settings.netcode);
                Member::player(Box::new(client.wishing(player).sharing(&arena.belt)), bot)
            }
            (Movement::Waypoint, overlay) => {
                let line = overlay.map_or_else(|| Line::server(server()), Line::overlay);
                Member::player(Box::new(Walker::new(line, player, arena, settings, seed)), None)
            }
        }
    }

    fn peer(&self, overlay: Box<dyn Overlay>, contact: Contact) -> Peer {
        Peer::new(overlay, Signer::simulated(contact.key), self.arena.clone(), self.settings.netcode)
    }

    fn overlay(&self, contact: Contact, entry: Option<Contact>) -> Option<Box<dyn Overlay>> {
        let (design, signer) = (self.design.as_ref()?, Signer::simulated(contact.key));
        let seed = Draw::new(&[self.settings.seed, contact.key.digest()]).bits();
        let mut config = self.settings.overlay_config(contact, signer, entry, seed);
        if design.has_hub && entry.is_none() {
            config.uplink = None;
        }
        Some(design.create(&config))
    }
}

/// Every full squad has the same skills, so the teams are even.
fn mixed(player: PlayerId, rules: &Rules) -> Skill {
    [Skill::Normal, Skill::Easy, Skill::Normal, Skill::Hard]
        [(player.0 / u32::from(rules.teams) % Squad::SIZE) as usize]
}
