//! The messages between peers, but for a ship's [`Nearby`](super::beacon::Nearby) ones.

use beltfire_game::belt::{Outcome, Platform, Row, Score};
use beltfire_game::cavern::Vote;
use beltfire_game::{Launch, Life, Moment, Name, PlayerId, Scope, Signal, Team, Tick, Words};
use beltfire_net::Time;
use beltfire_net::overlay::{ChannelId, ObjectId};
use beltfire_world::belt::PointId;
use serde::{Deserialize, Serialize};

use crate::notice::Notice;
use crate::whereabouts::Whereabouts;

/// Sent to one peer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Direct {
    Claim(Claim),
    /// From a victim to whoever hit or killed it.
    Notice(Notice),
    /// Asks a linked peer for the match's time, with the time on the asker's own clock.
    WhatTime(Time),
    Time(TimeAnswer),
    /// The answer to [`ToReferee::Scores`].
    Board(Vec<Row>),
    /// The answer to [`ToReferee::Apply`]: a seat that seems free, and a name that does.
    Offer(PlayerId, Option<Name>),
}

/// A shooter's word that its bullet met the receiver's ship, as that was at `shown`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Claim {
    pub(super) shot: Shot,
    pub(super) metres: u16,
    pub(super) life: Life,
    pub(super) shown: Moment,
}

/// A launch, and which of the shooter's ships it came from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Shot {
    pub(super) launch: Launch,
    pub(super) life: Life,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct TimeAnswer {
    pub(super) asked: Time,
    pub(super) moment: Moment,
    /// When the match's coordinator read the clock that this one was set by, through however many others.
    pub(super) vouched: Option<Moment>,
}

/// A request to the match's coordinator.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum ToReferee {
    WhatTime(Time),
    /// The sender's own score in that match.
    Score(u32, Row),
    /// Asks for the best pilots.
    Scores,
    /// Asks for a seat.
    Apply(Option<Team>, Option<Name>),
    /// Says that a point or a page of the roll has news. The referee believes only the object itself.
    Look(ObjectId),
}

/// A request to the coordinator of a page of the roll.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum ToClerk {
    /// Takes a seat, or keeps it.
    Sit {
        player: PlayerId,
        name: Option<Name>,
        is_bot: bool,
    },
    Rise,
}

/// What a pilot tells a bout's coordinator of itself, once a second and whenever it changes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Testimony {
    pub(super) player: PlayerId,
    /// The number of the bout.
    pub(super) bout: u32,
    pub(super) deaths: u32,
    /// Who caused the latest of them, newest first.
    pub(super) killers: Vec<Option<PlayerId>>,
    pub(super) vote: Option<Vote>,
}

impl Testimony {
    /// The most killers that it names.
    pub(super) const KILLERS: usize = 16;
}

/// A request to a point's coordinator.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum ToKeeper {
    /// With the life of the ship that sets it down.
    Deploy(Platform, Life),
    Strike(Shot),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Published {
    Signal(PlayerId, Signal),
    Chat(PlayerId, Scope, Words),
    Mate(MateReport),
    /// From the match's coordinator, at the end, with the best pilots.
    Outcome(Outcome),
}

/// What a party is told of each member, once a second.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct MateReport {
    pub(super) whereabouts: Whereabouts,
    /// Its score, and the match that it is of.
    pub(super) score: (u32, Score),
    /// When it joined, if it is a guest.
    pub(super) joined: Option<Tick>,
}

/// A message that speaks for a player, and so counts only from the key that has that player's seat.
#[derive(Clone, Debug)]
pub(super) enum Said {
    Claim(Claim),
    Notice(Notice),
    Published(ChannelId, Published),
    Score(u32, Row),
    ToKeeper(PointId, ToKeeper),
    Testimony(Testimony),
}

impl Said {
    /// The ship and the tick, if it tells of something that was done at a place.
    pub(super) fn deed(&self) -> Option<(PlayerId, Life, Tick)> {
        match *self {
            Self::Claim(Claim { shot, .. }) | Self::ToKeeper(_, ToKeeper::Strike(shot)) => {
                Some((shot.launch.shooter, shot.life, shot.launch.tick))
            }
            Self::ToKeeper(_, ToKeeper::Deploy(platform, life)) => {
                Some((platform.owner, life, platform.bought()))
            }
            _ => None,
        }
    }

    /// Whom it speaks for, if anyone.
    pub(super) fn player(&self) -> Option<PlayerId> {
        Some(match self {
            Self::Claim(Claim { shot, .. }) | Self::ToKeeper(_, ToKeeper::Strike(shot)) => {
                shot.launch.shooter
            }
            Self::Notice(notice) => notice.subject(),
            Self::Published(_, Published::Signal(player, _) | Published::Chat(player, ..)) => *player,
            Self::Published(_, Published::Mate(report)) => report.whereabouts.player,
            Self::Score(_, row) => row.player,
            Self::Testimony(testimony) => testimony.player,
            Self::ToKeeper(_, ToKeeper::Deploy(platform, _)) => platform.owner,
            Self::Published(_, Published::Outcome(_)) => return None,
        })
    }
}
