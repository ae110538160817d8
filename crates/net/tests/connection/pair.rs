//! A sender and a receiver that both flush every 50 ms.

use std::time::Duration;

use beltfire_net::{Action, Connection, Delivery, Inbox, Link, MAX_PAYLOAD, Outbox, Receipt, Time, Traffic};
use proptest::test_runner::{Config, RngSeed};

pub(crate) const ROUND: Duration = Duration::from_millis(50);

pub(crate) fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases, ..Config::default() }
}

/// Flushes a connection.
pub(crate) fn datagrams(connection: &mut Connection, now: Time) -> (Vec<Vec<u8>>, Option<Receipt>) {
    let mut out = Outbox::default();
    let receipt = connection.flush(now, &mut out);
    let payload = |action: Action<'_>| match action {
        Action::Send { bytes, .. } if bytes.len() <= MAX_PAYLOAD => bytes.to_vec(),
        _ => panic!("{action:?}"),
    };
    (out.actions().map(payload).collect(), receipt)
}

/// For a datagram to the receiver, or back, the rounds that each copy of it takes. No copy means loss.
pub(crate) type Path = Box<dyn FnMut(bool) -> Vec<u32>>;

pub(crate) struct Pair {
    pub now: Time,
    pub sender: Connection,
    pub path: Path,
    pub received: Vec<Vec<u8>>,
    receiver: Connection,
    in_flight: Vec<(Time, bool, Vec<u8>)>,
}

impl Pair {
    pub(crate) fn new(path: impl FnMut(bool) -> Vec<u32> + 'static) -> Self {
        // The low 32 bits of the microseconds wrap a second from now.
        let now = Time::from_micros((1_200 << 32) - 1_000_000);
        let [sender, receiver] = [(); 2].map(|()| Connection::new(now, Link::new(0)));
        Self { now, sender, receiver, path: Box::new(path), received: Vec::new(), in_flight: Vec::new() }
    }

    pub(crate) fn send(&mut self, delivery: Delivery, message: &[u8]) {
        self.sender.send(Traffic::Area, delivery, message).unwrap();
    }

    pub(crate) fn round(&mut self) -> Option<Receipt> {
        let (forth, receipt) = datagrams(&mut self.sender, self.now);
        for (is_forth, batch) in [(true, forth), (false, datagrams(&mut self.receiver, self.now).0)] {
            for bytes in batch {
                let copies = (self.path)(is_forth).into_iter();
                self.in_flight
                    .extend(copies.map(|rounds| (self.now + ROUND * rounds, is_forth, bytes.clone())));
            }
        }
        self.now += ROUND;
        let mut inbox = Inbox::default();
        for (_, is_forth, bytes) in self.in_flight.extract_if(.., |(arrival, ..)| *arrival <= self.now) {
            let end = if is_forth { &mut self.receiver } else { &mut self.sender };
            self.received.extend(end.receive(self.now, &bytes, &mut inbox).unwrap().map(Vec::from));
        }
        receipt
    }

    pub(crate) fn rounds(&mut self, count: usize) {
        (0..count).for_each(|_| _ = self.round());
    }
}
