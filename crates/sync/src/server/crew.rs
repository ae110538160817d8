//! Shares a pass over many pilots among the threads of the `rayon` pool that the server is called in, if there is one.
//! The outcome is the same on any number of them.

use rayon::prelude::*;

/// Fewer things than this are not worth a thread's waking.
pub(super) const LEAST: usize = 256;
const PARTS_PER_THREAD: usize = 8;
/// A thing is asked of the memory so many before its turn.
const AHEAD: usize = 6;

/// The size of the parts to cut so many things into, unless one thread should have them all. `weight` is how many light
/// things each is worth.
pub(super) fn part_size(count: usize, weight: usize) -> Option<usize> {
    let threads = rayon::current_thread_index().map(|_| rayon::current_num_threads())?;
    (threads > 1 && count * weight >= LEAST).then(|| count.div_ceil(threads * PARTS_PER_THREAD))
}

/// Calls `work` with each thing, and gives all that those calls added, in the order of the things. `foresee` is called
/// with each three times before that, with the steps 0 to 2.
pub(super) fn gather<T: Send, R: Send>(
    things: &mut [T],
    foresee: impl Fn(&T, u8) + Sync,
    work: impl Fn(&mut T, &mut Vec<R>) + Sync,
) -> Vec<R> {
    let run = |things: &mut [T]| {
        let mut found = Vec::new();
        in_turn(things, &foresee, |thing| work(thing, &mut found));
        found
    };
    let Some(size) = part_size(things.len(), 1) else { return run(things) };
    let parts: Vec<_> = things.par_chunks_mut(size).with_max_len(1).map(run).collect();
    let mut found = Vec::with_capacity(parts.iter().map(Vec::len).sum());
    parts.into_iter().for_each(|part| found.extend(part));
    found
}

/// The same on this thread.
#[inline]
pub(super) fn in_turn<T>(things: &mut [T], foresee: impl Fn(&T, u8), mut work: impl FnMut(&mut T)) {
    for index in 0..things.len() {
        things.get(index + AHEAD).inspect(|thing| foresee(thing, 0));
        things.get(index + AHEAD / 2).inspect(|thing| foresee(thing, 1));
        things.get(index + 1).inspect(|thing| foresee(thing, 2));
        work(&mut things[index]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_pool_shares_the_work_and_the_order_is_kept() {
        let odd = || {
            gather(&mut Vec::from_iter(0..5_000), |_, _| {}, |n, odd| odd.extend((*n % 2 == 1).then_some(*n)))
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        assert_eq!([part_size(5_000, 1), pool.install(|| part_size(5_000, 1))], [None, Some(209)]);
        assert_eq!(pool.install(odd), Vec::from_iter((1..5_000).step_by(2)));
    }
}
