//! The frames around the playhead, from a file or from a simulation as it runs.

use std::collections::VecDeque;
use std::fs::File;
use std::ops::Range;

use beltfire_assembly::recording::Feed;
use beltfire_game::{PlayerId, TICK_RATE, ZoneId};
use beltfire_replay::{Ending, Frame, Header, Mark, Reader, Ship, Zone};

/// The ticks that are held before the playhead, for trails and bolts, and after it, for the next beliefs.
pub(super) const HISTORY: f64 = 120.0;
const AHEAD: f64 = 15.0;
/// Across a longer gap between frames, in ticks, ships stand still.
const LONGEST_GAP: i64 = 30;
/// The most records that are kept of a running simulation, to go back in, and the most of its marks.
const MOST_RECORDS: usize = 2_000_000;
const MOST_MARKS: usize = 1 << 20;

enum Source {
    File { reader: Reader<File>, loaded: Range<usize> },
    Live { feed: Feed, is_over: bool, records: usize, marks: Vec<Mark> },
}

/// What a viewer shows.
pub struct Reel {
    pub(super) header: Header,
    /// Why the frames at the playhead are missing.
    pub(super) damage: Option<String>,
    source: Source,
    frames: VecDeque<Frame>,
}

impl Reel {
    /// A recording.
    pub fn replay(reader: Reader<File>) -> Self {
        Self::new(reader.header().clone(), Source::File { reader, loaded: 0..0 })
    }

    /// A simulation, which runs only as far as it is watched.
    pub fn live(feed: Feed) -> Self {
        Self::new(feed.header.clone(), Source::Live { feed, is_over: false, records: 0, marks: Vec::new() })
    }

    fn new(header: Header, source: Source) -> Self {
        Self { header, damage: None, source, frames: VecDeque::new() }
    }

    /// The ticks at the two ends of the timeline.
    pub(super) fn span(&self) -> [f64; 2] {
        match &self.source {
            Source::File { .. } => self.held(),
            Source::Live { feed, .. } => [0.0, feed.length as f64],
        }
    }

    /// The first and last ticks that can be shown now.
    pub(super) fn held(&self) -> [f64; 2] {
        match &self.source {
            Source::File { reader, .. } => [*reader.ticks().start(), *reader.ticks().end()],
            Source::Live { .. } => {
                [self.frames.front(), self.frames.back()].map(|it| it.map_or(0, |it| it.tick))
            }
        }
        .map(|tick| tick as f64)
    }

    pub(super) fn is_live(&self) -> bool {
        matches!(self.source, Source::Live { .. })
    }

    /// Whether more frames will come.
    pub(super) fn is_growing(&self) -> bool {
        matches!(self.source, Source::Live { is_over: false, .. })
    }

    /// How a recording ends, if that is early.
    pub(super) fn early_ending(&self) -> Option<Ending> {
        let Source::File { reader, .. } = &self.source else { return None };
        Some(reader.ending()).filter(|&ending| ending != Ending::Complete)
    }

    pub(super) fn marks(&self) -> &[Mark] {
        match &self.source {
            Source::File { reader, .. } => reader.marks(),
            Source::Live { marks, .. } => marks,
        }
    }

    /// Gets the frames around a tick, as far as there are any yet. `stride` is how far the playhead moves at a time.
    pub(super) fn reach(&mut self, tick: f64, stride: f64, focus: Option<(ZoneId, PlayerId)>) {
        match &mut self.source {
            Source::File { reader, loaded } => {
                let [early, here, late] =
                    [-HISTORY, 0.0, AHEAD].map(|by| reader.chunk_at((tick + by) as i64));
                // A crowded match has short chunks, each of which may be large.
                let wanted = early.max(here.saturating_sub(2))..late.min(here + 1) + 1;
                if wanted == *loaded {
                    return;
                }
                self.frames.retain(|frame| wanted.contains(&reader.chunk_at(frame.tick)));
                for index in wanted.clone().filter(|index| !loaded.contains(index)) {
                    match reader.chunk(index) {
                        Ok(frames) => self.frames.extend(frames),
                        Err(error) => self.damage = Some(error.to_string()),
                    }
                }
                self.frames.make_contiguous().sort_by_key(|frame| frame.tick);
                *loaded = wanted;
            }
            Source::Live { feed, is_over, records, marks } => {
                let fresh;
                (fresh, *is_over) = feed.take((tick + AHEAD + 2.0 * stride) as i64, focus);
                for frame in fresh {
                    *records += weight(&frame);
                    marks.extend(Mark::of(&frame).take(MOST_MARKS - marks.len()));
                    self.frames.push_back(frame);
                }
                while *records > MOST_RECORDS && self.frames.len() > 16 {
                    *records -= self.frames.pop_front().as_ref().map_or(0, weight);
                }
            }
        }
    }

    /// How many of the frames are at or before a tick.
    fn place(&self, tick: f64) -> usize {
        self.frames.partition_point(|frame| frame.tick as f64 <= tick)
    }

    /// The last frame at or before a tick.
    pub(super) fn frame_at(&self, tick: f64) -> Option<&Frame> {
        self.frames.get(self.place(tick).checked_sub(1)?)
    }

    /// Whether frames are missing at a tick.
    pub(super) fn has_gap_at(&self, tick: f64) -> bool {
        self.frame_at(tick).is_none_or(|frame| tick - frame.tick as f64 > Frame::GAP as f64 * 2.0)
    }

    /// One zone in each of the frames after a tick.
    pub(super) fn after(&self, id: ZoneId, tick: f64) -> impl Iterator<Item = (i64, &Zone)> {
        self.frames.range(self.place(tick)..).filter_map(move |frame| Some((frame.tick, frame.zone(id)?)))
    }

    /// A zone when its beliefs were last taken, if that was within the last second.
    pub(super) fn minded(&self, id: ZoneId, tick: f64) -> Option<(i64, &Zone)> {
        let earlier = self.frames.range(self.place(tick - TICK_RATE as f64)..self.place(tick)).rev();
        earlier
            .filter_map(|frame| Some((frame.tick, frame.zone(id)?)))
            .find(|(_, zone)| !zone.minds.is_empty())
    }

    /// A zone between two frames, with no events or minds.
    pub(super) fn zone_at(&self, id: ZoneId, tick: f64) -> Option<Zone> {
        let (frame, next) = (self.frame_at(tick)?, self.frames.get(self.place(tick)));
        let (zone, next) = (frame.zone(id)?, next.filter(|next| next.tick - frame.tick <= LONGEST_GAP));
        let ticks = (tick - frame.tick as f64) as f32;
        let between = |was: &Ship| {
            let (mut ship, Some(next)) = (was.clone(), next) else { return was.clone() };
            match next.zone(id).and_then(|zone| zone.ship(was.player)).filter(|is| is.life == was.life) {
                Some(is) => {
                    let share = ticks / (next.tick - frame.tick) as f32;
                    ship.position += (is.position - was.position) * share;
                    (ship.velocity, ship.pose) =
                        (was.velocity.lerp(is.velocity, share), was.pose.lerp(is.pose, share));
                }
                None => ship.position += was.velocity * (ticks / TICK_RATE as f32),
            }
            ship
        };
        let mut ships = Vec::from_iter(zone.ships.iter().map(between));
        if matches!(zone.setting.place, beltfire_replay::Place::Plane { .. }) {
            // A walker has no pose, so it is drawn facing the way that it goes.
            ships.iter_mut().for_each(|ship| ship.pose = crate::director::level(ship.velocity));
        }
        let Zone { setting, scores, .. } = *zone;
        Some(Zone { id, setting, scores, ships, points: zone.points.clone(), ..Zone::default() })
    }
}

/// A ship takes about three times the memory of any other record.
fn weight(frame: &Frame) -> usize {
    8 + frame.records() + frame.zones.iter().map(|zone| 2 * zone.ships.len()).sum::<usize>()
}
