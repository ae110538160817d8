//! A peer's part in the active objects: running those that fall to it, and following the rest.

use std::time::Duration;

use beltfire_game::belt::Standings;
use beltfire_game::cavern::Bout;
use beltfire_net::overlay::Version;
use beltfire_net::{Delivery, Key, Time};

use super::Peer;
use super::names::Object;
use super::objects::{Bulletin, Referee, StoredPoint, Umpire};
use super::protocol::{Direct, Said, ToReferee};
use super::seating::Page;
use crate::wire::decode;

/// How long a coordinator that has only just joined asks its links for the time, before it sets its own.
const CLOCKLESS: Duration = Duration::from_secs(2);

impl Peer {
    pub(super) fn take_over(&mut self, now: Time, object: Object, state: Option<&[u8]>) {
        match object {
            Object::Match => self.take_over_match(now, state.and_then(decode)),
            Object::Bout => {
                self.arena
                    .world
                    .cavern()
                    .and(state)
                    .and_then(decode)
                    .filter(Bout::is_valid)
                    .into_iter()
                    .for_each(|stored| self.post_bout(stored));
                self.umpire = self.arena.world.cavern().map(|_| Umpire::new(self.bout.as_deref().cloned()));
            }
            Object::Page(number) => {
                self.clerks.take_over(now, number, state.and_then(decode).unwrap_or_default());
                self.chores_at = now;
            }
            Object::Point(point) => self.keepers.take_over(
                point,
                state.and_then(decode).unwrap_or_default(),
                &self.arena,
                &mut self.io,
            ),
        }
    }

    pub(super) fn release(&mut self, object: Object) {
        match object {
            Object::Match => {
                self.referee.take().into_iter().for_each(|referee| referee.usher.retire(&mut self.io))
            }
            Object::Bout => self.umpire = None,
            Object::Page(number) => self.clerks.release(number),
            Object::Point(point) => self.keepers.release(point, &mut self.io),
        }
    }

    /// Answers a request to an object that this peer coordinates.
    pub(super) fn serve(&mut self, now: Time, object: Object, peer: Key, request: &[u8]) -> Option<()> {
        match object {
            Object::Match => self.serve_as_referee(now, peer, decode(request)?)?,
            Object::Bout => self.weigh(now, peer, Said::Testimony(decode(request)?))?,
            Object::Page(number) => {
                self.clerks.obey(now, number, peer, decode(request)?);
                self.chores_at = now;
            }
            Object::Point(point) => self.weigh(now, peer, Said::ToKeeper(point, decode(request)?))?,
        }
        Some(())
    }

    pub(super) fn changed(
        &mut self,
        now: Time,
        object: Object,
        version: Version,
        state: &[u8],
    ) -> Option<()> {
        match object {
            Object::Match => {
                let bulletin = decode(state)?;
                self.referee.iter_mut().for_each(|referee| referee.supersede(version, &bulletin));
                self.post(now, bulletin);
            }
            Object::Bout => {
                let bout = self.arena.world.cavern().and(decode(state)).filter(Bout::is_valid)?;
                self.umpire.iter_mut().for_each(|umpire| umpire.supersede(version, &bout));
                self.post_bout(bout);
            }
            Object::Page(number) => {
                let page = decode(state)?;
                self.clerks.supersede(now, number, version, &page);
                self.learn(now, number, page);
            }
            Object::Point(point) => {
                let stored = decode(state)?;
                self.keepers.supersede(point, version, stored);
                let (when, flight) = (self.when(now)?, self.flight.as_mut()?);
                flight.lookout.changed(when.present, point, stored, &mut flight.picture);
            }
        }
        Some(())
    }

    pub(super) fn retrieved(&mut self, now: Time, object: Object, state: Option<&[u8]>) -> Option<()> {
        match object {
            Object::Match | Object::Bout => {}
            Object::Page(number) => self.learn(now, number, state.and_then(decode).unwrap_or_default()),
            Object::Point(point) => {
                let stored: StoredPoint = state.and_then(decode).unwrap_or_default();
                self.referee.iter_mut().for_each(|referee| referee.retrieved(point, &stored));
                let (when, flight) = (self.when(now)?, self.flight.as_mut()?);
                flight.lookout.retrieved(when.present, point, stored, &mut flight.picture);
            }
        }
        Some(())
    }

    /// Asks for the time, unless this peer's clock is the true one.
    pub(super) fn keep_time(&mut self, now: Time) {
        let Some(referee) = &self.referee else { return self.time.ask(now, &mut self.io) };
        let has_none_to_ask =
            || now - referee.since >= CLOCKLESS || self.io.overlay.linked_peers().is_empty();
        if self.time.clock.is_some() || referee.is_founder || has_none_to_ask() {
            self.time.at_least(now, referee.standings.counted.into());
            self.time.canvass(now, &mut self.io);
        } else {
            self.time.ask(now, &mut self.io);
        }
    }

    /// Takes in the match's bulletin.
    pub(super) fn post(&mut self, now: Time, bulletin: Bulletin) {
        if self.time.read(now).is_some_and(|own| own.seconds_since(bulletin.standings.counted) < -1.0) {
            self.time.doubt(now);
        }
        if self.bulletin.replace(bulletin).is_none() {
            self.chores_at = now;
        }
        if let Some((when, flight)) = self.when(now).zip(self.flight.as_mut()) {
            flight.score(when, &bulletin, &mut self.io);
        }
    }

    fn learn(&mut self, now: Time, number: u32, page: Page) {
        self.flight.iter_mut().for_each(|flight| flight.learn_names(number, &page));
        self.roster.learn(now, number, page);
        self.chores_at = now;
    }

    /// With nothing stored, this peer goes on from what it last heard, or starts the first match.
    fn take_over_match(&mut self, now: Time, stored: Option<Bulletin>) {
        let newest = stored
            .into_iter()
            .chain(self.bulletin)
            .max_by_key(|it| (it.standings.epoch, it.standings.counted));
        let standings =
            Standings::new(self.time.read(now).unwrap_or_default().tick(), self.arena.world.upgrade_points());
        let bulletin = newest.unwrap_or(Bulletin { standings, ..Bulletin::default() });
        self.referee = Some(Referee::new(now, &bulletin, newest.is_none()));
        self.post(now, bulletin);
        self.keep_time(now);
    }

    fn serve_as_referee(&mut self, now: Time, peer: Key, request: ToReferee) -> Option<()> {
        let (referee, io) = (self.referee.as_mut()?, &mut self.io);
        match request {
            ToReferee::WhatTime(asked) => {
                io.send(peer, Delivery::Unreliable, &self.time.answer(now, asked, true)?)
            }
            ToReferee::Score(epoch, row) => self.weigh(now, peer, Said::Score(epoch, row))?,
            ToReferee::Scores if self.scrutiny.manners(now, peer)?.queries.take(now) => {
                io.send(peer, Delivery::Reliable, &Direct::Board(referee.board.best()))
            }
            ToReferee::Apply(team, name) if self.scrutiny.manners(now, peer)?.queries.take(now) => {
                referee.heads(now, &self.roster, &self.arena.rules)?;
                let offer =
                    referee.usher.offer((now, peer), (team, name), (&self.roster, &self.arena.rules), io)?;
                io.send(peer, Delivery::Reliable, &offer);
                io.is_urgent = true;
            }
            ToReferee::Scores | ToReferee::Apply(..) => {}
            ToReferee::Look(object) => match Object::of(object)? {
                Object::Page(number) => referee.usher.watch(now, number, io),
                Object::Point(point) => {
                    _ = self.arena.world.belt()?.has(point) && io.retrieve(Object::Point(point))
                }
                Object::Match | Object::Bout => {}
            },
        }
        Some(())
    }
}
