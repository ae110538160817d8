//! Messages that speak for a player, or are addressed to one. Each goes by the key that the roll gives that player.

use beltfire_game::Scope;
use beltfire_net::overlay::ChannelId;
use beltfire_net::{Delivery, Key, Time};

use super::Peer;
use super::names::chat_channel;
use super::protocol::{Direct, Published, Said, ToKeeper};
use super::seating::Verdict;
use crate::Fact;
use crate::journal::Rejection;
use crate::notice::Notice;

impl Peer {
    /// Heeds a message if its sender has the seat that it speaks for, and holds it back while that is unproven.
    pub(super) fn weigh(&mut self, now: Time, key: Key, said: Said) -> Option<()> {
        match self.roster.check(now, said.player()?, key, &mut self.io) {
            Verdict::Yes => self.heed(now, key, said)?,
            Verdict::Unproven => self.roster.hold(now, key, said),
            Verdict::No => self.io.journal.reject(Rejection::Name),
        }
        Some(())
    }

    pub(super) fn heed_the_proven(&mut self, now: Time) {
        for (key, said) in self.roster.release(now, &mut self.io) {
            self.heed(now, key, said);
        }
    }

    /// Sends the letters whose players' keys are known, and keeps the others for a while.
    pub(super) fn address_letters(&mut self, now: Time) {
        for letter in std::mem::take(&mut self.io.letters) {
            match self
                .scrutiny
                .key_of(letter.to)
                .or_else(|| self.roster.look_up(now, letter.to, &mut self.io))
            {
                Some(key) => {
                    // A kill is paid for, however late the news.
                    let is_kill = matches!(letter.message, Direct::Notice(Notice::Destroyed { .. }));
                    self.io.send(
                        key,
                        if is_kill { Delivery::Reliable } else { Notice::delivery(now) },
                        &letter.message,
                    )
                }
                None if now < letter.expires => self.io.letters.push(letter),
                None => {}
            }
        }
    }

    fn heed(&mut self, now: Time, key: Key, said: Said) -> Option<()> {
        let (present, rules) = (self.time.read(now)?.tick(), &self.arena.rules);
        if said
            .deed()
            .is_some_and(|(player, life, tick)| self.scrutiny.is_early((player, key, life), tick, present))
        {
            self.roster.hold(now, key, said);
            return None;
        }
        match said {
            Said::Claim(claim) if self.scrutiny.allows_shot(key, &claim.shot, present, rules) => {
                let when = self.when(now)?;
                self.flight.as_mut()?.suffer(when, &claim, &mut self.io);
            }
            Said::ToKeeper(point, ToKeeper::Strike(shot))
                if self.scrutiny.allows_shot(key, &shot, present, rules) =>
            {
                self.keepers.strike(point, shot.launch, rules)?
            }
            Said::Claim(_) | Said::ToKeeper(_, ToKeeper::Strike(_)) => {
                self.io.journal.reject(Rejection::Shot)
            }
            Said::ToKeeper(point, ToKeeper::Deploy(platform, life)) => {
                let was_at = |place| {
                    self.scrutiny.was_at((platform.owner, key, life), platform.bought(), place) == Some(true)
                };
                self.keepers.deploy(point, platform, (present, rules), was_at)?
            }
            Said::Notice(notice) => {
                let (when, flight) = (self.when(now)?, self.flight.as_mut()?);
                (notice.cause() == Some(flight.player())).then(|| flight.picture.notice(when, notice))?
            }
            Said::Score(epoch, row) => self.referee.as_mut()?.note(epoch, row),
            Said::Testimony(testimony) => self.umpire.as_mut()?.hear(present, &testimony)?,
            Said::Published(channel, message) => self.heed_publication(now, key, channel, message)?,
        }
        Some(())
    }

    /// A team's and a party's channels are open to anyone, so the listener leaves out what other teams say there.
    fn heed_publication(
        &mut self,
        now: Time,
        key: Key,
        channel: ChannelId,
        message: Published,
    ) -> Option<()> {
        let (when, flight) = (self.when(now)?, self.flight.as_mut()?);
        let party = flight.party();
        let is_for = |scope, from| {
            channel == chat_channel(scope, party)
                && (scope == Scope::All || self.arena.rules.team_of(from) == party.team)
        };
        match message {
            Published::Mate(report) if is_for(Scope::Party, report.whereabouts.player) => {
                flight.meet(when, report, &mut self.io)
            }
            Published::Signal(from, signal) if is_for(Scope::Party, from) => {
                self.scrutiny.manners(now, key)?.signals.take(now).then_some(())?;
                flight.picture.signalled(when.present, from, signal);
                self.io.journal.note(now, Fact::Heard { from, signal });
            }
            Published::Chat(from, scope, words) if is_for(scope, from) => self
                .scrutiny
                .manners(now, key)?
                .chat
                .take(now)
                .then(|| flight.show_chat(when, from, scope, words))?,
            _ => {}
        }
        Some(())
    }
}
