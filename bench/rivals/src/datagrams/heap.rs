//! The load's events in a bare `BinaryHeap`, by the hold model: each event that is taken puts a later one in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use beltfire_world::Draw;

use super::load::{LEAST_DELAY, Load, MOST_DELAY, SEED};
use crate::measure::timed;

/// Delays are drawn beforehand, so that the heap does not pay for random numbers. So many stay in the cache.
const DELAYS: usize = 4_096;
/// How many times the events are all replaced before their times are taken to be in a steady state.
const SETTLING: usize = 4;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    micros: u64,
    receiver: u32,
    sender: u32,
    sequence: u64,
}

struct Hold {
    events: BinaryHeap<Reverse<Event>>,
    delays: [u32; DELAYS],
    sequence: u64,
}

impl Hold {
    fn push(&mut self, now: u64, receiver: u32, sender: u32) {
        self.sequence += 1;
        let micros = now + u64::from(self.delays[self.sequence as usize % DELAYS]);
        self.events.push(Reverse(Event { micros, receiver, sender, sequence: self.sequence }));
    }

    fn run(&mut self, count: usize) {
        for _ in 0..count {
            let Reverse(event) = self.events.pop().expect("each event is replaced");
            self.push(event.micros, event.sender, event.receiver);
        }
    }
}

/// CPU seconds for a pop and a push.
pub fn run(load: &Load) -> f64 {
    let mut draw = Draw::new(&[SEED]);
    let delays = [(); DELAYS]
        .map(|()| (LEAST_DELAY + (MOST_DELAY - LEAST_DELAY).mul_f32(draw.unit())).as_micros() as u32);
    let mut hold = Hold { events: BinaryHeap::new(), delays, sequence: 0 };
    let ways = (0..)
        .zip(&load.hosts)
        .flat_map(|(sender, host)| host.peers.iter().map(move |&to| (sender, host, to)));
    for (sender, host, receiver) in ways.cycle().take(load.in_flight()) {
        hold.push(host.phase.as_micros() as u64, receiver as u32, sender);
    }
    hold.run(SETTLING * load.in_flight());
    let count = load.timed_rounds as usize * load.in_flight();
    let (seconds, ()) = timed(|| black_box(&mut hold).run(count));
    black_box(&hold);
    seconds / count as f64
}
