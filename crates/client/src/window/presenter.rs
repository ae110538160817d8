//! Hands finished frames to the desktop.
//!
//! A software driver copies each one there on the caller's thread, with its other threads idle. So that is done on
//! a thread of its own, while the next frame's match and HUD are worked out.

use std::thread::{self, JoinHandle};

use beltfire_render::Gpu;

#[derive(Default)]
pub(super) struct Presenter(Option<JoinHandle<()>>);

impl Presenter {
    pub(super) fn present(&mut self, gpu: &Gpu, frame: wgpu::SurfaceTexture) {
        let driver = gpu.adapter.get_info();
        if (driver.device_type, driver.backend) != (wgpu::DeviceType::Cpu, wgpu::Backend::Vulkan) {
            return gpu.queue.present(frame);
        }
        // Going on any sooner would only make the controls older by the time that they show. A lost device is
        // reported when the next frame is asked for.
        let _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
        let queue = gpu.queue.clone();
        self.0 = Some(thread::spawn(move || queue.present(frame)));
    }

    /// Returns once the surface may be used again.
    pub(super) fn wait(&mut self) {
        if let Some(Err(panic)) = self.0.take().map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
    }
}

impl Drop for Presenter {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}
