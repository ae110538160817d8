//! The load in `turmoil`, with one task and one socket on each host.

use std::cell::Cell;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use tokio::time::{Instant, interval_at};
use turmoil::net::UdpSocket;
use turmoil::{Builder, Sim};

use super::load::{Heard, LEAST_DELAY, Load, MARGIN, MOST_DELAY, PAYLOAD, PERIOD, SEED, payload};
use crate::Result;
use crate::measure::timed;

const PORT: u16 = 9_000;

#[derive(Clone)]
struct Talker {
    number: usize,
    peers: Vec<SocketAddr>,
    phase: Duration,
    rounds: u32,
    heard: Rc<Cell<Heard>>,
}

impl Talker {
    async fn talk(self) -> turmoil::Result {
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, PORT)).await?;
        let mut period = interval_at(Instant::now() + self.phase, PERIOD);
        let (mut round, mut buffer) = (0, [0; PAYLOAD]);
        loop {
            tokio::select! {
                biased;
                _ = period.tick(), if round < self.rounds => {
                    let bytes = payload(self.number, round);
                    for &peer in &self.peers {
                        socket.send_to(&bytes, peer).await?;
                    }
                    round += 1;
                }
                received = socket.recv_from(&mut buffer) => {
                    let mut heard = self.heard.get();
                    heard.read(&buffer[..received?.0]);
                    self.heard.set(heard);
                }
            }
        }
    }
}

/// CPU seconds a datagram. Every host is run once in each `tick`, and datagrams arrive only between ticks.
pub fn run(load: &Load, tick: Duration) -> Result<f64> {
    let mut sim = Builder::new()
        .rng_seed(SEED)
        .tick_duration(tick)
        .simulation_duration(PERIOD * load.rounds() + 2 * MARGIN)
        .min_message_latency(LEAST_DELAY)
        .max_message_latency(MOST_DELAY)
        .build();
    let addresses = Vec::from_iter((0..load.hosts.len()).map(|number| sim.lookup(format!("host-{number}"))));
    let heard = Rc::<Cell<Heard>>::default();
    for (number, host) in load.hosts.iter().enumerate() {
        let peers = host.peers.iter().map(|&peer| (addresses[peer], PORT).into()).collect();
        let talker = Talker { number, peers, phase: host.phase, rounds: load.rounds(), heard: heard.clone() };
        sim.host(addresses[number], move || talker.clone().talk());
    }
    run_for(&mut sim, MARGIN)?;
    let before = heard.get().datagrams;
    let (seconds, outcome) = timed(|| run_for(&mut sim, PERIOD * load.timed_rounds));
    outcome?;
    let delivered = heard.get().datagrams - before;
    run_for(&mut sim, MARGIN)?;
    load.check("turmoil", heard.get())?;
    Ok(seconds / delivered as f64)
}

fn run_for(sim: &mut Sim<'_>, duration: Duration) -> Result<()> {
    let end = sim.elapsed() + duration;
    while sim.elapsed() < end {
        sim.step()?;
    }
    Ok(())
}
