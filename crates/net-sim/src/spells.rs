//! Bursty loss: a Gilbert-Elliott chain in continuous time, which loses all in its bad state and nothing in its good.

use std::time::Duration;

use beltfire_net::Time;

use crate::random::Hashed;

/// Whether the chain that `stream` names is bad at that time. It is so for a `share` of the time, in spells whose
/// lengths are exponential with the mean `burst`.
///
/// Such a chain is the same as one that draws its state afresh at the events of a Poisson process, whose mean gap is
/// `burst × (1 − share)`. So only the last event matters, and a hash of each stretch of time finds it. With no state to
/// keep, any thread can ask about any time, and the spells don't depend on the traffic.
pub(crate) fn is_bad(stream: u64, share: f64, burst: Duration, at: Time) -> bool {
    if !(share > 0.0 && share < 1.0) {
        return share >= 1.0;
    }
    let gaps = at.as_micros() as f64 / (burst.as_secs_f64() * 1e6 * (1.0 - share)).max(1.0);
    let (mut stretch, mut within) = (gaps as u64, gaps.fract());
    loop {
        // The stretch's events, from its end backwards.
        let (mut hashed, mut event) = (Hashed::new([stream, stretch]), 1.0);
        loop {
            event += libm::log(1.0 - hashed.unit());
            let is_bad = hashed.unit() < share;
            if event < 0.0 {
                break;
            } else if event <= within {
                return is_bad;
            }
        }
        (stretch, within) = (stretch.wrapping_sub(1), 1.0);
    }
}
