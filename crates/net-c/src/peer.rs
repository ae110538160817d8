//! Starting, running and closing a peer.

use std::ffi::c_char;
use std::time::Duration;

use beltfire_net::overlay::Status;
use beltfire_net::{Driver, StartError};
use beltfire_net_quic::Network;

use crate::codes::*;
use crate::guard::{Fault, given, guard, text};
use crate::session::{Session, with};
use crate::{BeltfireKey, BeltfirePeer, settings};

const MAX_RUN_MS: u32 = 60_000;

/// The library's `BELTFIRE_ABI_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn beltfire_abi_version() -> u32 {
    BELTFIRE_ABI_VERSION
}

/// Starts a peer, which founds an overlay or joins one. Joining blocks for up to 5 s.
///
/// `settings` is `KEY=VALUE` pairs with spaces between them, as in `net=flock scale=500 bootstrap=192.0.2.1:7000`. The keys
/// are `net`, `scale`, `vertical`, `listen`, `bootstrap`, `bootstrap_key`, `relay`, `secret`, `uplink` and the overlay's
/// parameters. With no `listen`, a founder is on the loopback.
///
/// # Safety
/// `settings` ends in a zero, and `peer` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_start(settings: *const c_char, peer: *mut BeltfirePeer) -> i32 {
    guard(|| {
        let peer = given(peer, "peer")?;
        // SAFETY: by the caller's promise.
        let settings = unsafe {
            peer.write_unaligned(0);
            text(settings, "settings")?
        };
        let config = settings::parse(settings).map_err(|cause| Fault(BELTFIRE_ERROR_SETTINGS, cause))?;
        let mut network = Network::new().map_err(StartError::from)?;
        let key = network.start(&config)?.key;
        // SAFETY: by the caller's promise.
        unsafe { peer.write_unaligned(Session { network, key, buffer: Vec::new() }.register()) };
        Ok(())
    })
}

/// Hands over the peer's objects, says goodbye and frees it, within about 2 s.
#[unsafe(no_mangle)]
pub extern "C" fn beltfire_close(peer: BeltfirePeer) -> i32 {
    guard(|| Session::close(peer))
}

/// Sends what the other calls have queued, and runs the network for that long: up to a minute. A loop that keeps its own pace
/// passes 0. Nothing happens between these calls, and a peer that makes none for 3 s is taken for crashed until it does.
#[unsafe(no_mangle)]
pub extern "C" fn beltfire_run(peer: BeltfirePeer, milliseconds: u32) -> i32 {
    with(peer, |session| {
        if milliseconds > MAX_RUN_MS {
            return Err(Fault::argument("milliseconds", "is over a minute"));
        }
        session.network.run_frame(Duration::from_millis(milliseconds.into()));
        Ok(())
    })
}

/// Returns its `BELTFIRE_STATUS_*`.
#[unsafe(no_mangle)]
pub extern "C" fn beltfire_status(peer: BeltfirePeer) -> i32 {
    with(peer, |session| Ok(status_code(session.peer().status())))
}

pub(crate) fn status_code(status: Status) -> i32 {
    match status {
        Status::Joining => BELTFIRE_STATUS_JOINING,
        Status::Joined => BELTFIRE_STATUS_JOINED,
        _ => BELTFIRE_STATUS_UNREACHABLE,
    }
}

/// Writes who it is.
///
/// # Safety
/// `key` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_key(peer: BeltfirePeer, key: *mut BeltfireKey) -> i32 {
    // SAFETY: by the caller's promise.
    with(peer, |session| given(key, "key").map(|key| unsafe { key.write_unaligned(session.key.into()) }))
}

/// Writes the address of its socket, with a zero after it, and returns its length. 64 bytes are always enough.
///
/// # Safety
/// `capacity` bytes at `address` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_address(peer: BeltfirePeer, address: *mut c_char, capacity: usize) -> i32 {
    with(peer, |Session { network, .. }| {
        let address = given(address, "address")?;
        let text = String::from_iter(network.hosts().map(|host| format!("{}\0", network.address(host))));
        if text.len() > capacity {
            return Err(Fault(BELTFIRE_ERROR_TOO_LARGE, format!("the address needs {} bytes", text.len())));
        }
        // SAFETY: by the caller's promise, and it fits.
        unsafe { address.as_ptr().copy_from(text.as_ptr().cast(), text.len()) };
        Ok(text.len() as i32 - 1)
    })
}

/// Writes how many bytes it has sent and received in all, headers included.
///
/// # Safety
/// `sent` and `received` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_bytes(peer: BeltfirePeer, sent: *mut u64, received: *mut u64) -> i32 {
    with(peer, |Session { network, .. }| {
        let (sent, received) = (given(sent, "sent")?, given(received, "received")?);
        for counters in network.hosts().map(|host| network.counters(host)) {
            // SAFETY: by the caller's promise.
            unsafe {
                sent.write_unaligned(counters.up.total());
                received.write_unaligned(counters.down);
            }
        }
        Ok(())
    })
}
