//! A priority queue of events, in two levels.
//!
//! A busy network has tens of thousands of packets in flight, and one heap of them all misses the cache at
//! every level. So later events lie unsorted in pages of time, and only the present page is a heap.

use std::cmp::Reverse;
use std::collections::binary_heap::PeekMut;
use std::collections::{BTreeMap, BinaryHeap};

use beltfire_net::Time;

use crate::queue::Entry;

const PAGE_US: u64 = 512;
/// Pages further ahead than this hold only the odd timer, which does not need a used page's room.
const BUSY_PAGES: u64 = 1_024;
const MAX_SPARE: usize = 64;

#[derive(Debug)]
struct Page {
    first: Time,
    entries: Vec<Reverse<Entry>>,
}

#[derive(Debug, Default)]
pub(crate) struct Agenda {
    /// The events up to the end of the open page.
    present: BinaryHeap<Reverse<Entry>>,
    open_page: u64,
    later: BTreeMap<u64, Page>,
    /// The memory of used pages.
    spare: Vec<Vec<Reverse<Entry>>>,
}

impl Agenda {
    pub(crate) fn push(&mut self, entry: Entry) {
        let number = entry.time.as_micros() / PAGE_US;
        if number <= self.open_page {
            return self.present.push(Reverse(entry));
        }
        let blank = || {
            let entries = self.spare.pop_if(|_| number - self.open_page < BUSY_PAGES).unwrap_or_default();
            Page { first: Time::MAX, entries }
        };
        let page = self.later.entry(number).or_insert_with(blank);
        page.first = page.first.min(entry.time);
        page.entries.push(Reverse(entry));
    }

    pub(crate) fn next_time(&self) -> Option<Time> {
        let present = self.present.peek().map(|entry| entry.0.time);
        present.or_else(|| self.later.first_key_value().map(|(_, page)| page.first))
    }

    /// Takes the first event, unless it is after `last`.
    pub(crate) fn pop_through(&mut self, last: Time) -> Option<Entry> {
        if self.present.is_empty() {
            let (number, page) =
                self.later.first_entry().filter(|page| page.get().first <= last)?.remove_entry();
            self.open_page = number;
            let used = std::mem::replace(&mut self.present, page.entries.into());
            self.spare.truncate(MAX_SPARE - 1);
            self.spare.push(used.into_vec());
        }
        self.present.peek_mut().filter(|entry| entry.0.time <= last).map(|entry| PeekMut::pop(entry).0)
    }
}
