//! What each client is sent. Everything is encoded once for a zone, and copied to those in range of it.

use std::ops::Range;

use beltfire_game::belt::SURVEY_RANGE;
use beltfire_game::{PlayerId, Tick};
use beltfire_net::{Connection, Delivery, Time, Traffic};
use beltfire_world::{Grid, Position};
use serde::Serialize;

use super::protocol::{Epoch, News, ToClient};
use super::seats::Pilot;
use super::zone::Zone;
use crate::netcode::{interval, is_due};
use crate::notice::Notice;
use crate::picture::SURVEY_SLACK;
use crate::state::{Anchor, Entry};
use crate::wire;

/// The most bytes of entries in one message, which leaves room for its header in a datagram.
const RUN_BYTES: usize = Connection::MAX_MESSAGE - 64;
/// A snapshot holds the nearest ships, and as many again of the others in turn.
const NEAREST: usize = 100;
/// The most notices in a snapshot. Beyond it, distant shots are left out first.
const MAX_NOTICES: usize = 128;
/// A change to a point or to the standings is repeated for this many ticks, in case of loss.
const REPEAT: i64 = 12;

/// Something encoded, and whom or when it is about.
#[derive(Clone, Debug)]
struct Encoded<T> {
    bytes: Range<usize>,
    about: T,
}

/// One tick of a zone, ready to send.
#[derive(Debug, Default)]
pub(super) struct Snapshot {
    tick: Tick,
    /// Counts snapshots, to take turns by.
    serial: usize,
    send_rate: u8,
    bytes: Vec<u8>,
    ships: Grid<Encoded<PlayerId>>,
    /// A launch is about its shooter, who has seen it already.
    notices: Grid<Encoded<Option<PlayerId>>>,
    points: Grid<Encoded<Tick>>,
}

/// One client's connection, and memory to build its messages in.
pub(super) struct Recipient<'a> {
    pub(super) connection: &'a mut Connection,
    pub(super) epoch: Epoch,
    pub(super) named: &'a mut std::collections::BTreeMap<PlayerId, (Epoch, u32)>,
    pub(super) scratch: &'a mut Scratch,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// Candidates, each with a rank: the lower, the more it matters.
    chosen: Vec<(f32, Range<usize>)>,
    run: Vec<u8>,
    message: Vec<u8>,
}

impl Snapshot {
    pub(super) fn take(&mut self, zone: &mut Zone, tick: Tick, send_rate: u8) {
        (self.tick, self.serial, self.send_rate) = (tick, self.serial.wrapping_add(1), send_rate);
        let bytes = &mut self.bytes;
        bytes.clear();
        self.ships.fill(zone.seats.iter().map(|Pilot { ship, .. }| {
            (ship.body.position, encoded(bytes, &Entry::new(ship, tick, &zone.arena.rules), ship.player))
        }));
        self.notices.fill(zone.notices.drain(..).map(|notice| {
            let shooter = matches!(notice, Notice::Launched(_)).then(|| notice.subject());
            (notice.position(), encoded(bytes, &notice, shooter))
        }));
        let points = zone.points.0.iter();
        self.points.fill(
            points.map(|(id, point)| (point.position, encoded(bytes, &(id, point.state), point.changed))),
        );
    }

    pub(super) fn send(&self, now: Time, zone: &Zone, pilot: &Pilot, to: &mut Recipient<'_>) {
        let ship = &pilot.ship;
        let health = libm::ceilf(ship.health * 256.0) as u16;
        self.post(
            to,
            Traffic::Upkeep,
            News::Status { life: ship.life, health, arrival: pilot.inputs.arrival },
        );
        if pilot.mispredicted {
            self.post(to, Traffic::Area, News::Correction(*ship));
        }
        self.send_objectives(zone, pilot, to);

        let (here, range) = (ship.body.position, zone.arena.interest_range());
        // The pilot hears of its own end even with no death camera.
        let wreck =
            ship.wreck.filter(|_| self.tick < ship.released.max(pilot.born + interval(self.send_rate)));
        for (centre, covered) in
            [Some((here, None)), wreck.map(|wreck| (wreck, Some(here)))].into_iter().flatten()
        {
            let is_new = |position: Position| covered.is_none_or(|covered| !position.within(covered, range));
            let ships = self
                .ships
                .within(centre, range)
                .filter(|&(at, other)| other.about != ship.player && is_new(at));
            for other in self.ships.within(centre, range).filter(|_| zone.seats.has_names) {
                if let Some(other) = zone.seats.get(other.1.about)
                    && to.named.insert(other.ship.player, (to.epoch, other.serial))
                        != Some((to.epoch, other.serial))
                {
                    let named = ToClient::Named(to.epoch, other.ship.player, other.name.clone());
                    _ = to.connection.send(
                        Traffic::Team,
                        Delivery::Reliable,
                        wire::encode(&mut to.scratch.message, &named),
                    );
                }
            }
            to.scratch.choose(ships.map(|(at, other)| ((at - centre).length_squared(), other.bytes.clone())));
            to.scratch.take_turns(self.serial);
            self.post_runs(to, Traffic::Area, Delivery::Unreliable, |run| {
                News::Ships(Anchor::near(centre), run)
            });

            let notices = self.notices.within(centre, range);
            let notices = notices.filter(|&(at, notice)| notice.about != Some(ship.player) && is_new(at));
            to.scratch.choose(notices.map(|(at, notice)| {
                (notice.about.map_or(0.0, |_| (at - centre).length_squared()), notice.bytes.clone())
            }));
            to.scratch.keep_best(MAX_NOTICES);
            self.post_runs(to, Traffic::Area, Notice::delivery(now), |run| News::Notices(run));
        }
    }

    /// Changes go out at once, and everything once a second, at a different time for each client.
    fn send_objectives(&self, zone: &Zone, pilot: &Pilot, to: &mut Recipient<'_>) {
        let (here, gap) = (pilot.ship.body.position, interval(self.send_rate));
        let is_recent = |changed: Tick| self.tick - changed < REPEAT.max(gap);
        let own_tick = self.tick + i64::from(pilot.ship.player.0);
        let is_turn = |rate| (0..gap).any(|ago| is_due(own_tick + -ago, rate));
        let refresh = is_turn(1) || is_recent(pilot.born);
        if refresh || is_recent(zone.standings_changed) {
            self.post(to, Traffic::Team, News::Standings(zone.standings));
        }
        // Distant points need not move smoothly.
        let range =
            if refresh || is_turn(5) { SURVEY_RANGE + SURVEY_SLACK } else { zone.arena.interest_range() };
        let points = self.points.within(here, range).filter(|(_, point)| refresh || is_recent(point.about));
        to.scratch.choose(points.map(|(_, point)| (0.0, point.bytes.clone())));
        self.post_runs(to, Traffic::Object, Delivery::Unreliable, |run| News::Points(run));
    }

    fn post(&self, to: &mut Recipient<'_>, traffic: Traffic, news: News<'_>) {
        let message = wire::encode(&mut to.scratch.message, &ToClient::News(to.epoch, self.tick, news));
        // A full queue means that the link is failing, and the next snapshot replaces this one.
        _ = to.connection.send(traffic, Delivery::Unreliable, message);
    }

    /// Sends the chosen things in as few messages as hold them.
    fn post_runs(
        &self,
        to: &mut Recipient<'_>,
        traffic: Traffic,
        delivery: Delivery,
        wrap: impl Fn(&[u8]) -> News<'_>,
    ) {
        let Scratch { chosen, run, message } = to.scratch;
        let mut rest = chosen.drain(..).map(|(_, bytes)| &self.bytes[bytes]).peekable();
        while rest.peek().is_some() {
            run.clear();
            while let Some(bytes) = rest.next_if(|bytes| run.len() + bytes.len() <= RUN_BYTES) {
                run.extend_from_slice(bytes);
            }
            let news = wrap(run);
            _ = to.connection.send(
                traffic,
                delivery,
                wire::encode(message, &ToClient::News(to.epoch, self.tick, news)),
            );
        }
    }
}

impl Scratch {
    fn choose(&mut self, candidates: impl Iterator<Item = (f32, Range<usize>)>) {
        self.chosen.clear();
        candidates.for_each(|candidate| self.chosen.push(candidate));
    }

    fn keep_best(&mut self, count: usize) {
        if self.chosen.len() > count {
            self.chosen.sort_by(|a, b| a.0.total_cmp(&b.0));
            self.chosen.truncate(count);
        }
    }

    /// Keeps the nearest, and the share of the others whose turn it is.
    fn take_turns(&mut self, serial: usize) {
        if self.chosen.len() > 2 * NEAREST {
            self.chosen.sort_by(|a, b| a.0.total_cmp(&b.0));
            let others = &mut self.chosen[NEAREST..];
            others.sort_by_key(|(_, bytes)| bytes.start);
            others.rotate_left(serial.wrapping_mul(NEAREST) % others.len());
            self.chosen.truncate(2 * NEAREST);
        }
        // This is the order of players, in which a client keeps its tracks.
        self.chosen.sort_unstable_by_key(|(_, bytes)| bytes.start);
    }
}

fn encoded<T>(bytes: &mut Vec<u8>, value: &impl Serialize, about: T) -> Encoded<T> {
    let start = bytes.len();
    wire::append(bytes, value);
    Encoded { bytes: start..bytes.len(), about }
}
