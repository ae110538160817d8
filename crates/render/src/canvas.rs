//! A picture in memory, for drawing with no window.

use crate::{Error, Gpu};

/// Something to draw into and then read.
#[derive(Debug)]
pub struct Canvas {
    view: wgpu::TextureView,
}

impl Canvas {
    /// The format to give to [`Renderer::new`](crate::Renderer::new).
    pub const FORMAT: wgpu::TextureFormat = crate::pipeline::DISPLAY_FORMAT;

    /// A canvas of this width and height.
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, Error> {
        gpu.check_size(size)?;
        Ok(Self { view: gpu.attachment(size, Self::FORMAT, 1, wgpu::TextureUsages::COPY_SRC) })
    }

    /// The target to draw to.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// Waits for all drawing, and returns red, green and blue bytes, row by row from the top.
    pub fn read(&self, gpu: &Gpu) -> Result<Vec<u8>, Error> {
        let texture = self.view.texture();
        let row = texture.width() * 4;
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = gpu.buffer(u64::from(stride) * u64::from(texture.height()), usage);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        // If mapping fails, so does `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|e| Error::Readback(e.to_string()))?;
        let bytes = buffer.get_mapped_range(..).map_err(|e| Error::Readback(e.to_string()))?;
        let pixels = bytes.chunks(stride as usize).flat_map(|line| line[..row as usize].chunks(4));
        Ok(pixels.flat_map(|bgra| [bgra[2], bgra[1], bgra[0]]).collect())
    }
}
