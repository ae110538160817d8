//! The other ships that a pilot knows of, and the time at which each is shown.

use std::time::Duration;

use beltfire_game::view::ShipView;
use beltfire_game::{Life, Moment, PlayerId, Rules, Tick};
use beltfire_net::Time;
use beltfire_world::Position;

use super::When;
use super::blend::Blend;
use super::track::Track;
use crate::Smoothing;
use crate::clock::{Clock, Playout};
use crate::state::{Anchor, Entry};

const MAX_TRACKS: usize = 4_096;
/// A ship is dropped after this much silence, or after the shorter time if it was last seen out of sight.
const SILENCE: Duration = Duration::from_secs(2);
const SILENCE_OUT_OF_SIGHT: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub(crate) struct Ships {
    timing: Timing,
    /// In order of player.
    tracks: Vec<Track>,
    /// The player of each track, so that a search touches little memory.
    players: Vec<PlayerId>,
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
    /// The moment of a ship's life that is on screen, or of a server's ships if none is given.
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
    pub(super) fn new(smoothing: Smoothing) -> Self {
        Self {
            timing: Timing { smoothing, common: None, shared: None },
            tracks: Vec::new(),
            players: Vec::new(),
        }
    }

    /// Notes the arrival of a server's snapshot, with or without ships in it, and the time that all screens share.
    pub(crate) fn snapshot_arrived(&mut self, now: Time, tick: Tick, shared: Option<Clock>) {
        self.timing.common.get_or_insert_with(|| Playout::new(now, tick)).arrived(now, tick);
        self.timing.shared = shared;
    }

    /// Takes in the state of a ship whose pilot is so many ticks `ahead` of this one, and says whether it was moving.
    pub(crate) fn update(
        &mut self,
        when: When,
        tick: Tick,
        anchor: Anchor,
        entry: &Entry,
        ahead: i8,
    ) -> bool {
        let now = when.now;
        if let Some(index) = self.track(now, entry.player, entry.life) {
            let (timing, track) = (&self.timing, &mut self.tracks[index]);
            if timing.common.is_none() {
                track.playout.get_or_insert_with(|| Box::new(Playout::new(now, tick))).arrived(now, tick);
            }
            let shown = timing.shown(when, Some(track));
            let is_guess =
                track.life == entry.life && track.newest().is_some_and(|newest| shown > newest.into());
            let guess = is_guess.then(|| track.shown(now, shown)).flatten();
            track.forget_before(shown);
            track.add(now, tick, anchor, entry);
            track.ahead = ahead;
            track.blend = match guess {
                Some(guess) => track
                    .at(timing.shown(when, Some(track)))
                    .and_then(|known| Blend::new(now, &guess, &known)),
                None => track.blend.filter(|blend| blend.left(now).is_some()),
            };
        }
        entry.packed.is_moving()
    }

    pub(super) fn destroy(&mut self, now: Time, player: PlayerId, life: Life) {
        if let Some(index) = self.track(now, player, life) {
            self.tracks[index].destroy(now, life);
        }
    }

    pub(super) fn tidy(&mut self, now: Time, viewer: Position, rules: &Rules) {
        self.tracks.retain(|track| {
            let in_sight =
                || track.last_position().is_none_or(|position| position.within(viewer, rules.vision));
            now - track.heard < SILENCE_OUT_OF_SIGHT || (now - track.heard < SILENCE && in_sight())
        });
        if self.players.len() != self.tracks.len() {
            self.players = self.tracks.iter().map(|track| track.player).collect();
        }
    }

    /// The moment of a player's life that is on screen, or of a server's ships if no player is named.
    pub(crate) fn shown(&self, now: Time, present: Moment, player: Option<PlayerId>) -> Moment {
        let track = player.and_then(|player| Some(&self.tracks[self.find(player).ok()?]));
        self.timing.shown(When { now, present }, track)
    }

    /// Whether each ship is shown at its own pilot's present.
    pub(crate) fn is_extrapolating(&self) -> bool {
        self.timing.smoothing == Smoothing::Extrapolate && self.timing.shared.is_none()
    }

    /// Seconds from what is on screen to the newest state; between peers, for the ship that has the least in hand.
    pub(crate) fn buffer(&self, now: Time, present: Moment) -> f32 {
        let ahead =
            |newest: Tick, track| -self.timing.shown(When { now, present }, track).seconds_since(newest);
        let each = self.tracks.iter().filter_map(|track| Some(ahead(track.newest()?, Some(track))));
        let common = self.timing.common.as_ref().map(|playout| ahead(playout.newest(), None));
        common.or_else(|| each.min_by(f32::total_cmp)).unwrap_or(0.0)
    }

    pub(crate) fn views(&self, now: Time, present: Moment, rules: &Rules) -> impl Iterator<Item = ShipView> {
        let when = When { now, present };
        let is_common = self.timing.common.is_some() && self.timing.smoothing == Smoothing::Interpolate;
        let common = is_common.then(|| self.timing.shown(when, None));
        self.tracks.iter().filter_map(move |track| {
            let (newest, shown) =
                (track.newest()?, common.unwrap_or_else(|| self.timing.shown(when, Some(track))));
            let state = track.shown(now, shown)?;
            let mut view = ShipView::default();
            (view.player, view.team, view.life) = (track.player, rules.team_of(track.player), track.life);
            (view.position, view.velocity, view.pose) = (state.position, state.velocity, state.pose);
            (view.health, view.boosting, view.invulnerable) =
                (state.health, state.boosting, state.invulnerable);
            (view.class, view.shown, view.newest) = (state.class, shown, newest);
            Some(view)
        })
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
                self.tracks.insert(index, Track::new(now, player, life));
                Some(index)
            }
        }
    }
}
