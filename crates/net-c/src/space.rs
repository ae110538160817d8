//! Messages by position.

use std::ffi::c_void;
use std::time::Duration;

use beltfire_net::overlay::PresenceId;
use beltfire_net::{Delivery, Driver, Traffic};

use crate::guard::{Fault, bytes, given, value};
use crate::session::{Session, with};
use crate::{
    BELTFIRE_RELIABLE, BELTFIRE_UNRELIABLE, BeltfireKey, BeltfireNeighbour, BeltfirePeer, BeltfirePresence,
};

impl Session {
    fn delivery(&self, code: i32) -> Result<Delivery, Fault> {
        match code {
            BELTFIRE_RELIABLE => Ok(Delivery::Reliable),
            BELTFIRE_UNRELIABLE => Ok(Delivery::Unreliable),
            1.. => Ok(Delivery::Until(self.network.clock(self.key) + Duration::from_millis(code as u64))),
            _ => Err(Fault::argument(
                "delivery",
                "is none of BELTFIRE_RELIABLE, BELTFIRE_UNRELIABLE and a time",
            )),
        }
    }
}

/// Adds a presence, or moves the one with that id. It is cheap enough for every frame.
///
/// # Safety
/// `presence` can be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_place(peer: BeltfirePeer, presence: *const BeltfirePresence) -> i32 {
    // SAFETY: by the caller's promise.
    with(peer, |session| Ok(session.peer().place(unsafe { value(presence, "presence")? }.into())?))
}

/// Removes a presence, if it exists.
#[unsafe(no_mangle)]
pub extern "C" fn beltfire_withdraw(peer: BeltfirePeer, presence: u64) -> i32 {
    with(peer, |session| {
        session.peer().withdraw(PresenceId(presence));
        Ok(())
    })
}

/// Returns how many others a presence has in range, and writes the first `capacity` of them.
///
/// # Safety
/// `capacity` items at `neighbours` can be written. With 0, it may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_neighbours(
    peer: BeltfirePeer,
    presence: u64,
    neighbours: *mut BeltfireNeighbour,
    capacity: usize,
) -> i32 {
    with(peer, |session| {
        let out = (capacity > 0).then(|| given(neighbours, "neighbours")).transpose()?;
        let all = session.peer().neighbours(PresenceId(presence));
        for (index, near) in all.iter().take(capacity).enumerate() {
            let near = BeltfireNeighbour { peer: near.peer.into(), presence: near.presence.into() };
            // SAFETY: by the caller's promise, and it is within the capacity.
            out.into_iter().for_each(|out| unsafe { out.add(index).write_unaligned(near) });
        }
        Ok(all.len() as i32)
    })
}

/// Multicasts a presence's state, which the next replaces, with its position. Call it at the game's send rate.
///
/// # Safety
/// `length` bytes at `payload` can be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_update(
    peer: BeltfirePeer,
    presence: u64,
    payload: *const c_void,
    length: usize,
) -> i32 {
    with(peer, |session| {
        // SAFETY: by the caller's promise.
        let payload = unsafe { bytes(payload, length)? };
        Ok(session.peer().update(PresenceId(presence), payload, &mut |_, _| {})?)
    })
}

/// Sends to every presence that has this one in range.
///
/// # Safety
/// `length` bytes at `payload` can be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_multicast(
    peer: BeltfirePeer,
    presence: u64,
    delivery: i32,
    payload: *const c_void,
    length: usize,
) -> i32 {
    with(peer, |session| {
        // SAFETY: by the caller's promise.
        let (payload, delivery) = (unsafe { bytes(payload, length)? }, session.delivery(delivery)?);
        Ok(session.peer().multicast(PresenceId(presence), delivery, payload)?)
    })
}

/// Sends to one peer: a neighbour, or one that has published or made a request.
///
/// # Safety
/// `length` bytes at `payload` can be read, and so can `to`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_send(
    peer: BeltfirePeer,
    to: *const BeltfireKey,
    delivery: i32,
    payload: *const c_void,
    length: usize,
) -> i32 {
    with(peer, |session| {
        // SAFETY: by the caller's promise.
        let (to, payload) = unsafe { (value(to, "to")?, bytes(payload, length)?) };
        let delivery = session.delivery(delivery)?;
        Ok(session.peer().send(to.into(), Traffic::Area, delivery, payload)?)
    })
}
