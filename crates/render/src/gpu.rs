//! Finding something to draw with.

use bytemuck::Pod;
use wgpu::util::DeviceExt;

use crate::Quality;

/// This squared is the most pixels that fit a buffer of the size that every driver allows.
const LONGEST_SIDE: u32 = 8192;

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no graphics driver, not even a software one.
    #[error(
        "no graphics driver was found ({0}); without a GPU, install software Vulkan \
         (mesa-vulkan-drivers on Debian and Ubuntu)"
    )]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// The driver would not start.
    #[error("the graphics driver would not start: {0}")]
    Device(#[from] wgpu::RequestDeviceError),
    /// A picture is empty, or larger than the driver allows.
    #[error("cannot draw {}x{} pixels: each side must be from 1 to {limit}", size[0], size[1])]
    Size {
        /// The width and height asked for.
        size: [u32; 2],
        /// The longest side allowed.
        limit: u32,
    },
    /// A finished picture could not be copied out.
    #[error("the picture could not be read back: {0}")]
    Readback(String),
}

/// An open graphics device.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gpu {
    /// What the device runs on.
    pub adapter: wgpu::Adapter,
    /// Makes resources.
    pub device: wgpu::Device,
    /// Takes work.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens the fastest device, of those that can draw to `surface` if one is given.
    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, Error> {
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        }))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            ..Default::default()
        }))?;
        Ok(Self { adapter, device, queue })
    }

    /// The best quality that this device can be expected to draw in real time.
    pub fn quality(&self) -> Quality {
        match self.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => Quality::Low,
            wgpu::DeviceType::IntegratedGpu | wgpu::DeviceType::VirtualGpu => Quality::Medium,
            _ => Quality::High,
        }
    }

    /// Checks that a picture of this size can be drawn.
    pub fn check_size(&self, size: [u32; 2]) -> Result<(), Error> {
        check(size, self.device.limits().max_texture_dimension_2d.min(LONGEST_SIDE))
    }

    /// Checks, before any device is open, that some device could draw a picture of this size.
    pub fn check_possible_size(size: [u32; 2]) -> Result<(), Error> {
        check(size, LONGEST_SIDE)
    }

    pub(crate) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub(crate) fn buffer_of<T: Pod>(&self, items: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(items);
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// A buffer for one `T` that shaders read.
    pub(crate) fn uniform<T>(&self) -> wgpu::Buffer {
        self.buffer(size_of::<T>() as u64, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST)
    }

    /// A texture to draw into.
    pub(crate) fn attachment(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        sample_count: u32,
        also: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("attachment"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | also,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }
}

fn check(size: [u32; 2], limit: u32) -> Result<(), Error> {
    let fits = size.iter().all(|side| (1..=limit).contains(side));
    if fits { Ok(()) } else { Err(Error::Size { size, limit }) }
}
