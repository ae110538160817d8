//! The asteroids of one cell, and a grid over them for collision queries.

use std::ops::Range;

use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::{Quat, Vec3};

use super::{Belt, Cell, PointId};
use crate::{Draw, Position};

/// Places tried in a cell; the noise decides which of them get an asteroid.
const CANDIDATES: u32 = 1500;
const SMALLEST: f32 = 5.0;
const LARGEST: f32 = 140.0;
/// The belt thins out to nothing this far above and below its plane.
const HALF_THICKNESS: f32 = 480.0;
/// The least gap between two asteroids: a ship always fits through.
const GAP: f32 = 16.0;
/// Room kept free at a cell's corners, where ships start.
const CORNER_CLEARANCE: f32 = 220.0;
const POINT_CLEARANCE: f32 = 30.0;

const BUCKETS: usize = 16;
pub(super) const BUCKET_SIDE: f32 = Cell::SIDE / BUCKETS as f32;

/// One asteroid. For the rules it is a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Asteroid {
    /// Its centre.
    pub position: Position,
    /// Its radius in metres.
    pub radius: f32,
    /// Random bits that choose its look.
    pub shape: u32,
}

impl Asteroid {
    /// How it is turned, for drawing.
    pub fn orientation(&self) -> Quat {
        let mut draw = Draw::new(&[u64::from(self.shape)]);
        Quat::from_axis_angle(draw.direction(), draw.between(0.0, std::f32::consts::TAU))
    }
}

/// An asteroid in a column. Its heights, in whole metres, rule most out without a look at it.
#[derive(Clone, Copy, Debug)]
struct Member {
    index: u16,
    bottom: i16,
    top: i16,
}

/// Every asteroid lies wholly inside its cell, so a query reads only the cells that it touches.
#[derive(Debug)]
pub(super) struct Field {
    cell: Cell,
    points: Vec<(PointId, Position)>,
    asteroids: Vec<Asteroid>,
    /// For each column of the cell in turn, the asteroids that reach into it, and where each column's start.
    members: Vec<Member>,
    starts: [u16; BUCKETS * BUCKETS + 1],
}

impl Field {
    pub(super) fn generate(belt: &Belt, cell: Cell) -> Self {
        let points = belt.points_in(cell).map(|id| (id, belt.position_of(id))).collect();
        let mut field = Self {
            cell,
            points,
            asteroids: Vec::new(),
            members: Vec::new(),
            starts: [0; BUCKETS * BUCKETS + 1],
        };
        let density = belt.density();
        for candidate in 0..CANDIDATES {
            let mut draw = Draw::new(&[belt.seed(), cell.x as u64, cell.z as u64, u64::from(candidate)]);
            // Large ones come first, while there is still room for them.
            let share = (candidate as f32 + draw.unit()) / CANDIDATES as f32;
            let radius = (SMALLEST * 1.6 * libm::powf(share + 0.002, -0.55) - 3.0).clamp(SMALLEST, LARGEST);
            let reach = Cell::SIDE / 2.0 - radius - GAP / 2.0;
            let height = (draw.unit() - draw.unit()) * HALF_THICKNESS;
            let offset = Vec3::new(draw.between(-reach, reach), height, draw.between(-reach, reach));
            let position = cell.centre() + offset;
            let from_corner = Vec3::new(Cell::SIDE / 2.0, 0.0, Cell::SIDE / 2.0) - offset.abs();
            let fits = draw.unit() < density(position)
                && from_corner.length() > CORNER_CLEARANCE + radius
                && field
                    .points
                    .iter()
                    .all(|(id, at)| !at.within(position, id.kind().radius() + POINT_CLEARANCE + radius))
                && field.is_free(position, radius + GAP);
            if fits {
                field.insert(Asteroid { position, radius, shape: draw.bits() as u32 });
            }
        }
        field.asteroids.shrink_to_fit();
        field.members.shrink_to_fit();
        field
    }

    pub(super) fn asteroids(&self) -> &[Asteroid] {
        &self.asteroids
    }

    /// Points, too, lie wholly inside their cell.
    pub(super) fn point_at(&self, position: Position) -> Option<PointId> {
        self.points.iter().find(|(id, centre)| centre.within(position, id.kind().radius())).map(|&(id, _)| id)
    }

    pub(super) fn has_point_near(&self, position: Position, range: f32) -> bool {
        self.points.iter().any(|(id, centre)| centre.within(position, id.kind().radius() + range))
    }

    /// Visits at least the asteroids that reach into a box around `centre`, some of them more than once.
    #[inline]
    pub(super) fn visit(
        &self,
        centre: Position,
        [half_side, half_height]: [f32; 2],
        mut visitor: impl FnMut(&Asteroid),
    ) {
        let ([columns, rows], [low, high]) =
            (self.buckets_near(centre, half_side), self.heights(centre, half_height));
        for row in rows {
            let start = |column: usize| usize::from(self.starts[row * BUCKETS + column]);
            for member in &self.members[start(columns.start)..start(columns.end)] {
                if (member.bottom <= high) & (member.top >= low) {
                    visitor(&self.asteroids[usize::from(member.index)]);
                }
            }
        }
    }

    /// From below to above a span of height.
    #[inline]
    fn heights(&self, centre: Position, half_height: f32) -> [i16; 2] {
        let height = (centre - self.cell.centre()).y;
        [(height - half_height - 2.0) as i16, (height + half_height + 2.0) as i16]
    }

    fn is_free(&self, position: Position, radius: f32) -> bool {
        let mut free = true;
        self.visit(position, [radius; 2], |other| {
            free &= !other.position.within(position, radius + other.radius)
        });
        free
    }

    fn insert(&mut self, asteroid: Asteroid) {
        let [columns, rows] = self.buckets_near(asteroid.position, asteroid.radius);
        let [bottom, top] = self.heights(asteroid.position, asteroid.radius);
        let member = Member { index: self.asteroids.len() as u16, bottom, top };
        for bucket in rows.flat_map(|row| columns.clone().map(move |column| row * BUCKETS + column)) {
            self.members.insert(self.starts[bucket + 1].into(), member);
            self.starts[bucket + 1..].iter_mut().for_each(|start| *start += 1);
        }
        self.asteroids.push(asteroid);
    }

    /// The columns and the rows.
    #[inline]
    fn buckets_near(&self, centre: Position, half_side: f32) -> [Range<usize>; 2] {
        let offset = centre - self.cell.centre();
        let index =
            |metres: f32| (((metres + Cell::SIDE / 2.0) * (1.0 / BUCKET_SIDE)) as usize).min(BUCKETS - 1);
        let span = |metres: f32| index(metres - half_side)..index(metres + half_side) + 1;
        [span(offset.x), span(offset.z)]
    }
}

/// Noise over kilometres, whose hills are the dense fields and whose valleys are the gaps.
pub(super) fn density(seed: u64) -> impl Fn(Position) -> f32 {
    let mut noise = FastNoiseLite::with_seed(Draw::new(&[seed]).bits() as i32 >> 1);
    noise.set_frequency(Some(0.55));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(2));
    move |position| {
        let [x, _, z] = position.metres().map(|metres| (metres / 1000.0) as f32);
        (0.42 + 1.25 * noise.get_noise_2d(x, z)).clamp(0.02, 1.0)
    }
}
