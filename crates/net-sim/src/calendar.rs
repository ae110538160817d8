//! Packets in flight, unsorted, by the window in which they arrive. Those for spokes have a page to themselves.
//!
//! Posting one appends it to a sack. Sacks are used again, so a steady load allocates nothing.

use beltfire_net::Time;

use crate::packet::Packet;

/// The pages go round. A packet that is due a lap or more ahead is posted again each time that its page is taken.
const PAGES: usize = 512;
const SPOKES_PAGE: usize = PAGES;
const SACK_BYTES: usize = 8_192;

/// Some packets and their payloads.
#[derive(Debug, Default)]
pub(crate) struct Sack {
    pub packets: Vec<Packet>,
    pub bytes: Vec<u8>,
    /// Which calendar it goes back to.
    pub owner: usize,
}

impl Sack {
    pub(crate) const PACKETS: usize = 64;

    fn new(owner: usize) -> Self {
        Self { packets: Vec::with_capacity(Self::PACKETS), bytes: Vec::with_capacity(SACK_BYTES), owner }
    }
}

#[derive(Debug, Default)]
struct Page {
    open: Option<Sack>,
    full: Vec<Sack>,
}

#[derive(Debug)]
pub(crate) struct Calendar {
    owner: usize,
    window_us: u64,
    pages: Vec<Page>,
    /// By page: when its first packet arrives.
    firsts: Vec<Time>,
    sacks: usize,
    spare: Vec<Sack>,
}

impl Calendar {
    pub(crate) fn new(owner: usize, window_us: u64) -> Self {
        let (pages, firsts) =
            (Vec::from_iter((0..=PAGES).map(|_| Page::default())), vec![Time::MAX; PAGES + 1]);
        Self { owner, window_us, pages, firsts, sacks: 0, spare: Vec::new() }
    }

    #[inline]
    pub(crate) fn post(&mut self, packet: &Packet, payload: &[u8]) {
        let index = if packet.is_to_spoke { SPOKES_PAGE } else { self.page_of(packet.time) };
        self.firsts[index] = self.firsts[index].min(packet.time);
        let has_room = |sack: &&mut Sack| {
            sack.packets.len() < Sack::PACKETS && sack.bytes.len() + payload.len() <= SACK_BYTES
        };
        let sack = match self.pages[index].open.as_mut().filter(has_room) {
            Some(sack) => sack,
            None => self.open_sack(index),
        };
        sack.packets.push(Packet { payload: (sack.bytes.len() as u16, payload.len() as u16), ..*packet });
        sack.bytes.extend_from_slice(payload);
    }

    fn open_sack(&mut self, index: usize) -> &mut Sack {
        let page = &mut self.pages[index];
        page.full.extend(page.open.take());
        self.sacks += 1;
        page.open.insert(self.spare.pop().unwrap_or_else(|| Sack::new(self.owner)))
    }

    /// The first arrival at a host that is no spoke, or `limit` if that is sooner. Nothing arrives before `now`.
    pub(crate) fn first_arrival(&self, now: Time, limit: Time) -> Time {
        let (mut first, page) = (limit, self.page_of(now));
        for ahead in 0..if self.sacks == 0 { 0 } else { PAGES } {
            first = first.min(self.firsts[(page + ahead) % PAGES]);
            if first.as_micros() <= now.as_micros().saturating_add(ahead as u64 * self.window_us) {
                break;
            }
        }
        first
    }

    /// Hands over the page of that time, if anything on it has arrived by then. The rest has to be posted again.
    pub(crate) fn take(&mut self, last: Time, sacks: &mut Vec<Sack>) {
        if self.firsts[self.page_of(last)] <= last {
            self.take_page(self.page_of(last), sacks);
        }
    }

    /// Hands over all that has been posted to spokes.
    pub(crate) fn take_for_spokes(&mut self, sacks: &mut Vec<Sack>) {
        self.take_page(SPOKES_PAGE, sacks);
    }

    fn take_page(&mut self, index: usize, sacks: &mut Vec<Sack>) {
        let before = sacks.len();
        self.firsts[index] = Time::MAX;
        sacks.append(&mut self.pages[index].full);
        sacks.extend(self.pages[index].open.take());
        self.sacks -= sacks.len() - before;
    }

    pub(crate) fn give_back(&mut self, mut sack: Sack) {
        sack.packets.clear();
        sack.bytes.clear();
        self.spare.push(sack);
    }

    #[inline]
    fn page_of(&self, time: Time) -> usize {
        (time.as_micros() / self.window_us) as usize % PAGES
    }
}
