//! What a program says of a peer before it starts, and what it can ask of one.

use beltfire_game::{MAX_TEAMS, Name, PlayerId, Team, Tick};
use beltfire_net::overlay::{Record, Status};
use beltfire_world::belt::PointId;

use super::Peer;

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

#[derive(Debug, Default)]
pub(super) struct Entrant {
    pub(super) has_ship: bool,
    pub(super) has_started: bool,
    pub(super) is_leaving: bool,
    pub(super) tick: Tick,
    pub(super) name: Option<Name>,
    pub(super) is_bot: bool,
    pub(super) profile: Option<Record>,
}

impl Peer {
    /// Takes no seat: it only runs the objects that fall to it, keeps the time and passes messages on.
    pub fn shipless(mut self) -> Self {
        self.entrant.has_ship = false;
        self
    }

    /// Asks for this player id. It gets another if that one is taken.
    pub fn wishing(mut self, player: PlayerId) -> Self {
        self.player = player;
        self
    }

    /// Asks for a seat in this team. Otherwise, or if the match has no such team, it joins the smallest.
    pub fn on_team(mut self, team: Team) -> Self {
        self.player.0 = self.player.0 * u32::from(self.arena.rules.teams) + team.index() as u32;
        self
    }

    /// Gives the name that others see.
    pub fn named(mut self, name: Name) -> Self {
        self.entrant.name = Some(name);
        self
    }

    /// Says that a program flies the ship. Such pilots are counted apart.
    pub fn as_bot(mut self) -> Self {
        self.entrant.is_bot = true;
        self
    }

    /// Gives the pilot's own copy of its profile. One that another key signed is ignored.
    pub fn with_profile(mut self, profile: Record) -> Self {
        self.entrant.profile = Some(profile);
        self
    }

    /// The pilot's latest profile, for it to keep. Its [`sequence`](Record::sequence) rises with each change.
    pub fn profile(&self) -> Option<&Record> {
        self.entrant.profile.as_ref()
    }

    /// How it stands.
    pub fn status(&self) -> PeerStatus {
        let is_in = if self.entrant.has_ship { self.flight.is_some() } else { self.standings.is_some() };
        match self.io.overlay.status() {
            Status::Left => PeerStatus::Left,
            _ if is_in => PeerStatus::Playing,
            Status::Unreachable => PeerStatus::Unreachable,
            _ => PeerStatus::Joining,
        }
    }

    /// The seated pilots of each team, and how many of them all are bots, as the match's coordinator last said.
    pub fn heads(&self) -> Option<([u32; MAX_TEAMS], u32)> {
        None
    }

    /// The upgrade points that it coordinates. [`keeps_score`](crate::Witness::keeps_score) says whether it
    /// coordinates the match.
    pub fn points_run(&self) -> impl Iterator<Item = PointId> {
        self.keepers.points()
    }
}
