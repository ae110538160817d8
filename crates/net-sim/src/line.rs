//! What is particular to one host's line: its traces, its loss and its jitter.

use std::time::Duration;

use beltfire_net::Time;

use crate::random::{Hashed, Random};
use crate::shaper::Playback;
use crate::{Trace, spells};

/// How a host's access link differs from a clean one of a steady rate. The default is not at all.
///
/// Its loss and jitter befall what the host sends and what it receives, on top of the
/// [`Conditions`](crate::Conditions) of the way between.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Takes the place of the rate of sending. Nodes are told its mean as their budget.
    ///
    /// The queue holds as many bytes as that mean passes in [`Access::queue`](crate::Access::queue), and drops what
    /// comes when it is full. So a packet that it takes may wait far longer, while the trace is silent.
    pub up_trace: Option<Trace>,
    /// Takes the place of the rate of receiving, likewise.
    pub down_trace: Option<Trace>,
    /// How far into its traces the host is when the simulation starts; by default a seeded share of their length.
    pub trace_offset: Option<Duration>,
    /// The share of packets, from 0 to 1, that it loses in the long run.
    pub loss: f64,
    /// The mean length of the bad spells in which it loses them, both ways at once. With zero, each packet is lost
    /// independently. See [`Conditions::loss_burst`](crate::Conditions::loss_burst).
    pub loss_burst: Duration,
    /// It delays each packet by a uniformly random time up to this, but reorders nothing.
    pub jitter: Duration,
    /// With the simulation's seed, this fixes the offset and the bad spells; by default the host's number does. Give it
    /// for a player to meet the same in simulations whose hosts differ.
    pub stream: Option<u64>,
}

/// A line in use. Nothing in it changes during a run, so the thread at either end of a packet's way may read it.
#[derive(Debug)]
pub(crate) struct Installed {
    pub up: Option<Playback>,
    pub down: Option<Playback>,
    pub jitter: Duration,
    loss: f64,
    loss_burst: Duration,
    spells: u64,
}

impl Installed {
    /// `None` if the line is clean.
    pub(crate) fn new(line: Line, mut hashed: Hashed) -> Option<Box<Self>> {
        let Line { up_trace, down_trace, trace_offset, loss, loss_burst, jitter, .. } = line;
        // The two directions of a recording stay in step.
        let share = hashed.unit();
        let play = |trace: Trace| {
            let offset = trace_offset.unwrap_or(trace.length().mul_f64(share));
            Playback::new(trace, offset)
        };
        let (up, down) = (up_trace.map(play), down_trace.map(play));
        (up.is_some() || down.is_some() || loss > 0.0 || !jitter.is_zero())
            .then(|| Box::new(Self { up, down, jitter, loss, loss_burst, spells: hashed.bits() }))
    }

    /// Whether it loses a packet that crosses it at that time.
    pub(crate) fn loses(&self, at: Time, random: &mut Random) -> bool {
        if self.loss_burst.is_zero() {
            random.chance(self.loss)
        } else {
            spells::is_bad(self.spells, self.loss, self.loss_burst, at)
        }
    }
}
