//! A server's figures, and the page that Prometheus reads them from. No label holds a user's text.

use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};

use beltfire_net_quic::Counters;
use beltfire_sync::{Refusal, Report};
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::listener::{Listener, PATIENCE, read_request};

const MAX_REQUEST_BYTES: usize = 8_192;
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Labelled = Family<[(&'static str, String); 1], Counter>;

/// Counts from 65 µs to half a second. One bound is the length of a tick.
pub(super) struct TickSeconds(pub(super) Histogram);

impl Default for TickSeconds {
    fn default() -> Self {
        Self(Histogram::new(exponential_buckets(1.0 / 60.0 / 256.0, 2.0, 14)))
    }
}

#[derive(Default)]
pub(super) struct Metrics {
    pub(super) tick: TickSeconds,
    pub(super) late_ticks: Counter,
    pub(super) players: Gauge,
    pub(super) bots: Gauge,
    pub(super) on_foot: Gauge,
    pub(super) connections: Gauge,
    pub(super) bans: Gauge,
    pub(super) unsaved_rows: Gauge,
    pub(super) store_failing: Gauge,
    pub(super) automatic_bans: Counter,
    pub(super) duels: Gauge,
    pub(super) queued: Gauge,
    pub(super) rated_duels: Counter,
    joins: Counter,
    refusals: Labelled,
    offences: Labelled,
    dropped: Labelled,
    sent: Counter,
    received: Counter,
}

impl Metrics {
    pub(super) fn refused(&self, why: &'static str) {
        self.refusals.get_or_create(&[("reason", why.replace(' ', "_"))]).inc();
    }

    pub(super) fn count(&self, report: &Report) {
        match report {
            Report::Seated(_) => _ = self.joins.inc(),
            Report::Refused { refusal: Refusal::Version(_), .. } => self.refused("version"),
            Report::Refused { refusal: Refusal::Full(_), .. } => self.refused("full"),
            Report::Refused { .. } => self.refused("other"),
            Report::Offended { offence, .. } => {
                self.offences.get_or_create(&[("kind", format!("{offence:?}").to_lowercase())]).inc();
            }
            _ => {}
        }
    }

    pub(super) fn follow(&self, counters: &Counters) {
        let raise = |counter: &Counter, total: u64| _ = counter.inc_by(total.saturating_sub(counter.get()));
        raise(&self.sent, counters.up.total());
        raise(&self.received, counters.down);
        for (cause, total) in counters.dropped.by_cause() {
            raise(&self.dropped.get_or_create(&[("cause", cause.to_owned())]), total);
        }
    }

    /// Serves the page. Gives the address that it is at.
    pub(super) fn publish(&self, address: SocketAddr) -> io::Result<(Listener, SocketAddr)> {
        let (socket, registry) = (TcpListener::bind(address)?, self.registry());
        let address = socket.local_addr()?;
        socket.set_nonblocking(true)?;
        let accept = move || Ok(socket.accept()?.0);
        Ok((Listener::start("metrics", accept, move |stream| respond(stream, &registry))?, address))
    }

    fn registry(&self) -> Registry {
        let mut all = Registry::with_prefix("beltfire");
        all.register("tick_seconds", "All the work from one tick to the next", self.tick.0.clone());
        all.register("late_ticks", "Ticks that were run late, with the next", self.late_ticks.clone());
        all.register("players", "Seated players, without the server's own bots", self.players.clone());
        all.register("bots", "The server's own bots", self.bots.clone());
        all.register("on_foot", "Players on the planets", self.on_foot.clone());
        all.register("connections", "Open connections, seated or not", self.connections.clone());
        all.register("joins", "Players seated", self.joins.clone());
        all.register("duels", "Duels between two from the queue", self.duels.clone());
        all.register("queued", "Players who wait for a duel", self.queued.clone());
        all.register("rated_duels", "Rated duels that were saved", self.rated_duels.clone());
        all.register("refusals", "Players turned away", self.refusals.clone());
        all.register("offences", "Things that no honest client does", self.offences.clone());
        all.register("automatic_bans", "Bans for repeated offences", self.automatic_bans.clone());
        all.register("bans", "Bans in force", self.bans.clone());
        all.register("sent_bytes", "Bytes sent, on the wire", self.sent.clone());
        all.register("received_bytes", "Bytes received, on the wire", self.received.clone());
        all.register("dropped", "Packets and connections that the transport dropped", self.dropped.clone());
        all.register(
            "unsaved_rows",
            "Profiles, bans, duels and records of the world that wait for the disk",
            self.unsaved_rows.clone(),
        );
        all.register("store_failing", "1 while saving fails", self.store_failing.clone());
        all
    }
}

fn respond(mut stream: TcpStream, registry: &Registry) -> io::Result<()> {
    stream.set_nonblocking(false)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let is_whole = |bytes: &[u8]| bytes.windows(3).any(|end| end == b"\n\r\n" || end.ends_with(b"\n\n"));
    let request = read_request(&stream, MAX_REQUEST_BYTES, is_whole)?;
    let mut body = String::new();
    let (status, kind) = if request.starts_with(b"GET /metrics ") || request.starts_with(b"GET /metrics?") {
        encode(&mut body, registry).map_err(io::Error::other)?;
        ("200 OK", OPEN_METRICS)
    } else {
        body.push_str("The only page is GET /metrics.\n");
        ("404 Not Found", "text/plain")
    };
    let head = format!("Content-Type: {kind}\r\nContent-Length: {}\r\nConnection: close", body.len());
    stream.write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").as_bytes())
}
