//! The window itself, and the surface that frames are shown on.

use std::mem::replace;
use std::sync::Arc;
use std::time::Duration;

use beltfire_render::{Gpu, Quality};
use egui::Rect;
use glam::Vec2;
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Fullscreen, Window};

use super::presenter::Presenter;
use crate::desk::Mode;
use crate::input::Layout;
use crate::screen::{self, Screen};
use crate::shell::{Grip, Shell};
use crate::{Error, hud};

/// The wait between frames while the window is hidden, and so nothing else sets the pace.
const HIDDEN_FRAME: Duration = Duration::from_millis(30);

pub(super) struct Display {
    /// It comes first, so that it is done before the surface goes.
    presenter: Presenter,
    pub(super) screen: Screen,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before the next frame.
    stale: bool,
    gpu: Gpu,
    /// What the window was last told: how to hold the mouse, where text is typed, and to fill the screen.
    grip: Grip,
    typing_area: Option<Rect>,
    is_full_screen: bool,
    /// X11 reports the mouse's motion twice to a window that has grabbed the pointer.
    pub(super) hears_motion_twice: bool,
    pub(super) window: Arc<Window>,
}

fn failed(error: impl ToString) -> Error {
    Error::Window(error.to_string())
}

impl Display {
    pub(super) fn open(
        events: &ActiveEventLoop,
        (width, height): (u32, u32),
        quality: Option<Quality>,
    ) -> Result<Self, Error> {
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
        let screen = Screen::new(&gpu, config.format, quality.unwrap_or(gpu.quality()));
        let (grip, typing_area, is_full_screen) = Default::default();
        Ok(Self {
            presenter: Presenter::default(),
            screen,
            surface,
            config,
            stale: true,
            gpu,
            grip,
            typing_area,
            is_full_screen,
            hears_motion_twice: false,
            window,
        })
    }

    /// The width and height in pixels, never 0.
    pub(super) fn extent(&self) -> Vec2 {
        Vec2::new(self.config.width as f32, self.config.height as f32)
    }

    pub(super) fn size(&self) -> [u32; 2] {
        [self.config.width, self.config.height]
    }

    /// A minimised window keeps its last size.
    pub(super) fn resize(&mut self, PhysicalSize { width, height }: PhysicalSize<u32>) {
        if width > 0 && height > 0 && [width, height] != self.size() {
            (self.config.width, self.config.height, self.stale) = (width, height, true);
            // The pointer is no longer where it was in the picture.
            self.hold_mouse();
        }
    }

    /// Makes the window as the shell now wants it.
    pub(super) fn suit(&mut self, shell: &Shell) {
        let (desk, pixels) = (&shell.desk, self.extent());
        let scale = screen::scale(pixels, desk.preferences.ui_scale);
        let chat = || {
            hud::typing_area(Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(pixels.x, pixels.y) / scale))
        };
        let typing_area =
            (desk.mode == Mode::Typing).then(chat).or(shell.kit.typing_area()).map(|area| area * scale);
        if replace(&mut self.grip, shell.grip()) != self.grip {
            self.hold_mouse();
        }
        if replace(&mut self.typing_area, typing_area) != typing_area {
            self.take_text(typing_area);
        }
        self.fill_screen(desk.preferences.full_screen);
        self.screen.set_quality(shell.quality().unwrap_or(self.gpu.quality()));
    }

    pub(super) fn fill_screen(&mut self, is_full_screen: bool) {
        if replace(&mut self.is_full_screen, is_full_screen) != is_full_screen {
            self.window.set_fullscreen(is_full_screen.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// Takes the keyboard where no window manager gives it, and learns what is printed on its keys.
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    pub(super) fn take_keyboard(&self, layout: &mut Layout) {
        #[cfg(target_os = "linux")]
        {
            super::unmanaged::take_keyboard(&self.window);
            super::keymap::read(layout);
        }
    }

    /// Hides the pointer, centres it so that the ship flies straight, and keeps it in the window; or frees it.
    fn hold_mouse(&mut self) {
        let hold = self.grip != Grip::Free;
        self.window.set_cursor_visible(!hold);
        // Not every desktop can confine or move the pointer, and the game is playable without either.
        let grab =
            self.window.set_cursor_grab(if hold { CursorGrabMode::Confined } else { CursorGrabMode::None });
        let is_x11 = self
            .window
            .window_handle()
            .is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_)));
        self.hears_motion_twice = hold && grab.is_ok() && is_x11;
        if hold {
            let middle = self.extent() / 2.0;
            let _ = self.window.set_cursor_position(PhysicalPosition::new(middle.x, middle.y));
        }
        // X11 cannot lock it. The mouse's motion still comes with the pointer held against the window's edge.
        if self.grip == Grip::Captured {
            let _ = self.window.set_cursor_grab(CursorGrabMode::Locked);
        }
    }

    /// Lets an input method compose text, with its list of candidates by that area of pixels.
    fn take_text(&self, area: Option<Rect>) {
        self.window.set_ime_allowed(area.is_some());
        if let Some(area) = area {
            let size = PhysicalSize::new(area.width(), area.height());
            self.window.set_ime_cursor_area(PhysicalPosition::new(area.left(), area.top()), size);
        }
    }

    pub(super) fn show(&mut self) -> Result<(), Error> {
        self.presenter.wait();
        if self.stale {
            self.gpu.check_size(self.size())?;
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let acquired = self.surface.get_current_texture();
        self.stale = matches!(acquired, Acquired::Suboptimal(_) | Acquired::Outdated);
        match acquired {
            Acquired::Success(texture) | Acquired::Suboptimal(texture) => {
                self.screen.draw(&texture.texture.create_view(&Default::default()));
                self.window.pre_present_notify();
                self.presenter.present(&self.gpu, texture);
            }
            Acquired::Outdated => {}
            Acquired::Timeout | Acquired::Occluded => std::thread::sleep(HIDDEN_FRAME),
            Acquired::Lost | Acquired::Validation => return Err(failed("the graphics driver lost it")),
        }
        Ok(())
    }
}
