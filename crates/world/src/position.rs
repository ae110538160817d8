//! Fixed-point positions, which are as fine 10,000 km from the origin as at it.

use std::ops::{Add, AddAssign, Sub};

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A place in the world. Subtracting two gives metres as `f32`, and all maths works on such differences.
///
/// Arithmetic wraps, so that no position from the network can cause a panic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position([i64; 3]);

impl Position {
    /// How many fixed-point units make a metre.
    pub const UNITS_PER_METRE: i64 = 1024;
    /// The centre of the world.
    pub const ORIGIN: Self = Self([0; 3]);

    /// The position with these fixed-point coordinates.
    #[inline]
    pub const fn from_units(units: [i64; 3]) -> Self {
        Self(units)
    }

    /// The position at whole metres from the origin.
    pub const fn from_metres(x: i64, y: i64, z: i64) -> Self {
        Self([x * Self::UNITS_PER_METRE, y * Self::UNITS_PER_METRE, z * Self::UNITS_PER_METRE])
    }

    /// The fixed-point coordinates.
    #[inline]
    pub const fn units(self) -> [i64; 3] {
        self.0
    }

    /// The coordinates in metres, for maps and reports.
    pub fn metres(self) -> [f64; 3] {
        self.0.map(|units| units as f64 / Self::UNITS_PER_METRE as f64)
    }

    /// The position so many metres from the origin, which is how places on a planet are given.
    #[inline]
    pub fn at(place: Vec3) -> Self {
        Self::ORIGIN + place
    }

    /// Metres from the origin. They are exact on a planet, and coarse far out in a belt.
    #[inline]
    pub fn place(self) -> Vec3 {
        self - Self::ORIGIN
    }

    /// The distance to `other` in metres.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    /// Whether `other` is at most `range` metres away.
    #[inline]
    pub fn within(self, other: Self, range: f32) -> bool {
        (self - other).length_squared() <= range * range
    }
}

impl Sub for Position {
    type Output = Vec3;

    #[inline]
    fn sub(self, from: Self) -> Vec3 {
        let axis = |i: usize| self.0[i].wrapping_sub(from.0[i]) as f32;
        Vec3::new(axis(0), axis(1), axis(2)) * (1.0 / Self::UNITS_PER_METRE as f32)
    }
}

impl Add<Vec3> for Position {
    type Output = Self;

    #[inline]
    fn add(self, metres: Vec3) -> Self {
        let axis = |i: usize| {
            let units = metres[i] * Self::UNITS_PER_METRE as f32;
            // Rounds to the nearest without a call into the maths library.
            self.0[i].wrapping_add((f64::from(units) + 0.5f64.copysign(f64::from(units))) as i64)
        };
        Self([axis(0), axis(1), axis(2)])
    }
}

impl AddAssign<Vec3> for Position {
    #[inline]
    fn add_assign(&mut self, metres: Vec3) {
        *self = *self + metres;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_millimetre_is_kept_ten_thousand_kilometres_out() {
        let far = Position::from_metres(10_000_000, 0, -10_000_000);
        let step = Vec3::new(1.0 / 1024.0, -2.5, 0.25);
        assert_eq!((far + step) - far, step);
    }

    #[test]
    fn rounding_is_the_same_in_both_directions() {
        let step = Vec3::splat(0.0017);
        assert_eq!((Position::ORIGIN + step).units(), [2; 3]);
        assert_eq!((Position::ORIGIN + -step).units(), [-2; 3]);
    }
}
