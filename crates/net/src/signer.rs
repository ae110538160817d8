//! Signatures, for what reaches a node through another.

use std::fmt;
use std::sync::Arc;

use crate::Key;
use crate::identity::mix;

/// A signature, of the size of Ed25519's.
pub type Signature = [u8; 64];

/// The mathematics behind a [`Signer`]. A driver implements it for its kind of key.
pub trait Scheme: Send + Sync {
    /// Signs with the node's own secret.
    fn sign(&self, message: &[u8]) -> Signature;

    /// Whether the holder of `key` signed `message`.
    fn verify(&self, key: &Key, message: &[u8], signature: &Signature) -> bool;
}

/// Signs for one key, and checks the signatures of others. The driver supplies it.
///
/// A signature holds for one *purpose*, so that what was signed as one kind of message never passes for another.
#[derive(Clone)]
pub struct Signer {
    key: Key,
    scheme: Arc<dyn Scheme>,
}

impl Signer {
    /// The signer for `key`, whose secret `scheme` holds.
    pub fn new(key: Key, scheme: impl Scheme + 'static) -> Self {
        Self { key, scheme: Arc::new(scheme) }
    }

    /// A signer for simulations: its signatures have the real size, but are only checksums. They catch a node
    /// that alters a message or signs for another key, and anyone who tries can forge them.
    pub fn simulated(key: Key) -> Self {
        Self::new(key, Checksum(key))
    }

    /// Whom it signs for.
    pub fn key(&self) -> Key {
        self.key
    }

    /// Signs a message.
    pub fn sign(&self, purpose: &str, message: &[u8]) -> Signature {
        self.scheme.sign(&labelled(purpose, message))
    }

    /// Whether the holder of `key` signed that message for that purpose.
    pub fn verify(&self, key: &Key, purpose: &str, message: &[u8], signature: &Signature) -> bool {
        self.scheme.verify(key, &labelled(purpose, message), signature)
    }
}

impl fmt::Debug for Signer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Signer").field(&self.key).finish()
    }
}

/// The same keys sign TLS handshakes, whose messages start with spaces. No UTF-8 text holds the byte 0xff.
fn labelled(purpose: &str, message: &[u8]) -> Vec<u8> {
    [b"beltfire/", purpose.as_bytes(), &[0xff], message].concat()
}

struct Checksum(Key);

fn checksum(key: &Key, message: &[u8]) -> Signature {
    let (words, rest) = message.as_chunks::<8>();
    let words =
        words.iter().map(|word| u64::from_le_bytes(*word)).chain(rest.iter().map(|&byte| byte.into()));
    let sum = words.fold(key.digest() ^ message.len() as u64, |sum, word| mix(sum ^ word));
    let mut signature = [0; 64];
    signature[..8].copy_from_slice(&sum.to_le_bytes());
    signature
}

impl Scheme for Checksum {
    fn sign(&self, message: &[u8]) -> Signature {
        checksum(&self.0, message)
    }

    fn verify(&self, key: &Key, message: &[u8], signature: &Signature) -> bool {
        checksum(key, message) == *signature
    }
}
