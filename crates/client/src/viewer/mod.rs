//! Shows a recorded match, or a simulation as it runs. Like the shell, it is all but the window.
//!
//! The `reel` has the frames, and `controls` move the playhead along them. The `theatre` turns them into a scene through
//! the game's own stage, seen by the `rig`. The `inspector` compares one player's beliefs with the truth, and `drawing`
//! has all that is drawn over the scene.

mod controls;
mod drawing;
mod inspector;
mod reel;
mod rig;
#[cfg(test)]
mod tests;
mod theatre;

use std::time::Duration;

use beltfire_game::{Name, PlayerId, TICK_RATE, ZoneId};
use beltfire_render::Scene;
use beltfire_replay::{Place, Ship, Zone};
use egui::Painter;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use self::controls::Hands;
use self::inspector::Inspection;
pub use self::reel::Reel;
pub use self::rig::Camera;
use self::rig::{Rig, Take};
use self::theatre::Theatre;
use crate::eye::Lens;
use crate::hud::pen::Pen;
use crate::input::Layout;

/// The speeds of playing. The last has a running simulation go as fast as it can.
const SPEEDS: [f64; 11] = [0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];
const REAL_TIME: usize = 4;
/// A longer frame counts as only this long, so that a stall skips nothing.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// How a viewer starts.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Cue {
    /// The time from the start of the recording.
    pub at: Duration,
    /// The zone, in place of the first with a person or anyone in it.
    pub zone: Option<ZoneId>,
    /// The player, in place of a person or the one in the thickest of it.
    pub follow: Option<PlayerId>,
    /// The camera.
    pub camera: Camera,
    /// Whether the inspector is on.
    pub inspect: bool,
    /// Whether it is paused.
    pub is_paused: bool,
    /// Whether it plays at its top speed.
    pub is_fast: bool,
}

pub(crate) struct Viewer {
    pub(crate) layout: Layout,
    pub(crate) is_done: bool,
    pub(crate) is_full_screen: bool,
    pub(crate) lens: Lens,
    reel: Reel,
    /// The playhead, in ticks, and where it is going once a running simulation has got there.
    tick: f64,
    goal: Option<f64>,
    speed: usize,
    is_paused: bool,
    /// The zone that is shown, as it is at the playhead.
    zone: Zone,
    /// Whether the user has asked for that zone, and for the subject. Otherwise another takes the place of one that goes.
    keeps_zone: bool,
    keeps_subject: bool,
    subject: Option<PlayerId>,
    is_inspecting: bool,
    shows_links: bool,
    shows_help: bool,
    inspection: Option<Inspection>,
    theatre: Theatre,
    rig: Rig,
    hands: Hands,
}

impl Viewer {
    pub(crate) fn new(reel: Reel, cue: Cue) -> Self {
        let setting = reel.header.setting;
        Self {
            layout: Layout::default(),
            is_done: false,
            is_full_screen: false,
            lens: Lens::default(),
            reel,
            tick: 0.0,
            goal: Some((cue.at.as_secs_f64() * TICK_RATE as f64).round()),
            speed: if cue.is_fast { SPEEDS.len() - 1 } else { REAL_TIME },
            is_paused: cue.is_paused,
            zone: Zone { id: cue.zone.unwrap_or_default(), setting, ..Zone::default() },
            keeps_zone: cue.zone.is_some(),
            keeps_subject: cue.follow.is_some(),
            subject: cue.follow,
            is_inspecting: cue.inspect,
            shows_links: true,
            shows_help: false,
            inspection: None,
            theatre: Theatre::new(setting),
            rig: Rig::new(cue.camera),
            hands: Hands::default(),
        }
    }

    /// Lets a frame's time pass, on a screen of this many pixels.
    pub(crate) fn advance(&mut self, time: Duration, pixels: Vec2) {
        let (seconds, before) = (time.min(LONGEST_FRAME).as_secs_f64(), self.tick);
        self.play(seconds);
        self.cast();
        let is_cut = self.theatre.advance(&self.reel, &self.zone, self.tick);
        let subject = self.subject.filter(|_| self.is_inspecting);
        self.inspection = subject
            .and_then(|it| Inspection::new(&self.reel, (&self.zone, self.tick), it, self.theatre.world()));
        let (travel, turn, zoom, is_hurried) = self.hands.take_motion();
        let take = Take {
            seconds: seconds as f32,
            played: ((self.tick - before) / TICK_RATE as f64) as f32,
            aspect: pixels.x / pixels.y,
            lens: self.lens,
            is_cut,
            is_inspecting: self.is_inspecting,
            travel: travel * if is_hurried { 4.0 } else { 1.0 },
            turn,
            zoom,
        };
        let subject = self.subject.and_then(|player| self.zone.ship(player));
        self.rig.film(&self.zone, subject, self.theatre.world(), take);
    }

    /// Moves the playhead. It waits for a simulation that is behind it.
    fn play(&mut self, seconds: f64) {
        let is_running = !self.is_paused && !self.hands.is_scrubbing();
        let stride = match is_running {
            true if self.is_flat_out() => f64::INFINITY,
            true => seconds * SPEEDS[self.speed] * TICK_RATE as f64,
            false => 0.0,
        };
        let wanted = self.goal.unwrap_or(self.tick + stride);
        self.reel.reach(wanted, stride, self.subject.map(|player| (self.zone.id, player)));
        let [first, last] = self.reel.held();
        self.tick = wanted.clamp(first, last);
        self.goal = self.goal.filter(|&goal| goal > last && self.reel.is_growing());
        self.is_paused |= self.is_at_end();
    }

    /// Whether the picture stays as it is until the user does something.
    pub(crate) fn is_still(&self) -> bool {
        self.is_paused && self.goal.is_none() && !self.hands.is_holding_keys()
    }

    fn is_flat_out(&self) -> bool {
        self.reel.is_growing() && self.speed == SPEEDS.len() - 1
    }

    fn is_at_end(&self) -> bool {
        !self.reel.is_growing() && self.tick >= self.reel.held()[1]
    }

    /// Settles which zone and which player are shown.
    fn cast(&mut self) {
        let zones = self.reel.frame_at(self.tick).map_or(&[][..], |frame| &frame.zones);
        let is_there = zones.iter().any(|zone| zone.id == self.zone.id);
        let has_subject = |zone: &&Zone| {
            zone.ships
                .iter()
                .any(|it| if self.keeps_subject { Some(it.player) == self.subject } else { it.is_person })
        };
        let is_unsettled = !is_there || self.zone.ships.is_empty();
        let other =
            zones.iter().find(has_subject).or(zones.first()).filter(|_| is_unsettled && !self.keeps_zone);
        let (id, setting) = (other.map_or(self.zone.id, |zone| zone.id), self.zone.setting);
        self.zone = self.reel.zone_at(id, self.tick).unwrap_or(Zone { id, setting, ..Zone::default() });
        if !self.keeps_subject {
            // A person who joins takes over from a bot.
            let present = self.ship().map(|ship| ship.is_person);
            if present.is_none() || present == Some(false) && self.players().iter().any(|ship| ship.is_person)
            {
                self.subject = self.liveliest();
            }
        }
    }

    fn ship(&self) -> Option<&Ship> {
        self.zone.ship(self.subject?)
    }

    /// Those who can be followed: the players and, with the inspector on, only those whose beliefs are known if any are.
    fn players(&self) -> Vec<&Ship> {
        let minded =
            self.reel.minded(self.zone.id, self.tick).map(|(_, zone)| zone).filter(|_| self.is_inspecting);
        let players = self.zone.ships.iter().filter(|ship| !inspector::is_creature(&self.zone, ship.player));
        players.filter(|ship| minded.is_none_or(|zone| zone.mind(ship.player).is_some())).collect()
    }

    /// A person, or else whoever has the most others close by, above all enemies ahead.
    fn liveliest(&self) -> Option<PlayerId> {
        let near = self.zone.setting.vision.min(1000.0) * if self.is_on_plane() { 1.0 } else { 0.25 };
        let company = |ship: &Ship| {
            let others =
                self.zone.ships.iter().filter(|it| !it.is_waiting && it.position.within(ship.position, near));
            let is_foe = |other: &Ship| self.zone.team_of(other.player) != self.zone.team_of(ship.player);
            let is_ahead = |other: &Ship| (other.position - ship.position).dot(ship.pose * Vec3::NEG_Z) > 0.0;
            others
                .map(|other| (1 + usize::from(is_foe(other))) * (1 + 2 * usize::from(is_ahead(other))))
                .sum::<usize>()
        };
        let (people, bots): (Vec<_>, Vec<_>) = self.players().into_iter().partition(|ship| ship.is_person);
        let rated = bots.into_iter().take(256).max_by_key(|ship| (!ship.invulnerable, company(ship)));
        people.first().copied().or(rated).map(|ship| ship.player)
    }

    fn is_on_plane(&self) -> bool {
        matches!(self.zone.setting.place, Place::Plane { .. })
    }

    /// Fills the scene, and draws over it.
    pub(crate) fn show(&mut self, scene: &mut Scene, painter: Painter) {
        self.theatre.fill(scene, &self.zone, self.rig.eye, self.rig.camera == Camera::Overview);
        self.hands.targets = drawing::draw(&Pen::new(painter), self);
    }

    /// What is on the screen, for the telemetry.
    pub(crate) fn describe(&self) -> Value {
        let figures = self.inspection.as_ref().map(|it| {
            json!({
                "neighbours": it.recall.1,
                "recalled": it.recall.0,
                "phantoms": it.precision.1 - it.precision.0,
                "mean_error": it.mean_error,
                "mean_age_ms": it.mean_age_ms,
                "links": it.links.len() + usize::from(it.has_centre),
            })
        });
        json!({
            "mode": "replay",
            "time_s": self.tick / TICK_RATE as f64,
            "paused": self.is_paused,
            "speed": SPEEDS[self.speed],
            "camera": self.rig.camera.name(),
            "zone": self.zone.id.0,
            "following": self.subject.map(|player| player.0),
            "players": self.zone.ships.len(),
            "inspector": figures,
        })
    }
}

/// What a player of a zone is called.
fn name(zone: &Zone, player: PlayerId) -> String {
    let ship = zone.ship(player);
    match (ship.and_then(|ship| ship.name.as_ref()), ship.and_then(|ship| ship.look)) {
        (_, Some(beltfire_game::planets::Look::Creature(species))) => species.name().into(),
        (Some(name), _) => name.to_string(),
        _ => Name::call_sign(player).to_string(),
    }
}
