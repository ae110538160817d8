//! Frames as differences from what the frames before them lead one to expect. A chunk starts with nothing remembered,
//! which makes its first frame a keyframe. Guesses use whole numbers only, so they are the same on every machine.

mod codes;
mod events;
mod minds;
mod points;
mod ships;
mod tape;

use std::collections::BTreeMap;

use beltfire_game::{MAX_TEAMS, PlayerId, ZoneId};
use beltfire_world::Position;
use tape::Column::Layout;
use tape::{Code, Tape};
pub(crate) use tape::{Pen, Scanner};

use crate::block::MAX_TICK;
use crate::{Frame, Header, Place, Setting, Source, Zone};

/// The most records in one chunk.
pub(crate) const MAX_RECORDS: usize = 2 * Frame::MAX_RECORDS;
/// The most zones in one frame. A server has a room for each duel.
const MAX_ZONES: usize = 1 << 16;
/// The fixed-point units of a [`Position`] in one step of a stored one, which is 1/64 m.
const STEP: i64 = 16;
/// The furthest stored position, in steps: over 60,000 km.
const FAR: i64 = 1 << 32;
const ANY_PLAYER: std::ops::RangeInclusive<i64> = 0..=u32::MAX as i64;

/// What is remembered within a chunk.
#[derive(Default)]
pub(crate) struct Memory {
    tick: i64,
    zones: BTreeMap<u64, ZoneMemory>,
}

#[derive(Default)]
struct ZoneMemory {
    setting: Setting,
    scores: [i64; 8],
    ships: ships::Tracks,
    points: points::Points,
    minds: minds::Minds,
}

impl Memory {
    pub(crate) fn frame(&mut self, tape: &mut impl Tape, frame: &Frame) -> Frame {
        let tick = tape.int(Layout, frame.tick, self.tick + Frame::GAP, 0..=MAX_TICK);
        let gap = (tick - std::mem::replace(&mut self.tick, tick)).clamp(0, 120);
        let given = by_id(&frame.zones, |zone| zone.id.0.into());
        let (mut before, blank) = (std::mem::take(&mut self.zones), Zone::default());
        let ids = tape.ids(Layout, given.keys().copied(), before.keys().copied());
        let zones = ids.into_iter().take_while(|&id| id < MAX_ZONES as u64).map(|id| {
            let (zone, mut memory) =
                (*given.get(&id).unwrap_or(&&blank), before.remove(&id).unwrap_or_default());
            let zone = memory.zone(tape, (ZoneId(id as u16), zone), (tick, gap));
            self.zones.insert(id, memory);
            zone
        });
        Frame { tick, zones: zones.collect() }
    }
}

impl ZoneMemory {
    fn zone(&mut self, tape: &mut impl Tape, (id, zone): (ZoneId, &Zone), (tick, gap): (i64, i64)) -> Zone {
        if tape.flag(Layout, zone.setting != self.setting) {
            self.setting = setting(tape, &zone.setting);
        }
        let scores = zone.scores.map(|score| score as i64);
        if tape.flag(Layout, scores != self.scores) {
            self.scores = tape.ints(Layout, scores, self.scores, i64::MAX);
        }
        Zone {
            id,
            setting: self.setting,
            scores: self.scores.map(i64::unsigned_abs),
            ships: self.ships.code(tape, &zone.ships, gap),
            points: self.points.code(tape, &zone.points),
            events: events::code(tape, &zone.events, tick, &mut self.ships),
            minds: self.minds.code(tape, &zone.minds, &self.ships),
        }
    }
}

pub(crate) fn header(tape: &mut impl Tape, header: &Header) -> Header {
    Header {
        program: tape.text(&header.program),
        source: if tape.flag(Layout, header.source == Source::Server) {
            Source::Server
        } else {
            Source::Laboratory
        },
        title: tape.text(&header.title),
        network: tape.text(&header.network),
        setting: setting(tape, &header.setting),
        warmup: tape.int(Layout, header.warmup, 0, 0..=MAX_TICK),
    }
}

fn setting(tape: &mut impl Tape, setting: &Setting) -> Setting {
    let (kind, size) = match setting.place {
        Place::Belt { upgrade_points } => (0, upgrade_points),
        Place::Plane { side } => (1, side),
        Place::Cavern { side } => (2, side.into()),
        Place::Planet { index } => (3, index.into()),
    };
    let (kind, size) =
        (tape.int(Layout, kind, 0, 0..=3), tape.int(Layout, size.into(), 0, ANY_PLAYER) as u32);
    Setting {
        place: match kind {
            0 => Place::Belt { upgrade_points: size },
            1 => Place::Plane { side: size },
            2 => Place::Cavern { side: size as u8 },
            _ => Place::Planet { index: size as u8 },
        },
        seed: tape.raw(Layout, setting.seed as i64, 0) as u64,
        teams: tape.int(Layout, setting.teams.into(), 0, 2..=MAX_TEAMS as i64) as u8,
        vision: tape.int(Layout, whole(setting.vision, 64.0), 0, 64..=64 * 10_000) as f32 / 64.0,
    }
}

/// A list by id. Of two records with one id, the last is kept.
fn by_id<T>(list: &[T], id: impl Fn(&T) -> u64) -> BTreeMap<u64, &T> {
    list.iter().map(|record| (id(record), record)).collect()
}

/// The players among some ids, which are in order.
fn players(ids: Vec<u64>) -> impl Iterator<Item = PlayerId> {
    ids.into_iter().map_while(|id| id.try_into().ok()).map(PlayerId)
}

fn player(tape: &mut impl Tape, column: tape::Column, player: PlayerId) -> PlayerId {
    PlayerId(tape.int(column, player.0.into(), 0, ANY_PLAYER) as u32)
}

fn maybe_player(tape: &mut impl Tape, column: tape::Column, player: Option<PlayerId>) -> Option<PlayerId> {
    tape.raw(column, player.map_or(-1, |player| player.0.into()), -1).try_into().ok().map(PlayerId)
}

/// The nearest whole number of parts, with so many to the unit.
fn whole(value: f32, parts: f32) -> i64 {
    (value * parts + 0.5f32.copysign(value)) as i64
}

/// The nearest whole number to a quotient.
fn nearest(dividend: i64, divisor: i64) -> i64 {
    dividend.saturating_add(divisor / 2).div_euclid(divisor)
}

fn steps(position: Position) -> [i64; 3] {
    position.units().map(|units| nearest(units, STEP).clamp(-FAR, FAR))
}

fn position(steps: [i64; 3]) -> Position {
    Position::from_units(steps.map(|steps| steps * STEP))
}
