//! What a peer does with each thing that its overlay tells it. Anything malformed or out of place is ignored.

use beltfire_game::{PlayerId, TICK_SECONDS, Tick, Weapon};
use beltfire_net::overlay::{ChannelId, Neighbour, OverlayEvent, Status};
use beltfire_net::{Delivery, Key, Time};
use beltfire_world::Position;

use super::Peer;
use super::beacon::{Beacon, Nearby};
use super::names::{EVERYONE, Object, Role};
use super::protocol::{Direct, Published, Said};
use super::scrutiny::Sighting;
use super::sketch;
use crate::notice::Notice;
use crate::picture::{Picture, When};
use crate::state::{Anchor, Entry};
use crate::wire::decode;

/// A doppelgänger that is firing is shown with up to so many shots for each guidance, while the pilot sees fewer
/// bullets than this.
const FEIGNED_SHOTS: usize = 3;
const FEIGNED_UNTIL: usize = 256;

impl Peer {
    pub(super) fn hear(&mut self, now: Time, event: OverlayEvent<'_>) -> Option<()> {
        match event {
            OverlayEvent::Multicast { observer, from, forwarder, payload } => {
                self.overhear(now, Role::of(observer)?, (from, forwarder.is_some()), payload)?
            }
            OverlayEvent::Left { observer, neighbour } => self.miss(now, Role::of(observer)?, neighbour)?,
            OverlayEvent::Direct { peer, payload, .. } => self.receive(now, peer, decode(payload)?)?,
            OverlayEvent::Published { channel, peer, payload } => {
                self.read(now, channel, peer, decode(payload)?)?
            }
            OverlayEvent::Fetched { owner, record } if owner == self.io.key => {
                self.with_purse(|profile, purse, _| profile.fetched(record, purse))
            }
            OverlayEvent::Status(Status::Joined) => {
                self.time.hurry(now);
                self.chores_at = now;
            }
            OverlayEvent::Request { object, peer, payload } => {
                self.serve(now, Object::of(object)?, peer, payload)?
            }
            OverlayEvent::Coordinating { object, state } => self.take_over(now, Object::of(object)?, state),
            OverlayEvent::Released { object } => self.release(Object::of(object)?),
            OverlayEvent::Changed { object, version, state } => {
                self.changed(now, Object::of(object)?, version, state)?
            }
            OverlayEvent::Retrieved { object, state } => self.retrieved(now, Object::of(object)?, state)?,
            _ => {}
        }
        Some(())
    }

    /// Takes in what a ship says of itself, or a forwarder's hint of that.
    fn overhear(
        &mut self,
        now: Time,
        observer: Role,
        (from, is_hint): (Neighbour, bool),
        bytes: &[u8],
    ) -> Option<()> {
        let Role::Ship(player) = Role::of(from.presence.id)? else { return None };
        let (present, place) = (self.time.read(now)?.tick(), Position::from_units(from.presence.position));
        let message = Nearby::decode(bytes, present, place)?;
        // What the ship hears too need not be heard from its wreck.
        let is_heard_twice = |ship: Position| ship.within(place, self.arena.interest_range());
        let own = self.flight.as_ref().map(|flight| &flight.own.ship);
        if observer == Role::Wreck && own.is_some_and(|own| is_heard_twice(own.body.position)) {
            return None;
        }
        let (me, sighting) = (own.map(|own| own.player), Sighting { player, place, is_hint, present });
        if self.scrutiny.admit(now, (&sighting, from.peer), &mut self.roster, &mut self.io)? {
            self.flight.iter_mut().for_each(|flight| flight.picture.ships.forget(player));
        }
        let is_point = matches!(observer, Role::Point(_));
        let is_believed = match &message {
            Nearby::Beacon(beacon) => {
                self.scrutiny.allows_state(&sighting, beacon, &self.arena, &mut self.io.journal)
            }
            Nearby::Notice(Notice::Launched(..) | Notice::Hit { .. }) if is_point => false,
            Nearby::Notice(notice) => {
                self.scrutiny.allows_notice(&sighting, notice, &self.arena.rules, &mut self.io.journal)
            }
        };
        if !is_believed {
            return None;
        }
        if let Role::Point(point) = observer {
            self.scrutiny.is_seated(player).then_some(())?;
            self.keepers.hear(
                now,
                (point, player, place),
                &message,
                (&self.arena.rules, self.netcode.send_rate),
            );
            return Some(());
        }
        let (when, picture) =
            (self.when(now).filter(|_| me != Some(player))?, &mut self.flight.as_mut()?.picture);
        match message {
            Nearby::Beacon(beacon) => {
                self.io.journal.count_updates(bytes.len(), 1, beacon.packed.is_moving().into());
                show(when, player, Anchor::near(place), (&beacon, bytes.len() == sketch::BYTES), picture);
            }
            // Whoever caused it is told in person.
            Nearby::Notice(notice) if notice.cause() == me => {}
            Nearby::Notice(notice) => picture.notice(when, notice),
        }
        Some(())
    }

    /// A ship that leaves the interest set from well inside it has gone from the match, and is dropped at once.
    fn miss(&mut self, now: Time, observer: Role, Neighbour { peer, presence }: Neighbour) -> Option<()> {
        let (Role::Ship(_), Some(Role::Ship(player))) = (observer, Role::of(presence.id)) else {
            return None;
        };
        let flight = self.flight.as_mut().filter(|_| self.scrutiny.key_of(player) == Some(peer))?;
        let place = Position::from_units(presence.position);
        place
            .within(flight.own.ship.body.position, self.arena.rules.vision)
            .then(|| flight.picture.ships.dismiss(now, player))
    }

    fn receive(&mut self, now: Time, peer: Key, message: Direct) -> Option<()> {
        let is_referee = self.io.referee() == Some(peer);
        match message {
            Direct::Claim(claim) => self.weigh(now, peer, Said::Claim(claim))?,
            Direct::Notice(notice) => self.weigh(now, peer, Said::Notice(notice))?,
            Direct::WhatTime(asked) => {
                let answer = self.time.answer(now, asked, self.referee.is_some())?;
                self.io.send(peer, Delivery::Unreliable, &answer);
            }
            Direct::Time(answer) if self.referee.is_some() && self.time.clock.is_some() => {
                self.time.canvassed(now, peer, answer, &self.io)
            }
            Direct::Time(answer) => {
                self.time.answered(now, peer, answer, is_referee, &self.io);
                self.chores_at = now;
            }
            Direct::Board(rows) if is_referee => {
                rows.iter().for_each(|row| _ = self.roster.look_up(now, row.player, &mut self.io));
                self.flight.as_mut()?.show_board(rows);
            }
            Direct::Offer(player, name) if is_referee => {
                self.roster.doubt(player, &self.io);
                self.ticket.as_mut()?.offered(player, name, &mut self.io);
                self.chores_at = now;
            }
            Direct::Board(_) | Direct::Offer(..) => {}
        }
        Some(())
    }

    fn read(&mut self, now: Time, channel: ChannelId, peer: Key, message: Published) -> Option<()> {
        match message {
            Published::Outcome(outcome) if channel == EVERYONE && self.io.referee() == Some(peer) => {
                outcome.rows.iter().for_each(|row| _ = self.roster.look_up(now, row.player, &mut self.io));
                self.flight.as_mut()?.show_outcome(outcome);
            }
            _ if peer == self.io.key => {}
            message => self.weigh(now, peer, Said::Published(channel, message))?,
        }
        Some(())
    }
}

/// Puts a ship's state in the picture. Guidance makes it a doppelgänger, whose shots are only for show.
#[inline]
fn show(
    when: When,
    player: PlayerId,
    anchor: Anchor,
    (beacon, is_sketch): (&Beacon, bool),
    picture: &mut Picture,
) {
    let &Beacon { tick, life, packed, guidance } = beacon;
    let guided = guidance.map(|guidance| (guidance, packed.state(anchor)));
    let course = guided.map(|(guidance, state)| guidance.course(&state, &picture.arena.rules));
    let state = (tick, anchor, &Entry { player, life, packed });
    if !is_sketch {
        picture.ships.take_in(when, state, 0, course);
    } else if !picture.ships.take_sketch(when, state, course) {
        return;
    }
    let Some(((guidance, state), course)) = guided.zip(course) else { return };
    let Some(weapon) = guidance.firing.filter(|_| picture.bolts() < FEIGNED_UNTIL) else { return };
    for shot in feigned_shots(when.present.tick().max(tick), guidance.ticks, weapon, picture) {
        let state = state.flown(&course, (shot - tick) as f32 * TICK_SECONDS);
        picture.suggest_shot(when, (player, shot), &state, weapon);
    }
}

/// The ticks of the shots that are shown for one guidance, spread over its horizon.
fn feigned_shots(
    from: Tick,
    horizon: u16,
    weapon: Weapon,
    picture: &Picture,
) -> impl Iterator<Item = Tick> + use<> {
    let gap = Tick::count(1.0 / weapon.gun(&picture.arena.rules).rate)
        .max(i64::from(horizon) / FEIGNED_SHOTS as i64);
    (0..i64::from(horizon)).step_by(gap.max(1) as usize).take(FEIGNED_SHOTS).map(move |after| from + after)
}
