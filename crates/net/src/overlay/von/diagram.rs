//! The Voronoi diagram of the presences that a peer knows, held as its Delaunay triangulation.

use spade::handles::{FixedVertexHandle, VertexHandle};
use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation};

use crate::overlay::stack::{BySighting, SightingId};

/// Each site is moved by up to this many of the game's units, by its hash, so that no two coincide and few line up.
const JITTER: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    id: SightingId,
    at: Point2<f64>,
}

impl Site {
    pub(super) fn new(id: SightingId, [x, y]: [f64; 2], hash: u64) -> Self {
        let shift = |bits: u64| (bits & 0xffff) as f64 / 65_536.0 * JITTER;
        Self { id, at: Point2::new(x + shift(hash), y + shift(hash >> 16)) }
    }
}

impl HasPosition for Site {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.at
    }
}

pub(super) struct Diagram {
    triangulation: DelaunayTriangulation<Site>,
    handles: BySighting<Option<FixedVertexHandle>>,
}

fn gap2(a: Point2<f64>, b: Point2<f64>) -> f64 {
    (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)
}

/// The square of the distance from a point to the nearest of a segment.
fn gap2_to_segment(point: Point2<f64>, a: Point2<f64>, b: Point2<f64>) -> f64 {
    let along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / gap2(a, b);
    let along = if along.is_nan() { 0.0 } else { along.clamp(0.0, 1.0) };
    gap2(point, Point2::new(a.x + along * (b.x - a.x), a.y + along * (b.y - a.y)))
}

/// Whether a site's cell has parts both inside and outside a circle.
fn crosses(vertex: VertexHandle<'_, Site>, centre: Point2<f64>, radius2: f64) -> bool {
    let corner =
        |face: spade::handles::FaceHandle<'_, spade::handles::PossiblyOuterTag, Site, (), (), ()>| {
            face.as_inner().map(|face| face.circumcenter())
        };
    if gap2(vertex.position(), centre) <= radius2 {
        return vertex
            .out_edges()
            .any(|edge| corner(edge.face()).is_none_or(|corner| gap2(corner, centre) > radius2));
    }
    // An edge with no end is taken to reach in if the site across it is inside.
    vertex.out_edges().any(|edge| match (corner(edge.face()), corner(edge.rev().face())) {
        (Some(a), Some(b)) => gap2_to_segment(centre, a, b) <= radius2,
        (Some(end), None) | (None, Some(end)) => gap2(end, centre) <= radius2,
        (None, None) => false,
    })
}

impl Diagram {
    pub(super) fn new(sites: Vec<Site>) -> Self {
        // Loading fails only for coordinates that no difference of two positions can have.
        let triangulation = DelaunayTriangulation::bulk_load(sites).unwrap_or_default();
        let mut handles = BySighting::default();
        for vertex in triangulation.vertices() {
            let site: &Site = vertex.data();
            *handles.at(site.id) = Some(vertex.fix());
        }
        Self { triangulation, handles }
    }

    /// The sites whose cells share an edge with that of `id`.
    pub(super) fn enclosing(&mut self, id: SightingId) -> Vec<SightingId> {
        let vertex = self.handles.at(id).map(|handle| self.triangulation.vertex(handle));
        vertex.into_iter().flat_map(|vertex| vertex.out_edges()).map(|edge| edge.to().data().id).collect()
    }

    /// The sites whose cells cross the circle of that radius around `id`.
    pub(super) fn boundary(&mut self, id: SightingId, radius: f64) -> Vec<SightingId> {
        let Some(centre) = self.handles.at(id).map(|handle| self.triangulation.vertex(handle).position())
        else {
            return Vec::new();
        };
        let crossing =
            self.triangulation.vertices().filter(|&vertex| crosses(vertex, centre, radius * radius));
        crossing.map(|vertex| vertex.data().id).filter(|&other| other != id).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::identity::mix;

    #[test]
    fn enclosing_and_boundary_sites_are_those_that_sampling_the_plane_finds() {
        let point = |number: u64| [0, 32].map(|shift| f64::from((mix(number) >> shift) as u16) - 32_768.0);
        let points: Vec<_> = [[0.0; 2]].into_iter().chain((1..300).map(point)).collect();
        let id = |number: usize| SightingId::for_test(number as u32);
        let nearest = |[x, y]: [f64; 2]| {
            let gap =
                |&number: &usize| gap2(Point2::new(x, y), Point2::new(points[number][0], points[number][1]));
            id((0..points.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap())
        };
        let ray = |step: u32, length: f64| {
            let angle = f64::from(step) * std::f64::consts::TAU / 2_000.0;
            [libm::cos(angle) * length, libm::sin(angle) * length]
        };
        let sorted = |mut ids: Vec<SightingId>| {
            ids.sort();
            ids.dedup();
            ids
        };
        let mut diagram =
            Diagram::new(points.iter().enumerate().map(|(n, &at)| Site::new(id(n), at, 0)).collect());

        let on_circle = sorted((0..2_000).map(|step| nearest(ray(step, 12_000.0))).collect());
        assert!(on_circle.len() > 15);
        assert_eq!(sorted(diagram.boundary(id(0), 12_000.0)), on_circle);
        let beyond = |step: u32| {
            (1..).map(|n| nearest(ray(step * 8, f64::from(n) * 25.0))).find(|&other| other != id(0))
        };
        assert_eq!(sorted(diagram.enclosing(id(0))), sorted((0..250).filter_map(beyond).collect()));
    }
}
