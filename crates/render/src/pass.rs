//! A render pass that counts what it draws.

use std::ops::Range;

/// What a frame drew.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Draw calls, of all passes.
    pub draw_calls: u32,
    /// Triangles, of all draw calls.
    pub triangles: u32,
    /// Ships in the picture.
    pub ships: u32,
    /// Asteroids in the picture.
    pub rocks: u32,
    /// The width and height at which the scene was drawn, before it was stretched to the target.
    pub size: [u32; 2],
}

/// Every draw call goes through one of these.
pub(crate) struct Pass<'a> {
    pass: wgpu::RenderPass<'a>,
    tally: &'a mut Tally,
}

/// Draws into `view`, over what is there.
pub(crate) fn onto(view: &wgpu::TextureView) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

impl<'a> Pass<'a> {
    pub(crate) fn begin(
        encoder: &'a mut wgpu::CommandEncoder,
        tally: &'a mut Tally,
        colour: wgpu::RenderPassColorAttachment<'_>,
        depth: Option<&wgpu::TextureView>,
    ) -> Self {
        let cleared = wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(cleared),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        Self { pass, tally }
    }

    /// Draws only depths, and keeps them.
    pub(crate) fn depth_only(
        encoder: &'a mut wgpu::CommandEncoder,
        tally: &'a mut Tally,
        view: &wgpu::TextureView,
    ) -> Self {
        let depth_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store });
        let depth_stencil_attachment =
            Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None });
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment,
            ..Default::default()
        });
        Self { pass, tally }
    }

    /// For setting pipelines, bindings and buffers.
    pub(crate) fn state(&mut self) -> &mut wgpu::RenderPass<'a> {
        &mut self.pass
    }

    pub(crate) fn draw(&mut self, pipeline: &wgpu::RenderPipeline, vertices: Range<u32>) {
        self.count(vertices.len() as u32);
        self.pass.set_pipeline(pipeline);
        self.pass.draw(vertices, 0..1);
    }

    pub(crate) fn draw_indexed(&mut self, indices: u32, instances: Range<u32>) {
        self.count(indices * instances.len() as u32);
        self.pass.draw_indexed(0..indices, 0, instances);
    }

    fn count(&mut self, corners: u32) {
        self.tally.draw_calls += 1;
        self.tally.triangles += corners / 3;
    }
}
