//! The other ships that a pilot knows of, and the time at which each is shown.

use std::time::Duration;

use beltfire_game::view::ShipView;
use beltfire_game::{Course, Life, Moment, PlayerId, Rules, Tick};
use beltfire_net::{Forecast, Time};
use beltfire_world::Position;
use beltfire_world::cavern::Cavern;

use super::When;
use super::blend::Blend;
use super::track::Track;
use crate::clock::{Clock, Playout};
use crate::state::{Anchor, Entry};
use crate::{Smoothing, thrift};

const MAX_TRACKS: usize = 4_096;
/// So many ships are asked of the memory before a pass. The processor foresees the rest of a longer one.
const PREFETCHED: usize = 64;
/// A ship is dropped after this much silence, or after the shorter time if it was last seen out of sight.
const SILENCE: Duration = Duration::from_secs(2);
const SILENCE_OUT_OF_SIGHT: Duration = Duration::from_millis(400);
/// Paced states come at least twice a second. Of paced guidance, one in a row may be lost.
const PACED_SILENCE: Duration = Duration::from_millis(1_700);
const PACED_OUT_OF_SIGHT: Duration = Duration::from_millis(700);
/// For so many ticks, a state is better than a sketch.
const PRECISE_TICKS: i64 = 30;
/// A crowd is looked over for silent ships less often, by this much for each.
const TIDY_GAP: Duration = Duration::from_micros(400);

#[derive(Debug)]
pub(crate) struct Ships {
    /// Whether a state comes only when the last has gone wrong, so that a long gap is no reason to wait.
    pub(crate) is_paced: bool,
    timing: Timing,
    walls: Option<Cavern>,
    /// In order of player.
    tracks: Vec<Track>,
    /// The player of each track, so that a search touches little memory.
    players: Vec<PlayerId>,
    tidied: Time,
}

/// How far a run of a server's states has come.
#[derive(Debug)]
pub(crate) struct Run {
    when: When,
    tick: Tick,
    anchor: Anchor,
    /// The moment on screen, if that is the same for all ships.
    shown: Option<Moment>,
    /// The first track that has not been passed.
    next: usize,
}

/// What decides the moment at which a ship is shown.
#[derive(Debug)]
struct Timing {
    smoothing: Smoothing,
    /// Set when one server sends every ship, so that all are shown at one time.
    common: Option<Playout>,
    /// Set when that server has every screen show the same time.
    shared: Option<Clock>,
}

impl Timing {
    /// The moment of a ship's life that is on screen, or of a server's ships if none is given. A doppelgänger has no
    /// playout, and so is shown at the present.
    #[inline]
    fn shown(&self, When { now, present }: When, track: Option<&Track>) -> Moment {
        let playout = self.common.as_ref().or_else(|| track?.playout.as_deref());
        match (self.smoothing, self.shared, playout) {
            (Smoothing::Off, _, Some(playout)) => {
                track.and_then(Track::newest).unwrap_or(playout.newest()).into()
            }
            (_, Some(shared), _) => shared.read(now),
            (Smoothing::Interpolate, _, Some(playout)) => playout.read(now),
            _ => present + track.map_or(0, |track| i64::from(track.ahead)) * Moment::PER_TICK,
        }
    }
}

impl Ships {
    pub(super) fn new(smoothing: Smoothing, walls: Option<Cavern>) -> Self {
        Self {
            timing: Timing { smoothing, common: None, shared: None },
            is_paced: false,
            walls,
            tracks: Vec::new(),
            players: Vec::new(),
            tidied: Time::ZERO,
        }
    }

    /// Notes the arrival of a server's snapshot, with or without ships in it, and the time that all screens share.
    pub(crate) fn snapshot_arrived(&mut self, now: Time, tick: Tick, shared: Option<Clock>) {
        self.timing.common.get_or_insert_with(|| Playout::new(now, tick)).arrived(now, tick);
        self.timing.shared = shared;
    }

    /// Starts on a server's states of one tick, which are quickest to take in if they come in order of player.
    #[inline]
    pub(crate) fn run(&self, when: When, tick: Tick, anchor: Anchor) -> Run {
        let is_plain =
            self.timing.common.is_some() && self.timing.smoothing == Smoothing::Interpolate && !self.is_paced;
        Run { when, tick, anchor, shown: is_plain.then(|| self.timing.shown(when, None)), next: 0 }
    }

    /// Takes in the state of a ship whose pilot is so many ticks `ahead` of this one.
    #[inline]
    pub(crate) fn update(&mut self, run: &mut Run, entry: &Entry, ahead: i8) {
        while self.players.get(run.next).is_some_and(|&player| player < entry.player) {
            run.next += 1;
        }
        if let Some((track, shown)) = self.tracks.get_mut(run.next).zip(run.shown)
            && track.continues(entry, run.tick, shown)
        {
            track.forget_before(shown);
            track.add_newest(run.when.now, run.tick, run.anchor, entry.packed);
            (track.precise, track.ahead) = (track.precise.max(run.tick), ahead);
            run.next += 1;
        } else {
            self.take_in(run.when, (run.tick, run.anchor, entry), ahead, None);
        }
    }

    /// Takes in a state, which is guidance if it comes with a course.
    pub(crate) fn take_in(
        &mut self,
        when: When,
        (tick, anchor, entry): (Tick, Anchor, &Entry),
        ahead: i8,
        course: Option<Course>,
    ) {
        let (now, Some(index)) = (when.now, self.track(when.now, entry.player, entry.life)) else { return };
        let (timing, track) = (&self.timing, &mut self.tracks[index]);
        let (was_guided, is_news) = (track.course.is_some(), track.newest() < Some(tick));
        if was_guided && !is_news {
            return;
        }
        track.precise = track.precise.max(tick);
        if timing.common.is_none() && course.is_none() && !was_guided {
            let playout = track.playout.get_or_insert_with(|| Box::new(Playout::new(now, tick)));
            if self.is_paced {
                playout.skip_to(tick);
            }
            playout.arrived(now, tick);
        }
        let shown = timing.shown(when, Some(track));
        let is_guided = was_guided || course.is_some();
        // Aimed states lie to either side of the path, so a curve through them would wobble. The newest is shown alone.
        let is_alone = self.is_paced && is_news && timing.smoothing == Smoothing::Interpolate;
        let is_guess = track.life == entry.life
            && track.newest().is_some_and(|newest| is_guided || is_alone || shown > newest.into());
        let guess = is_guess.then(|| track.shown(now, shown)).flatten();
        track.forget_before(shown);
        track.add(now, tick, anchor, entry);
        if self.is_paced && timing.smoothing == Smoothing::Interpolate {
            track.keep_newest();
        }
        track.ahead = ahead;
        if is_guided && is_news {
            track.playout = course.is_none().then(|| Box::new(Playout::resuming(now, tick, shown)));
            track.course = course.map(Box::new);
        }
        let longest = match course {
            Some(course) if self.is_paced => Blend::PACED_SHARE * course.seconds(),
            _ if is_guided => Blend::GUIDED_SECONDS,
            _ => Blend::SECONDS,
        };
        if let Some(guess) = guess {
            let known = track.at(timing.shown(when, Some(track)));
            track.blend = known.and_then(|known| Blend::new(now, &guess, &known, longest));
        } else if track.blend.as_ref().is_some_and(|blend| blend.left(now).is_none()) {
            track.blend = None;
        }
    }

    /// Takes in a crowd's sketch, unless the ship has lately sent something better.
    #[inline]
    pub(crate) fn take_sketch(
        &mut self,
        when: When,
        state: (Tick, Anchor, &Entry),
        course: Option<Course>,
    ) -> bool {
        let (tick, _, entry) = state;
        let Some(index) = self.track(when.now, entry.player, entry.life) else { return false };
        let Track { precise, life, .. } = self.tracks[index];
        let is_needed = life != entry.life || tick >= precise + PRECISE_TICKS;
        if is_needed {
            self.take_in(when, state, 0, course);
            self.tracks[index].precise = precise;
        }
        is_needed
    }

    /// Asks for the memory of all the ships, before a pass over them.
    #[inline]
    pub(crate) fn prefetch(&self) {
        Forecast::fetch(&self.players[..]);
        Forecast::fetch(&self.tracks[..]);
    }

    /// The same for some of a peer's, with each one's own delay.
    #[inline]
    pub(crate) fn prefetch_some(&self, is_wanted: impl Fn(PlayerId) -> bool) {
        let wanted = || {
            self.players.iter().zip(&self.tracks).take(PREFETCHED).filter(|(player, _)| is_wanted(**player))
        };
        wanted().for_each(|(_, track)| Forecast::fetch(track));
        wanted().filter_map(|(_, track)| track.playout.as_deref()).for_each(Playout::prefetch);
    }

    /// Drops all that is known of a player's ship.
    pub(crate) fn forget(&mut self, player: PlayerId) {
        if let Ok(index) = self.find(player) {
            self.players.remove(index);
            self.tracks.remove(index);
        }
    }

    /// Ends the life that is on screen, if there is one, so that its late states leave no ghost.
    pub(crate) fn dismiss(&mut self, now: Time, player: PlayerId) {
        if let Ok(index) = self.find(player) {
            let track = &mut self.tracks[index];
            track.destroy(now, track.life);
        }
    }

    pub(super) fn destroy(&mut self, now: Time, player: PlayerId, life: Life) {
        if let Some(index) = self.track(now, player, life) {
            self.tracks[index].destroy(now, life);
        }
    }

    pub(super) fn tidy(&mut self, now: Time, viewer: Position, rules: &Rules) {
        if now - self.tidied < TIDY_GAP * self.tracks.len() as u32 {
            return;
        }
        self.tidied = now;
        if !self.has_server() {
            self.prefetch();
        }
        self.tracks.retain(|track| {
            let is_hidden = |position| self.walls.as_ref().is_some_and(|walls| !walls.sees(viewer, position));
            let in_sight =
                || track.last_position().is_none_or(|at| at.within(viewer, rules.vision) && !is_hidden(at));
            let horizon = track.course.as_ref().map_or(0, |course| (course.seconds() * 1e3) as u64);
            let overdue = now - (track.heard + Duration::from_millis(horizon));
            let silence = match horizon {
                _ if !self.is_paced => SILENCE,
                0 => PACED_SILENCE,
                _ => Duration::from_millis(horizon + 400).max(PACED_SILENCE - Duration::from_millis(250)),
            };
            let unseen =
                if self.is_paced && horizon == 0 { PACED_OUT_OF_SIGHT } else { SILENCE_OUT_OF_SIGHT };
            overdue < unseen || (overdue < silence && in_sight())
        });
        if self.players.len() != self.tracks.len() {
            self.tracks.shrink_to(thrift::enough(self.tracks.len(), self.tracks.capacity()));
            self.players.clear();
            self.players.extend(self.tracks.iter().map(|track| track.player));
        }
    }

    /// The moment of a player's life that is on screen, or of a server's ships if no player is named.
    pub(crate) fn shown(&self, now: Time, present: Moment, player: Option<PlayerId>) -> Moment {
        let track = player.and_then(|player| Some(&self.tracks[self.find(player).ok()?]));
        self.timing.shown(When { now, present }, track)
    }

    /// Whether one server sends them all. Its client has then asked for their memory before it is called.
    pub(super) fn has_server(&self) -> bool {
        self.timing.common.is_some()
    }

    /// Whether each ship is shown at its own pilot's present.
    pub(crate) fn is_extrapolating(&self) -> bool {
        self.timing.smoothing == Smoothing::Extrapolate && self.timing.shared.is_none()
    }

    /// Seconds from what is on screen to the newest state; between peers, the median over the ships.
    pub(crate) fn buffer(&self, now: Time, present: Moment) -> f32 {
        let ahead =
            |newest: Tick, track| -self.timing.shown(When { now, present }, track).seconds_since(newest);
        let each = self.tracks.iter().filter(|track| track.course.is_none());
        let each = each.filter_map(|track| Some(ahead(track.newest()?, Some(track))));
        let common = self.timing.common.as_ref().map(|playout| ahead(playout.newest(), None));
        let median = || {
            let mut all: Vec<_> = each.collect();
            all.sort_by(f32::total_cmp);
            all.get(all.len() / 2).copied()
        };
        common.or_else(median).unwrap_or(0.0)
    }

    pub(crate) fn views(&self, now: Time, present: Moment, rules: &Rules) -> impl Iterator<Item = ShipView> {
        self.views_of::<true>(When { now, present }, rules, |_| true)
    }

    /// The ships of some players. The others cost next to nothing.
    pub(crate) fn views_of<const HAS_POSE: bool>(
        &self,
        when: When,
        rules: &Rules,
        is_wanted: impl Fn(PlayerId) -> bool,
    ) -> impl Iterator<Item = ShipView> {
        let is_common = self.timing.common.is_some() && self.timing.smoothing == Smoothing::Interpolate;
        let common = is_common.then(|| self.timing.shown(when, None));
        if !self.has_server() {
            self.prefetch_some(&is_wanted);
        }
        let wanted = self.players.iter().zip(&self.tracks).filter(move |(player, _)| is_wanted(**player));
        wanted.filter_map(move |(_, track)| {
            track.view::<HAS_POSE>(
                (when.now, common.unwrap_or_else(|| self.timing.shown(when, Some(track)))),
                rules,
                self.walls.as_ref(),
            )
        })
    }

    pub(crate) fn view(&self, when: When, player: PlayerId, rules: &Rules) -> Option<ShipView> {
        let track = &self.tracks[self.find(player).ok()?];
        track.view::<true>((when.now, self.timing.shown(when, Some(track))), rules, self.walls.as_ref())
    }

    fn find(&self, player: PlayerId) -> Result<usize, usize> {
        self.players.binary_search(&player)
    }

    /// The place of a player's track, which is made if there is room.
    fn track(&mut self, now: Time, player: PlayerId, life: Life) -> Option<usize> {
        match self.find(player) {
            Ok(index) => Some(index),
            Err(_) if self.tracks.len() >= MAX_TRACKS => None,
            Err(index) => {
                self.players.insert(index, player);
                self.tracks.reserve_exact(thrift::growth(self.tracks.len(), self.tracks.capacity()));
                self.tracks.insert(index, Track::new(now, player, life));
                Some(index)
            }
        }
    }
}
