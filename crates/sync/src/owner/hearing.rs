//! What a peer does with each thing that its overlay tells it. Anything malformed or out of place is ignored.

use beltfire_game::belt::Standings;
use beltfire_game::view::Speaker;
use beltfire_game::{Name, PlayerId, Scope, Words};
use beltfire_net::overlay::{Neighbour, ObjectId, OverlayEvent, Presence};
use beltfire_net::{Delivery, Key, Time, Traffic};
use beltfire_world::Position;
use beltfire_world::belt::PointId;

use super::Peer;
use super::protocol::{
    CAPTURES, Direct, MATCH, Nearby, Published, Role, StoredPoint, TimeRequest, ToReferee,
};
use super::referee::Referee;
use crate::Fact;
use crate::wire::decode;

impl Peer {
    pub(super) fn hear(&mut self, now: Time, event: OverlayEvent<'_>) -> Option<()> {
        let point = |object: ObjectId| PointId::from_bits(object.0);
        match event {
            OverlayEvent::Multicast { observer, from, payload, .. } => {
                self.overhear(now, Role::of(observer)?, from, payload)?
            }
            OverlayEvent::Direct { presence, payload, .. } => {
                self.receive(now, presence, decode(payload)?)?
            }
            OverlayEvent::Published { payload, .. } => self.read(now, decode(payload)?)?,
            OverlayEvent::Request { object: MATCH, peer, payload } => {
                self.referee(now, peer, decode(payload)?)?
            }
            OverlayEvent::Request { object, payload, .. } => {
                self.keepers.obey(
                    point(object),
                    decode(payload)?,
                    self.time.read(now)?.tick(),
                    &self.arena.rules,
                );
            }
            OverlayEvent::Coordinating { object: MATCH, state } => {
                self.take_over_match(now, state.and_then(decode))
            }
            OverlayEvent::Coordinating { object, state } => {
                let stored = state.and_then(decode).unwrap_or_default();
                self.keepers.take_over(point(object), stored, &self.arena.belt, &mut self.io);
            }
            OverlayEvent::Released { object: MATCH } => {
                self.referee = None;
                self.io.overlay.unsubscribe(CAPTURES);
            }
            OverlayEvent::Released { object } => self.keepers.release(point(object), &mut self.io),
            OverlayEvent::Changed { object: MATCH, state, .. } => {
                let standings = decode(state)?;
                self.referee.iter_mut().for_each(|referee| referee.supersede(standings));
                self.score(now, standings);
            }
            OverlayEvent::Changed { object, state, .. } => {
                self.point_changed(now, point(object), decode(state)?)?
            }
            OverlayEvent::Retrieved { object, state } => {
                let stored: StoredPoint = state.and_then(decode).unwrap_or_default();
                self.referee.iter_mut().for_each(|referee| referee.retrieved(point(object), stored));
                let (when, picture) = (self.when(now)?, &mut self.flight.as_mut()?.picture);
                picture.briefing.chart(
                    when.present,
                    point(object),
                    stored.in_match(picture.standings.epoch).state,
                );
            }
            _ => {}
        }
        Some(())
    }

    /// Answers a request to the match's coordinator.
    fn referee(&mut self, now: Time, peer: Key, request: ToReferee) -> Option<()> {
        match request {
            ToReferee::Time(TimeRequest { asked, moment }) => {
                moment.inspect(|&moment| self.time.at_least(now, moment));
                let answer = Direct::Time { asked, moment: self.time.read(now)? };
                self.io.send(peer, Traffic::Upkeep, Delivery::Unreliable, &answer);
            }
            ToReferee::Score(epoch, row) => {
                let referee = self.referee.as_mut().filter(|referee| referee.standings.epoch == epoch)?;
                referee.board.note(referee.standings.counted, row);
            }
            ToReferee::Scores(epoch, team, party) => {
                let answer = self.referee.as_ref()?.board.answer(epoch, (team, party), &self.arena.rules);
                self.io.send(peer, Traffic::Team, Delivery::Reliable, &answer);
            }
        }
        Some(())
    }

    fn overhear(&mut self, now: Time, observer: Role, from: Neighbour, payload: &[u8]) -> Option<()> {
        let message: Nearby = decode(payload)?;
        let sender =
            Some(message.subject()).filter(|&subject| from.presence.id == Role::Ship(subject).id())?;
        if let Role::Point(point) = observer {
            self.keepers.hear(now, point, &message);
            return Some(());
        }
        let (when, flight) = (self.when(now)?, self.flight.as_mut()?);
        let is_heard_twice = || {
            flight
                .own
                .ship
                .body
                .position
                .within(Position::from_units(from.presence.position), self.arena.interest_range())
        };
        if sender == self.player || (observer == Role::Wreck && is_heard_twice()) {
            return None;
        }
        match message {
            Nearby::State(tick, anchor, entry) => {
                let is_moving = flight.picture.ships.update(when, tick, anchor, &entry, 0);
                self.io.journal.count_updates(payload.len(), 1, is_moving.into());
            }
            Nearby::Notice(notice) => flight.picture.notice(when, notice),
        }
        Some(())
    }

    fn receive(&mut self, now: Time, from: Option<Presence>, message: Direct) -> Option<()> {
        match message {
            Direct::Claim(claim) if from?.id == Role::Ship(claim.launch.shooter).id() => {
                let when = self.when(now)?;
                self.flight.as_mut()?.suffer(when, &claim, &mut self.io);
            }
            Direct::Time { asked, moment } if self.referee.is_none() => {
                self.time.answered(now, asked, moment)
            }
            Direct::Board(rows) => self.flight.as_mut()?.picture.briefing.rank(rows),
            Direct::Outcome(outcome) => self.flight.as_mut()?.picture.briefing.conclude(outcome),
            Direct::Claim(_) | Direct::Time { .. } => {}
        }
        Some(())
    }

    fn read(&mut self, now: Time, message: Published) -> Option<()> {
        match message {
            Published::Signal(from, signal) if from != self.player => {
                let when = self.when(now)?;
                self.flight.as_mut()?.picture.signalled(when.present, from, signal);
                self.io.journal.note(now, Fact::Heard { from, signal });
            }
            Published::Chat(from, scope, words) if from != self.player => {
                self.show_chat(now, from, scope, words)?
            }
            Published::Whereabouts(party, whereabouts) if whereabouts.player != self.player => {
                let (when, briefing) = (self.when(now)?, &mut self.flight.as_mut()?.picture.briefing);
                (briefing.party() == party).then(|| briefing.meet(when.present, whereabouts.mate()));
            }
            Published::Signal(..) | Published::Chat(..) | Published::Whereabouts(..) => {}
            Published::Capture { epoch, point, from, team } => {
                self.referee.as_mut()?.captured(epoch, point, from, team, &self.arena);
            }
            Published::Counts { epoch, tick, held } => {
                let picture = &mut self.flight.as_mut()?.picture;
                if epoch == picture.standings.epoch && tick >= picture.standings.counted {
                    picture.standings = picture.standings_at(tick);
                    picture.standings.held = held;
                }
            }
        }
        Some(())
    }

    pub(super) fn show_chat(
        &mut self,
        now: Time,
        player: PlayerId,
        scope: Scope,
        words: Words,
    ) -> Option<()> {
        let (when, team) = (self.when(now)?, self.arena.rules.team_of(player));
        let speaker = Speaker { player, team, name: Name::call_sign(player) };
        self.flight.as_mut()?.picture.company.hear(when.present, Some(speaker), scope, words);
        Some(())
    }

    /// With nothing stored, this peer goes on from what it last heard, or starts the first match.
    fn take_over_match(&mut self, now: Time, stored: Option<Standings>) {
        let heard = self.flight.as_ref().map(|flight| flight.picture.standings).or(self.standings);
        let newest =
            stored.into_iter().chain(heard).max_by_key(|standings| (standings.epoch, standings.counted));
        let started = self.time.read(now).unwrap_or_default().tick();
        let standings = newest.unwrap_or_else(|| Standings::new(started, self.arena.belt.upgrade_points()));
        self.time.at_least(now, standings.counted.into());
        self.referee = Some(Referee::new(standings));
        _ = self.io.overlay.subscribe(CAPTURES);
        self.score(now, standings);
    }

    fn score(&mut self, now: Time, standings: Standings) {
        match (self.when(now), &mut self.flight) {
            (Some(when), Some(flight)) => flight.score(when, standings, &mut self.io),
            _ => self.standings = Some(standings),
        }
    }

    /// The overlay puts a point's states in order, so each is stamped with this peer's own time.
    fn point_changed(&mut self, now: Time, point: PointId, stored: StoredPoint) -> Option<()> {
        self.keepers.supersede(point, stored);
        let (when, picture) = (self.when(now)?, &mut self.flight.as_mut()?.picture);
        let (tick, epoch) = (when.present.tick().max(picture.standings.started), picture.standings.epoch);
        picture.report(when.present, tick, point, stored.in_match(epoch).state);
        Some(())
    }
}
