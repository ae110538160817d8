//! The numbers that cross the boundary. None ever changes its meaning, and later versions may add more.

/// The version of this header. A library with the same or a greater one has all of it.
pub const BELTFIRE_ABI_VERSION: u32 = 1;

/// The call was carried out.
pub const BELTFIRE_OK: i32 = 0;
/// No peer has that handle: it was never started, or has been closed.
pub const BELTFIRE_ERROR_HANDLE: i32 = -1;
/// A pointer is null, text is not UTF-8, or a number is out of range.
pub const BELTFIRE_ERROR_ARGUMENT: i32 = -2;
/// A setting is unknown or out of range, or does not suit the overlay that is joined.
pub const BELTFIRE_ERROR_SETTINGS: i32 = -3;
/// The socket could not be opened, or the peer to join by did not answer.
pub const BELTFIRE_ERROR_NETWORK: i32 = -4;
/// A payload is over its limit, or text does not fit its buffer.
pub const BELTFIRE_ERROR_TOO_LARGE: i32 = -5;
/// This peer has not placed that presence.
pub const BELTFIRE_ERROR_PRESENCE: i32 = -6;
/// There is no way to that peer, or to that object's coordinator. There may be one soon.
pub const BELTFIRE_ERROR_NO_ROUTE: i32 = -7;
/// Only an object's coordinator may write it.
pub const BELTFIRE_ERROR_NOT_COORDINATOR: i32 = -8;
/// A bound on presences, subscriptions, objects or queued messages has been reached.
pub const BELTFIRE_ERROR_FULL: i32 = -9;
/// The library has a bug. All that the peer is good for now is to be closed.
pub const BELTFIRE_ERROR_INTERNAL: i32 = -10;

/// It is reaching the peer that it joins by.
pub const BELTFIRE_STATUS_JOINING: i32 = 1;
/// It is a member. A founder is one at once.
pub const BELTFIRE_STATUS_JOINED: i32 = 2;
/// The peer that it joins by does not answer. It keeps trying.
pub const BELTFIRE_STATUS_UNREACHABLE: i32 = 3;

/// A delivery: sent once, in no order. A positive one is resent for that many milliseconds. Up to 800 bytes.
pub const BELTFIRE_UNRELIABLE: i32 = 0;
/// A delivery: sure, and in order. Up to 60,000 bytes.
pub const BELTFIRE_RELIABLE: i32 = -1;

/// The peer's `status` has changed.
pub const BELTFIRE_EVENT_STATUS: i32 = 1;
/// `presence` of `peer` has come into the range of this peer's presence `id`.
pub const BELTFIRE_EVENT_ENTERED: i32 = 2;
/// `presence` of `peer` has gone out of the range of presence `id`.
pub const BELTFIRE_EVENT_LEFT: i32 = 3;
/// Presence `id` has heard `payload` from `presence` of `peer`.
pub const BELTFIRE_EVENT_MULTICAST: i32 = 4;
/// `peer` has sent `payload` to this peer alone.
pub const BELTFIRE_EVENT_DIRECT: i32 = 5;
/// `peer` has published `payload` on channel `id`.
pub const BELTFIRE_EVENT_PUBLISHED: i32 = 6;
/// The answer to `beltfire_retrieve`: object `id` has the state `payload`, or none.
pub const BELTFIRE_EVENT_RETRIEVED: i32 = 7;
/// Object `id` has the newer state `payload`, after `version` writes.
pub const BELTFIRE_EVENT_CHANGED: i32 = 8;
/// This peer now runs object `id`, from the state `payload` or from none.
pub const BELTFIRE_EVENT_COORDINATING: i32 = 9;
/// This peer no longer runs object `id`.
pub const BELTFIRE_EVENT_RELEASED: i32 = 10;
/// `peer` asks `payload` of object `id`, which this peer runs.
pub const BELTFIRE_EVENT_REQUEST: i32 = 11;
/// The answer to `beltfire_fetch`: the record of `peer` has the state `payload` and the number `version`, or there is none.
pub const BELTFIRE_EVENT_FETCHED: i32 = 12;

/// A flag: the event has a payload, even if that is empty.
pub const BELTFIRE_HAS_PAYLOAD: u32 = 1;
/// A flag: the event has a presence.
pub const BELTFIRE_HAS_PRESENCE: u32 = 2;
/// A flag: the multicast was passed on unsigned, so nothing proves that `peer` sent it.
pub const BELTFIRE_IS_HINT: u32 = 4;
