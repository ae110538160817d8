//! Shared state that one peer at a time runs, and records that only their owner can write.

use std::ffi::c_void;

use beltfire_net::overlay::{ObjectId, OverlayError, Record};

use crate::guard::{bytes, given, value};
use crate::session::with;
use crate::{BeltfireKey, BeltfirePeer};

/// Follows an object's state, and keeps it active. The overlay then makes some peer its coordinator.
#[unsafe(no_mangle)]
pub extern "C" fn beltfire_watch(peer: BeltfirePeer, object: u64) -> i32 {
    with(peer, |session| Ok(session.peer().watch(ObjectId(object))?))
}

/// Undoes `beltfire_watch`.
#[unsafe(no_mangle)]
pub extern "C" fn beltfire_unwatch(peer: BeltfirePeer, object: u64) -> i32 {
    with(peer, |session| {
        session.peer().unwatch(ObjectId(object));
        Ok(())
    })
}

/// Asks for an object's state once.
#[unsafe(no_mangle)]
pub extern "C" fn beltfire_retrieve(peer: BeltfirePeer, object: u64) -> i32 {
    with(peer, |session| Ok(session.peer().retrieve(ObjectId(object))?))
}

/// Writes who coordinates a watched object. While that is not known, it gives `BELTFIRE_ERROR_NO_ROUTE`.
///
/// # Safety
/// `key` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_coordinator(peer: BeltfirePeer, object: u64, key: *mut BeltfireKey) -> i32 {
    with(peer, |session| {
        let key = given(key, "key")?;
        let coordinator = session.peer().coordinator(ObjectId(object)).ok_or(OverlayError::NoRoute)?;
        // SAFETY: by the caller's promise.
        unsafe { key.write_unaligned(coordinator.into()) };
        Ok(())
    })
}

/// Sends to a watched object's coordinator. It is reliable, but is lost if the role changes hands on the way.
///
/// # Safety
/// `length` bytes at `payload` can be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_request(
    peer: BeltfirePeer,
    object: u64,
    payload: *const c_void,
    length: usize,
) -> i32 {
    with(peer, |session| {
        // SAFETY: by the caller's promise.
        let payload = unsafe { bytes(payload, length)? };
        Ok(session.peer().request(ObjectId(object), payload)?)
    })
}

/// Replaces the state of an object that this peer coordinates, with up to 4,096 bytes.
///
/// # Safety
/// `length` bytes at `payload` can be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_write(
    peer: BeltfirePeer,
    object: u64,
    payload: *const c_void,
    length: usize,
) -> i32 {
    with(peer, |session| {
        // SAFETY: by the caller's promise.
        let payload = unsafe { bytes(payload, length)? };
        Ok(session.peer().write(ObjectId(object), payload).map(drop)?)
    })
}

/// Signs up to 4,096 bytes as this peer's record, and stores it with others. The greatest `version` wins.
///
/// # Safety
/// `length` bytes at `payload` can be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_deposit(
    peer: BeltfirePeer,
    version: u64,
    payload: *const c_void,
    length: usize,
) -> i32 {
    with(peer, |session| {
        // SAFETY: by the caller's promise.
        let payload = unsafe { bytes(payload, length)? };
        let record = Record::sign(session.peer().signer(), version, payload)?;
        Ok(session.peer().deposit(&record)?)
    })
}

/// Asks for a key's record.
///
/// # Safety
/// `owner` can be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_fetch(peer: BeltfirePeer, owner: *const BeltfireKey) -> i32 {
    // SAFETY: by the caller's promise.
    with(peer, |session| Ok(session.peer().fetch(unsafe { value(owner, "owner")? }.into())?))
}
