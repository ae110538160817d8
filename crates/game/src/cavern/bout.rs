//! One match in a cavern, from its countdown to the vote on the next.

use std::cmp::Reverse;

use beltfire_world::Draw;
use serde::{Deserialize, Serialize};

use super::{MAX_PILOTS, Tuning};
use crate::{PlayerId, TICK_RATE, Tick};

/// What a bout is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stakes {
    /// Nothing. Anyone may come and go.
    #[default]
    Open,
    /// Nothing, since a bot is one of the two.
    Practice,
    /// The ratings of the two.
    Rated,
}

/// What a pilot would like once a bout is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Vote {
    /// The same map again.
    Rematch,
    /// Another map.
    NewMap,
    /// Whatever the others would like.
    Either,
}

/// One pilot's line of the score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// Who.
    pub player: PlayerId,
    /// Enemies shot down.
    pub kills: u32,
    /// Ships lost.
    pub deaths: u32,
    /// Its vote, once it has given one.
    pub vote: Option<Vote>,
    /// Whether it has left, or its link is down.
    pub is_away: bool,
}

/// How a bout ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// When.
    pub at: Tick,
    /// `None` for a draw.
    pub winner: Option<PlayerId>,
    /// Whether the loser quit.
    pub is_forfeit: bool,
}

/// How a match in a cavern stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bout {
    /// How many bouts came before it in the same place.
    pub number: u32,
    /// The seed of its map.
    pub map: u64,
    /// What it is played for.
    pub stakes: Stakes,
    /// The tick from which ships take commands. There is a countdown until then.
    pub starts: Tick,
    /// The pilots, best first.
    pub entrants: Vec<Entrant>,
    /// How it ended, once it has. Later kills do not count.
    pub verdict: Option<Verdict>,
}

impl Bout {
    /// Ticks from a bout's making to its start.
    pub const COUNTDOWN: i64 = 3 * TICK_RATE;
    /// The least and the most ticks from a verdict to the next bout. It is the least if all have voted.
    pub const INTERVAL: [i64; 2] = [3 * TICK_RATE, 30 * TICK_RATE];

    /// One with no pilots, whose countdown begins at `tick`.
    pub fn new(number: u32, map: u64, stakes: Stakes, tick: Tick) -> Self {
        Self { number, map, stakes, starts: tick + Self::COUNTDOWN, ..Self::default() }
    }

    /// Whether the rules could have made this. One from the network is used only if so.
    pub fn is_valid(&self) -> bool {
        self.entrants.len() <= MAX_PILOTS
    }

    /// A pilot's line.
    pub fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.player == player)
    }

    /// Adds a pilot with the kills and deaths that it had before its link broke, unless it is there or there is no room.
    /// The clock starts afresh for one who finds nobody there.
    pub fn enter(&mut self, player: PlayerId, (kills, deaths): (u32, u32), tick: Tick) {
        if self.entrants.is_empty() {
            self.starts = self.starts.max(tick);
        }
        if self.entrant(player).is_none() && self.entrants.len() < MAX_PILOTS {
            self.entrants.push(Entrant { player, kills, deaths, vote: None, is_away: false });
            self.rank();
        }
    }

    /// Notes that a pilot has gone or come back. Its line stays.
    pub fn set_away(&mut self, player: PlayerId, is_away: bool) {
        self.entrants
            .iter_mut()
            .filter(|entrant| entrant.player == player)
            .for_each(|it| it.is_away = is_away);
    }

    /// Removes a pilot.
    pub fn leave(&mut self, player: PlayerId) {
        self.entrants.retain(|entrant| entrant.player != player);
    }

    /// Counts the loss of a ship.
    pub fn count(&mut self, victim: PlayerId, killer: Option<PlayerId>) {
        for entrant in self.entrants.iter_mut().filter(|_| self.verdict.is_none()) {
            let (is_victim, is_killer) = (entrant.player == victim, Some(entrant.player) == killer);
            entrant.deaths = entrant.deaths.saturating_add(is_victim.into());
            entrant.kills = entrant.kills.saturating_add((is_killer && !is_victim).into());
        }
        self.rank();
    }

    /// When time runs out, if it does.
    pub fn ends(&self, tuning: &Tuning) -> Option<Tick> {
        tuning.time_limit.map(|seconds| self.starts + i64::from(seconds) * TICK_RATE)
    }

    /// Gives the verdict, if this tick brings it. Pilots who reach the mark together play on until one leads.
    pub fn judge(&mut self, tick: Tick, tuning: &Tuning) -> Option<Verdict> {
        let is_alone = |best: &&Entrant| self.entrants.get(1).is_none_or(|next| next.kills < best.kills);
        let leader = self.entrants.first().filter(|best| best.kills > 0).filter(is_alone);
        let is_won = leader.is_some_and(|best| best.kills >= tuning.kills.into());
        let is_over =
            is_won || !self.entrants.is_empty() && self.ends(tuning).is_some_and(|ends| tick >= ends);
        let verdict = Verdict { at: tick, winner: leader.map(|best| best.player), is_forfeit: false };
        (is_over && self.verdict.is_none()).then(|| *self.verdict.insert(verdict))
    }

    /// Gives the bout to the best of the others, unless it is over.
    pub fn forfeit(&mut self, loser: PlayerId, tick: Tick) -> Option<Verdict> {
        let winner = self.entrants.iter().map(|entrant| entrant.player).find(|&player| player != loser);
        self.verdict.is_none().then(|| *self.verdict.insert(Verdict { at: tick, winner, is_forfeit: true }))
    }

    /// Takes a pilot's vote, if the bout is over.
    pub fn vote(&mut self, player: PlayerId, vote: Vote) {
        let voter =
            self.entrants.iter_mut().find(|entrant| entrant.player == player && self.verdict.is_some());
        voter.into_iter().for_each(|entrant| entrant.vote = Some(vote));
    }

    /// Whether every pilot who is there has voted.
    pub fn is_agreed(&self) -> bool {
        self.entrants.iter().all(|entrant| entrant.vote.is_some() || entrant.is_away)
    }

    /// The next bout, with no pilots, once it is due. It is on a new map, unless more voted for this one.
    pub fn sequel(&self, tick: Tick) -> Option<Self> {
        let waited = tick - self.verdict?.at;
        let votes = |vote| self.entrants.iter().filter(|entrant| entrant.vote == Some(vote)).count();
        let map = match votes(Vote::Rematch) > votes(Vote::NewMap) {
            true => self.map,
            false => Draw::new(&[self.map, self.number.into()]).bits() % 1_000_000,
        };
        (waited >= Self::INTERVAL[usize::from(!self.is_agreed())])
            .then(|| Self::new(self.number.wrapping_add(1), map, self.stakes, tick))
    }

    fn rank(&mut self) {
        self.entrants.sort_by_key(|entrant| (Reverse(entrant.kills), entrant.deaths, entrant.player));
    }
}
