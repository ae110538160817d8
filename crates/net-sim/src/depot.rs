//! Sacks that have been taken off the calendars. Each stays until all its packets have been dealt with.

use beltfire_net::Forecast;

use crate::calendar::Sack;
use crate::packet::Packet;

/// A packet's index is its sack's shelf and its place in that sack.
#[derive(Debug, Default)]
pub(crate) struct Depot {
    shelves: Vec<Sack>,
    /// By shelf: how many packets are still wanted.
    wanted: Vec<u8>,
    free: Vec<usize>,
}

impl Depot {
    /// Takes in a sack, and keeps it for those of its packets that `is_wanted`, given their indices. If there are none,
    /// it gives the sack back.
    pub(crate) fn shelve(
        &mut self,
        sack: Sack,
        mut is_wanted: impl FnMut(u32, &Packet, &[u8]) -> bool,
    ) -> Option<Sack> {
        let shelf = self.free.pop().unwrap_or_else(|| {
            self.shelves.push(Sack::default());
            self.wanted.push(0);
            self.shelves.len() - 1
        });
        let packets = ((shelf * Sack::PACKETS) as u32..).zip(&sack.packets);
        let count =
            packets.filter(|&(index, packet)| is_wanted(index, packet, &sack.bytes[packet.span()])).count();
        if count == 0 {
            self.free.push(shelf);
            return Some(sack);
        }
        (self.shelves[shelf], self.wanted[shelf]) = (sack, count as u8);
        None
    }

    /// Is done with a packet, and gives its sack back if it was the last.
    #[inline]
    pub(crate) fn release(&mut self, index: u32) -> Option<Sack> {
        let shelf = index as usize / Sack::PACKETS;
        self.wanted[shelf] -= 1;
        (self.wanted[shelf] == 0).then(|| {
            self.free.push(shelf);
            std::mem::take(&mut self.shelves[shelf])
        })
    }

    #[inline]
    pub(crate) fn packet(&self, index: u32) -> (&Packet, &[u8]) {
        let sack = &self.shelves[index as usize / Sack::PACKETS];
        let packet = &sack.packets[index as usize % Sack::PACKETS];
        (packet, &sack.bytes[packet.span()])
    }

    #[inline]
    pub(crate) fn prefetch(&self, index: u32) {
        Forecast::fetch(
            &self.shelves[index as usize / Sack::PACKETS].packets[index as usize % Sack::PACKETS],
        );
    }
}
