//! A frame's hulls, shells, sprites and lamps, gathered on the processor. Whatever is out of sight is left out here.

mod glows;
mod lamps;
mod puffs;

use glam::{Mat3, Vec2, Vec3};

pub(crate) use self::glows::{Knot, knot};
pub(crate) use self::lamps::Lamp;
pub(crate) use self::puffs::Puff;
use crate::camera::Frustum;
use crate::hulls::{Form, Hull};
use crate::post::Area;
use crate::shells::Shell;
use crate::sprites::Quad;
use crate::{Scene, cave, land};

#[derive(Default)]
pub(crate) struct Sketch {
    pub(crate) frustum: Frustum,
    pub(crate) time: f32,
    pub(crate) is_in_cave: bool,
    /// The centre about which what is added is made smaller, and its scale.
    shrinking: Option<(Vec3, f32)>,
    sight: f32,
    near: f32,
    detail: f32,
    eye_from_world: Mat3,
    half_size_px: Vec2,
    /// How many ships are in the picture.
    pub(crate) ships: u32,
    pub(crate) hulls: Vec<(usize, Hull)>,
    pub(crate) shells: Vec<(usize, Shell)>,
    pub(crate) glows: Vec<Quad>,
    /// These and the lamps each have how much they matter to the picture.
    puffs: Vec<(f32, Quad)>,
    lamps: Vec<(f32, Lamp)>,
}

impl Sketch {
    /// Starts afresh, for a scene of `size` pixels.
    pub(crate) fn begin(&mut self, scene: &Scene, size: [u32; 2], detail: f32) {
        self.frustum = Frustum::new(&scene.camera, size[1]);
        self.is_in_cave = scene.cave.is_some();
        self.sight = if self.is_in_cave {
            cave::SIGHT
        } else if scene.land.is_some() {
            land::SIGHT
        } else {
            scene.sight
        };
        self.near = scene.near();
        (self.time, self.detail, self.ships) = (scene.time, detail, 0);
        self.eye_from_world = Mat3::from_quat(scene.camera.orientation.inverse());
        self.half_size_px = Vec2::from(size.map(|side| side as f32 / 2.0));
        self.hulls.clear();
        self.shells.clear();
        self.glows.clear();
        self.puffs.clear();
        self.lamps.clear();
    }

    /// In a cave, the glows, puffs, hulls and lamps that `add` makes are scaled about a centre, to fit between walls.
    pub(crate) fn cramped(&mut self, centre: Vec3, scale: f32, add: impl FnOnce(&mut Self)) {
        self.shrinking = self.is_in_cave.then_some((centre, scale));
        add(self);
        self.shrinking = None;
    }

    fn shrink(&self, position: Vec3, size: f32) -> (Vec3, f32) {
        self.shrinking
            .map_or((position, size), |(centre, scale)| (centre.lerp(position, scale), size * scale))
    }

    /// What a level of detail is picked by: a sphere's radius in pixels, weighted by the preset. It is `None` for one
    /// that is out of the picture.
    pub(crate) fn size(&self, centre: Vec3, radius: f32) -> Option<f32> {
        let radius_px = self.frustum.radius_px(centre, radius)?;
        (centre.length() - radius < self.sight).then_some(radius_px * self.detail)
    }

    /// Adds a built thing, and says whether it is in the picture.
    pub(crate) fn hull(&mut self, form: Form, mut hull: Hull) -> bool {
        (hull.position, hull.scale) = self.shrink(hull.position, hull.scale);
        let Some(size) = self.size(hull.position, form.radius() * hull.scale) else { return false };
        let model = form.model(size / form.radius());
        hull.depth = hull.position.length() / self.sight;
        // Shrinking the last few pixels away hides the limit of sight with no need to blend.
        hull.scale *= ((1.0 - hull.depth) * 8.0).clamp(0.0, 1.0);
        self.hulls.push((model, hull));
        true
    }

    /// The part of the picture that the nearest hull takes, as a ship does that is followed.
    pub(crate) fn nearest_hull(&self) -> Option<Area> {
        let (_, hull) = self.hulls.iter().min_by(|a, b| a.1.depth.total_cmp(&b.1.depth))?;
        let disc = self.disc(hull.position, Form::Fighter.radius())?;
        let reach = Vec2::new(1.0, 0.75) * disc.radius_px;
        Some(Area([-reach, reach].map(|corner| (disc.centre_px + corner) / self.half_size_px)))
    }

    pub(crate) fn shell(&mut self, mut shell: Shell) {
        // There is no outline to see from inside, so it fades on entry.
        let outside = ((shell.position.length() / shell.radius - 1.1) * 2.0).clamp(0.0, 1.0);
        shell.colour *= outside * self.visibility(shell.position);
        if shell.colour != Vec3::ZERO && self.size(shell.position, shell.radius).is_some() {
            self.shells.push((0, shell));
        }
    }

    /// How much of a light's brightness reaches the eye: all, until near the limit of sight.
    fn visibility(&self, position: Vec3) -> f32 {
        if self.sight > 0.0 { ((1.0 - position.length() / self.sight) * 5.0).clamp(0.0, 1.0) } else { 0.0 }
    }

    /// A sphere as the eye has it, if its centre is ahead.
    fn disc(&self, position: Vec3, radius: f32) -> Option<Disc> {
        let (position, radius) = self.shrink(position, radius);
        let local = self.eye_from_world * position;
        let ahead = -local.z;
        (ahead >= self.near).then(|| {
            let scale = self.frustum.focal_px / ahead;
            // What is about to fill the picture fades away instead, which also bounds the pixels to shade.
            let clear = ((1.25 - radius * scale / self.half_size_px.y) * 2.0).clamp(0.0, 1.0);
            Disc {
                centre_px: local.truncate() * scale,
                radius_px: radius * scale,
                // Brought forward by part of its radius, so that what it sits on doesn't slice it.
                depth: self.near / (ahead - radius * 0.6).max(self.near),
                strength: clear * self.visibility(position),
            }
        })
    }

    fn place(&self, pixel: Vec2, depth: f32) -> Vec3 {
        (pixel / self.half_size_px).extend(depth)
    }
}

/// Pixels count from the middle of the picture, with Y up.
#[derive(Clone, Copy)]
struct Disc {
    centre_px: Vec2,
    radius_px: f32,
    depth: f32,
    strength: f32,
}

/// Whether a quad may touch the picture.
fn is_in_picture(quad: &Quad) -> bool {
    let places = quad.map(|corner| corner.place.truncate());
    let (least, most) = places.iter().fold((places[0], places[0]), |(a, b), &at| (a.min(at), b.max(at)));
    least.max_element() < 1.0 && most.min_element() > -1.0
}
