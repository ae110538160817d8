//! The players' links: their traces, and the classes of host.

use std::path::PathBuf;
use std::time::Duration;

use beltfire_net_sim::Access;

/// The Mahimahi traces that take the place of a link's rates, at [`Settings::path`](super::Settings::path).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traces {
    /// For sending.
    pub up: Option<PathBuf>,
    /// For receiving.
    pub down: Option<PathBuf>,
}

/// A kind of line that players have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Class {
    Fibre,
    Cable,
    Dsl,
    Mobile,
}

/// How many of the players are of a class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    /// Exactly so many.
    Count(u32),
    /// A share, from 0 to 1, of those whom the counts leave.
    Share(f64),
}

/// The line of one class.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClassLine {
    /// Its rates and queues.
    pub access: Access,
    /// What takes the place of the rates.
    pub traces: Traces,
    /// What it adds to every round trip.
    pub delay: Duration,
    /// The most that it delays a packet by, at random.
    pub jitter: Duration,
    /// The share of packets that it loses, from 0 to 1.
    pub loss: f64,
    /// The mean length of its bad spells, or zero for independent losses.
    pub loss_burst: Duration,
}

/// The names of a class's keys.
pub(crate) struct Names {
    pub class: &'static str,
    pub uplink: &'static str,
    pub downlink: &'static str,
    pub queue: &'static str,
    pub delay: &'static str,
    pub jitter: &'static str,
    pub loss: &'static str,
    pub loss_burst: &'static str,
}

macro_rules! names {
    ($class:literal) => {
        Names {
            class: $class,
            uplink: concat!($class, ".uplink"),
            downlink: concat!($class, ".downlink"),
            queue: concat!($class, ".queue"),
            delay: concat!($class, ".delay"),
            jitter: concat!($class, ".jitter"),
            loss: concat!($class, ".loss"),
            loss_burst: concat!($class, ".loss_burst"),
        }
    };
}

impl Class {
    /// All of them, in the order of [`Settings::lines`](super::Settings::lines).
    pub const ALL: [Self; 4] = [Self::Fibre, Self::Cable, Self::Dsl, Self::Mobile];
    /// What those are called who are in none.
    pub const OTHER: &str = "other";

    /// What it is called.
    pub fn name(self) -> &'static str {
        self.names().class
    }

    pub(crate) fn names(self) -> Names {
        match self {
            Self::Fibre => names!("fibre"),
            Self::Cable => names!("cable"),
            Self::Dsl => names!("dsl"),
            Self::Mobile => names!("mobile"),
        }
    }

    /// Round figures, not measurements. A latency model has a good last mile already, so fibre adds nothing.
    pub(super) fn preset(self) -> ClassLine {
        let (up_mbit, down_mbit, loss, times_ms) = match self {
            Self::Fibre => (100, 300, 0.0, [50, 0, 0, 0]),
            Self::Cable => (20, 200, 0.001, [100, 10, 4, 0]),
            Self::Dsl => (1, 16, 0.002, [250, 20, 2, 0]),
            Self::Mobile => (5, 20, 0.01, [500, 40, 15, 100]),
        };
        let [queue, delay, jitter, loss_burst] = times_ms.map(Duration::from_millis);
        let mut access = Access::limited(up_mbit * 125_000, down_mbit * 125_000);
        access.queue = queue;
        ClassLine { access, traces: Traces::default(), delay, jitter, loss, loss_burst }
    }
}
