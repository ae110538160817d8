//! Lists that every seat has are kept near their length, since thousands of seats may share a process.

/// How much to reserve exactly before adding to a list of that length and capacity.
#[inline]
pub(crate) fn growth(length: usize, capacity: usize) -> usize {
    if length < capacity { 0 } else { spare(length) }
}

/// The capacity to shrink it to. It is no less than it has, unless that is far too much.
#[inline]
pub(crate) fn enough(length: usize, capacity: usize) -> usize {
    if capacity > length + 3 * spare(length) { length + spare(length) } else { capacity }
}

fn spare(length: usize) -> usize {
    4 + length / 8
}
