//! A host's key pair.

use std::fmt;

use beltfire_net::{Key, Scheme, Signature, Signer};
use ring::hmac;
use ring::rand::{SecureRandom, SystemRandom};
use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};

/// An Ed25519 key pair. Its public half is the [`Key`] that others know the host by.
#[derive(Clone, PartialEq, Eq)]
pub struct Identity {
    secret: [u8; 32],
    key: Key,
}

impl Identity {
    /// A new one, from the operating system's randomness.
    pub fn generate() -> Self {
        Self::from_secret(random())
    }

    /// The one with that secret. Any 32 bytes are one.
    pub fn from_secret(secret: [u8; 32]) -> Self {
        let key = pair(&secret).public_key().as_ref().try_into().expect("a public key has 32 bytes");
        Self { secret, key: Key::from_bytes(key) }
    }

    /// The secret, to store. Whoever reads it can act as this host.
    pub fn secret(&self) -> [u8; 32] {
        self.secret
    }

    /// The public key.
    pub fn key(&self) -> Key {
        self.key
    }

    /// What an overlay signs with, and checks the signatures of others with.
    pub fn signer(&self) -> Signer {
        Signer::new(self.key, Ed25519(pair(&self.secret)))
    }

    /// A key for one purpose, which is the same after a restart and tells nothing of the secret.
    pub(crate) fn derive(&self, purpose: &str) -> hmac::Key {
        let derived = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &self.secret), purpose.as_bytes());
        hmac::Key::new(hmac::HMAC_SHA256, derived.as_ref())
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Identity").field("key", &self.key).finish_non_exhaustive()
    }
}

fn pair(secret: &[u8; 32]) -> Ed25519KeyPair {
    Ed25519KeyPair::from_seed_unchecked(secret).expect("a seed has 32 bytes")
}

struct Ed25519(Ed25519KeyPair);

impl Scheme for Ed25519 {
    fn sign(&self, message: &[u8]) -> Signature {
        self.0.sign(message).as_ref().try_into().expect("a signature has 64 bytes")
    }

    fn verify(&self, key: &Key, message: &[u8], signature: &Signature) -> bool {
        UnparsedPublicKey::new(&ED25519, key.as_bytes()).verify(message, signature).is_ok()
    }
}

pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    SystemRandom::new().fill(&mut bytes).expect("the operating system has randomness");
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes<const N: usize>(hex: &str) -> [u8; N] {
        std::array::from_fn(|index| u8::from_str_radix(&hex[2 * index..][..2], 16).unwrap())
    }

    /// Test 2 of RFC 8032, section 7.1.
    #[test]
    fn keys_and_signatures_are_those_of_the_standard() {
        let secret = bytes("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb");
        let key = Key::from_bytes(bytes("3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c"));
        let signature = bytes(
            "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da\
             085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00",
        );
        let scheme = Ed25519(pair(&secret));
        assert_eq!((Identity::from_secret(secret).key(), scheme.sign(&[0x72])), (key, signature));
        assert!(scheme.verify(&key, &[0x72], &signature) && !scheme.verify(&key, &[0x73], &signature));
    }

    #[test]
    fn a_signature_holds_for_one_key_purpose_and_message() {
        let [author, reader] = [1, 2].map(|byte| Identity::from_secret([byte; 32]).signer());
        let (key, signature) = (author.key(), author.sign("chat", b"hello"));
        assert!(Ed25519(pair(&[2; 32])).verify(&key, b"beltfire/chat\xffhello", &signature));
        assert!(reader.verify(&key, "chat", b"hello", &signature));
        assert!(!reader.verify(&reader.key(), "chat", b"hello", &signature));
        assert!(!reader.verify(&Key::from_bytes([0xff; 32]), "chat", b"hello", &signature));
        assert!(!reader.verify(&key, "chath", b"ello", &signature));
        assert!(!reader.verify(&key, "chat", b"hullo", &signature));
        assert!(!reader.verify(&key, "chat", b"hello", &Signer::simulated(key).sign("chat", b"hello")));
    }
}
