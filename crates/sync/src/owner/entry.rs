//! How a peer comes into a match: what a program says of it first, and what it can ask of it.

use beltfire_game::view::Event;
use beltfire_game::{Life, MAX_TEAMS, Moment, Name, PlayerId, Ship, TICK_RATE, Team, ZoneId};
use beltfire_net::Time;
use beltfire_net::overlay::{Record, Status};
use beltfire_world::World;
use beltfire_world::belt::PointId;

use super::Peer;
use super::cavern::first_ship;
use super::flight::Flight;
use super::scrutiny::Scrutiny;
use super::seating::Ticket;

/// How a [`Peer`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PeerStatus {
    /// It is reaching the others, or waiting for the match's time and a seat.
    Joining,
    /// Its bootstrap contact did not answer. It keeps trying.
    Unreachable,
    /// It is in the match, with a ship unless it is [`shipless`](Peer::shipless).
    Playing,
    /// It was told to [`leave`](crate::Seat::leave), and has said so to the others.
    Left,
}

impl Peer {
    /// Takes no seat: it only runs the objects that fall to it, keeps the time and passes messages on.
    pub fn shipless(mut self) -> Self {
        self.ticket = None;
        self
    }

    /// Asks for this player id, and flies under it at once. It gets another if that one is taken.
    pub fn wishing(self, player: PlayerId) -> Self {
        self.with_ticket(|ticket| ticket.player = Some(player))
    }

    /// Asks for a seat in this team. Otherwise, or if the match has no such team, it joins the smallest.
    pub fn on_team(self, team: Team) -> Self {
        self.with_ticket(|ticket| ticket.team = Some(team))
    }

    /// Gives the name that others see. It gets a number if another pilot seems to have it.
    pub fn named(self, name: Name) -> Self {
        self.with_ticket(|ticket| ticket.name = Some(name))
    }

    /// Says that a program flies the ship. Such pilots are counted apart.
    pub fn as_bot(self) -> Self {
        self.with_ticket(|ticket| ticket.is_bot = true)
    }

    /// Gives the pilot's own copy of its profile. One that another key signed is ignored.
    pub fn with_profile(mut self, record: Record) -> Self {
        self.with_purse(|profile, purse, _| profile.adopt(record, purse));
        self
    }

    /// The pilot's latest profile, for it to keep. Its [`sequence`](Record::sequence) rises with each change.
    pub fn profile(&self) -> Option<&Record> {
        self.profile.record.as_ref()
    }

    /// How it stands.
    pub fn status(&self) -> PeerStatus {
        let is_in = if self.ticket.is_some() { self.flight.is_some() } else { self.bulletin.is_some() };
        match self.io.overlay.status() {
            Status::Left => PeerStatus::Left,
            _ if is_in => PeerStatus::Playing,
            Status::Unreachable => PeerStatus::Unreachable,
            _ => PeerStatus::Joining,
        }
    }

    /// The seated pilots of each team, and how many of them all are bots, as the match's coordinator last said.
    pub fn heads(&self) -> Option<([u32; MAX_TEAMS], u32)> {
        self.bulletin.map(|bulletin| (bulletin.heads.0, bulletin.heads.1))
    }

    /// The upgrade points that it coordinates. [`keeps_score`](crate::Witness::keeps_score) says whether it
    /// coordinates the match.
    pub fn points_run(&self) -> impl Iterator<Item = PointId> {
        self.keepers.points()
    }

    fn with_ticket(mut self, change: impl FnOnce(&mut Ticket)) -> Self {
        if let Some(ticket) = &mut self.ticket {
            change(ticket);
        }
        self
    }

    /// Puts a ship in the match once there is a seat for it, and a new one if the seat or the bout has changed, or the
    /// clock has been put back.
    pub(super) fn launch(&mut self, now: Time, clock: Moment) {
        let player = self.ticket.as_ref().and_then(|ticket| ticket.player);
        let (Some(player), Some(bulletin)) = (player, &self.bulletin) else { return };
        let is_current = |flight: &Flight| {
            flight.player() == player
                && flight.own.tick <= clock.tick() + 1
                && flight.is_in(self.bout.as_deref())
        };
        if self.flight.as_ref().is_some_and(is_current) {
            return;
        }
        // A pilot who comes back is unlikely to start with the life that others last saw.
        let (tick, rules) = (clock.tick(), &self.arena.rules);
        let life = self
            .flight
            .as_ref()
            .map_or(Life((tick.0 / TICK_RATE) as u8), |before| before.own.ship.life.next());
        let ship = match (&self.arena.world, &self.bout) {
            (World::Belt(belt), _) => {
                Ship::spawn(player, life, tick, bulletin.standings.level(rules.team_of(player)), rules, belt)
            }
            (World::Cavern(_), None) | (World::Planet(_), _) => return,
            (World::Cavern(_), Some(bout)) => {
                self.arena = self.arena.on_map(bout.map);
                let Some(cavern) = self.arena.world.cavern() else { return };
                first_ship(&self.arena, (cavern, bout), (player, life), tick)
            }
        };
        let mut flight =
            Flight::new(ship, tick, &self.arena, (bulletin, self.bout.clone()), self.netcode.smoothing);
        flight.picture.briefing.purse = self.purse;
        if let Some(mut before) = self.flight.take() {
            flight.career = std::mem::take(&mut before.career);
            if before.picture.standings.epoch != bulletin.standings.epoch {
                flight.close_scores();
            }
            // What it remembers of other ships may now be of the future.
            self.scrutiny = Scrutiny::new(&self.arena, self.io.overlay.paces());
            flight.picture.succeed(&before.picture, clock - Moment::from(before.own.tick));
            before.land(&mut self.io);
        }
        self.roster.pages().for_each(|(number, page)| flight.learn_names(number, page));
        flight.picture.tell(clock, Event::Arrived(ZoneId(0)));
        flight.take_off(flight.when(now, clock), &mut self.io);
        self.flight = Some(flight);
    }
}
