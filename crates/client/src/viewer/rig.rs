//! The viewer's cameras. They pass through rock, so that nothing can be hidden from them.

use std::f32::consts::FRAC_PI_2;

use beltfire_game::{Life, PlayerId};
use beltfire_replay::{Place, Ship, Zone};
use beltfire_world::{Position, World};
use glam::{EulerRot, Quat, Vec2, Vec3};

use crate::director::level;
use crate::eye::{Eye, Lens};
use crate::perch::clear_boom;

/// How much nearer one notch of the wheel brings the camera.
const NOTCH: f32 = 0.82;
/// The seconds of the match for which the camera stays on a wreck.
const LINGER: f32 = 1.5;

/// How a viewer looks at a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Camera {
    /// From behind one player.
    #[default]
    Follow,
    /// From wherever it is flown.
    Free,
    /// From straight above.
    Overview,
}

impl Camera {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Follow, Self::Free, Self::Overview];

    /// What it is called.
    pub const fn name(self) -> &'static str {
        ["follow", "free", "overview"][self as usize]
    }
}

/// What one frame asks of the camera.
#[derive(Clone, Copy, Debug)]
pub(super) struct Take {
    /// The frame's real length, and the seconds of the match in it.
    pub(super) seconds: f32,
    pub(super) played: f32,
    pub(super) aspect: f32,
    pub(super) lens: Lens,
    /// Whether the playhead has jumped, or the zone has changed.
    pub(super) is_cut: bool,
    pub(super) is_inspecting: bool,
    /// Right, up and forward.
    pub(super) travel: Vec3,
    /// How far the pointer was dragged, as a screen position, and the notches of the wheel.
    pub(super) turn: Vec2,
    pub(super) zoom: f32,
}

#[derive(Debug, Default)]
pub(super) struct Rig {
    pub(super) camera: Camera,
    pub(super) eye: Eye,
    /// What the camera was last set up for.
    framed: Option<(Camera, bool)>,
    /// The ship that is looked at, where it was last, and for how long it has been gone.
    subject: Option<(PlayerId, Life)>,
    focus: Position,
    lingered: f32,
    heading: Quat,
    orbit: Vec2,
    /// Metres from the focus: now, and once it has settled.
    distance: f32,
    wanted: f32,
    /// What an overview is centred on, unless that is the subject.
    centre: Option<Position>,
}

impl Rig {
    pub(super) fn new(camera: Camera) -> Self {
        Self { camera, ..Self::default() }
    }

    pub(super) fn film(&mut self, zone: &Zone, ship: Option<&Ship>, world: Option<&World>, take: Take) {
        if self.camera == Camera::Follow && take.travel != Vec3::ZERO {
            self.camera = Camera::Free;
        }
        let (is_first, was_followed) = (self.framed.is_none(), self.subject.map(|it| it.0));
        self.track(zone, ship, &take);
        if self.framed != Some((self.camera, take.is_inspecting)) {
            self.frame(zone, &take);
        } else if take.is_inspecting && was_followed != self.subject.map(|it| it.0) {
            self.centre = None;
        }
        self.wanted = (self.wanted * NOTCH.powf(take.zoom)).clamp(size(zone) * 1.5, 200_000.0);
        self.distance = self.wanted + (self.distance - self.wanted) * (-take.seconds / 0.12).exp();
        (self.eye.camera.fov_y, self.eye.camera.aspect) = (take.lens.fov_y(), take.aspect);
        match self.camera {
            Camera::Free if !is_first => self.fly(zone, &take),
            Camera::Follow | Camera::Free => self.follow(world, &take),
            Camera::Overview => self.hover(&take),
        }
        if let Some(planet) = world.and_then(World::planet) {
            let place = self.eye.position.place().clamp(Vec3::splat(-4_000.0), Vec3::splat(4_000.0));
            self.eye.position = Position::at(place.with_y(place.y.max(planet.height(place).max(0.0) + 0.6)));
        }
        // Until anyone is there, it has nothing to be set up for.
        self.framed = self.framed.filter(|_| !is_first || !zone.ships.is_empty());
    }

    /// Keeps up with the subject, but watches its wreck for a moment.
    fn track(&mut self, zone: &Zone, ship: Option<&Ship>, take: &Take) {
        self.eye.velocity = Vec3::ZERO;
        let Some(ship) = ship else { return };
        let is_same_pilot = !take.is_cut && self.subject.is_some_and(|(player, _)| player == ship.player);
        let is_same = is_same_pilot && self.subject == Some((ship.player, ship.life));
        self.lingered = if is_same { 0.0 } else { self.lingered + take.played };
        if is_same_pilot && !is_same && ship.is_waiting && take.played >= 0.0 && self.lingered < LINGER {
            return;
        }
        let ahead = match zone.setting.place {
            Place::Plane { .. } => Vec3::NEG_Z,
            Place::Planet { .. } => (ship.pose * Vec3::NEG_Z).with_y(0.0),
            // The range is drawn as a level circle, so the inspector keeps nearly level.
            _ if take.is_inspecting => ship.pose * Vec3::NEG_Z * Vec3::new(1.0, 0.3, 1.0),
            _ => ship.pose * Vec3::NEG_Z,
        };
        let share = if is_same { 1.0 - (-take.seconds / 0.3).exp() } else { 1.0 };
        self.heading = self.heading.slerp(level(ahead), share).normalize();
        (self.subject, self.focus) = (Some((ship.player, ship.life)), ship.position);
        self.eye.velocity =
            if self.camera == Camera::Follow && !take.is_inspecting { ship.velocity } else { Vec3::ZERO };
    }

    /// Picks a distance that shows what matters: the ship, or its neighbours, or everyone.
    fn frame(&mut self, zone: &Zone, take: &Take) {
        let (vision, slope) = (zone.setting.vision, (take.lens.fov_y() / 2.0).tan());
        let is_cavern = matches!(zone.setting.place, Place::Cavern { .. });
        (self.centre, self.orbit) =
            (None, Vec2::new(0.0, if take.is_inspecting && !is_cavern { -0.24 } else { -0.12 }));
        self.wanted = match (self.camera, zone.setting.place) {
            (Camera::Overview, Place::Cavern { side }) => {
                self.centre = Some(Position::ORIGIN);
                f32::from(side) * beltfire_world::cavern::Cavern::TILE * 0.68 / slope
            }
            (Camera::Overview, _) if take.is_inspecting => 1.4 * vision / slope,
            (Camera::Overview, place) => {
                let offsets = || zone.ships.iter().map(|ship| ship.position - self.focus);
                let (low, high) =
                    (offsets().fold(Vec3::ZERO, Vec3::min), offsets().fold(Vec3::ZERO, Vec3::max));
                let half = ((high.x - low.x) / take.aspect).max(high.z - low.z).max(vision) / 2.0;
                self.centre = Some(self.focus + ((low + high) / 2.0).with_y(0.0));
                (1.35 * half / slope + high.y).min(if matches!(place, Place::Planet { .. }) {
                    1_200.0
                } else {
                    f32::MAX
                })
            }
            (_, Place::Plane { .. }) => {
                self.orbit.y = -0.75;
                1.8 * vision
            }
            _ => size(zone) * if take.is_inspecting && !is_cavern { 7.5 } else { 5.0 },
        };
        let was = self.framed.replace((self.camera, take.is_inspecting));
        if was.is_none_or(|(camera, _)| camera != self.camera) {
            self.distance = self.wanted;
        }
    }

    fn follow(&mut self, world: Option<&World>, take: &Take) {
        self.orbit += take.turn * self.eye.stretch() * 1.6;
        self.orbit.y = self.orbit.y.clamp(-1.5, 1.5);
        self.eye.camera.orientation =
            self.heading * Quat::from_euler(EulerRot::YXZ, -self.orbit.x, self.orbit.y, 0.0);
        // It backs away from an explosion.
        let boom = self.eye.camera.ray(Vec2::new(0.0, -0.25))
            * -self.distance
            * (1.0 + self.lingered.clamp(0.0, 0.5) * 2.0);
        let cavern = world.and_then(World::cavern);
        self.eye.position = self.focus + cavern.map_or(boom, |cavern| clear_boom(cavern, self.focus, boom));
    }

    fn fly(&mut self, zone: &Zone, take: &Take) {
        let (yaw, pitch, _) = self.eye.camera.orientation.to_euler(EulerRot::YXZ);
        let turn = take.turn * self.eye.camera.half_extent() * 1.5;
        let orientation =
            Quat::from_euler(EulerRot::YXZ, yaw - turn.x, (pitch + turn.y).clamp(-1.5, 1.5), 0.0);
        let travel = take.travel * Vec3::new(1.0, 1.0, -1.0) * take.seconds + Vec3::NEG_Z * take.zoom * 0.25;
        self.eye.camera.orientation = orientation;
        self.eye.position += orientation * travel * size(zone) * 16.0;
    }

    fn hover(&mut self, take: &Take) {
        let slide = take.travel.truncate().with_y(take.travel.z) * take.seconds
            - take.turn * self.eye.camera.half_extent();
        if slide != Vec2::ZERO {
            *self.centre.get_or_insert(self.focus) += Vec3::new(slide.x, 0.0, -slide.y) * self.distance;
        }
        self.eye.camera.orientation = Quat::from_rotation_x(-FRAC_PI_2);
        // The timeline covers the foot of the picture.
        let lift = self.eye.camera.half_extent().y * 0.08;
        self.eye.position = self.centre.unwrap_or(self.focus) + Vec3::new(0.0, 1.0, lift) * self.distance;
    }
}

/// About the radius of a player there, in metres.
pub(super) fn size(zone: &Zone) -> f32 {
    if matches!(zone.setting.place, Place::Planet { .. }) { 1.1 } else { 7.0 }
}
