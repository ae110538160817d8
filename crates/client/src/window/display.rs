//! The window itself, and the surface that frames are shown on.

use std::sync::Arc;
use std::time::Duration;

use beltfire_render::Gpu;
use glam::Vec2;
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};

use crate::flight::Frame;
use crate::screen::{self, Screen};
use crate::{Error, hud};

/// The wait between frames while the window is hidden, and so nothing else sets the pace.
const HIDDEN_FRAME: Duration = Duration::from_millis(30);

pub(super) struct Display {
    screen: Screen,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before the next frame.
    stale: bool,
    gpu: Gpu,
    pub(super) window: Arc<Window>,
}

fn failed(error: impl ToString) -> Error {
    Error::Window(error.to_string())
}

impl Display {
    pub(super) fn open(events: &ActiveEventLoop, (width, height): (u32, u32)) -> Result<Self, Error> {
        Gpu::check_possible_size([width, height])?;
        let attributes = Window::default_attributes()
            .with_title("Beltfire")
            .with_inner_size(LogicalSize::new(width, height));
        let window = Arc::new(events.create_window(attributes).map_err(failed)?);
        let desktop = Box::new(events.owned_display_handle());
        let instance = screen::instance(wgpu::InstanceDescriptor::new_with_display_handle(desktop));
        let surface = instance.create_surface(window.clone()).map_err(failed)?;
        let gpu = Gpu::new(&instance, Some(&surface))?;

        let PhysicalSize { width, height } = window.inner_size();
        let default = surface.get_default_config(&gpu.adapter, width.max(1), height.max(1));
        let mut config = default.ok_or_else(|| failed("the graphics driver cannot draw to it"))?;
        // Shaders write display values, which an sRGB format would brighten a second time.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        config.format = plain.into_iter().find(|format| offered.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let screen = Screen::new(&gpu, config.format, gpu.quality());
        Ok(Self { screen, surface, config, stale: true, gpu, window })
    }

    /// The width and height in pixels, never 0.
    pub(super) fn extent(&self) -> Vec2 {
        Vec2::new(self.config.width as f32, self.config.height as f32)
    }

    /// Takes on the window's new size, and says whether it differs. A minimised window keeps its last.
    pub(super) fn resize(&mut self, PhysicalSize { width, height }: PhysicalSize<u32>) -> bool {
        let changed = width > 0 && height > 0 && (width, height) != (self.config.width, self.config.height);
        if changed {
            (self.config.width, self.config.height, self.stale) = (width, height, true);
        }
        changed
    }

    pub(super) fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub(super) fn toggle_full_screen(&self) {
        self.window
            .set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
    }

    /// Hides the pointer, centres it so that the ship flies straight, and keeps it in the window; or frees it.
    pub(super) fn hold_mouse(&self, hold: bool) {
        self.window.set_cursor_visible(!hold);
        // Not every desktop can confine or move the pointer, and the game is playable without either.
        let _ =
            self.window.set_cursor_grab(if hold { CursorGrabMode::Confined } else { CursorGrabMode::None });
        if hold {
            let middle = self.extent() / 2.0;
            let _ = self.window.set_cursor_position(PhysicalPosition::new(middle.x, middle.y));
        }
    }

    /// Lets an input method compose text, with its list of candidates by the chat's box.
    pub(super) fn take_text(&self, take: bool) {
        self.window.set_ime_allowed(take);
        if take {
            let area = hud::typing_area(self.extent());
            let size = PhysicalSize::new(area.width(), area.height());
            self.window.set_ime_cursor_area(PhysicalPosition::new(area.left(), area.top()), size);
        }
    }

    pub(super) fn show(&mut self, frame: &Frame<'_>) -> Result<(), Error> {
        if self.stale {
            self.gpu.check_size([self.config.width, self.config.height])?;
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let acquired = self.surface.get_current_texture();
        self.stale = matches!(acquired, Acquired::Suboptimal(_) | Acquired::Outdated);
        match acquired {
            Acquired::Success(texture) | Acquired::Suboptimal(texture) => {
                self.screen.draw(frame, &texture.texture.create_view(&Default::default()));
                self.window.pre_present_notify();
                self.gpu.queue.present(texture);
            }
            Acquired::Outdated => self.request_redraw(),
            Acquired::Timeout | Acquired::Occluded => std::thread::sleep(HIDDEN_FRAME),
            Acquired::Lost | Acquired::Validation => return Err(failed("the graphics driver lost it")),
        }
        Ok(())
    }
}
