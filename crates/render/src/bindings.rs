//! What shaders are given: the scene's one bind group, as `frame.wgsl` declares it, and the means to make others.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};
use wgpu::{BindingResource, BindingType, TextureViewDimension};

use crate::bake::Bake;
use crate::pipeline::Workshop;
use crate::quality::MOST_LAMPS;
use crate::sketch::Lamp;
use crate::{Gpu, rocks, shaders, sky};

pub(crate) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(crate) const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub(crate) const FLAT: BindingType = texture(TextureViewDimension::D2);
pub(crate) const FACES: BindingType = texture(TextureViewDimension::D2Array);

const fn texture(view_dimension: TextureViewDimension) -> BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable: true };
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// Mirrors `Frame` in `frame.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Frame {
    pub(crate) clip_from_world: Mat4,
    /// The time, and the pixels that one metre covers at a distance of one metre.
    pub(crate) time_and_focal_px: Vec4,
    pub(crate) lamps: [Lamp; MOST_LAMPS],
}

pub(crate) fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    layout_of(gpu, &[UNIFORM, SAMPLER, SAMPLER, FACES, FACES, FLAT, FLAT, FLAT])
}

/// Makes every texture, and binds them with a buffer for a [`Frame`].
pub(crate) fn bind(workshop: &Workshop<'_>, frame: &wgpu::Buffer) -> wgpu::BindGroup {
    let gpu = workshop.gpu;
    let mipmap_filter = workshop.preset.mipmap_filter();
    let tiling = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::MirrorRepeat,
        address_mode_v: wgpu::AddressMode::MirrorRepeat,
        mipmap_filter,
        ..smooth()
    });
    let clamped = gpu.device.create_sampler(&wgpu::SamplerDescriptor { mipmap_filter, ..smooth() });
    let textures = [
        sky::texture(workshop),
        rocks::surface(workshop),
        rocks::shapes(gpu),
        Bake::flat(workshop, 512, 7).paint(shaders::BAKE_PLATING, None, None).view(),
        Bake::flat(workshop, 272, 1).paint(shaders::BAKE_PUFFS, None, None).view(),
    ];
    let first =
        [frame.as_entire_binding(), BindingResource::Sampler(&clamped), BindingResource::Sampler(&tiling)];
    group(gpu, &layout(gpu), first.into_iter().chain(textures.iter().map(BindingResource::TextureView)))
}

/// A sampler that blends between texels, and stops at the edges.
pub(crate) fn smooth() -> wgpu::SamplerDescriptor<'static> {
    let linear = wgpu::FilterMode::Linear;
    wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() }
}

/// Bindings of these kinds, numbered from 0.
pub(crate) fn layout_of(gpu: &Gpu, kinds: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

pub(crate) fn group<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
