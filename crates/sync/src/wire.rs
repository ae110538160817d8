//! Messages as bytes, in `postcard`'s format.

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize, Serializer};

/// Adds a value to the end of `bytes`.
pub(crate) fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    postcard::serialize_with_flavor(value, Appender(bytes)).expect("messages have known lengths");
}

/// Unlike `postcard::to_extend`, it copies a slice at once.
struct Appender<'a>(&'a mut Vec<u8>);

impl Flavor for Appender<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // Most are numbers of a byte or two, which are not worth a call.
        match *bytes {
            [byte] => self.0.push(byte),
            [low, high] => self.0.extend_from_slice(&[low, high]),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// For `serialize_with`: writes a slice at once, where the default takes it byte by byte. The result is the same.
pub(crate) fn at_once<S: Serializer>(bytes: &&[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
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
