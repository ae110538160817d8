//! Messages by group.

use std::ffi::{c_char, c_void};

use beltfire_net::overlay::ChannelId;

use crate::BeltfirePeer;
use crate::guard::{bytes, given, guard, text};
use crate::session::with;

/// Writes the number of the channel with that name. A game may also number its channels itself.
///
/// # Safety
/// `name` ends in a zero, and `channel` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_channel_named(name: *const c_char, channel: *mut u64) -> i32 {
    guard(|| {
        // SAFETY: by the caller's promise.
        unsafe { given(channel, "channel")?.write_unaligned(ChannelId::named(text(name, "name")?).0) };
        Ok(())
    })
}

/// Starts receiving a channel, once the news has reached its publishers.
#[unsafe(no_mangle)]
pub extern "C" fn beltfire_subscribe(peer: BeltfirePeer, channel: u64) -> i32 {
    with(peer, |session| Ok(session.peer().subscribe(ChannelId(channel))?))
}

/// Stops receiving a channel.
#[unsafe(no_mangle)]
pub extern "C" fn beltfire_unsubscribe(peer: BeltfirePeer, channel: u64) -> i32 {
    with(peer, |session| {
        session.peer().unsubscribe(ChannelId(channel));
        Ok(())
    })
}

/// Sends up to 60,000 bytes to every subscriber, reliably and in this peer's order.
///
/// # Safety
/// `length` bytes at `payload` can be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_publish(
    peer: BeltfirePeer,
    channel: u64,
    payload: *const c_void,
    length: usize,
) -> i32 {
    with(peer, |session| {
        // SAFETY: by the caller's promise.
        let payload = unsafe { bytes(payload, length)? };
        Ok(session.peer().publish(ChannelId(channel), payload)?)
    })
}
