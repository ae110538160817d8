//! Telling a node what is coming, so that its memory is on its way while other nodes run.

use crate::Link;

const LINE: usize = 64;
/// More than this of one thing would push out what is in use.
const MOST: usize = 16 * 1_024;

/// A driver's hint that a node is about to be called. See [`Node::prefetch`](crate::Node::prefetch).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// Counts from 0 to under [`STEPS`](Self::STEPS). What one step fetched has had time to arrive by the next, so
    /// each can follow one more pointer. At step 0, even the node's own fields are not in the cache.
    pub step: u8,
    /// The link on which a datagram has probably come, or `None` for a wake-up.
    pub link: Option<Link>,
}

impl Forecast {
    /// How many hints come before a call.
    pub const STEPS: u8 = 6;

    /// One of those hints.
    #[inline]
    pub const fn new(step: u8, link: Option<Link>) -> Self {
        Self { step, link }
    }

    /// The same hint for something that is `pointers` further from the node, once it can be reached.
    #[inline]
    pub fn behind(self, pointers: u8) -> Option<Self> {
        Some(Self { step: self.step.checked_sub(pointers)?, ..self })
    }

    /// Asks for the place where a list's next item will go.
    #[inline]
    pub(crate) fn fetch_end<T>(items: &[T]) {
        branches::prefetch_read_data::<T, 0>(items.as_ptr_range().end);
    }

    /// Has the processor start to load a value, without waiting for it. It follows no pointer in the value.
    #[inline]
    pub fn fetch<T: ?Sized>(value: &T) {
        let start = std::ptr::from_ref(value).cast::<u8>();
        let (lead, size) = (start.addr() % LINE, size_of_val(value).min(MOST));
        let mut done = 0;
        while size > 0 && done < lead + size {
            branches::prefetch_read_data::<u8, 0>(start.wrapping_sub(lead).wrapping_add(done));
            done += LINE;
        }
    }
}
