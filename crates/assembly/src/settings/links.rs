//! The keys of the simulated network.

use std::path::PathBuf;
use std::time::Duration;

use beltfire_net_sim::{Transport, Unit};

use super::{LatencySource, Settings, classes};
use crate::key;
use crate::keys::units::{duration, link_rate, share};
use crate::keys::{Form, Key};

pub(super) fn delay() -> Form<Duration> {
    duration().within(Duration::ZERO..=Duration::from_secs(5))
}

/// A rate, or a trace that takes its place.
pub(super) fn capacity() -> Form<(Option<u64>, Option<PathBuf>)> {
    let write = |(rate, trace): &(_, Option<PathBuf>)| {
        trace.as_ref().map_or_else(|| link_rate().text(rate), |path| path.to_string_lossy().into_owned())
    };
    Form::new(write, |text| match link_rate().read(text) {
        Err(_) if !is_meant_as_rate(text) => Ok((None, Some(text.into()))),
        rate => Ok((rate?, None)),
    })
}

/// `1mbit` and `1,5 Mb/s` are mistakes, but `12mbps.trace` and `4g/up` are files.
fn is_meant_as_rate(text: &str) -> bool {
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || "+-., ".contains(c));
    let word = ["/s", "/sec"].iter().find_map(|per| unit.strip_suffix(per)).unwrap_or(unit);
    (unit.len() < text.len() || text.is_empty()) && word.chars().all(char::is_alphabetic)
}

pub(super) fn keys() -> Vec<Key<Settings>> {
    let units = [
        ("auto", None),
        ("ms", Some(Unit::Milliseconds)),
        ("s", Some(Unit::Seconds)),
        ("us", Some(Unit::Microseconds)),
    ];
    let transports = [("quic", Transport::Quic), ("udp", Transport::Udp)];
    let latency = Form::new(
        |source: &LatencySource| match source {
            LatencySource::Geographic => "geographic".to_owned(),
            LatencySource::Constant(round_trip) => duration().text(round_trip),
            LatencySource::File(path) => path.to_string_lossy().into_owned(),
        },
        |text| {
            let is_time =
                text.parse::<f64>().is_ok() || text.starts_with('-') || duration().read(text).is_ok();
            match text {
                "geographic" => Ok(LatencySource::Geographic),
                _ if is_time || text.is_empty() => delay().read(text).map(LatencySource::Constant),
                _ => Ok(LatencySource::File(text.into())),
            }
        },
    );
    let site = Form::new(String::clone, |text| {
        Some(text.to_owned()).filter(|text| !text.is_empty()).ok_or("name a city or a host".to_owned())
    });
    vec![
        key!(
            Settings,
            "latency",
            latency,
            latency,
            "geographic, a round trip such as 80ms, or a matrix file."
        ),
        key!(
            Settings,
            "latency_unit",
            latency_unit,
            Form::choice(units),
            "The unit of a matrix file: ms, s or us.\nauto takes ms if that is plausible, and otherwise asks."
        ),
        key!(
            Settings,
            "server_site",
            server_site,
            site.or("central"),
            "Where a server or hub is: a city of the geographic model, or a matrix's label or row number, from 1.\ncentral is where the mean round trip to the players is least."
        ),
        key!(
            Settings,
            "jitter",
            conditions.jitter,
            delay(),
            "Each packet is delayed by a random time up to this."
        ),
        key!(Settings, "loss", conditions.loss, share(), "The share of packets that are lost."),
        key!(
            Settings,
            "loss_burst",
            conditions.loss_burst,
            delay(),
            "The mean length of the bad spells in which a player's link loses that share.\nWith 0, each packet is lost independently."
        ),
        key!(
            Settings,
            "duplication",
            conditions.duplication,
            share(),
            "The share of packets that arrive twice."
        ),
        key!(
            Settings,
            "reordering",
            conditions.reordering,
            share(),
            "The share of packets that later ones overtake."
        ),
        Key::new(
            "uplink",
            "The rate at which a player sends, a Mahimahi trace file, or unlimited.",
            capacity(),
            |it: &Settings| (it.access.up_bytes_per_s, it.traces.up.clone()),
            |it, value| (it.access.up_bytes_per_s, it.traces.up) = value,
        ),
        Key::new(
            "downlink",
            "The rate at which a player receives, a Mahimahi trace file, or unlimited.",
            capacity(),
            |it: &Settings| (it.access.down_bytes_per_s, it.traces.down.clone()),
            |it, value| (it.access.down_bytes_per_s, it.traces.down) = value,
        ),
        key!(
            Settings,
            "queue",
            access.queue,
            delay(),
            "A packet that would wait longer for a player's link is dropped.\nWith a trace, the queue holds what its mean rate passes in this time."
        ),
        key!(
            Settings,
            "classes",
            classes,
            classes::form(),
            "none, or a list such as [\"fibre 50%\", \"dsl 30%\", \"mobile 1\"], of fibre, cable, dsl and mobile.\nCounts come first, and shares are of the rest. Who is left has the uplink, downlink and queue above."
        ),
        key!(
            Settings,
            "transport",
            transport,
            Form::choice(transports),
            "Whose headers and handshakes are charged: quic or udp."
        ),
    ]
}
