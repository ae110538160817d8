//! The nodes of a match: a server, or a seat with a person or a bot in it.

use std::cell::RefCell;
use std::time::Duration;

use beltfire_bots::{Bot, Skill, THINK_TICKS};
use beltfire_game::view::Event as Told;
use beltfire_game::{Purse, TICK_RATE, View, ZoneId};
use beltfire_net::{Event, Key, Node, Outbox, Time};
use beltfire_sync::{Detail, Seat, Server, Witness};

const THINK_GAP: Duration = Duration::from_micros((1_000_000 * THINK_TICKS / TICK_RATE) as u64);

thread_local! {
    /// Every look refills it, so a thousand bots can share one, which stays in the cache.
    static VIEW: RefCell<View> = RefCell::default();
}

/// One host's node.
pub struct Member(Kind);

enum Kind {
    Server(Box<Server>),
    Player(Box<dyn Seat>, Option<Box<Autopilot>>),
}

/// A bot, which is made afresh for each new seat, since the rules and the world may have changed.
pub struct Autopilot {
    skill: Skill,
    seed: u64,
    bot: Option<Bot>,
    events_seen: u64,
    next_thought: Option<Time>,
}

impl Member {
    pub(crate) fn server(server: Server) -> Self {
        Self(Kind::Server(Box::new(server)))
    }

    /// A seat, with a bot of that skill and seed in it if they are given.
    pub fn player(seat: Box<dyn Seat>, bot: Option<(Skill, u64)>) -> Self {
        Self(Kind::Player(seat, bot.map(|(skill, seed)| Box::new(Autopilot::new(skill, seed)))))
    }

    /// Gives a pilot's purse to the node that keeps it.
    pub(crate) fn endow(&mut self, key: Key, purse: Purse) {
        match &mut self.0 {
            Kind::Server(server) => server.endow(key, purse),
            Kind::Player(seat, _) => seat.bring(purse),
        }
    }

    /// The seat, unless this is a server.
    pub fn seat(&self) -> Option<&dyn Seat> {
        match &self.0 {
            Kind::Server(_) => None,
            Kind::Player(seat, _) => Some(seat.as_ref()),
        }
    }

    /// The seat, to give commands to.
    pub fn seat_mut(&mut self) -> Option<&mut dyn Seat> {
        match &mut self.0 {
            Kind::Server(_) => None,
            Kind::Player(seat, _) => Some(seat.as_mut()),
        }
    }

    /// What the seat, or the server's first zone, has done.
    pub fn witness(&self) -> Option<&dyn Witness> {
        match &self.0 {
            Kind::Server(server) => server.zone(ZoneId(0)),
            Kind::Player(seat, _) => Some(seat.as_ref()),
        }
    }
}

impl Autopilot {
    /// A bot of that skill, whose choices follow from the seed.
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self { skill, seed, bot: None, events_seen: 0, next_thought: None }
    }

    /// Gives the seat a command if one is due. Call it whenever the seat is about to be woken.
    pub fn think(&mut self, now: Time, seat: &mut dyn Seat) {
        // Bots start at different times, so that they do not all act on the same tick.
        let due = self
            .next_thought
            .get_or_insert(now + Duration::from_micros(self.seed % THINK_GAP.as_micros() as u64));
        if now < *due {
            return;
        }
        *due += THINK_GAP * (1 + (now - *due).div_duration_f32(THINK_GAP) as u32);
        let decision = VIEW.with_borrow_mut(|view| {
            let arena = seat.arena().filter(|_| seat.view(now, Detail::All, view))?;
            if view
                .events_after(&mut self.events_seen)
                .iter()
                .any(|fresh| matches!(fresh.event, Told::Arrived(_)))
            {
                self.bot = None;
            }
            let new = || Bot::new(self.skill, self.seed, &arena.rules, &arena.belt);
            Some(self.bot.get_or_insert_with(new).think(view))
        });
        if let Some(decision) = decision {
            seat.command(decision.command);
            decision.requests.into_iter().for_each(|request| seat.request(request));
        }
    }
}

impl Node for Member {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        match &mut self.0 {
            Kind::Server(server) => server.handle(now, event, out),
            Kind::Player(seat, _) => seat.handle(now, event, out),
        }
    }

    /// A seat in a match wakes on every tick, which is often enough for its bot.
    fn wake(&mut self, now: Time, out: &mut Outbox) {
        match &mut self.0 {
            Kind::Server(server) => server.wake(now, out),
            Kind::Player(seat, autopilot) => {
                autopilot.iter_mut().for_each(|autopilot| autopilot.think(now, seat.as_mut()));
                seat.wake(now, out);
            }
        }
    }

    fn next_wake(&self) -> Option<Time> {
        match &self.0 {
            Kind::Server(server) => server.next_wake(),
            Kind::Player(seat, _) => seat.next_wake(),
        }
    }
}
