//! What it costs to replicate a war's ships to all of its players.

mod audit;
mod components;
mod ours;
mod recording;
mod replicon;
mod visibility;

use beltfire_game::TICK_RATE;
use recording::Recording;

use crate::Result;
use crate::measure::Series;
use crate::report::{self, Target};

/// Ticks between a client's snapshots: 20 a second.
const GAP: usize = 3;
/// Ticks that a message takes either way: 50 ms. Nothing is lost.
const DELAY: usize = GAP;

/// What one side spent on the timed ticks: CPU seconds, and bytes of payload.
#[derive(Clone, Copy, Default)]
struct Cost {
    server: f64,
    clients: f64,
    down: usize,
    up: usize,
}

pub fn beside_replicon(is_quick: bool) -> Result<()> {
    // The scenario measures from 10 s to 70 s, and this is the middle of that.
    let (players, turns, window) = if is_quick { (40, 1, 10..12) } else { (500, 5, 37..43) };
    report::heading(&format!(
        "replicon: seconds {} to {} of a belt-war, sent to its {players} players 20 times a second",
        window.start, window.end
    ));
    let recording = Recording::new(players, window)?;
    println!("  A client has {:.1} ships in range on average.", audit::mean_in_range(&recording));
    let turn = |_| Ok((ours::run(&recording)?, replicon::run(&recording)?));
    let turns: Vec<_> = (0..turns).map(turn).collect::<Result<_>>()?;
    println!("  After every snapshot, every client of both held exactly those, bit for bit.");

    let seconds = recording.timed_ticks() as f64 / TICK_RATE as f64;
    let compare = |what: &str, figure: &dyn Fn(&Cost) -> f64, target: Option<Target>| {
        let ours = Series::of(&turns, |(ours, _)| figure(ours) / seconds);
        let theirs = Series::of(&turns, |(_, (theirs, _))| figure(theirs) / seconds);
        report::row(&format!("{what}: beltfire-sync"), &ours);
        report::row(&format!("{what}: bevy_replicon"), &theirs);
        let (label, ratio) = (format!("{what}: ours / replicon"), ours.over(&theirs));
        match target {
            Some(target) => report::judged(&label, &ratio, target),
            None => report::row(&label, &ratio),
        }
    };
    let each = |bytes: usize| bytes as f64 / f64::from(players);
    report::columns("Payload bytes a second, for each client");
    compare("down", &|cost| each(cost.down), None);
    compare("up", &|cost| each(cost.up), None);
    compare("both ways", &|cost| each(cost.down + cost.up), Some(Target::AtMost(1.0 / 2.0)));
    report::columns("CPU milliseconds for a second of the war");
    compare("server", &|cost| 1e3 * cost.server, None);
    compare("all clients", &|cost| 1e3 * cost.clients, None);
    compare("together", &|cost| 1e3 * (cost.server + cost.clients), Some(Target::AtMost(1.0 / 3.0)));
    report::row("Bevy's clients, idle", &Series::of(&turns, |(_, (_, idle))| 1e3 * idle / seconds));
    let net = Series::of(&turns, |(ours, (theirs, idle))| {
        (ours.server + ours.clients) / (theirs.server + theirs.clients - idle)
    });
    report::row("together: ours / (replicon less that)", &net);
    Ok(())
}
