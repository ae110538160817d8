//! The other ships that a pilot knows of, and the time at which each is shown.

use std::time::Duration;

use beltfire_game::view::ShipView;
use beltfire_game::{Life, Moment, PlayerId, Rules, Tick};
use beltfire_net::Time;
use beltfire_world::Position;

use super::track::Track;
use crate::Smoothing;
use crate::clock::Playout;
use crate::state::{Anchor, Entry};

const MAX_TRACKS: usize = 4_096;
/// A ship is dropped after this much silence, or after the shorter time if it was last seen out of sight.
const SILENCE: Duration = Duration::from_secs(2);
const SILENCE_OUT_OF_SIGHT: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub(crate) struct Ships {
    smoothing: Smoothing,
    /// In order of player.
    tracks: Vec<Track>,
    /// The player of each track, so that a search touches little memory.
    players: Vec<PlayerId>,
    /// Set when one server sends every ship, so that all are shown at one time.
    common: Option<Playout>,
}

impl Ships {
    pub(super) fn new(smoothing: Smoothing) -> Self {
        Self { smoothing, tracks: Vec::new(), players: Vec::new(), common: None }
    }

    /// Notes the arrival of a server's snapshot, with or without ships in it.
    pub(crate) fn snapshot_arrived(&mut self, now: Time, tick: Tick) {
        self.common.get_or_insert_with(|| Playout::new(now, tick)).arrived(now, tick);
    }

    /// Takes in one ship's state, and says whether it was moving.
    pub(crate) fn update(&mut self, now: Time, tick: Tick, anchor: Anchor, entry: &Entry) -> bool {
        let common = self.common.as_ref().map(|playout| playout.read(now));
        if let Some(track) = self.track(now, entry.player, entry.life) {
            let shown = common.unwrap_or_else(|| {
                let playout = track.playout.get_or_insert_with(|| Box::new(Playout::new(now, tick)));
                playout.arrived(now, tick);
                playout.read(now)
            });
            track.forget_before(shown);
            track.add(now, tick, anchor, entry);
        }
        entry.packed.is_moving()
    }

    pub(super) fn destroy(&mut self, now: Time, player: PlayerId, life: Life) {
        if let Some(track) = self.track(now, player, life) {
            track.destroy(now, life);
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
        let own_playout = || self.tracks[self.find(player?).ok()?].playout.as_deref();
        self.shown_by(self.common.as_ref().or_else(own_playout), now, present)
    }

    /// Seconds from what is on screen to the newest state; between peers, for the ship that has the least in hand.
    pub(crate) fn buffer(&self, now: Time, present: Moment) -> f32 {
        let playouts =
            self.common.iter().chain(self.tracks.iter().filter_map(|track| track.playout.as_deref()));
        let ahead =
            |playout: &Playout| -self.shown_by(Some(playout), now, present).seconds_since(playout.newest());
        playouts.map(ahead).min_by(f32::total_cmp).unwrap_or(0.0)
    }

    pub(crate) fn views(&self, now: Time, present: Moment, rules: &Rules) -> impl Iterator<Item = ShipView> {
        let common = self.shown_by(self.common.as_ref(), now, present);
        self.tracks.iter().filter_map(move |track| {
            let newest = track.newest()?;
            let shown = match (self.smoothing, &track.playout) {
                (Smoothing::Off, _) => newest.into(),
                (_, Some(playout)) => self.shown_by(Some(playout), now, present),
                (_, None) => common,
            };
            let state = track.at(shown)?;
            let mut view = ShipView::default();
            (view.player, view.team, view.life) = (track.player, rules.team_of(track.player), track.life);
            (view.position, view.velocity, view.pose) = (state.position, state.velocity, state.pose);
            (view.health, view.boosting, view.invulnerable) =
                (state.health, state.boosting, state.invulnerable);
            (view.shown, view.newest) = (shown, newest);
            Some(view)
        })
    }

    fn shown_by(&self, playout: Option<&Playout>, now: Time, present: Moment) -> Moment {
        match (self.smoothing, playout) {
            (Smoothing::Interpolate, Some(playout)) => playout.read(now),
            (Smoothing::Off, Some(playout)) => playout.newest().into(),
            _ => present,
        }
    }

    fn find(&self, player: PlayerId) -> Result<usize, usize> {
        self.players.binary_search(&player)
    }

    fn track(&mut self, now: Time, player: PlayerId, life: Life) -> Option<&mut Track> {
        match self.find(player) {
            Ok(index) => Some(&mut self.tracks[index]),
            Err(_) if self.tracks.len() >= MAX_TRACKS => None,
            Err(index) => {
                self.players.insert(index, player);
                Some(self.tracks.insert_mut(index, Track::new(now, player, life)))
            }
        }
    }
}
