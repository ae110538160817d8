//! Messages as bytes, in `postcard`'s format.

use serde::{Deserialize, Serialize};

/// Adds a value to the end of `bytes`.
pub(crate) fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::to_extend(value, std::mem::take(bytes)).expect("messages have known lengths");
}

/// Replaces `bytes` with a value, and gives them.
pub(crate) fn encode<'a>(bytes: &'a mut Vec<u8>, value: &impl Serialize) -> &'a [u8] {
    bytes.clear();
    append(bytes, value);
    bytes
}

/// The value at the start of `bytes`, unless they are malformed.
pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// The values that were appended one after another, up to the first that is malformed.
pub(crate) fn each<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
        bytes = rest;
        Some(value)
    })
}
