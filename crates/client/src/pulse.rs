//! The network's figures over the last seconds, for the graph and the warning.

use std::collections::VecDeque;
use std::time::Duration;

use beltfire_assembly::Peers;
use beltfire_sync::Vitals;

/// How far back the figures go, and how far apart they are.
pub(crate) const SPAN: Duration = Duration::from_secs(20);
const GAP: Duration = Duration::from_millis(200);
/// Totals become rates over this long.
const RATE_SPAN: Duration = Duration::from_secs(1);
/// A link is bad from any of these on.
const SILENCE: Duration = Duration::from_secs(1);
const LOSS: f32 = 0.1;
const ROUND_TRIP_MS: f32 = 250.0;

/// The figures at one time. Pairs are from the server, then to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Beat {
    pub(crate) round_trip_ms: Option<f32>,
    /// Only a peer counts them.
    pub(crate) links: Option<u32>,
    /// How many links go through a relay, on real sockets.
    pub(crate) relayed: Option<u32>,
    pub(crate) loss: [f32; 2],
    /// The least since the last beat.
    pub(crate) buffer_ms: [f32; 2],
    pub(crate) corrections_per_s: f32,
    pub(crate) bytes_per_s: [f32; 2],
}

impl Beat {
    /// Which way the links go, on real sockets.
    pub(crate) fn paths(&self) -> Option<String> {
        Some(match (self.links, self.relayed?) {
            (None, 0) => "DIRECT LINK".to_owned(),
            (None, _) => "RELAYED LINK".to_owned(),
            (Some(links), relayed) => format!("{} DIRECT, {relayed} RELAYED", links.saturating_sub(relayed)),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trouble {
    Silence(Duration),
    Loss(f32),
    LagMs(f32),
    Alone,
}

#[derive(Debug, Default)]
pub(crate) struct Pulse {
    pub(crate) peers: Option<Peers>,
    now: Duration,
    latest: Vitals,
    least_buffer: Option<f32>,
    /// Newest first.
    beats: VecDeque<(Duration, Vitals, Beat)>,
}

impl Pulse {
    pub(crate) fn step(&mut self, time: Duration, vitals: Vitals) {
        (self.now, self.latest) = (self.now + time, vitals);
        let buffer = self.least_buffer.take().map_or(vitals.buffer, |least| least.min(vitals.buffer));
        if self.beats.front().is_some_and(|&(at, ..)| self.now - at < GAP) {
            self.least_buffer = Some(buffer);
            return;
        }
        let earlier = self.beats.iter().find(|&&(at, ..)| self.now - at >= RATE_SPAN).or(self.beats.back());
        let rate = |total: fn(&Vitals) -> u64| {
            earlier.map_or(0.0, |(at, then, _)| {
                total(&vitals).saturating_sub(total(then)) as f32 / (self.now - *at).as_secs_f32()
            })
        };
        let beat = Beat {
            round_trip_ms: vitals.rtt.map(|rtt| rtt.as_secs_f32() * 1e3),
            links: vitals.links,
            relayed: vitals.relayed,
            loss: [vitals.loss_down, vitals.loss_up],
            buffer_ms: [buffer * 1e3, vitals.lead * 1e3],
            corrections_per_s: rate(|vitals| vitals.corrections),
            bytes_per_s: [rate(|vitals| vitals.bytes_down), rate(|vitals| vitals.bytes_up)],
        };
        self.beats.push_front((self.now, vitals, beat));
        self.beats.retain(|&(at, ..)| self.now - at <= SPAN);
    }

    /// Each with its age, newest first.
    pub(crate) fn beats(&self) -> impl Iterator<Item = (Duration, &Beat)> + Clone {
        self.beats.iter().map(|(at, _, beat)| (self.now - *at, beat))
    }

    pub(crate) fn beat(&self) -> Beat {
        self.beats.front().map_or_else(Beat::default, |&(.., beat)| beat)
    }

    pub(crate) fn is_paced(&self) -> bool {
        self.latest.is_paced
    }

    pub(crate) fn silence(&self) -> Duration {
        self.latest.silence
    }

    /// The worst thing about the link. Loss is judged over the last seconds, so that the warning does not flicker.
    pub(crate) fn trouble(&self) -> Option<Trouble> {
        let recent = self.beats().take_while(|&(age, _)| age <= 3 * RATE_SPAN);
        let loss = recent.flat_map(|(_, beat)| beat.loss).fold(0.0, f32::max);
        let lag = self.beat().round_trip_ms.filter(|&lag| lag >= ROUND_TRIP_MS);
        let is_alone = self.peers.is_some() && self.beat().links == Some(0);
        (is_alone.then_some(Trouble::Alone))
            .or((self.silence() >= SILENCE).then(|| Trouble::Silence(self.silence())))
            .or((loss >= LOSS).then_some(Trouble::Loss(loss)))
            .or(lag.map(Trouble::LagMs))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_become_rates_at_any_frame_rate_and_old_figures_go() {
        for frame_ms in [4, 50, 700] {
            let (mut pulse, mut vitals) = (Pulse::default(), Vitals::default());
            for _ in 0..60_000 / frame_ms {
                (vitals.bytes_down, vitals.bytes_up) =
                    (vitals.bytes_down + 8 * frame_ms, vitals.bytes_up + frame_ms);
                pulse.step(Duration::from_millis(frame_ms), vitals);
            }
            assert_eq!(pulse.beat().bytes_per_s.map(f32::round), [8_000.0, 1_000.0]);
            assert!(pulse.beats().count() <= 101);
        }
    }

    #[test]
    fn a_dip_in_the_buffer_between_two_beats_shows() {
        let (mut pulse, mut vitals) = (Pulse::default(), Vitals::default());
        for buffer in [0.5, 0.5, -0.25, 0.5, 0.5] {
            vitals.buffer = buffer;
            pulse.step(GAP / 4, vitals);
        }
        assert_eq!(pulse.beat().buffer_ms[0], -250.0);
    }

    #[test]
    fn the_worst_trouble_is_named_and_passes() {
        let (mut pulse, mut vitals) = (Pulse::default(), Vitals::default());
        let mut after = |seconds, change: fn(&mut Vitals)| {
            change(&mut vitals);
            pulse.step(Duration::from_secs(seconds), vitals);
            pulse.trouble()
        };
        assert_eq!(after(1, |vitals| vitals.rtt = Some(Duration::from_millis(150))), None);
        assert_eq!(
            after(1, |vitals| vitals.rtt = Some(Duration::from_millis(500))),
            Some(Trouble::LagMs(500.0))
        );
        assert_eq!(after(1, |vitals| vitals.loss_up = 0.2), Some(Trouble::Loss(0.2)));
        assert_eq!(after(1, |vitals| vitals.silence = SILENCE), Some(Trouble::Silence(SILENCE)));
        assert_eq!(after(1, |vitals| *vitals = Vitals::default()), Some(Trouble::Loss(0.2)));
        assert_eq!(after(3, |_| {}), None);
    }
}
