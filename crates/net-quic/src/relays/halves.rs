//! A handshake's packets fill a whole datagram of the path, so they cross a tunnel in two halves.
//!
//! Every QUIC packet has its second bit set, and goes as it is. A half begins with a byte that has it clear, which says
//! which half it is and numbers the packet.

use bytes::Bytes;

/// What fits in a datagram of the smallest path, with room for an acknowledgement.
const WHOLE: usize = 1_140;
const FIXED_BIT: u8 = 0x40;
const SECOND: u8 = 0x20;
const NUMBER: u8 = 0x1f;

/// The datagrams for a packet. `number` should differ from that of the last one that was split.
pub(super) fn split(packet: &[u8], number: u8) -> impl Iterator<Item = Bytes> + use<> {
    let half = |mark: u8, bytes: &[u8]| Some([&[mark | number & NUMBER], bytes].concat().into());
    let (first, second) = packet.split_at(packet.len() / 2);
    match packet.len() <= WHOLE {
        true => [Some(Bytes::copy_from_slice(packet)), None],
        false => [half(0, first), half(SECOND, second)],
    }
    .into_iter()
    .flatten()
}

/// Holds the half that came last, until its other one comes.
#[derive(Default)]
pub(super) struct Joiner(Option<Bytes>);

impl Joiner {
    pub(super) fn take(&mut self, datagram: Bytes) -> Option<Bytes> {
        let mark = *datagram.first()?;
        if mark & FIXED_BIT != 0 {
            return Some(datagram);
        }
        let Some(other) = self.0.take_if(|other| other[0] == mark ^ SECOND) else {
            self.0 = Some(datagram);
            return None;
        };
        let (first, second) = if mark & SECOND == 0 { (datagram, other) } else { (other, datagram) };
        Some([&first[1..], &second[1..]].concat().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packet(length: usize, seed: u8) -> Vec<u8> {
        (0..length).map(|index| (index as u8).wrapping_mul(seed) | FIXED_BIT).collect()
    }

    #[test]
    fn a_packet_of_any_length_crosses_in_either_order() {
        let mut joiner = Joiner::default();
        for length in 1..=1_500 {
            let mut parts: Vec<_> = split(&packet(length, 7), length as u8).collect();
            assert!(parts.iter().all(|part| part.len() <= WHOLE));
            parts.rotate_left(length % 2);
            let joined: Vec<_> = parts.into_iter().filter_map(|part| joiner.take(part)).collect();
            assert_eq!(joined, [packet(length, 7)]);
        }
    }

    #[test]
    fn halves_of_two_packets_are_never_joined() {
        let [a, b] = [1, 2].map(|number| Vec::from_iter(split(&packet(1_200, number), number)));
        let mut joiner = Joiner::default();
        let joined = [&a[0], &Bytes::new(), &b[1], &b[1], &b[0], &a[1]].map(|part| joiner.take(part.clone()));
        assert_eq!(joined, [None, None, None, None, Some(packet(1_200, 2).into()), None]);
    }
}
