//! Built things: ships, stations and wreckage.

mod beacon;
mod fighter;
mod gates;
mod gunship;
mod loft;
mod manticore;
mod parts;
mod scout;
mod simplify;
mod small;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

pub(crate) use self::beacon::SPIRE;
pub(crate) use self::gates::{MOUTH_LIP, MOUTH_RADIUS, STATION_RADIUS};
use self::loft::{Vertex, Yard};
use crate::buffers::{Batch, Mesh, Model};
use crate::pass::Pass;
use crate::pipeline::{Layer, Workshop, per_instance, per_vertex};
use crate::{Gpu, ShipKind};

/// For each level of detail, the metres by which it may stray from the design, and the least size of a metre that
/// it is used for.
const LEVELS: [(f32, f32); 4] = [(0.0, 4.0), (0.2, 2.0), (0.5, 0.8), (1.1, 0.0)];

/// The levels that are plated and lit for each pixel. The rest are lit for each vertex.
const NEAR_LEVELS: usize = 2;

/// Where a ship's lights are, on its right side or its centre line.
pub(crate) struct Fittings {
    /// Where each flame starts, and its radius.
    pub(crate) nozzles: &'static [(Vec3, f32)],
    pub(crate) wing_tip: Vec3,
    pub(crate) muzzle: Vec3,
}

impl ShipKind {
    /// A coarse model of its hull, in metres, as triangles that run anticlockwise seen from outside.
    pub fn facets(self) -> Vec<[Vec3; 3]> {
        let Mesh { vertices, indices } = Form::from(self).mesh(LEVELS[2].0);
        indices.as_chunks().0.iter().map(|corners| corners.map(|it| vertices[it as usize].position)).collect()
    }

    pub(crate) fn fittings(self) -> &'static Fittings {
        match self {
            Self::Scout => &scout::FITTINGS,
            Self::Fighter => &fighter::FITTINGS,
            Self::Gunship => &gunship::FITTINGS,
            Self::Manticore => &manticore::FITTINGS,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Scout,
    Fighter,
    Gunship,
    Manticore,
    Beacon,
    Platform,
    Fragment,
    Station,
    Mouth,
}

impl From<ShipKind> for Form {
    fn from(kind: ShipKind) -> Self {
        [Self::Scout, Self::Fighter, Self::Gunship, Self::Manticore][kind as usize]
    }
}

impl Form {
    const ALL: [Self; 9] = [
        Self::Scout,
        Self::Fighter,
        Self::Gunship,
        Self::Manticore,
        Self::Beacon,
        Self::Platform,
        Self::Fragment,
        Self::Station,
        Self::Mouth,
    ];

    /// The sphere that holds it, in metres.
    pub(crate) fn radius(self) -> f32 {
        [8.2, 8.0, 9.0, 7.0, 36.0, 13.0, 2.6, 62.0, 56.0][self as usize]
    }

    /// Its model in [`Hulls`], where a metre has this [`size`](crate::sketch::Sketch::size).
    pub(crate) fn model(self, metre: f32) -> usize {
        LEVELS.iter().take_while(|(_, least)| metre < *least).count() * Self::ALL.len() + self as usize
    }

    fn mesh(self, tolerance: f32) -> Mesh<Vertex> {
        let mut yard = Yard::new(tolerance);
        let build = [
            scout::build,
            fighter::build,
            gunship::build,
            manticore::build,
            beacon::build,
            small::platform,
            small::fragment,
            gates::station,
            gates::mouth,
        ];
        build[self as usize](&mut yard);
        yard.mesh
    }
}

/// One of a [`Form`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Hull {
    pub(crate) orientation: Quat,
    pub(crate) position: Vec3,
    pub(crate) scale: f32,
    /// Of its paint and lamps, as linear light.
    pub(crate) colour: Vec3,
    /// 0 at the eye and 1 at the limit of sight.
    pub(crate) depth: f32,
    /// How much of the sun is hidden from it, from 0 to 1.
    pub(crate) shade: f32,
    /// How burnt it is, from 0 to 1.
    pub(crate) scorch: f32,
    /// In a cave, the light of its fixed lamps here, and the mean of the ways to them.
    pub(crate) cave_light: Vec3,
    pub(crate) toward_light: Vec3,
}

impl Hull {
    pub(crate) fn new(position: Vec3, orientation: Quat, colour: Vec3) -> Self {
        Self { orientation, position, scale: 1.0, colour, ..Self::zeroed() }
    }
}

pub(crate) struct Hulls {
    near: Batch,
    far: Batch,
}

impl Hulls {
    /// With these shaders for those that are near, and far.
    pub(crate) fn new(workshop: &Workshop<'_>, sources: [&str; 2]) -> Self {
        let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x3, 4 => Float32x3];
        let instance = wgpu::vertex_attr_array![5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x2, 9 => Float32x3, 10 => Float32x3];
        let buffers = [per_vertex::<Vertex>(&vertex), per_instance::<Hull>(&instance)];
        let batch = |source, levels: &[(f32, f32)]| {
            let meshes = levels.iter().flat_map(|&(tolerance, _)| Form::ALL.map(|form| form.mesh(tolerance)));
            let models = meshes.map(|mesh| Model::new(workshop.gpu, &mesh)).collect();
            Batch::new(workshop.gpu, workshop.pipeline(source, Layer::Solid, &buffers), models)
        };
        let (near, far) = LEVELS.split_at(NEAR_LEVELS);
        Self { near: batch(sources[0], near), far: batch(sources[1], far) }
    }

    pub(crate) fn upload(&mut self, gpu: &Gpu, hulls: &[(usize, Hull)]) {
        let first_far = NEAR_LEVELS * Form::ALL.len();
        let far = hulls.iter().filter_map(|&(model, hull)| Some((model.checked_sub(first_far)?, hull)));
        self.near.upload(gpu, hulls);
        self.far.upload(gpu, &far.collect::<Vec<_>>());
    }

    pub(crate) fn draw(&self, pass: &mut Pass<'_>) {
        self.near.draw(pass);
        self.far.draw(pass);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_fills_the_sphere_that_culls_it_and_far_ones_are_cheap() {
        for form in Form::ALL {
            let meshes = LEVELS.map(|(tolerance, _)| form.mesh(tolerance));
            for mesh in &meshes {
                let reach = mesh.vertices.iter().map(|v| v.position.length()).fold(0.0, f32::max);
                assert!((0.6..=1.0).contains(&(reach / form.radius())), "{form:?} reaches {reach}");
                assert!(mesh.vertices.iter().all(|v| v.normal.is_normalized()));
            }
            let counts @ [near, .., far] = meshes.map(|mesh| mesh.indices.len() / 3);
            assert!(counts.is_sorted_by(|a, b| a >= b));
            assert!(form as usize > Form::Manticore as usize || far * 12 < near, "{form:?}: {far} of {near}");
        }
    }
}
