//! One client's share of a snapshot, as it is put together: what is in its sight, its objectives and its notices.

use std::ops::Range;

use beltfire_game::belt::SURVEY_RANGE;
use beltfire_game::{Launch, PlayerId, Tick};
use beltfire_net::{Connection, Delivery, Time, Traffic};
use beltfire_world::{Grid, Position};
use glam::Vec3;

use super::sightlines::Sightlines;
use super::{Brief, RUN_BYTES, Snapshot};
use crate::netcode::{interval, is_due};
use crate::notice::Notice;
use crate::picture::SURVEY_SLACK;
use crate::server::protocol::{Epoch, News, ToClient};
use crate::server::seats::Pilot;
use crate::server::zone::Zone;
use crate::state::Anchor;
use crate::whereabouts::Whereabouts;
use crate::wire;

/// The most notices in a snapshot, whatever the budget.
const MAX_NOTICES: usize = 128;
/// So many launches fit one message. Any more wait for the next snapshot.
const MAX_BOLTS: usize = 36;
/// What a notice is taken to cost: it is sent twice.
const NOTICE_BYTES: usize = 2 * 18;
/// A change to a point or to the standings is repeated for this many ticks, in case of loss.
const REPEAT: i64 = 12;

#[derive(Debug)]
struct Choice {
    /// The lower, the more it matters. Below zero, it is sent whatever the budget.
    rank: f32,
    bytes: Range<usize>,
    is_at_wreck: bool,
    shooter: Option<PlayerId>,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    chosen: Vec<Choice>,
    left_out: Vec<PlayerId>,
    run: Vec<u8>,
    message: Vec<u8>,
}

pub(super) struct Parcel<'a> {
    pub(super) snapshot: &'a Snapshot,
    pub(super) zone: &'a Zone,
    pub(super) pilot: &'a Pilot,
    pub(super) connection: &'a mut Connection,
    pub(super) epoch: Epoch,
    /// The bytes so far, counting twice what is sent twice.
    pub(super) size: usize,
    /// Where the pilot is looking besides its ship.
    wreck: Option<Position>,
    /// In a bout.
    sightlines: Option<Sightlines<'a>>,
    scratch: &'a mut Scratch,
}

impl<'a> Parcel<'a> {
    pub(super) fn new(
        snapshot: &'a Snapshot,
        zone: &'a Zone,
        pilot: &'a Pilot,
        (connection, epoch): (&'a mut Connection, Epoch),
        scratch: &'a mut Scratch,
    ) -> Self {
        // The pilot hears of its own end even with no death camera.
        let until = pilot.ship.released.max(pilot.born + interval(snapshot.netcode.send_rate));
        let wreck = pilot.ship.wreck.filter(|_| snapshot.tick < until);
        let sightlines = zone.arena.world.cavern().filter(|_| zone.bout.is_some()).map(|cavern| {
            let (from, gap) =
                (wreck.into_iter().chain([pilot.ship.body.position]), interval(snapshot.netcode.send_rate));
            Sightlines::new(cavern, from, (pilot.lead, gap), &zone.arena.rules)
        });
        Self { snapshot, zone, pilot, connection, epoch, size: 0, wreck, sightlines, scratch }
    }

    pub(super) fn is_in_cavern(&self) -> bool {
        self.sightlines.is_some()
    }

    /// Whether walls keep a player's ship out of the pilot's sight.
    #[inline]
    pub(super) fn is_hidden(&self, player: PlayerId) -> bool {
        self.sightlines.as_ref().is_some_and(|lines| {
            self.zone.seats.get(player).is_none_or(|other| !lines.reveal_ship(other.ship.body.position))
        })
    }

    /// Adds the launch of each bolt that is coming into sight, which may be long after it was fired. One that never does
    /// gives nothing away.
    pub(super) fn add_bolts(&mut self, now: Time, told: &mut Vec<(PlayerId, Tick)>) {
        let (Some(lines), zone, tick) = (&self.sightlines, self.zone, self.snapshot.tick) else { return };
        let name = |launch: &Launch| (launch.shooter, launch.tick);
        let is_new =
            |launch: &Launch| launch.shooter != self.pilot.ship.player && !told.contains(&name(launch));
        let mut launches = Vec::new();
        for bullet in zone.bullets.iter().filter(|bullet| is_new(&bullet.path.launch)) {
            let (age, speed) = (bullet.age(tick.into()), bullet.path.launch.speed(&zone.arena.rules));
            if [0.0, 0.5, 1.0]
                .iter()
                .any(|share| lines.reveal(bullet.path.point_at((age + share * lines.ahead) * speed)))
            {
                launches.push((bullet.path.launch, bullet.head_start()));
            }
        }
        // At close quarters, a bolt can hit between two snapshots.
        self.each_in_sight(&self.snapshot.notices, |notice, _, _| match notice.about {
            Notice::Launched(launch, head_start) if is_new(&launch) && lines.reveal(launch.origin) => {
                launches.extend(
                    launches
                        .iter()
                        .all(|(other, _)| name(other) != name(&launch))
                        .then_some((launch, head_start)),
                );
            }
            _ => {}
        });
        launches.truncate(MAX_BOLTS);
        told.retain(|&shot| zone.bullets.iter().any(|bullet| name(&bullet.path.launch) == shot));
        told.extend(launches.iter().map(|(launch, _)| name(launch)));
        let mut run = Vec::new();
        for (launch, head_start) in launches {
            wire::append(&mut run, &Brief::new(&Notice::Launched(launch, head_start), tick));
        }
        if !run.is_empty() {
            self.post(
                Traffic::Area,
                Notice::delivery(now),
                News::Notices(Anchor::near(self.centre(false)), &run),
            );
        }
    }

    pub(super) fn centre(&self, is_at_wreck: bool) -> Position {
        self.wreck.filter(|_| is_at_wreck).unwrap_or(self.pilot.ship.body.position)
    }

    /// Calls `each` with all that is in range, its offset, and whether that is from the wreck instead of the ship.
    #[inline]
    pub(super) fn each_in_sight<T>(&self, things: &Grid<T>, mut each: impl FnMut(&T, Vec3, bool)) {
        let (here, range) = (self.centre(false), self.zone.arena.interest_range());
        things.within(here, range).for_each(
            #[inline(always)]
            |(at, thing)| each(thing, at - here, false),
        );
        if let Some(wreck) = self.wreck {
            let others = things.within(wreck, range).filter(|(at, _)| !at.within(here, range));
            others.for_each(|(at, thing)| each(thing, at - wreck, true));
        }
    }

    /// Changes go out at once, and everything once a second, at a different time for each client.
    pub(super) fn add_objectives(&mut self) {
        let (snapshot, zone, pilot, here) = (self.snapshot, self.zone, self.pilot, self.centre(false));
        let gap = interval(snapshot.netcode.send_rate);
        let is_recent = |changed: Tick| snapshot.tick - changed < REPEAT.max(gap);
        let own_tick = snapshot.tick + i64::from(pilot.ship.player.0);
        let is_turn = |rate| (0..gap).any(|ago| is_due(own_tick + -ago, rate));
        let refresh = is_turn(1) || is_recent(pilot.born);
        if refresh || is_recent(zone.standings_changed) {
            self.post(Traffic::Team, Delivery::Unreliable, News::Standings(zone.standings));
        }
        if refresh || is_recent(pilot.joined_party) {
            let mut run = Vec::new();
            let mates = zone.party_of(pilot).filter(|mate| mate.link != pilot.link);
            mates.for_each(|mate| wire::append(&mut run, &Whereabouts::of(&mate.ship, &zone.arena.rules)));
            self.post(Traffic::Team, Delivery::Unreliable, News::Party(pilot.party, &run));
        }
        // Distant points need not move smoothly.
        let range =
            if refresh || is_turn(5) { SURVEY_RANGE + SURVEY_SLACK } else { zone.arena.interest_range() };
        let points =
            snapshot.points.within(here, range).filter(|(_, point)| refresh || is_recent(point.about));
        let points = points.map(|(_, point)| point.bytes.clone());
        self.post_runs(points, Traffic::Object, Delivery::Unreliable, |run| News::Points(run));
    }

    /// Adds deaths, jumps and the pilot's own hits, and the nearest of the other notices that fit in `room` bytes. Gives
    /// the players whose shots did not.
    pub(super) fn add_notices(&mut self, now: Time, room: usize) -> &mut [PlayerId] {
        let (me, mut chosen) = (self.pilot.ship.player, std::mem::take(&mut self.scratch.chosen));
        self.each_in_sight(&self.snapshot.notices, |notice, offset, is_at_wreck| {
            let distance = offset.length_squared();
            let (rank, shooter) = match notice.about {
                // The shooter has seen it already, and a cavern's are added apart.
                Notice::Launched(launch, _) if launch.shooter == me || self.is_in_cavern() => return,
                Notice::Launched(launch, _) => (distance, Some(launch.shooter)),
                Notice::Hit { shooter, victim, .. } if shooter == me || victim == me => (-2.0, None),
                Notice::Hit { position, .. }
                    if self.sightlines.as_ref().is_some_and(|it| !it.reveal(position)) =>
                {
                    return;
                }
                Notice::Hit { .. } => (distance, None),
                Notice::Destroyed { victim, .. } if self.pilot.told_of.contains(&victim) => return,
                Notice::Destroyed { .. } | Notice::Jumped { .. } => (-1.0 / (1.0 + distance), None),
            };
            chosen.push(Choice { rank, bytes: notice.bytes.clone(), is_at_wreck, shooter });
        });
        let needed = chosen.iter().filter(|choice| choice.rank < 0.0).count();
        let (count, left_out) = ((needed + room / NOTICE_BYTES).min(MAX_NOTICES), &mut self.scratch.left_out);
        left_out.clear();
        if chosen.len() > count {
            chosen.select_nth_unstable_by(count, |a, b| a.rank.total_cmp(&b.rank));
            left_out.extend(chosen.drain(count..).filter_map(|choice| choice.shooter));
        }
        // A launch comes before its hit.
        chosen.sort_by_key(|choice| choice.shooter.is_none());
        for is_at_wreck in [false, true] {
            let anchor = Anchor::near(self.centre(is_at_wreck));
            let here = chosen.iter().filter(|choice| choice.is_at_wreck == is_at_wreck);
            let here = here.map(|choice| choice.bytes.clone());
            self.post_runs(here, Traffic::Area, Notice::delivery(now), |run| News::Notices(anchor, run));
        }
        chosen.clear();
        self.scratch.chosen = chosen;
        &mut self.scratch.left_out
    }

    pub(super) fn post(&mut self, traffic: Traffic, delivery: Delivery, news: News<'_>) {
        self.send(traffic, delivery, &ToClient::News(self.epoch, self.snapshot.tick, news));
    }

    /// Gives the message's size, unless its queue is full. That means that the link is failing.
    pub(super) fn send(
        &mut self,
        traffic: Traffic,
        delivery: Delivery,
        message: &ToClient<'_>,
    ) -> Option<usize> {
        let bytes = wire::encode(&mut self.scratch.message, message);
        self.size += bytes.len() * if matches!(delivery, Delivery::Until(_)) { 2 } else { 1 };
        self.connection.send(traffic, delivery, bytes).ok().map(|()| bytes.len())
    }

    /// Sends these encoded things in as few messages as hold them.
    fn post_runs(
        &mut self,
        things: impl Iterator<Item = Range<usize>>,
        traffic: Traffic,
        delivery: Delivery,
        wrap: impl Fn(&[u8]) -> News<'_>,
    ) {
        let (mut run, mut rest) = (std::mem::take(&mut self.scratch.run), things.peekable());
        while rest.peek().is_some() {
            run.clear();
            while let Some(bytes) = rest.next_if(|_| run.len() < RUN_BYTES) {
                run.extend_from_slice(&self.snapshot.bytes[bytes]);
            }
            self.post(traffic, delivery, wrap(&run));
        }
        self.scratch.run = run;
    }
}
