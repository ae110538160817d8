//! Spheres of force: capture zones, healing bubbles and ships' shields. Each is a flat ring over the sphere's
//! outline, so a large one that glows only at its rim leaves most of its pixels alone.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::buffers::{Batch, Mesh, Model};
use crate::pipeline::{Layer, Workshop, per_instance, per_vertex};
use crate::shaders;

const SIDES: u16 = 16;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shell {
    pub(crate) position: Vec3,
    pub(crate) radius: f32,
    /// Linear light.
    pub(crate) colour: Vec3,
    /// The share of its radius inside which nothing is drawn.
    pub(crate) hole: f32,
    /// The unit direction in which it was struck, or zero.
    pub(crate) struck: Vec3,
    /// How far the ripple from there has run, from 0 to 1.
    pub(crate) ripple: f32,
    /// How brightly it glows apart from that.
    pub(crate) steady: f32,
    /// Sets the size of its hexagons: about this many span its radius.
    pub(crate) cells: f32,
}

pub(crate) fn batch(workshop: &Workshop<'_>) -> Batch {
    let around = |i: u16| Vec2::from_angle(f32::from(i) / f32::from(SIDES) * TAU);
    let ring = Mesh {
        vertices: (0..SIDES).flat_map(|i| [around(i).extend(0.0), around(i).extend(1.0)]).collect(),
        indices: (0..SIDES).flat_map(|i| [0, 1, 3, 0, 3, 2].map(|k| (2 * i + k) % (2 * SIDES))).collect(),
    };
    let vertex = wgpu::vertex_attr_array![0 => Float32x3];
    let instance = wgpu::vertex_attr_array![1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x2];
    let buffers = [per_vertex::<Vec3>(&vertex), per_instance::<Shell>(&instance)];
    let pipeline = workshop.pipeline(shaders::SHELL, Layer::Light, &buffers);
    Batch::new(workshop.gpu, pipeline, vec![Model::new(workshop.gpu, &ring)])
}
