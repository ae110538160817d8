//! The server's own bots: real clients, which see and do no more than a person can.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};

use beltfire_assembly::Member;
use beltfire_net::{Contact, Event, Key, Link, Node, Outbox, Time};
use beltfire_sync::{Arena, Client, Server};

use super::posts::Post;
use crate::{MatchConfig, bots};

/// No packet comes from here, so it tells the crew from everyone else.
const NOWHERE: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);
/// A bot's only link.
const LINK: Link = Link::new(0);

struct Hand {
    member: Member,
    contact: Contact,
    post: Post,
    /// Whether it came for an earlier match, and so has that one's skill.
    is_retired: bool,
    is_connected: bool,
}

#[derive(Default)]
pub(super) struct Crew {
    hands: Vec<Option<Hand>>,
    hired: u64,
}

pub(super) fn is_crew(contact: &Contact) -> bool {
    contact.address == NOWHERE
}

impl Crew {
    /// One more than the highest bot's number.
    pub(super) fn slots(&self) -> usize {
        self.hands.len()
    }

    /// Has the next muster replace every bot.
    pub(super) fn retire(&mut self) {
        self.hands.iter_mut().flatten().for_each(|hand| hand.is_retired = true);
    }

    /// Matches the bots to the posts. Gives the numbers of those that have left, and then those that have come.
    pub(super) fn muster(
        &mut self,
        mut vacant: BTreeMap<Post, u32>,
        server: &Server,
        game: &MatchConfig,
        arena: &Arena,
    ) -> (Vec<usize>, Vec<(usize, Contact)>) {
        let bots = server.guests().filter(|guest| guest.is_beyond_limit);
        let seated: BTreeMap<_, _> = bots.map(|guest| (guest.contact.key, guest)).collect();
        let (mut leaving, mut joining) = (Vec::new(), Vec::new());
        for (bot, slot) in self.hands.iter_mut().enumerate() {
            let Some(hand) = slot else { continue };
            // A bot is seated well within one muster, so one with no seat has lost it.
            let is_there = seated.get(&hand.contact.key).is_some_and(|guest| hand.post.holds(guest));
            match vacant.get_mut(&hand.post).filter(|count| is_there && !hand.is_retired && **count > 0) {
                Some(count) => *count -= 1,
                None => leaving.extend(slot.take().map(|_| bot)),
            }
        }
        for (post, count) in vacant {
            joining.extend((0..count).map(|_| self.hire(post, game, arena)));
        }
        (leaving, joining)
    }

    fn hire(&mut self, post: Post, game: &MatchConfig, arena: &Arena) -> (usize, Contact) {
        let bot = self.hands.iter().position(Option::is_none).unwrap_or(self.hands.len());
        self.hands.resize_with(self.hands.len().max(bot + 1), || None);
        self.hired += 1;
        let contact = contact(self.hired);
        let client = Client::new(self::contact(0), post.zone, game.settings.netcode);
        let client = arena.world.belt().into_iter().fold(client, Client::sharing);
        let client = post.team.into_iter().fold(client, Client::on_team);
        let mates = self.hands.iter().flatten().filter(|hand| hand.post == post).count();

        let seed = Key::from_seed(arena.world.seed()).digest() ^ contact.key.digest();
        let pilot = (post.skill.or(game.settings.bot_skill).unwrap_or(bots::mixed(mates)), seed);
        let member = Member::player(Box::new(client.named(bots::name(bot)).as_bot()), Some(pilot));
        self.hands[bot] = Some(Hand { member, contact, post, is_retired: false, is_connected: false });
        (bot, contact)
    }

    pub(super) fn wake(&mut self, now: Time, bot: usize, out: &mut Outbox) {
        let Some(Hand { member, is_connected, .. }) = &mut self.hands[bot] else { return };
        if !std::mem::replace(is_connected, true) {
            member.handle(now, Event::Connected { link: LINK, contact: contact(0), incoming: false }, out);
        }
        if member.next_wake().is_some_and(|due| due <= now) {
            member.wake(now, out);
        }
    }

    pub(super) fn deliver(&mut self, now: Time, bot: usize, bytes: &[u8], out: &mut Outbox) {
        if let Some(Some(hand)) = self.hands.get_mut(bot) {
            hand.member.handle(now, Event::Datagram { link: LINK, bytes }, out);
        }
    }
}

/// Number 0 is the server, as the bots know it.
fn contact(number: u64) -> Contact {
    let mut bytes = [0xb0; 32];
    bytes[..8].copy_from_slice(&number.to_le_bytes());
    Contact { key: Key::from_bytes(bytes), address: NOWHERE }
}
