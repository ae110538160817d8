//! Who a node is and where to find it.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use serde::{Deserialize, Serialize};

/// A node's identity. The driver vouches that a link's datagrams come from the holder of its key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key([u8; 32]);

impl Key {
    /// The key with these bytes.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// A key that follows from a number, for simulations and tests. Different numbers give different keys.
    pub fn from_seed(seed: u64) -> Self {
        let mut bytes = [0; 32];
        let mut state = seed;
        for word in bytes.as_chunks_mut::<8>().0 {
            state = mix(state);
            *word = state.to_le_bytes();
        }
        Self(bytes)
    }

    /// The key's bytes.
    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// A well-mixed 64-bit digest, for placing keys and breaking ties. It is not a cryptographic hash.
    pub fn digest(&self) -> u64 {
        self.0.as_chunks::<8>().0.iter().fold(0, |state, word| mix(state ^ u64::from_le_bytes(*word)))
    }
}

/// One step of SplitMix64, which is a bijection.
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// 64 hexadecimal digits, or as many as a precision asks for: `{key:.8}`.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.map(|byte| format!("{byte:02x}")).concat())
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d, ..] = self.0;
        write!(f, "Key({:08x}…)", u32::from_be_bytes([a, b, c, d]))
    }
}

/// The upper half of `100::/64`, which no router carries (RFC 6666).
const BEHIND_RELAY: u128 = 0x100 << 48;

/// What counts as one address when limiting strangers: an IPv4 address, or the /64 that one IPv6 home is given. A node
/// [behind a relay](Contact::behind_relay) counts alone, since its home is not known.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(v6) if !v6.is_loopback() && !is_behind_relay(address) => {
            Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into()
        }
        other => other,
    }
}

/// Whether an address is that of a [`Contact::behind_relay`].
pub fn is_behind_relay(address: IpAddr) -> bool {
    matches!(address, IpAddr::V6(v6) if v6.to_bits() >> 64 == BEHIND_RELAY)
}

/// What it takes to connect to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Contact {
    /// Who must answer.
    pub key: Key,
    /// Where it listens.
    pub address: SocketAddr,
}

impl Contact {
    /// A node that is found by its key, at the relay that it shares with whoever dials it. The address is made of the
    /// key's first bytes, and leads nowhere by itself.
    pub fn behind_relay(key: Key) -> Self {
        let [a, b, c, d, e, f, g, h, i, j, ..] = key.0;
        let ip = BEHIND_RELAY << 64 | u128::from(u64::from_be_bytes([a, b, c, d, e, f, g, h]));
        Self { key, address: (Ipv6Addr::from_bits(ip), u16::from_be_bytes([i, j]).max(1)).into() }
    }

    /// Whether it is such a one.
    pub fn is_behind_relay(&self) -> bool {
        is_behind_relay(self.address.ip())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_behind_a_relay_has_an_address_and_a_household_of_its_own() {
        let [a, b] = [0, 0xab].map(|byte| Contact::behind_relay(Key([byte; 32])));
        assert_eq!(
            [a, b].map(|it| it.address.to_string()),
            ["[100::]:1", "[100::abab:abab:abab:abab]:43947"]
        );
        assert!(b.is_behind_relay() && !is_behind_relay("100:0:0:1::".parse().unwrap()));
        assert_ne!(household(a.address.ip()), household(b.address.ip()));
    }
}
