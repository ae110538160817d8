//! A node that records what it is told, and checks the order.

use std::collections::BTreeSet;

use beltfire_net::{Event, Link, Node, Outbox, Tally, Time, Traffic};

pub(crate) const LINK: Link = Link::new(0);

#[derive(Debug, Default)]
pub(crate) struct Probe {
    /// Everything but datagrams and budgets, and when it came.
    pub events: Vec<Event<'static>>,
    pub times: Vec<Time>,
    pub budgets: Vec<u64>,
    pub datagrams: Vec<(Link, Vec<u8>)>,
    pub wakes: Vec<Time>,
    pub alarm: Option<Time>,
    pub open: BTreeSet<Link>,
    /// Whether it asks to be woken again at once.
    pub is_restless: bool,
    latest: Time,
}

impl Probe {
    /// The number that each datagram started with.
    pub(crate) fn numbers(&self) -> Vec<u32> {
        self.datagrams.iter().map(|(_, bytes)| u32::from_le_bytes(*bytes.first_chunk().unwrap())).collect()
    }

    fn see(&mut self, now: Time) {
        assert!(std::mem::replace(&mut self.latest, now) <= now, "time ran backward");
    }
}

/// Sends a datagram of that size that starts with that number.
pub(crate) fn send(out: &mut Outbox, link: Link, number: u32, size: usize) {
    let mut bytes = number.to_le_bytes().to_vec();
    bytes.resize(size, 0xa5);
    out.send(link, &bytes, Tally::of(Traffic::Area, size));
}

impl Node for Probe {
    fn handle(&mut self, now: Time, event: Event<'_>, _: &mut Outbox) {
        self.see(now);
        let event = match event {
            Event::Datagram { link, bytes } => {
                assert!(self.open.contains(&link), "a datagram came over a closed link");
                return self.datagrams.push((link, bytes.to_vec()));
            }
            Event::Budget { link, bytes_per_s } => {
                assert!(self.open.contains(&link), "a closed link has a budget");
                return self.budgets.push(bytes_per_s);
            }
            Event::Connected { link, contact, incoming } => {
                assert!(self.open.insert(link), "an open link was opened");
                Event::Connected { link, contact, incoming }
            }
            Event::Closed { link, reason } => {
                assert!(self.open.remove(&link), "a closed link was closed");
                Event::Closed { link, reason }
            }
            Event::Failed { contact } => Event::Failed { contact },
            _ => unreachable!("{event:?}"),
        };
        self.events.push(event);
        self.times.push(now);
    }

    fn wake(&mut self, now: Time, _: &mut Outbox) {
        self.see(now);
        self.wakes.push(now);
        self.alarm = None;
    }

    fn next_wake(&self) -> Option<Time> {
        if self.is_restless { Some(Time::ZERO) } else { self.alarm }
    }
}
