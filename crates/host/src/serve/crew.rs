//! The server's own bots: real clients, which see and do no more than a person can.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};

use beltfire_assembly::Member;
use beltfire_game::Team;
use beltfire_net::{Contact, Event, Key, Link, Node, Outbox, Time};
use beltfire_sync::{Arena, Client, Guest};

use super::house::ZONE;
use crate::{MatchConfig, bots};

/// No packet comes from here, so it tells the crew from everyone else.
const NOWHERE: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);
/// A bot's only link.
const LINK: Link = Link::new(0);

struct Hand {
    member: Member,
    contact: Contact,
    team: Team,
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

/// How many bots each team should have. They go to the smallest team, while the match has fewer than `most` ships or
/// the teams differ.
fn wanted(people: &[u32], most: u32) -> Vec<u32> {
    let mut sizes = people.to_vec();
    for _ in 0..most {
        let smallest = (0..sizes.len()).min_by_key(|&team| sizes[team]).unwrap_or_default();
        if sizes.iter().sum::<u32>() >= most && sizes.iter().all(|&size| size == sizes[smallest]) {
            break;
        }
        sizes[smallest] += 1;
    }
    sizes.iter().zip(people).map(|(size, people)| size - people).collect()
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

    /// Matches the bots to the people. Gives the numbers of those that have left, and then those that have come.
    pub(super) fn muster(
        &mut self,
        guests: impl Iterator<Item = Guest>,
        game: &MatchConfig,
        arena: &Arena,
    ) -> (Vec<usize>, Vec<(usize, Contact)>) {
        let (mut people, mut seated) = (vec![0; arena.rules.teams.into()], BTreeMap::new());
        for guest in guests {
            if guest.is_beyond_limit {
                seated.insert(guest.contact.key, guest.team);
            } else {
                people[guest.team.index()] += 1;
            }
        }
        let (mut vacant, mut leaving, mut joining) = (wanted(&people, game.bots), Vec::new(), Vec::new());
        for (bot, slot) in self.hands.iter_mut().enumerate() {
            let Some(hand) = slot else { continue };
            // A bot is seated well within one muster, so one with no seat has lost it.
            let team = seated.get(&hand.contact.key).filter(|_| !hand.is_retired);
            match team.filter(|team| vacant[team.index()] > 0) {
                Some(team) => vacant[team.index()] -= 1,
                None => leaving.extend(slot.take().map(|_| bot)),
            }
        }
        for team in arena.rules.all_teams() {
            joining.extend((0..vacant[team.index()]).map(|_| self.hire(team, game, arena)));
        }
        (leaving, joining)
    }

    fn hire(&mut self, team: Team, game: &MatchConfig, arena: &Arena) -> (usize, Contact) {
        let bot = self.hands.iter().position(Option::is_none).unwrap_or(self.hands.len());
        self.hands.resize_with(self.hands.len().max(bot + 1), || None);
        self.hired += 1;
        let contact = contact(self.hired);
        let client = Client::new(self::contact(0), ZONE, game.settings.netcode);
        let client = arena.world.belt().into_iter().fold(client, Client::sharing);
        let mates = self.hands.iter().flatten().filter(|hand| hand.team == team).count();

        let seed = Key::from_seed(arena.world.seed()).digest() ^ contact.key.digest();
        let pilot = (game.settings.bot_skill.unwrap_or(bots::mixed(mates)), seed);
        let member =
            Member::player(Box::new(client.named(bots::name(bot)).on_team(team).as_bot()), Some(pilot));
        self.hands[bot] = Some(Hand { member, contact, team, is_retired: false, is_connected: false });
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bots_fill_seats_and_level_teams_within_their_number() {
        for (people, most, bots) in [
            (&[0, 0][..], 24, &[12, 12][..]),
            (&[0, 0], 5, &[3, 2]),
            (&[1, 0], 24, &[11, 12]),
            (&[1, 1], 3, &[1, 1]),
            (&[15, 1], 24, &[0, 14]),
            (&[20, 20], 24, &[0, 0]),
            (&[9, 0, 2], 4, &[0, 3, 1]),
            (&[3, 0], 0, &[0, 0]),
        ] {
            assert_eq!(wanted(people, most), bots, "{people:?} with {most}");
        }
    }
}
