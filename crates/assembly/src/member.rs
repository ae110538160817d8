//! The nodes of a match: a server, a hub, or a seat with a person or a bot in it.

use std::cell::RefCell;
use std::time::Duration;

use beltfire_bots::{Bot, Goal, Skill, THINK_TICKS};
use beltfire_game::view::Event as Told;
use beltfire_game::{Purse, Request, TICK_RATE, View, ZoneId};
use beltfire_net::overlay::Overlay;
use beltfire_net::{Event, Forecast, Key, Node, Outbox, Time};
use beltfire_sync::{Detail, Seat, Server, Witness};

use crate::spread::Ratio;
use crate::waypoint::{Hub, Tracker};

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
    Tracker(Box<Tracker>),
    Hub(Hub),
    /// All that is kept of a node that has stopped.
    Gone(Totals),
}

/// What a node has counted since it started.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Totals {
    /// Payload bytes over the updates of moving ships that have arrived.
    pub ship_updates: Ratio,
    /// Its overlay's own counters, and what it has rejected of other peers' messages.
    pub counters: Vec<(&'static str, u64)>,
}

/// A bot, which is made afresh for each new seat, since the rules and the world may have changed.
pub struct Autopilot {
    skill: Skill,
    seed: u64,
    goal: Goal,
    /// With the zone that it was made for.
    bot: Option<(ZoneId, Bot)>,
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

    pub(crate) fn tracker(tracker: Tracker) -> Self {
        Self(Kind::Tracker(Box::new(tracker)))
    }

    pub(crate) fn hub(hub: Hub) -> Self {
        Self(Kind::Hub(hub))
    }

    /// Gives a pilot's purse to a node, if it is one that keeps it.
    pub(crate) fn endow(&mut self, key: Key, purse: Purse) {
        match &mut self.0 {
            Kind::Server(server) => server.endow(key, purse),
            Kind::Player(seat, _) => seat.bring(purse),
            _ => {}
        }
    }

    pub(crate) fn pursue(&mut self, goal: Goal) {
        if let Kind::Player(_, Some(autopilot)) = &mut self.0 {
            autopilot.goal = goal;
        }
    }

    pub(crate) fn leave(&mut self) {
        if let Kind::Player(seat, autopilot) = &mut self.0 {
            *autopilot = None;
            seat.leave();
        }
    }

    pub(crate) fn dismantle(&mut self) {
        self.0 = Kind::Gone(self.totals());
    }

    /// The seat, if this is a player or a peer with no ship.
    pub fn seat(&self) -> Option<&dyn Seat> {
        if let Kind::Player(seat, _) = &self.0 { Some(seat.as_ref()) } else { None }
    }

    /// The seat, to give commands to.
    pub fn seat_mut(&mut self) -> Option<&mut dyn Seat> {
        if let Kind::Player(seat, _) = &mut self.0 { Some(seat.as_mut()) } else { None }
    }

    /// The server, if this is one.
    pub fn as_server(&self) -> Option<&Server> {
        if let Kind::Server(server) = &self.0 { Some(server) } else { None }
    }

    /// What the seat, the hub or each of the server's zones has done.
    pub fn witnesses(&self) -> impl Iterator<Item = &dyn Witness> {
        (0..u16::MAX).map_while(|index| match &self.0 {
            Kind::Server(server) => server.zone(ZoneId(index)),
            Kind::Player(seat, _) if index == 0 => Some(seat.as_ref() as &dyn Witness),
            _ => None,
        })
    }

    /// What it has counted.
    pub fn totals(&self) -> Totals {
        let overlay = match &self.0 {
            Kind::Gone(totals) => return totals.clone(),
            Kind::Player(seat, _) => seat.overlay(),
            Kind::Hub(hub) => Some(hub.overlay.as_ref()),
            Kind::Server(_) | Kind::Tracker(_) => None,
        };
        let (whole, part) = self.seat().map(|seat| seat.journal().ship_updates()).unwrap_or_default();
        let mut counters = overlay.map(Overlay::counters).unwrap_or_default();
        counters.extend(
            self.seat().filter(|_| overlay.is_some()).into_iter().flat_map(|it| it.journal().rejections()),
        );
        Totals { ship_updates: Ratio { part, whole }, counters }
    }

    fn node_mut(&mut self) -> Option<&mut dyn Node> {
        Some(match &mut self.0 {
            Kind::Server(server) => server.as_mut(),
            Kind::Player(seat, _) => seat.as_mut(),
            Kind::Tracker(tracker) => tracker.as_mut(),
            Kind::Hub(hub) => hub,
            Kind::Gone(_) => return None,
        })
    }
}

impl Autopilot {
    /// A bot of that skill, whose choices follow from the seed.
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self { skill, seed, goal: Goal::default(), bot: None, events_seen: 0, next_thought: None }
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
        Forecast::fetch(&self.bot);
        *due += THINK_GAP * (1 + (now - *due).div_duration_f32(THINK_GAP) as u32);
        let decision = VIEW.with_borrow_mut(|view| {
            // A bot that is about to be made has seen no event yet.
            (view.skip.poses, view.skip.events) =
                (true, self.bot.as_ref().map_or(0, |(_, bot)| bot.events_seen()));
            let arena = seat.arena().filter(|_| seat.view(now, Detail::All, view))?;
            if view
                .events_after(&mut self.events_seen)
                .iter()
                .any(|fresh| matches!(fresh.event, Told::Arrived(_)))
                || self.bot.as_ref().is_some_and(|(zone, _)| *zone != view.zone)
            {
                (self.bot, view.skip.events) = (None, 0);
                seat.view(now, Detail::All, view);
            }
            let new = || (view.zone, Bot::new(self.skill, self.seed, &arena.rules, &arena.world));
            let (_, bot) = self.bot.get_or_insert_with(new);
            bot.pursue(self.goal);
            let mut decision = bot.think(view);
            // The script flies the ship, and the bot only talks to its party and reads the map.
            if let Some(script) = arena.script(view.own.player, view.now.tick()) {
                decision.command = script.controls(view.now.tick(), &arena.rules);
                decision.requests.retain(|request| matches!(request, Request::Signal(_) | Request::Chart(_)));
            }
            Some(decision)
        });
        if let Some(decision) = decision {
            seat.command(decision.command);
            decision.requests.into_iter().for_each(|request| seat.request(request));
        }
    }
}

impl Node for Member {
    fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox) {
        if let Some(node) = self.node_mut() {
            node.handle(now, event, out);
        }
    }

    /// A seat in a match wakes on every tick, which is often enough for its bot.
    fn wake(&mut self, now: Time, out: &mut Outbox) {
        if let Kind::Player(seat, Some(autopilot)) = &mut self.0 {
            autopilot.think(now, seat.as_mut());
        }
        if let Some(node) = self.node_mut() {
            node.wake(now, out);
        }
    }

    fn next_wake(&self) -> Option<Time> {
        match &self.0 {
            Kind::Server(server) => server.next_wake(),
            Kind::Player(seat, _) => seat.next_wake(),
            Kind::Tracker(tracker) => tracker.next_wake(),
            Kind::Hub(hub) => hub.next_wake(),
            Kind::Gone(_) => None,
        }
    }

    fn prefetch(&self, forecast: Forecast) {
        match &self.0 {
            Kind::Server(server) => server.prefetch(forecast),
            Kind::Player(seat, autopilot) => {
                seat.prefetch(forecast);
                autopilot
                    .iter()
                    .filter(|_| forecast == Forecast::new(1, None))
                    .for_each(|it| Forecast::fetch(&it.next_thought));
            }
            Kind::Hub(hub) => hub.overlay.prefetch(forecast),
            Kind::Tracker(_) | Kind::Gone(_) => {}
        }
    }
}
