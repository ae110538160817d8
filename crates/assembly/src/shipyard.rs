//! Makes the nodes of a simulated match.

use beltfire_bots::Skill;
use beltfire_game::{PlayerId, Rules, Squad, ZoneId};
use beltfire_net::overlay::{Design, Overlay};
use beltfire_net::{Contact, Signer, Time};
use beltfire_sync::{Arena, Client, Peer, Server};
use beltfire_world::Draw;

use crate::waypoint::{Hub, Line, Tracker, Walker};
use crate::{Member, Mode, Pilot, Settings};

/// A simulated server turns nobody away, and seats each under the id that it asks for.
const SEATS: u32 = 1 << 30;

pub(crate) struct Shipyard {
    pub(crate) settings: Settings,
    /// One belt, each cavern, or the capital planet.
    pub(crate) arenas: Vec<Arena>,
    /// `None` for a server.
    design: Option<Design>,
    first: Pilot,
}

impl Shipyard {
    pub(crate) fn new(settings: &Settings, design: Option<Design>, first: Pilot) -> Self {
        let cavern =
            |index: u32| settings.cavern_arena(settings.pilots, settings.seed.wrapping_add(index.into()));
        let arenas = match settings.mode {
            Mode::Belt | Mode::Planets => vec![settings.arena()],
            Mode::Cavern => (0..settings.players.div_ceil(settings.pilots)).map(cavern).collect(),
        };
        Self { settings: settings.clone(), arenas, design, first }
    }

    pub(crate) fn has_server(&self) -> bool {
        self.design.is_none()
    }

    /// Which arena the player who has a place is in, and the id that it asks for there.
    pub(crate) fn seat(&self, place: u32, player: PlayerId) -> (usize, PlayerId) {
        match self.settings.mode {
            Mode::Belt => (0, player),
            // The odd ids are for creatures.
            Mode::Planets => (0, PlayerId(2 * player.0)),
            Mode::Cavern => ((place / self.settings.pilots) as usize, PlayerId(place % self.settings.pilots)),
        }
    }

    /// Whether a player is one of every second, who may differ from the rest.
    pub(crate) fn is_rival(&self, (place, player): (u32, PlayerId)) -> bool {
        let id = if self.settings.mode == Mode::Planets { player } else { self.seat(place, player).1 };
        id.0 % 2 == 1
    }

    /// The server, or the hub of one arena's overlay.
    pub(crate) fn centre(&self, arena: usize, contact: Contact) -> Member {
        let netcode = self.settings.netcode;
        match (self.settings.is_walking(), self.overlay(contact, None, None)) {
            (false, None) if self.settings.mode == Mode::Planets => Member::server(self.universe()),
            (false, None) => Member::server(Server::new(self.arenas.clone(), netcode, SEATS)),
            (false, Some(overlay)) => {
                Member::player(Box::new(self.peer(overlay, arena, contact).shipless()), None)
            }
            (true, None) => Member::tracker(Tracker::new(&self.settings)),
            (true, Some(overlay)) => Member::hub(Hub::new(overlay, netcode)),
        }
    }

    /// A player's node, which starts `now` and knows of `entry` alone.
    pub(crate) fn player(
        &self,
        (place, player): (u32, PlayerId),
        (now, contact): (Time, Contact),
        entry: Option<Contact>,
        uplink: Option<u64>,
    ) -> Member {
        let (settings, (index, wish)) = (&self.settings, self.seat(place, player));
        let arena = &self.arenas[index];
        // The id of a place in a cavern is kept for a while for whoever has left it.
        let wished = Some(wish).filter(|_| settings.mode != Mode::Cavern || player.0 == place);
        let seed = settings.seed_of(player);
        let overlay = self.overlay(contact, entry, uplink);
        let server = || entry.expect("a match with no overlay has a server");
        let is_bot = player.0 > 0 || self.first == Pilot::Bot;
        let skill = settings.rival_skill.filter(|_| self.is_rival((place, player))).or(settings.bot_skill);
        let bot = is_bot.then_some((skill.unwrap_or(mixed(player, &arena.rules)), seed));
        let mut member = match (settings.is_walking(), overlay) {
            (false, Some(overlay)) => Member::player(
                Box::new(wished.into_iter().fold(self.peer(overlay, index, contact), Peer::wishing)),
                bot,
            ),
            (false, None) => {
                let client = Client::new(server(), ZoneId(index as u16), settings.netcode)
                    .following(arena.cast.clone());
                let client = wished.into_iter().fold(client, Client::wishing);
                Member::player(Box::new(arena.world.belt().into_iter().fold(client, Client::sharing)), bot)
            }
            (true, overlay) => {
                let line = overlay.map_or_else(|| Line::server(server()), Line::overlay);
                Member::player(Box::new(Walker::new(line, (place, player), now, arena, settings)), None)
            }
        };
        member.pursue(settings.goal);
        member
    }

    /// Nobody saves it, and its belt and caverns have no bots of their own.
    fn universe(&self) -> Server {
        let settings = &self.settings;
        let realm = settings.realm(Draw::new(&[settings.seed, u64::MAX - 7]).bits());
        Server::universe(realm, settings.belt_above(), settings.venues(2, 0), settings.netcode, SEATS)
    }

    fn peer(&self, overlay: Box<dyn Overlay>, arena: usize, contact: Contact) -> Peer {
        Peer::new(overlay, Signer::simulated(contact.key), self.arenas[arena].clone(), self.settings.netcode)
    }

    fn overlay(
        &self,
        contact: Contact,
        entry: Option<Contact>,
        uplink: Option<u64>,
    ) -> Option<Box<dyn Overlay>> {
        let (design, signer) = (self.design.as_ref()?, Signer::simulated(contact.key));
        let seed = Draw::new(&[self.settings.seed, contact.key.digest()]).bits();
        let mut config = self.settings.overlay_config(contact, signer, entry, seed);
        config.uplink = uplink;
        Some(design.create(&config))
    }
}

/// Every full squad has the same skills, so the teams are even. In caverns, the two of a pair have the same.
fn mixed(player: PlayerId, rules: &Rules) -> Skill {
    [Skill::Normal, Skill::Easy, Skill::Normal, Skill::Hard]
        [(player.0 / if rules.cavern.is_some() { 2 } else { u32::from(rules.teams) } % Squad::SIZE) as usize]
}
