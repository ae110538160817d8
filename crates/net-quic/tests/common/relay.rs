//! A path between two loopback sockets that can lose, delay and throttle packets.

use std::collections::VecDeque;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A packet that would wait longer than this for the bottleneck is dropped.
const QUEUE: Duration = Duration::from_millis(250);

/// One direction.
#[derive(Default)]
pub(crate) struct Lane {
    pub loss: f64,
    pub delay: Duration,
    pub bytes_per_s: Option<u32>,
    /// Every packet that was offered.
    pub seen: Vec<Vec<u8>>,
    flying: VecDeque<(Instant, usize)>,
    clear: Option<Instant>,
}

impl Lane {
    fn offer(&mut self, packet: &[u8], random: &mut ChaCha8Rng) {
        let now = Instant::now();
        let start = self.clear.map_or(now, |clear| clear.max(now));
        if !random.random_bool(self.loss) && start - now <= QUEUE {
            let bytes = packet.len() as u32 + 28;
            let clear =
                start + self.bytes_per_s.map_or(Duration::ZERO, |rate| Duration::from_secs(1) * bytes / rate);
            self.clear = Some(clear);
            self.flying.push_back((clear + self.delay, self.seen.len()));
        }
        self.seen.push(packet.to_vec());
    }

    fn deliver(&mut self, socket: &UdpSocket, to: SocketAddr) {
        while let Some((_, index)) = self.flying.pop_front_if(|(due, _)| *due <= Instant::now()) {
            socket.send_to(&self.seen[index], to).unwrap();
        }
    }
}

/// A client dials [`Relay::address`], and the server sees it come from `back`.
pub(crate) struct Relay {
    pub up: Lane,
    pub down: Lane,
    pub back: UdpSocket,
    pub random: ChaCha8Rng,
    front: UdpSocket,
    server: SocketAddr,
    client: Option<SocketAddr>,
}

pub(crate) fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

impl Relay {
    pub(crate) fn to(server: SocketAddr) -> Self {
        let (up, down, client) = Default::default();
        Self {
            up,
            down,
            back: socket(),
            front: socket(),
            server,
            client,
            random: ChaCha8Rng::seed_from_u64(1),
        }
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.front.local_addr().unwrap()
    }

    pub(crate) fn impair(&mut self, loss: f64, rtt: Duration) {
        for lane in [&mut self.up, &mut self.down] {
            (lane.loss, lane.delay) = (loss, rtt / 2);
        }
    }

    /// Moves whatever is ready.
    pub(crate) fn step(&mut self) {
        let mut buffer = [0; 2_048];
        while let Ok((length, from)) = self.front.recv_from(&mut buffer) {
            self.client = Some(from);
            self.up.offer(&buffer[..length], &mut self.random);
        }
        while let Ok(length) = self.back.recv(&mut buffer) {
            self.down.offer(&buffer[..length], &mut self.random);
        }
        self.up.deliver(&self.back, self.server);
        if let Some(client) = self.client {
            self.down.deliver(&self.front, client);
        }
    }
}
