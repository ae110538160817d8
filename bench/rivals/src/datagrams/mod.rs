//! What it costs to simulate a datagram.

mod heap;
mod load;
mod ours;
mod turmoil;

use std::time::Duration;

use beltfire_net_sim::{Access, Transport};
use load::Load;

use crate::Result;
use crate::measure::Series;
use crate::report::{self, Target};

const PLAIN: (Transport, Access) = (Transport::Udp, Access::UNLIMITED);
const TURNS: usize = 5;

pub fn beside_turmoil(is_quick: bool) -> Result<()> {
    // The slower side is timed over less virtual time. Both are in a steady state.
    let (hosts, turns, our_rounds, their_rounds) =
        if is_quick { (30, 1, 40, 4) } else { (100, TURNS, 2_000, 40) };
    report::heading(&format!("turmoil: {}", Load::describe(hosts)));
    let (long, short) = (Load::new(hosts, our_rounds), Load::new(hosts, their_rounds));
    let turn = |_| {
        Ok([
            ours::run(&long, PLAIN)?,
            turmoil::run(&short, Duration::from_millis(1))?,
            ours::run(&long, (Transport::default(), Access::default()))?,
            turmoil::run(&short, Duration::from_millis(10))?,
        ])
    };
    let turns: Vec<_> = (0..turns).map(turn).collect::<Result<_>>()?;
    let [plain, theirs, full, coarse] = [0, 1, 2, 3].map(|side| Series::of(&turns, |turn| 1.0 / turn[side]));
    report::columns("Datagrams a CPU second");
    report::row("beltfire-net-sim, UDP and unlimited links", &plain);
    report::row("turmoil, with its default tick of 1 ms", &theirs);
    report::judged("ours / turmoil", &plain.over(&theirs), Target::AtLeast(200.0));
    report::row("beltfire-net-sim, QUIC's costs and home links", &full);
    report::row("that / turmoil", &full.over(&theirs));
    report::row("turmoil, with a coarse tick of 10 ms", &coarse);
    report::row("ours / that", &plain.over(&coarse));
    Ok(())
}

pub fn beside_heap(is_quick: bool) -> Result<()> {
    let (hosts, turns, rounds) = if is_quick { (500, 1, 4) } else { (10_000, TURNS, 20) };
    report::heading(&format!("heap: {}", Load::describe(hosts)));
    let load = Load::new(hosts, rounds);
    let turn = |_| Ok([ours::run(&load, PLAIN)?, heap::run(&load)]);
    let turns: Vec<_> = (0..turns).map(turn).collect::<Result<_>>()?;
    let [ours, heap] = [0, 1].map(|side| Series::of(&turns, |turn| 1e9 * turn[side]));
    report::columns("CPU nanoseconds");
    report::row("beltfire-net-sim, a datagram sent and read", &ours);
    report::row(&format!("BinaryHeap, a pop and a push with {} pending", load.in_flight()), &heap);
    report::judged("ours / heap", &ours.over(&heap), Target::AtMost(1.0));
    Ok(())
}
