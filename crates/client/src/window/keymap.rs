//! Asks an X server what is on each key, since winit tells only of keys that have been pressed.

use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;
use xkeysym::Keysym;

use crate::input::Layout;

/// X numbers keys from this far above the kernel.
const OFFSET: u32 = 8;

pub(super) fn read(layout: &mut Layout) -> Option<()> {
    let (server, _) = x11rb::connect(None).ok()?;
    let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
    let map =
        server.get_keyboard_mapping(first, last.checked_sub(first)?.checked_add(1)?).ok()?.reply().ok()?;
    for (number, symbols) in
        (u32::from(first)..).zip(map.keysyms.chunks(map.keysyms_per_keycode.max(1).into()))
    {
        let key = PhysicalKey::from_scancode(number.saturating_sub(OFFSET));
        if let (PhysicalKey::Code(code), Some(character)) = (key, character(Keysym::new(symbols[0]))) {
            layout.learn(code, character);
        }
    }
    Some(())
}

fn character(symbol: Keysym) -> Option<char> {
    match symbol {
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_acute => Some('´'),
        Keysym::dead_grave => Some('`'),
        Keysym::dead_diaeresis => Some('¨'),
        Keysym::dead_tilde => Some('~'),
        _ => symbol.key_char(),
    }
}
