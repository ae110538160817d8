//! The `cost` section of a result, for simulated and real runs alike. Outside scripts rely on its names.

use std::time::Duration;

use beltfire_net::{Tally, Traffic};
use serde::Serialize;

use crate::spread::{Ratio, Samples, Spread, rounded};

/// The weight of the player who stayed longest.
const WEIGHTS: f64 = 10_000.0;

/// One host's traffic, in bytes on the wire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Bytes sent.
    pub up: u64,
    /// Those of them whose kind is known.
    pub by_kind: Tally,
    /// Bytes received.
    pub down: u64,
    /// Packets sent.
    pub datagrams: u64,
}

impl std::iter::Sum for Usage {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |mut sum, more| {
            Traffic::ALL.into_iter().for_each(|kind| sum.by_kind[kind] += more.by_kind[kind]);
            Self {
                up: sum.up + more.up,
                down: sum.down + more.down,
                datagrams: sum.datagrams + more.datagrams,
                ..sum
            }
        })
    }
}

impl Usage {
    /// What was used after `earlier`.
    pub fn since(mut self, earlier: Self) -> Self {
        Traffic::ALL.into_iter().for_each(|kind| self.by_kind[kind] -= earlier.by_kind[kind]);
        let (up, down) = (self.up - earlier.up, self.down - earlier.down);
        Self { up, down, datagrams: self.datagrams - earlier.datagrams, ..self }
    }
}

/// Bytes sent, by [`Traffic`].
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[allow(missing_docs, reason = "each name says it")]
pub struct ByTraffic {
    pub area: u64,
    pub team: u64,
    pub object: u64,
    pub upkeep: u64,
}

/// What a match spent of the network.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// Over players.
    pub upload_bytes_per_s: Spread,
    /// Over players.
    pub download_bytes_per_s: Spread,
    /// Zero without a server.
    pub server_upload_bytes_per_s: f64,
    /// Of all hosts.
    pub by_traffic: ByTraffic,
    /// Payload bytes of ship state for each update of a moving ship.
    pub bytes_per_ship_update: Option<f64>,
    /// Packets sent by all hosts.
    pub datagrams: u64,
    /// Open links, over players.
    pub links: Spread,
}

impl Cost {
    /// Sums up what each host used, and for how long it was there to use it. `updates` is payload bytes over
    /// updates of moving ships, and `links` has each live player's count.
    ///
    /// Each player weighs as much as its time, so the mean is all bytes over all time online.
    pub fn new(
        players: &[(Usage, Duration)],
        server: (Usage, Duration),
        updates: Ratio,
        links: impl Iterator<Item = usize>,
    ) -> Self {
        let [upload, download] = Self::rates(players);
        let all = || players.iter().chain([&server]).map(|(usage, _)| usage);
        let [area, team, object, upkeep] =
            Traffic::ALL.map(|kind| all().map(|usage| usage.by_kind[kind]).sum());
        Self {
            upload_bytes_per_s: upload.spread(),
            download_bytes_per_s: download.spread(),
            server_upload_bytes_per_s: rate(server.0.up, server.1).map_or(0.0, rounded),
            by_traffic: ByTraffic { area, team, object, upkeep },
            bytes_per_ship_update: updates.value(),
            datagrams: all().map(|usage| usage.datagrams).sum(),
            links: links.map(|count| count as f64).collect::<Samples>().spread(),
        }
    }

    /// The rates at which these players sent and received, each weighed by its time.
    pub fn rates(players: &[(Usage, Duration)]) -> [Samples; 2] {
        let longest = players.iter().map(|&(_, time)| time).max().unwrap_or_default();
        let mut rates = [Samples::default(), Samples::default()];
        for (usage, time) in players {
            let weight = (WEIGHTS * time.div_duration_f64(longest)).round() as u64;
            for (rates, bytes) in rates.iter_mut().zip([usage.up, usage.down]) {
                rate(bytes, *time).inspect(|&rate| rates.add_times(rate, weight.max(1)));
            }
        }
        rates
    }
}

fn rate(bytes: u64, time: Duration) -> Option<f64> {
    (!time.is_zero()).then(|| bytes as f64 / time.as_secs_f64())
}
