//! Limits on rates.

use std::time::{Duration, Instant};

const DEPTH: Duration = Duration::from_secs(1);

/// A token bucket that holds one second's worth, kept as the time at which it will be full again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bucket(Option<Instant>);

impl Bucket {
    /// Takes one token, if there is one.
    pub(crate) fn take(&mut self, now: Instant, per_s: u32) -> bool {
        let Some(cost) = DEPTH.checked_div(per_s) else { return false };
        let full = self.0.map_or(now, |full| full.max(now)) + cost;
        let has_token = full <= now + DEPTH;
        if has_token {
            self.0 = Some(full);
        }
        has_token
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_a_burst_of_one_second_and_then_its_rate() {
        let (start, mut bucket) = (Instant::now(), Bucket::default());
        let mut taken =
            |at_ms| (0..99).filter(|_| bucket.take(start + Duration::from_millis(at_ms), 10)).count();
        assert_eq!([0, 50, 300, 60_000].map(&mut taken), [10, 0, 3, 10]);
        assert!(!Bucket::default().take(start, 0));
    }
}
