//! Records: stored state that only its owner can write.

use thiserror::Error;

use super::{MAX_OBJECT, OverlayError};
use crate::{Key, Signature, Signer};

const FORMAT: u8 = 1;
const PURPOSE: &str = "record";

/// Bytes that their owner has signed and numbered. Each key has one record in an overlay, and the greatest number
/// wins. The owner can keep a copy, and deposit it again in any overlay.
///
/// Its bytes are a format number (1), the owner's key, the sequence number in 8 little-endian bytes, the state and
/// the signature of all that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    owner: Key,
    sequence: u64,
    bytes: Vec<u8>,
}

/// Why some bytes are not a [`Record`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordError {
    /// They are too few or too many.
    #[error("it is not the size of a signed record")]
    Size,
    /// They have a format that this version does not know.
    #[error("it has format {0}, and this version reads format {FORMAT}")]
    Format(u8),
    /// The owner did not sign them.
    #[error("its signature does not match, so it has been altered")]
    Signature,
}

impl Record {
    const HEAD: usize = 1 + 32 + 8;
    /// The most bytes that a record has.
    pub const MAX_BYTES: usize = Self::HEAD + MAX_OBJECT + size_of::<Signature>();

    /// A record of the signer's, with up to [`MAX_OBJECT`] bytes of state.
    pub fn sign(signer: &Signer, sequence: u64, state: &[u8]) -> Result<Self, OverlayError> {
        Self::sign_as(PURPOSE, signer, sequence, state)
    }

    /// An object's states have the same form, under a purpose that names the object.
    pub(super) fn sign_as(
        purpose: &str,
        signer: &Signer,
        sequence: u64,
        state: &[u8],
    ) -> Result<Self, OverlayError> {
        OverlayError::check_size(state, MAX_OBJECT)?;
        let owner = signer.key();
        let mut bytes = [&[FORMAT][..], owner.as_bytes(), &sequence.to_le_bytes(), state].concat();
        bytes.extend(signer.sign(purpose, &bytes));
        Ok(Self { owner, sequence, bytes })
    }

    /// Reads anyone's record, and checks its signature with `signer`.
    pub fn from_bytes(bytes: &[u8], signer: &Signer) -> Result<Self, RecordError> {
        Self::read_as(PURPOSE, bytes, signer)
    }

    pub(super) fn read_as(purpose: &str, bytes: &[u8], signer: &Signer) -> Result<Self, RecordError> {
        let (&format, rest) = bytes.split_first().ok_or(RecordError::Size)?;
        if format != FORMAT {
            return Err(RecordError::Format(format));
        }
        let (&owner, rest) = rest.split_first_chunk().ok_or(RecordError::Size)?;
        let (&sequence, rest) = rest.split_first_chunk().ok_or(RecordError::Size)?;
        let (_, signature) =
            rest.split_last_chunk().filter(|_| bytes.len() <= Self::MAX_BYTES).ok_or(RecordError::Size)?;
        let owner = Key::from_bytes(owner);
        if !signer.verify(&owner, purpose, &bytes[..bytes.len() - size_of::<Signature>()], signature) {
            return Err(RecordError::Signature);
        }
        Ok(Self { owner, sequence: u64::from_le_bytes(sequence), bytes: bytes.to_vec() })
    }

    /// The record as it is sent and stored.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Who signed it.
    pub fn owner(&self) -> Key {
        self.owner
    }

    /// Its place among its owner's records.
    pub fn sequence(&self) -> u64 {
        self.sequence
    }

    /// What the owner wrote.
    pub fn state(&self) -> &[u8] {
        &self.bytes[Self::HEAD..self.bytes.len() - size_of::<Signature>()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_opens_only_as_it_was_signed() {
        let [owner, reader] = [1, 2].map(|seed| Signer::simulated(Key::from_seed(seed)));
        let record = Record::sign(&owner, 7, b"300 credits").unwrap();
        let read = Record::from_bytes(record.as_bytes(), &reader).unwrap();
        assert_eq!((read.owner(), read.sequence(), read.state()), (owner.key(), 7, &b"300 credits"[..]));
        for index in 0..record.as_bytes().len() {
            let mut bytes = record.as_bytes().to_vec();
            assert!(Record::from_bytes(&bytes[..index], &reader).is_err());
            bytes[index] ^= 2;
            let cause = if index == 0 { RecordError::Format(3) } else { RecordError::Signature };
            assert_eq!(Record::from_bytes(&bytes, &reader), Err(cause));
        }
    }
}
