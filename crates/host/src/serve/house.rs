//! The server and its own bots, as one node.
//!
//! The server sees the driver's link `n` as `2n`, and bot `n` as `2n + 1`. Bots wake with the server's tick, and
//! their datagrams cross at once.

use std::collections::VecDeque;

use beltfire_game::cavern::Rung;
use beltfire_game::planets::{Destination, Realm};
use beltfire_game::{Rules, TICK_RATE, Tick, ZoneId};
use beltfire_net::{Action, CloseReason, Contact, Event, Key, Link, Node, Outbox, Time};
use beltfire_sync::{Arena, Guest, Report, Server};
use beltfire_world::cavern::Cavern;

use super::crew::{Crew, is_crew};
use super::posts;
use crate::{MatchConfig, ServerConfig};

/// More would wait for the one that has the socket.
const MAX_THREADS: usize = 8;

pub(super) const ZONE: ZoneId = ZoneId(0);
/// How often, in ticks, the bots are matched to the people.
const MUSTER_GAP: i64 = TICK_RATE / 4;
const RESULT_TIME: i64 = 8 * TICK_RATE;
/// The driver's limits let far fewer happen in a tick. Any more are dropped.
const MAX_NEWS: usize = 1 << 16;

/// Something that has happened, other than to the house's own bots.
#[derive(Debug)]
pub(super) enum News {
    Connected(Contact),
    Closed(Key),
    Report(Report),
}

pub(super) struct House {
    pub(super) server: Server,
    game: MatchConfig,
    mode: String,
    /// The belt, or the cavern that duels begin in.
    arena: Arena,
    /// It outlasts a belt, which has no use for it.
    ladder: Vec<Rung>,
    crew: Crew,
    /// By the driver's link.
    contacts: Vec<Option<Contact>>,
    news: VecDeque<News>,
    next_muster: Tick,
    refit_at: Option<Tick>,
    from_server: Outbox,
    from_bot: Outbox,
}

impl House {
    /// With a realm, it hosts a universe.
    pub(super) fn new(config: &ServerConfig, realm: Option<Realm>) -> Self {
        let (game, arena) = (config.game.clone(), config.game.arena(0));
        let (netcode, seats) = (game.settings.netcode, config.max_players);
        let server = match realm.zip(game.venues(arena.world.seed())) {
            Some((realm, caverns)) => Server::universe(realm, arena.clone(), caverns, netcode, seats)
                .hosted(config.messages_per_s)
                .saving(),
            None => Server::new([arena.clone()], netcode, seats).hosted(config.messages_per_s),
        };
        let (ladder, crew, contacts, news, next_muster, from_server, from_bot) = Default::default();
        let mut house = Self {
            server: server.on_threads(
                std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS)),
            ),
            mode: game.mode(),
            game,
            arena,
            ladder,
            crew,
            contacts,
            news,
            next_muster,
            refit_at: None,
            from_server,
            from_bot,
        };
        if !house.is_universe() {
            house.open_hall();
        }
        house
    }

    pub(super) fn poll(&mut self) -> Option<News> {
        self.news.pop_front()
    }

    pub(super) fn is_universe(&self) -> bool {
        self.server.realm().is_some()
    }

    /// Where its arena is.
    pub(super) fn zone(&self) -> ZoneId {
        if self.is_universe() { Destination::Belt.zone() } else { ZONE }
    }

    pub(super) fn game(&self) -> &MatchConfig {
        &self.game
    }

    pub(super) fn mode(&self) -> &str {
        &self.mode
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.arena.rules
    }

    pub(super) fn seed(&self) -> u64 {
        self.arena.world.seed()
    }

    /// The map that duels begin on, if it is a duel server.
    pub(super) fn map(&self) -> Option<&Cavern> {
        self.arena.world.cavern()
    }

    pub(super) fn post_ladder(&mut self, rungs: Vec<Rung>) {
        self.server.post_ladder(rungs.clone());
        self.ladder = rungs;
    }

    /// Those with a seat who came over the network.
    pub(super) fn people(&self) -> impl Iterator<Item = Guest> {
        self.server.guests().filter(|guest| !guest.is_beyond_limit)
    }

    /// Everyone who is connected, seated or not.
    pub(super) fn contacts(&self) -> Vec<Contact> {
        self.contacts.iter().flatten().copied().collect()
    }

    /// Starts a new match, which everyone stays for. Life on the planets goes on.
    pub(super) fn restart(&mut self, game: MatchConfig) {
        (self.arena, self.mode, self.game) = (game.arena(self.crowd()), game.mode(), game);
        if !self.open_hall() || self.is_universe() {
            self.server.restart(self.zone(), self.arena.clone());
        }
        self.crew.retire();
        self.next_muster = self.server.tick();
    }

    /// How many people a new belt is for.
    fn crowd(&self) -> u32 {
        self.people().filter(|guest| !self.is_universe() || guest.zone == self.zone()).count() as u32
    }

    /// Opens a lobby for duels if the mode has one, and says whether it does.
    fn open_hall(&mut self) -> bool {
        let lobby = if self.is_universe() { Destination::Caverns.zone() } else { ZONE };
        let is_open =
            self.game.venues(self.seed()).is_some_and(|venues| self.server.open_hall(lobby, venues));
        self.server.post_ladder(self.ladder.clone());
        is_open
    }

    /// Notes that a match has ended. Players get to see its result before the belt is changed under them.
    pub(super) fn end_match(&mut self, zone: ZoneId) {
        if zone == self.zone() {
            self.refit_at.get_or_insert(self.server.tick() + RESULT_TIME);
        }
    }

    /// Changes the belt if the crowd calls for one of another size.
    fn refit(&mut self) {
        let fitting = self.game.arena(self.crowd());
        if fitting.world.upgrade_points() == self.arena.world.upgrade_points() {
            return;
        }
        if self.is_universe() {
            // The duels go on.
            self.arena = fitting;
            self.server.restart(self.zone(), self.arena.clone());
        } else {
            self.restart(self.game.clone());
        }
    }

    fn muster(&mut self, now: Time) {
        let wanted = posts::wanted(self);
        let (leaving, joining) = self.crew.muster(wanted, &self.server, &self.game, &self.arena);
        for bot in leaving {
            let event = Event::Closed { link: bot_link(bot), reason: CloseReason::Remote };
            self.server.handle(now, event, &mut self.from_server);
        }
        for (bot, contact) in joining {
            let event = Event::Connected { link: bot_link(bot), contact, incoming: true };
            self.server.handle(now, event, &mut self.from_server);
        }
    }

    /// Carries what a bot has just sent to the server.
    fn hear_bot(&mut self, now: Time, bot: usize) {
        for action in self.from_bot.actions() {
            if let Action::Send { bytes, .. } = action {
                self.server.handle(
                    now,
                    Event::Datagram { link: bot_link(bot), bytes },
                    &mut self.from_server,
                );
            }
        }
        self.from_bot.clear();
    }

    /// Carries out what the server has asked for, and takes its reports.
    fn hear_server(&mut self, now: Time, out: &mut Outbox) {
        let mut asked = std::mem::take(&mut self.from_server);
        let outer = |link: Link| link.index().is_multiple_of(2).then(|| Link::new(link.index() as u32 / 2));
        for action in asked.actions() {
            match action {
                Action::Send { link, bytes, tally } => match outer(link) {
                    Some(link) => out.send(link, bytes, tally),
                    None => {
                        self.crew.deliver(now, link.index() / 2, bytes, &mut self.from_bot);
                        self.hear_bot(now, link.index() / 2);
                    }
                },
                Action::Close(link) => outer(link).into_iter().for_each(|link| out.close(link)),
                Action::Connect(contact) => out.connect(contact),
            }
        }
        asked.clear();
        // The server's answers to the bots' answers, if there are any, wait for the next call.
        if self.from_server.is_empty() {
            self.from_server = asked;
        }
        self.collect_reports();
    }

    pub(super) fn collect_reports(&mut self) {
        while let Some(report) = self.server.poll() {
            match &report {
                Report::Knocked { contact, .. } if is_crew(contact) => {
                    self.server.admit_beyond_limit(contact.key);
                }
                Report::Seated(guest) | Report::Left { guest, .. } if guest.is_beyond_limit => {}
                Report::Offended { contact, .. } if is_crew(contact) => {}
                _ => self.tell(News::Report(report)),
            }
        }
    }

    fn tell(&mut self, news: News) {
        if self.news.len() < MAX_NEWS {
            self.news.push_back(news);
        }
    }
}

fn bot_link(bot: usize) -> Link {
    Link::new(2 * bot as u32 + 1)
}

impl Node for House {
    fn handle(&mut self, now: Time, mut event: Event<'_>, out: &mut Outbox) {
        match event {
            Event::Connected { link, contact, .. } => {
                self.contacts.resize(self.contacts.len().max(link.index() + 1), None);
                self.contacts[link.index()] = Some(contact);
                self.tell(News::Connected(contact));
            }
            Event::Closed { link, .. } => {
                let contact = self.contacts.get_mut(link.index()).and_then(Option::take);
                contact.into_iter().for_each(|contact| self.tell(News::Closed(contact.key)));
            }
            _ => {}
        }
        if let Event::Connected { link, .. }
        | Event::Closed { link, .. }
        | Event::Datagram { link, .. }
        | Event::Budget { link, .. } = &mut event
        {
            *link = Link::new(2 * link.index() as u32);
            self.server.handle(now, event, &mut self.from_server);
            self.hear_server(now, out);
        }
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        if self.refit_at.take_if(|at| *at <= self.server.tick()).is_some() {
            self.refit();
        }
        if self.server.tick() >= self.next_muster {
            self.next_muster = self.server.tick() + MUSTER_GAP;
            self.muster(now);
        }
        self.server.wake(now, &mut self.from_server);
        self.hear_server(now, out);
        for bot in 0..self.crew.slots() {
            self.crew.wake(now, bot, &mut self.from_bot);
            self.hear_bot(now, bot);
        }
        self.hear_server(now, out);
    }

    fn next_wake(&self) -> Option<Time> {
        self.server.next_wake()
    }
}
