//! Measures how long the sounds take to make, and what share of a core mixing them takes.
//!
//! `cargo run -p beltfire-sound --example cost`

#![allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

use std::time::Instant;

use beltfire_sound::{Cue, Delivery, Held, Listener, Loop, Mixer};

/// A device's period, in seconds.
const PERIOD: f32 = 1024.0 / 48_000.0;

fn main() {
    let start = Instant::now();
    Cue::ALL.iter().for_each(|&cue| Mixer::taped().0.play(cue, Delivery::HERE));
    println!("cues made after {:.2} s", start.elapsed().as_secs_f32());
    for &sound in Loop::ALL {
        Mixer::taped().0.update(Listener::default(), &[Held { sound, key: 0, delivery: Delivery::HERE }]);
    }
    println!("loops made after {:.2} s", start.elapsed().as_secs_f32());
    for (cues, loops) in [(0, 0), (0, 3), (8, 8), (24, 16)] {
        let (voices, share) = mix(cues, loops);
        println!("{voices:2} voices take {:.1}% of a core", 100.0 * share);
    }
}

/// The voices that were playing at the end, and the median cost of a period.
fn mix(cues: usize, loops: u64) -> (usize, f32) {
    let (mut mixer, mut tape) = Mixer::taped();
    let held: Vec<_> =
        (0..loops).map(|key| Held { sound: Loop::Boost, key, delivery: Delivery::HERE }).collect();
    let mut kinds = [Cue::Explosion, Cue::Crash, Cue::Lance, Cue::Flak, Cue::Ignite].into_iter().cycle();
    let mut period = || {
        let start = Instant::now();
        mixer.update(Listener::default(), &held);
        tape.record(PERIOD);
        let missing = (cues + held.len()).saturating_sub(mixer.voices());
        kinds.by_ref().take(missing).for_each(|cue| mixer.play(cue, Delivery::HERE));
        start.elapsed().as_secs_f32() / PERIOD
    };
    let mut shares: Vec<_> = (0..1000).map(|_| period()).collect();
    shares.sort_by(f32::total_cmp);
    (mixer.voices(), shares[shares.len() / 2])
}
