//! A simulated match as it truly is, which is where each pilot's own view puts its ship, and as its players believe it is.

use std::collections::{BTreeMap, BTreeSet};

use beltfire_game::planets::Species;
use beltfire_game::{Moment, PlayerId, View, ZoneId};
use beltfire_net::Time;
use beltfire_net_sim::HostId;
use beltfire_replay::{Belief, Event, Frame, Header, Mind, Place, Setting, Ship, Zone};
use beltfire_sync::{Arena, Detail, Fact, Witness};
use beltfire_world::Draw;
use beltfire_world::belt::PointId;

use super::{deed, points, scores, server};
use crate::{Movement, Settings, War};

/// Beliefs are taken once in so many ticks.
const MIND_GAP: i64 = 4 * Frame::GAP;
/// Every peer is asked about a point that nobody is known to run once in so many ticks.
const SEARCH_GAP: i64 = 10 * Frame::GAP;
/// A frame takes no more minds once they have so many records.
const MIND_RECORDS: usize = Frame::MAX_RECORDS / 2;

/// Makes frames of a [`War`].
#[derive(Debug, Default)]
pub struct WarObserver {
    /// A player whose beliefs are taken before any other's.
    pub focus: Option<(ZoneId, PlayerId)>,
    header: Header,
    most_minds: usize,
    /// Those whose ships move as a person once flew them.
    people: BTreeSet<PlayerId>,
    /// The hosts that are read, with how many facts have been read of each journal.
    seen: BTreeMap<HostId, Vec<u64>>,
    admitted: usize,
    /// Where each host last sat.
    seats: BTreeMap<HostId, (ZoneId, PlayerId)>,
    /// The host that was last found to run each point.
    keepers: BTreeMap<PointId, HostId>,
    events: Vec<(ZoneId, Event)>,
    view: View,
}

impl WarObserver {
    /// It takes the beliefs of a seeded sample of up to `most_minds` players.
    pub fn new(war: &War, settings: &Settings, most_minds: usize) -> Self {
        let mut setting = Setting::of(&war.arena.rules, &war.arena.world);
        setting.place = plane(settings).unwrap_or(setting.place);
        let (program, network) = (env!("CARGO_PKG_VERSION").to_owned(), settings.net.clone());
        let stints = settings.choreography.iter().flat_map(|it| &it.stints);
        let seen = war.centres.iter().map(|&host| (host, Vec::new())).collect();
        Self {
            header: Header { program, network, setting, ..Header::default() },
            most_minds,
            seen,
            people: stints.filter(|it| it.is_person).map(|it| it.player).collect(),
            ..Self::default()
        }
    }

    /// What it knows of a replay's header.
    pub fn header(&self) -> Header {
        self.header.clone()
    }

    /// It must be called 60 times a simulated second from time 0, and gives a frame on every third.
    pub fn look(&mut self, war: &War) -> Option<Frame> {
        let tick = ((war.simulation.now() - Time::ZERO).as_micros() as i64 * 60 + 500_000) / 1_000_000;
        self.read_journals(war, tick);
        (tick % Frame::GAP == 0).then(|| self.frame(war, tick))
    }

    /// A host that has gone is read one last time.
    fn read_journals(&mut self, war: &War, tick: i64) {
        let newcomers = &war.players[std::mem::replace(&mut self.admitted, war.players.len())..];
        self.seen.extend(newcomers.iter().map(|&host| (host, Vec::new())));
        for (&host, seen) in &mut self.seen {
            let node = war.simulation.node(host);
            seen.resize(node.witnesses().count(), 0);
            for ((index, witness), seen) in (0..).zip(node.witnesses()).zip(seen) {
                for fact in witness.journal().read(seen) {
                    let seated = look(war, host, Detail::Own, &mut self.view);
                    let zone = seated.map_or(ZoneId(war.stay(host).cavern as u16 + index), |(zone, _)| zone);
                    let arena =
                        seated.map(|(_, arena)| arena).or(node.as_server().and_then(|it| it.arena(zone)));
                    let rules = &arena.unwrap_or(&war.arena).rules;
                    let at = match fact {
                        // A pilot's own ship is stepped a little ahead of its view.
                        Fact::Fired(launch) => {
                            tick + (launch.tick - nearest_tick(self.view.now)).clamp(-3, 3)
                        }
                        // A player's shot is taken from its own seat, but a creature has none.
                        Fact::Launched(launch)
                            if rules.planets.is_none() || !Species::owns(launch.shooter) =>
                        {
                            continue;
                        }
                        _ => tick,
                    };
                    self.events.extend(deed(fact, rules).map(|deed| (zone, Event { tick: at.max(0), deed })));
                }
            }
        }
        self.seen.retain(|&host, _| war.is_online(host));
    }

    fn frame(&mut self, war: &War, tick: i64) -> Frame {
        let (mut zones, mut seated) = (BTreeMap::new(), BTreeMap::new());
        for host in war.online() {
            let Some((id, arena)) = look(war, host, Detail::Own, &mut self.view) else { continue };
            let zone = zones.entry(id).or_insert_with(|| Zone {
                id,
                setting: self.setting(arena),
                ..Zone::default()
            });
            let seat = (id, self.view.own.player);
            self.seats.insert(host, seat);
            // Two peers may think that they have one seat, until they meet.
            if seated.insert(seat, (host, self.view.now)).is_some() {
                zone.ships.retain(|ship| ship.player != seat.1);
            }
            zone.ships.push(Ship { is_person: self.people.contains(&seat.1), ..own_ship(&self.view) });
        }
        for zone in zones.values_mut() {
            zone.ships.sort_by_key(|ship| ship.player);
            match zone.setting.place {
                Place::Planet { .. } => populate(zone, war),
                Place::Belt { .. } => self.survey(zone, war, tick),
                _ => {}
            }
        }
        for (zone, event) in self.events.extract_if(.., |(_, event)| event.tick <= tick) {
            zones.get_mut(&zone).into_iter().for_each(|zone| zone.events.push(event));
        }
        if tick % MIND_GAP == 0 {
            self.read_minds(war, &seated, &mut zones);
        }
        Frame { tick, zones: zones.into_values().collect() }
    }

    fn setting(&self, arena: &Arena) -> Setting {
        let is_plane = matches!(self.header.setting.place, Place::Plane { .. });
        if is_plane { self.header.setting } else { Setting::of(&arena.rules, &arena.world) }
    }

    /// Asks whoever runs a belt's points and keeps its score.
    fn survey(&mut self, zone: &mut Zone, war: &War, tick: i64) {
        let hosts = || war.centres.iter().copied().chain(war.online());
        let witness = |host| -> Option<&dyn Witness> {
            war.simulation.node(host).witnesses().nth(zone.id.0.into()).filter(|_| war.is_online(host))
        };
        let kept = hosts().filter_map(|host| witness(host)?.keeps_score());
        let standings = kept.max_by_key(|standings| (standings.epoch, standings.counted));
        let server = war.centres.first().and_then(|&host| war.simulation.node(host).as_server());
        let Arena { rules, world, .. } = server.and_then(|it| it.arena(zone.id)).unwrap_or(&war.arena);
        let state = |point| {
            let ask = |host| Some((host, witness(host)?.runs_point(point)?));
            let known = self.keepers.get(&point).and_then(|&host| ask(host));
            let (host, state) =
                known.or_else(|| hosts().take_while(|_| tick % SEARCH_GAP == 0).find_map(ask))?;
            self.keepers.insert(point, host);
            Some(state)
        };
        let points = world.belt().map(|belt| points(belt, rules, state));
        (zone.points, zone.scores) = (points.unwrap_or_default(), scores(standings));
    }

    fn read_minds(
        &mut self,
        war: &War,
        seated: &BTreeMap<(ZoneId, PlayerId), (HostId, Moment)>,
        zones: &mut BTreeMap<ZoneId, Zone>,
    ) {
        let mut sample = Vec::from_iter(seated.iter().map(|(&seat, &(host, _))| (seat, host)));
        let rank =
            |host: HostId| Draw::new(&[self.header.setting.seed, u64::MAX - 20, host.index() as u64]).bits();
        sample.sort_by_cached_key(|&(seat, host)| (Some(seat) != self.focus, rank(host)));
        let mut records = 0;
        for ((zone, player), host) in sample.into_iter().take(self.most_minds) {
            if records > MIND_RECORDS || look(war, host, Detail::Ships, &mut self.view).is_none() {
                break;
            }
            let beliefs = self.view.ships.iter().map(|shown| {
                // As the laboratory does, time is counted on the clock of the ship's own pilot.
                let now = seated.get(&(zone, shown.player)).map_or(self.view.now, |&(_, now)| now);
                let [age, delay] =
                    [shown.newest.into(), shown.shown].map(|then: Moment| now.seconds_since(then) * 1e3);
                let (player, life, position) = (shown.player, shown.life, shown.position);
                Belief { player, life, position, age_ms: age as u16, delay_ms: delay as i16 }
            });
            let linked = || war.simulation.links(host);
            let mut links = Vec::from_iter(linked().filter_map(|other| Some(self.seats.get(&other)?.1)));
            links.sort_unstable();
            links.dedup();
            let has_centre = linked().any(|other| war.stay(other).player.is_none());
            let mind = Mind { player, beliefs: beliefs.collect(), links, has_centre };
            records += mind.records();
            zones.get_mut(&zone).expect("every seat's zone has been made").minds.push(mind);
        }
        zones.values_mut().for_each(|zone| zone.minds.sort_by_key(|mind| mind.player));
    }
}

/// The plane that the players move on, if they play no game.
fn plane(settings: &Settings) -> Option<Place> {
    let is_of_match = settings.choreography.as_ref().is_some_and(|it| it.war.is_some());
    let side = if settings.movement == Movement::Waypoint { settings.plane_side() as u32 } else { 0 };
    (settings.is_walking() && !is_of_match).then_some(Place::Plane { side })
}

/// Fills `view` from a player's seat, and gives where that is. Caverns among peers are each their own zone 0.
fn look<'a>(war: &'a War, host: HostId, detail: Detail, view: &mut View) -> Option<(ZoneId, &'a Arena)> {
    let seat = war.simulation.node(host).seat()?;
    let arena = seat.arena().filter(|_| seat.view(war.simulation.local_time(host), detail, view))?;
    let is_universe = war.arena.world.planet().is_some();
    Some((if is_universe { view.zone } else { ZoneId(war.stay(host).cavern as u16) }, arena))
}

fn nearest_tick(moment: Moment) -> beltfire_game::Tick {
    (moment + Moment::PER_TICK / 2).tick()
}

fn own_ship(View { own, .. }: &View) -> Ship {
    Ship {
        player: own.player,
        life: own.life,
        class: own.outfit.class,
        position: own.body.position,
        velocity: own.body.velocity,
        pose: own.body.pose(),
        health: own.health / own.full,
        boosting: own.boosting,
        invulnerable: own.invulnerable,
        is_waiting: own.wreck.is_some(),
        ..Ship::default()
    }
}

/// Adds what only the server has of a planet: its creatures, and how its people look.
fn populate(zone: &mut Zone, war: &War) {
    let Some(server) = war.centres.first().and_then(|&host| war.simulation.node(host).as_server()) else {
        return;
    };
    let (creatures, people): (Vec<_>, _) =
        server::ships(server, zone.id).partition(|it| Species::owns(it.player));
    for person in people {
        if let Ok(index) = zone.ships.binary_search_by_key(&person.player, |ship| ship.player) {
            zone.ships[index].look = person.look;
        }
    }
    zone.ships.extend(creatures);
    zone.ships.sort_by_key(|ship| ship.player);
}
