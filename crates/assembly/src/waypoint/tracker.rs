//! The server of walkers: once a round it tells each where those near it last were.

use std::collections::BTreeMap;

use beltfire_net::{Event, Link, MAX_PAYLOAD, Node, Outbox, Tally, Time, Traffic};
use beltfire_world::{Grid, Position};

use super::Report;
use super::rounds::Rounds;
use super::walker::SHOWN_FOR;
use crate::Settings;

pub(crate) struct Tracker {
    range: f32,
    rounds: Rounds,
    /// The newest report from each link, and when it came.
    reports: BTreeMap<Link, (Report, Time)>,
    grid: Grid<Report>,
}

impl Tracker {
    pub(crate) fn new(settings: &Settings) -> Self {
        let range = settings.interest_range() as f32 / Position::UNITS_PER_METRE as f32;
        Self {
            range,
            rounds: Rounds::new(settings.netcode.send_rate, 0.0),
            reports: BTreeMap::new(),
            grid: Grid::default(),
        }
    }
}

impl Node for Tracker {
    fn handle(&mut self, now: Time, event: Event<'_>, _: &mut Outbox) {
        match event {
            Event::Datagram { link, bytes } => {
                let held = self.reports.get(&link).map(|(report, _)| report.tick);
                let newer = Report::read(bytes).next().filter(|report| Some(report.tick) > held);
                self.reports.extend(newer.map(|report| (link, (report, now))));
            }
            Event::Closed { link, .. } => _ = self.reports.remove(&link),
            _ => {}
        }
    }

    fn wake(&mut self, now: Time, out: &mut Outbox) {
        if self.rounds.take(now).is_none() {
            return;
        }
        self.reports.retain(|_, &mut (_, heard)| now - heard < SHOWN_FOR);
        self.grid.fill(self.reports.values().map(|&(report, _)| (report.position, report)));
        let mut bytes = Vec::new();
        for (&link, (own, _)) in &self.reports {
            let mut send = |bytes: &mut Vec<u8>| {
                out.send(link, bytes, Tally::of(Traffic::Area, bytes.len()));
                bytes.clear();
            };
            for (_, other) in self.grid.within(own.position, self.range) {
                if bytes.len() + Report::LONGEST > MAX_PAYLOAD {
                    send(&mut bytes);
                }
                if other.player != own.player {
                    other.write(&mut bytes);
                }
            }
            if !bytes.is_empty() {
                send(&mut bytes);
            }
        }
    }

    fn next_wake(&self) -> Option<Time> {
        Some(self.rounds.next())
    }
}
