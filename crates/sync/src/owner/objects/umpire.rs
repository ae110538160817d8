//! A cavern's bout, on the peer that coordinates it.
//!
//! A kill counts on the victim's word. Each pilot repeats how often it has died and at whose hands, so a report that is
//! lost, or falls into a change of coordinator, is made good by the next.

use std::collections::BTreeMap;

use beltfire_game::cavern::{Bout, Stakes};
use beltfire_game::{PlayerId, TICK_RATE, Tick};
use beltfire_net::Time;
use beltfire_net::overlay::Version;

use crate::owner::io::Io;
use crate::owner::names::Object;
use crate::owner::protocol::Testimony;
use crate::{Arena, Fact};

/// A pilot who is silent for the first count of ticks is away, and after the second it has gone.
const SILENCE: [i64; 2] = [4 * TICK_RATE, 25 * TICK_RATE];

#[derive(Debug, Default)]
pub(in crate::owner) struct Umpire {
    /// With nothing handed over, the first bout is made on the first tick.
    bout: Option<Bout>,
    heard: BTreeMap<PlayerId, Tick>,
    written: Option<Bout>,
    version: Option<Version>,
}

impl Umpire {
    pub(in crate::owner) fn new(bout: Option<Bout>) -> Self {
        Self { bout, ..Self::default() }
    }

    /// Goes on from a bout that was written elsewhere.
    pub(in crate::owner) fn supersede(&mut self, version: Version, bout: &Bout) {
        if self.version < Some(version) && self.bout.as_ref().is_none_or(|own| own.number <= bout.number) {
            (self.bout, self.written, self.version) = (Some(bout.clone()), Some(bout.clone()), Some(version));
        }
    }

    pub(in crate::owner) fn hear(&mut self, tick: Tick, testimony: &Testimony) -> Option<()> {
        let &Testimony { player, deaths, vote, ref killers, .. } = testimony;
        let bout = self.bout.as_mut().filter(|bout| bout.number == testimony.bout)?;
        bout.enter(player, (0, deaths), tick);
        let unheard = deaths.saturating_sub(bout.entrant(player)?.deaths).min(Testimony::KILLERS as u32);
        (0..unheard as usize).rev().for_each(|ago| bout.count(player, killers.get(ago).copied().flatten()));
        vote.into_iter().for_each(|vote| bout.vote(player, vote));
        self.heard.insert(player, tick);
        Some(())
    }

    /// Runs one tick, and gives the bout if it wrote it.
    pub(in crate::owner) fn step(
        &mut self,
        (now, tick): (Time, Tick),
        arena: &Arena,
        io: &mut Io,
    ) -> Option<Bout> {
        let bout = self.bout.get_or_insert_with(|| Bout::new(0, arena.world.seed(), Stakes::Open, tick));
        for player in Vec::from_iter(bout.entrants.iter().map(|entrant| entrant.player)) {
            let silence = tick - *self.heard.entry(player).or_insert(tick);
            bout.set_away(player, silence > SILENCE[0]);
            (silence > SILENCE[1]).then(|| bout.leave(player));
        }
        self.heard.retain(|&player, _| bout.entrant(player).is_some());
        if let Some(verdict) = bout.judge(tick, arena.rules.cavern.as_ref()?) {
            io.journal.note(now, Fact::Decided { bout: bout.number, winner: verdict.winner });
        }
        bout.sequel(tick).into_iter().for_each(|sequel| *bout = sequel);
        if self.written.as_ref() == Some(bout) {
            return None;
        }
        // After a partition, the side that has played further is right.
        let deaths: u64 = bout.entrants.iter().map(|entrant| u64::from(entrant.deaths.min(255))).sum();
        self.version =
            io.write_ranked(Object::Bout, u64::from(bout.number) << 28 | deaths << 12, bout).or(self.version);
        io.is_urgent = true;
        Some(self.written.insert(bout.clone()).clone())
    }
}
