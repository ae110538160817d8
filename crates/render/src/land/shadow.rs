//! The sun's shadows near the eye. The cheapest preset draws them again only when something in them changes.

use glam::{Mat3, Mat4, Vec3};

use super::clay::Vertex;
use super::store::Baked;
use super::sun;
use crate::pass::{Pass, Tally};
use crate::pipeline::{Workshop, per_vertex};
use crate::{bindings, shaders};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;
/// The eye goes so many metres from the map's middle before the map follows.
const SLACK: f32 = 14.0;
/// Metres from the map's middle to its nearest and furthest planes.
const DEPTH: f32 = 220.0;

pub(super) struct Shadow {
    pub(super) map: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    /// Shadows have faded away at so many metres from the eye.
    pub(super) reach: f32,
    /// The middle of the map, on the island.
    centre: Vec3,
    /// The serials of the meshes in it, unless it has moved since it was drawn.
    held: Option<Vec<u64>>,
}

impl Shadow {
    pub(super) fn new(workshop: &Workshop<'_>, day: &wgpu::Buffer) -> Self {
        let (gpu, module) = (workshop.gpu, &workshop.shader(shaders::LAND_SHADOW));
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: &[per_vertex::<Vertex>(&Vertex::ATTRIBUTES[..1])],
            },
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: None,
            multiview_mask: None,
            cache: None,
        });
        Self {
            map: gpu.attachment(
                [workshop.preset.shadow_size; 2],
                FORMAT,
                1,
                wgpu::TextureUsages::TEXTURE_BINDING,
            ),
            bindings: bindings::group(gpu, &pipeline.get_bind_group_layout(0), [day.as_entire_binding()]),
            pipeline,
            reach: 45.0 + 40.0 * workshop.preset.detail,
            centre: Vec3::INFINITY,
            held: None,
        }
    }

    /// Right, up, and toward the sun.
    fn axes() -> Mat3 {
        let right = Vec3::Y.cross(sun()).normalize();
        Mat3::from_cols(right, sun().cross(right), sun()).transpose()
    }

    /// From the map's middle to its edge, in metres.
    pub(super) fn half(&self) -> f32 {
        self.reach + SLACK
    }

    /// In metres.
    pub(super) fn texel(&self) -> f32 {
        2.0 * self.half() / self.map.texture().width() as f32
    }

    /// From places on the island to the map's clip space.
    pub(super) fn matrix(&self) -> Mat4 {
        Mat4::from_translation(Vec3::Z * 0.5)
            * Mat4::from_scale(Vec3::new(self.half(), self.half(), 2.0 * DEPTH).recip())
            * Mat4::from_mat3(Self::axes())
            * Mat4::from_translation(-self.centre)
    }

    /// Keeps the eye near the map's middle. The map moves by whole texels, so that no shadow's edge crawls.
    pub(super) fn follow(&mut self, eye: Vec3) {
        if !(0.0..SLACK).contains(&self.centre.distance(eye)) {
            self.centre =
                Self::axes().transpose() * (Self::axes() * eye / self.texel()).round() * self.texel();
            self.held = None;
        }
    }

    /// Whether a mesh may cast a shadow within reach.
    pub(super) fn takes(&self, baked: &Baked) -> bool {
        let gap = ((baked.centre - self.centre).abs() - baked.half).max(Vec3::ZERO);
        !baked.casting.is_empty() && gap.length() < self.half()
    }

    /// Draws these meshes, unless it holds just them already and nothing moves.
    pub(super) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        tally: &mut Tally,
        meshes: &[&Baked],
        moving: Option<impl Fn(&mut Pass<'_>)>,
    ) {
        let mut serials: Vec<_> = meshes.iter().map(|baked| baked.serial).collect();
        serials.sort_unstable();
        if self.held.as_ref() != Some(&serials) || moving.is_some() {
            self.held = Some(serials);
            let pass = &mut Pass::depth_only(encoder, tally, &self.map);
            pass.state().set_pipeline(&self.pipeline);
            pass.state().set_bind_group(0, &self.bindings, &[]);
            meshes.iter().for_each(|baked| baked.draw(pass, baked.casting.clone()));
            moving.inspect(|draw| draw(pass));
        }
    }
}
