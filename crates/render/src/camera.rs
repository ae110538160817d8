//! The projection, shared by the picture and by whatever is drawn over it.

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};

/// Metres from the eye to the near plane, but on a planet. There is no far plane.
pub(crate) const NEAR: f32 = 1.0;

/// An eye at the origin, looking along its own -Z.
///
/// *Screen* positions run from -1 to 1 across the picture, with X to the right and Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// How it is turned.
    pub orientation: Quat,
    /// The vertical field of view, in radians.
    pub fov_y: f32,
    /// The picture's width over its height.
    pub aspect: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { orientation: Quat::IDENTITY, fov_y: 60f32.to_radians(), aspect: 16.0 / 9.0 }
    }
}

impl Camera {
    /// Where a point falls on the screen, possibly beyond its edge, or `None` if it is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let local = self.orientation.inverse() * point;
        (local.z < -1e-3).then(|| local.truncate() / (self.half_extent() * -local.z))
    }

    /// The unit direction that is seen at a screen position.
    pub fn ray(&self, screen: Vec2) -> Vec3 {
        self.orientation * (screen * self.half_extent()).extend(-1.0).normalize()
    }

    /// Half the width and height of what is seen one metre ahead.
    pub fn half_extent(&self) -> Vec2 {
        Vec2::new(self.aspect, 1.0) * (self.fov_y / 2.0).tan()
    }

    /// World to clip space. Depth is reversed, 1 at the near plane and 0 at infinity, which gives
    /// a float depth buffer even precision.
    pub(crate) fn clip_from_world(&self, near: f32) -> Mat4 {
        let scale = self.half_extent().recip();
        Mat4::from_cols(Vec4::X * scale.x, Vec4::Y * scale.y, Vec4::NEG_W, Vec4::Z * near)
            * Mat4::from_quat(self.orientation.inverse())
    }
}

/// What a camera sees of spheres, and how large.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frustum {
    inward: [Vec3; 4],
    /// Pixels that one metre covers at a distance of one metre.
    pub(crate) focal_px: f32,
}

impl Frustum {
    pub(crate) fn new(camera: &Camera, height_px: u32) -> Self {
        let half = camera.half_extent();
        let inward = [(Vec2::X, half.x), (-Vec2::X, half.x), (Vec2::Y, half.y), (-Vec2::Y, half.y)]
            .map(|(side, slope)| camera.orientation * side.extend(-slope).normalize());
        Self { inward, focal_px: height_px as f32 / (2.0 * half.y) }
    }

    /// Whether a box that lies along the axes may be in the picture.
    pub(crate) fn touches_box(&self, centre: Vec3, half: Vec3) -> bool {
        self.inward.iter().all(|normal| normal.dot(centre) > -normal.abs().dot(half))
    }

    /// The sphere's radius in pixels, or `None` if it is wholly out of the picture.
    pub(crate) fn radius_px(&self, centre: Vec3, radius: f32) -> Option<f32> {
        let seen = self.inward.iter().all(|normal| normal.dot(centre) > -radius);
        seen.then(|| radius * self.focal_px / centre.length().max(NEAR))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turned() -> Camera {
        Camera { orientation: Quat::from_rotation_y(1.0) * Quat::from_rotation_x(0.4), ..Camera::default() }
    }

    #[test]
    fn top_edge_is_half_the_field_of_view_up() {
        let camera = Camera::default();
        assert!((camera.ray(Vec2::Y).angle_between(Vec3::NEG_Z) - camera.fov_y / 2.0).abs() < 1e-4);
        assert!(camera.ray(Vec2::Y).y > 0.0 && camera.ray(Vec2::X).x > 0.0);
    }

    #[test]
    fn ray_projection_and_matrix_agree() {
        let (camera, screen) = (turned(), Vec2::new(0.7, -0.3));
        let point = camera.ray(screen) * 250.0;
        assert!(camera.project(point).unwrap().abs_diff_eq(screen, 1e-4));
        assert!(camera.clip_from_world(NEAR).project_point3(point).truncate().abs_diff_eq(screen, 1e-4));
        assert_eq!(camera.project(-point), None);
    }

    #[test]
    fn a_sphere_is_culled_only_when_wholly_outside() {
        let camera = turned();
        let frustum = Frustum::new(&camera, 720);
        for edge in [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y] {
            let centre = camera.ray(edge * 1.5) * 100.0;
            let gap = 100.0 * centre.angle_between(camera.ray(edge)).sin();
            assert!(frustum.radius_px(centre, gap * 1.02).is_some());
            assert!(frustum.radius_px(centre, gap * 0.98).is_none());
        }
    }
}
