//! What a run will take, from its scenario alone. The numbers are fitted to measured runs.

use std::f64::consts::PI;
use std::time::Duration;

use beltfire_assembly::{Goal, Mode, Movement, Settings};

use crate::{Incident, Scenario};

/// The program, and a match of nobody.
const BASE: f64 = 33e6;
/// A peer's connection, with its queues.
const LINK: f64 = 1_500.0;
/// A row of the series.
const SECOND: f64 = 1_000.0;
/// What is kept of a player who has gone.
const STAY: f64 = 4_000.0;
/// A second of one ship in a replay that is followed.
const SCRIPT: f64 = 20.0 * 72.0;
const PIECE: f64 = 60.0;

/// An estimate for one run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    /// Its peak memory.
    pub(crate) bytes: u64,
    /// Its processor time, in no unit.
    pub(crate) work: f64,
}

impl Demand {
    pub(crate) fn of(scenario: &Scenario) -> Self {
        let (settings, players) = (&scenario.settings, f64::from(scenario.most_players()));
        let seconds = scenario.length().as_secs_f64();
        let each = player(settings, players, neighbours(settings, players) + crowd(scenario, players));
        // Queues and tables reach their full size in about a minute.
        let settled = 1.0 + 0.35 * ((seconds - 15.0) / 60.0).clamp(0.0, 1.0);
        let arrivals = scenario.churn.map_or(0.0, |stay| players * seconds / stay.as_secs_f64().max(1.0));
        let pieces = if settings.mode == Mode::Planets { f64::from(settings.pieces) } else { 0.0 };
        let is_replay = settings.choreography.as_ref().is_none_or(|it| it.is_replay);
        let flown =
            if matches!(settings.movement, Movement::File(_)) && is_replay { players * seconds } else { 0.0 };
        let bytes = BASE
            + flown * SCRIPT
            + players * each * settled
            + seconds * SECOND
            + arrivals * STAY
            + pieces * PIECE;
        // Time follows memory, and a little faster: what a player holds is what it is sent.
        Self { bytes: bytes as u64, work: players * seconds * libm::pow(each, 1.4) }
    }
}

/// The bytes of one player, with its share of a server and of the oracle.
fn player(settings: &Settings, players: f64, near: f64) -> f64 {
    let group = if settings.mode == Mode::Cavern { players.min(settings.pilots.into()) } else { players };
    let near = near.min(group - 1.0);
    let links = match settings.net.as_str() {
        "server" | "relay" => 0.0,
        "mesh" => 1.3 * (group - 1.0),
        "flock" => (16.5 * libm::log(group)).max(near.min(11.0 * near.sqrt())).min(group - 1.0),
        "simmud" => (13.0 * libm::log(group)).min(group - 1.0),
        _ => (16.5 * libm::log(group)).max(near).min(group - 1.0),
    };
    if settings.is_walking() {
        return 10e3 + links * LINK + near * if settings.net == "server" { 300.0 } else { 1e3 };
    }
    let (own, neighbour) = match settings.net.as_str() {
        "server" if settings.mode == Mode::Planets => (150e3, 3e3),
        "server" => (62e3, 1_350.0),
        "relay" => (165e3, 4_500.0),
        "mesh" | "donnybrook" | "flock" => (200e3, 2_400.0),
        "simmud" => (200e3, 4_200.0),
        // In a crowd the uplinks fill, and neighbours forward what was dropped.
        "psense" => (200e3, 2e3 + 145.0 * near.min(100.0)),
        // An overlay from outside is taken to be like `von`, which sends to each neighbour directly.
        _ => (200e3, 5e3),
    };
    own * (0.45 + group / 90.0).min(1.0) + links * LINK + near * neighbour
}

/// How many others a player has in range, were there no end of them.
fn neighbours(settings: &Settings, players: f64) -> f64 {
    let vision = f64::from(settings.rules.vision);
    let sight = PI * vision * vision;
    match settings.mode {
        Mode::Belt if settings.is_walking() => {
            players * sight / (settings.plane_side() * settings.plane_side()).max(1.0)
        }
        // Ships gather at the points, of which each has 4 km² to itself.
        Mode::Belt => players / f64::from(settings.belt().upgrade_points().max(1)) * (sight / 4e6).max(1.3),
        // All start in one cavern, or in the capital.
        _ => players,
    }
}

/// The neighbours that the largest crowd adds, as a mean over all players. Only those who are near enough get there.
fn crowd(scenario: &Scenario, players: f64) -> f64 {
    let settings = &scenario.settings;
    let flashes = scenario.timeline.iter().filter_map(|item| match *item {
        Incident::Crowd { share, length, .. } => Some((share, length)),
        _ => None,
    });
    let neighbours = |(share, time): (f64, Duration)| {
        let reach = f64::from(settings.rules.boost_speed) * time.min(scenario.length()).as_secs_f64();
        let arrived =
            share * (PI * reach * reach / (4e6 * f64::from(settings.belt().upgrade_points()))).min(1.0);
        arrived * arrived * players
    };
    let all = (settings.goal == Goal::Centre).then_some((1.0, scenario.length()));
    flashes.chain(all).map(neighbours).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use beltfire_net::overlay::Registry;

    use super::*;

    /// The peaks are from `timing.json`, in megabytes.
    #[test]
    fn it_is_within_a_fifth_of_measured_peaks() {
        for (name, keys, peak) in [
            ("belt-war", "players=2 warmup=6s duration=3s", 29.0),
            ("belt-war", "players=200 warmup=6s duration=3s", 59.0),
            ("belt-war", "players=5000 warmup=6s duration=3s", 455.0),
            ("belt-war", "players=250 goal=centre duration=20s", 149.0),
            ("belt-war", "players=100 net=simmud duration=10s", 80.0),
            ("belt-war", "players=100 net=mesh warmup=6s duration=6s", 91.0),
            ("furball", "players=100 net=psense warmup=6s duration=6s", 240.0),
            ("furball", "players=300 net=flock warmup=6s duration=6s", 458.0),
            ("belt-war", "players=1000 net=flock duration=20s", 431.0),
            ("waypoint", "players=400 net=von duration=20s", 87.0),
        ] {
            let (mut scenario, table) =
                (Scenario::built_in(name).unwrap(), Scenario::keys(&Registry::default()));
            keys.split(' ').for_each(|key| table.assign(&mut scenario, key, "").unwrap());
            let ratio = Demand::of(&scenario).bytes as f64 / 1e6 / peak;
            assert!((0.8..1.2).contains(&ratio), "{name} {keys}: {ratio}");
        }
    }
}
