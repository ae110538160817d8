//! Match time among peers.
//!
//! The match's coordinator has the true clock. Every other peer asks it if they have a link, or else a random linked
//! peer, and halves the round trip. Each clock knows when the coordinator read the one that it descends from, and is
//! set only by a clock with a later such time. So time spreads outward with no loops and no drift, and no peer is
//! asked by more than its links. A linked peer can only nudge a clock: when two are far apart, the coordinator is asked.
//!
//! Where updates are paced, ships are shown so exactly that a millisecond matters. There an answer that may have waited
//! in a queue counts as older, so that a clock on a poor line seldom sets one on a good line. And since the coordinator may
//! itself be on a poor line, every peer with enough links, the coordinator too, follows their [median](Votes).

use std::time::Duration;

use arrayvec::ArrayVec;
use beltfire_game::Moment;
use beltfire_net::{Delivery, Key, Time};
use beltfire_world::Draw;

use super::io::Io;
use super::names::Object;
use super::protocol::{Direct, TimeAnswer, ToReferee};
use super::votes::{QUORUM, Votes};
use crate::clock::{Clock, local};

/// The first few questions come quickly, and later ones only have drift to correct.
const FIRST_ANSWERS: u32 = 4 * SOUND_ANSWER;
const FIRST_GAP: Duration = Duration::from_millis(300);
const LATER_GAP: Duration = Duration::from_secs(4);
/// The same where peers vote: while they disagree, and once they agree.
const VOTING_GAPS: [Duration; 2] = [Duration::from_millis(300), Duration::from_secs(2)];
/// Where peers vote, a clock starts from an answer that took under this long, and this much more for each that did not.
const FIRST_TRIP: Duration = Duration::from_millis(200);
/// An answer is a vote if its round trip was no more than this over the link's least.
const PROMPT: Duration = Duration::from_millis(8);
/// An answer from a clock that counts as set this lately is worth so many others.
const SOUND: i64 = 40 * Moment::PER_SECOND;
const SOUND_ANSWER: u32 = 6;
/// An answer counts as older by this many times what its round trip was over the link's least, and a sixteenth of the rest.
const DISCOUNT: i64 = 1_000;
/// The most that a linked peer's clock may differ and be believed.
const NUDGE: i64 = Moment::PER_SECOND / 2;
/// A clock that is further ahead than this is started afresh, and does not wait for the others.
const HOPELESS: i64 = 5 * Moment::PER_SECOND;
/// A time beyond this, some 12,000 years, is nonsense.
const LATEST: Moment = Moment(1 << 60);

#[derive(Debug, Default)]
pub(super) struct MatchTime {
    pub(super) clock: Option<Clock>,
    pub(super) ask_at: Time,
    vouched: Option<Moment>,
    /// The latest questions, and whom each was put to: a linked peer, or whoever coordinates the match.
    questions: ArrayVec<(Time, Option<Key>), 16>,
    answers: u32,
    is_in_doubt: bool,
    /// An answer that takes longer has waited somewhere, and is not used. Each such answer raises it.
    patience: Option<Duration>,
    votes: Votes,
    /// The answers that have come while there was no clock.
    first_answers: u32,
}

impl MatchTime {
    pub(super) fn read(&self, now: Time) -> Option<Moment> {
        self.clock.map(|clock| clock.read(now))
    }

    /// Asks, if that is due.
    pub(super) fn ask(&mut self, now: Time, io: &mut Io) {
        if now < self.ask_at {
            return;
        }
        self.ask_at = now + if self.answers < FIRST_ANSWERS { FIRST_GAP } else { LATER_GAP };
        let (links, referee) = (io.overlay.linked_peers(), io.referee());
        let pick = Draw::new(&[io.key.digest(), now.as_micros()]).bits() as usize % links.len().max(1);
        let is_voting = self.clock.is_some() && can_vote(io);
        let source = referee.filter(|referee| !is_voting && links.contains(referee));
        let source = source.or(links.get(pick).copied());
        self.votes.expire(now);
        if is_voting {
            self.ask_at = now + VOTING_GAPS[usize::from(self.votes.are_settled())];
        }
        if let Some(source) = source {
            self.note(now, Some(source));
            io.send(source, Delivery::Unreliable, &Direct::WhatTime(now));
        }
        let is_wanted = std::mem::take(&mut self.is_in_doubt) || self.clock.is_none();
        if is_wanted && source != referee && io.request(Object::Match, &ToReferee::WhatTime(now)) {
            self.note(now, None);
            io.is_urgent = true;
        }
    }

    /// The same for the coordinator, which asks only for votes.
    pub(super) fn canvass(&mut self, now: Time, io: &mut Io) {
        self.is_in_doubt = false;
        if now >= self.ask_at && can_vote(io) {
            self.ask(now, io);
        }
    }

    /// Takes in an answer to the coordinator, whose clock no single peer can set.
    pub(super) fn canvassed(&mut self, now: Time, peer: Key, answer: TimeAnswer, io: &Io) {
        if let Some(index) = self.questions.iter().position(|&asked| asked == (answer.asked, Some(peer))) {
            self.questions.remove(index);
            self.vote(now, peer, answer, io);
        }
    }

    /// Counts an answer that is near enough to be believed, and says whether the votes have the clock.
    fn vote(&mut self, now: Time, peer: Key, answer: TimeAnswer, io: &Io) -> bool {
        let (trip, Some(own)) = (now - answer.asked, self.read(now)) else { return false };
        let said = Moment(answer.moment.0.saturating_add(Moment::parts(trip) / 2));
        if !io.overlay.paces() || own.0.abs_diff(said.0) > NUDGE as u64 {
            return false;
        }
        if io.overlay.least_round_trip(peer).is_some_and(|least| trip <= least + PROMPT) {
            self.votes.add(now, peer, said - local(now));
        }
        let voted = self.votes.verdict(own - local(now)).zip(self.clock.as_mut());
        voted.map(|(offset, clock)| clock.aim(now, offset)).is_some()
    }

    /// Has the next question come at once.
    pub(super) fn hurry(&mut self, now: Time) {
        self.ask_at = now;
    }

    /// Has the coordinator asked as well, next time.
    pub(super) fn doubt(&mut self, now: Time) {
        (self.is_in_doubt, self.ask_at) = (true, self.ask_at.min(now + FIRST_GAP));
    }

    pub(super) fn answer(&self, now: Time, asked: Time, is_referee: bool) -> Option<Direct> {
        let moment = self.read(now)?;
        let vouched = if is_referee { Some(moment) } else { self.vouched };
        Some(Direct::Time(TimeAnswer { asked, moment, vouched }))
    }

    /// Takes in an answer, from the match's coordinator or not.
    pub(super) fn answered(&mut self, now: Time, peer: Key, answer: TimeAnswer, is_referee: bool, io: &Io) {
        let TimeAnswer { asked, moment, vouched } = answer;
        let is_it = |&(at, to): &(Time, Option<Key>)| at == asked && to.map_or(is_referee, |to| to == peer);
        let Some(index) = self.questions.iter().position(is_it) else { return };
        let is_direct = self.questions.remove(index).1.is_some();
        if !(Moment(0)..LATEST).contains(&moment) {
            return;
        }
        let trip = Moment::parts(now - asked);
        // By how much the clock is outside the times that the answer allows.
        let error = self.read(now).map(|own| own - own.clamp(moment, moment + trip));
        let vouched = vouched.filter(|_| is_direct).map(|vouched| vouched.min(moment));
        let is_wary = io.overlay.paces();
        let vouched = vouched.map(|vouched| match is_wary {
            true => discounted(vouched, now - asked, io.overlay.least_round_trip(peer)),
            false => vouched,
        });
        if is_direct && self.vote(now, peer, answer, io) {
            self.vouched = self.vouched.max(vouched);
            return;
        }
        let is_put_back = is_referee && error.is_some_and(|error| error > HOPELESS);
        let is_taken = match error {
            None if is_wary => {
                self.first_answers += 1;
                now - asked < FIRST_TRIP * self.first_answers
            }
            None => true,
            Some(error) if error.saturating_abs() > NUDGE && !is_referee => {
                self.doubt(now);
                false
            }
            Some(error) if error != 0 && is_referee => true,
            Some(_) => {
                let is_sound =
                    vouched.is_some_and(|vouched| !is_wary || moment.0.saturating_sub(vouched.0) < SOUND);
                self.answers = self.answers.saturating_add(if is_sound {
                    SOUND_ANSWER
                } else {
                    vouched.is_some().into()
                });
                match is_wary {
                    true => vouched > self.vouched,
                    false => {
                        vouched.is_some()
                            && (is_referee || vouched > self.vouched)
                            && self.is_prompt(now - asked)
                    }
                }
            }
        };
        if is_put_back {
            self.clock = None;
        }
        if is_taken {
            self.vouched = vouched;
            self.aim(now, moment + trip / 2);
        }
    }

    /// Moves forward, if the match is known to have reached `moment`.
    pub(super) fn at_least(&mut self, now: Time, moment: Moment) {
        let moment = moment.clamp(Moment(0), Moment(LATEST.0 / 2));
        if self.read(now).is_none_or(|own| own < moment) {
            self.aim(now, moment);
        }
    }

    fn is_prompt(&mut self, round_trip: Duration) -> bool {
        let late = self.patience.filter(|&patience| round_trip > patience);
        self.patience = Some(late.map_or(round_trip + Duration::from_millis(20), |patience| patience * 2));
        late.is_none()
    }

    fn note(&mut self, now: Time, to: Option<Key>) {
        if self.questions.is_full() {
            self.questions.remove(0);
        }
        self.questions.push((now, to));
    }

    fn aim(&mut self, now: Time, moment: Moment) {
        let offset = moment - local(now);
        if self.read(now).is_some_and(|own| own.0.abs_diff(moment.0) > NUDGE as u64 / 2) {
            self.votes = Votes::default();
        }
        self.clock.get_or_insert_with(|| Clock::new(now, offset)).aim(now, offset);
    }
}

fn can_vote(io: &Io) -> bool {
    io.overlay.paces() && io.overlay.linked_peers().len() >= QUORUM
}

fn discounted(vouched: Moment, round_trip: Duration, least: Option<Duration>) -> Moment {
    let least = least.unwrap_or(round_trip / 2).min(round_trip);
    let doubt = (round_trip - least + least / 16).min(Duration::from_secs(60));
    Moment(vouched.0.saturating_sub(Moment::parts(doubt) * DISCOUNT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_that_waited_in_a_queue_counts_as_older_than_a_stale_one_that_did_not() {
        let (now, ms) = (Moment(100 * Moment::PER_SECOND), Duration::from_millis);
        let age =
            |trip, least: Option<u64>| (now - discounted(now, ms(trip), least.map(ms))) / Moment::PER_SECOND;
        assert_eq!([age(160, Some(160)), age(200, Some(160)), age(160, Some(900))], [10, 50, 10]);
        assert_eq!(age(160, None), 85);
        assert_eq!(discounted(Moment(i64::MIN), Duration::MAX, None), Moment(i64::MIN));
    }
}
