//! An X server with no window manager, such as a bare Xvfb or a kiosk, gives no window the focus, and winit
//! reports keys only to one that has it.

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::protocol::xproto::{ConnectionExt, InputFocus};

/// Takes the focus if it is still following the pointer, as it does until something manages it.
pub(super) fn take_keyboard(window: &Window) -> Option<()> {
    let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
    let (server, _) = x11rb::connect(None).ok()?;
    if server.get_input_focus().ok()?.reply().ok()?.focus != u32::from(InputFocus::POINTER_ROOT) {
        return None;
    }
    let id = u32::try_from(handle.window).ok()?;
    server.set_input_focus(InputFocus::POINTER_ROOT, id, x11rb::CURRENT_TIME).ok()?.check().ok()
}
