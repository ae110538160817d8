//! The built-in scenarios are what they are said to be.

use std::time::Duration;

use beltfire_assembly::{Pilot, War};
use beltfire_game::belt::spawn_site;
use beltfire_game::{Life, PlayerId, View};
use beltfire_lab::{Run, Scenario};
use beltfire_net::overlay::Registry;
use beltfire_sync::{Detail, Fact};
use serde_json::json;

use crate::{Summary, column, networks, results, scenario};

#[test]
fn each_reads_back_from_its_printed_file() {
    let keys = Scenario::keys(&Registry::default());
    for (name, _) in Scenario::list() {
        let (built_in, mut read) = (Scenario::built_in(name).unwrap(), Scenario::default());
        keys.read_toml(&mut read, keys.write_toml(&built_in).as_bytes(), name).unwrap();
        assert_eq!((&read.settings, &read.timeline), (&built_in.settings, &built_in.timeline), "{name}");
        assert_eq!(keys.values(&read), keys.values(&built_in));
    }
}

#[test]
fn waypoint_has_the_reference_parameters_and_about_its_neighbours() {
    let summary = Summary::of("waypoint");
    let reference = json!({
        "players": 100, "vision": "120m", "cruise_speed": "16m/s", "send_rate": 5, "latency": "60ms", "loss": "2%",
        "uplink": "131.072kbit/s", "downlink": "983.04kbit/s", "queue": "3s", "transport": "udp", "smoothing": "off",
    });
    for (key, value) in reference.as_object().unwrap() {
        assert_eq!(&summary.0["scenario"][key], value);
    }
    // The reference has from 3.9 to 4.4 neighbours, and 4.6 with 1,000 players.
    summary.assert_within("quality.neighbours", 3.8..=4.5);
    Summary::of("waypoint, players=1000, warmup=1s, duration=4s").assert_near(
        "quality.neighbours",
        4.6,
        0.25,
    );
    assert_eq!(["team", "object"].map(|kind| summary.get(&format!("cost.by_traffic.{kind}"))), [0.0; 2]);
    // Five reports a second, of about ten bytes, each under 28 bytes of headers.
    summary.assert_near("cost.upload_bytes_per_s.mean", 5.0 * 38.0, 5.0);
}

#[test]
fn a_walker_is_shown_as_far_behind_as_its_report_is_old() {
    // Each hop takes 30 ms, and the report then waits half a round.
    for (net, hops) in [("mesh", 1.0), ("server", 2.0)] {
        let keys = format!("waypoint, net={net}, players=20, duration=40s, loss=0%, uplink=unlimited");
        let summary = Summary::of(&keys);
        summary.assert_near("quality.update_age_ms.mean", hops * 130.0, hops * hops * 5.0);
        let age = summary.get("quality.update_age_ms.mean") / 1e3;
        summary.assert_near("quality.position_error.mean", 16.0 * age, 0.05);
    }
}

#[test]
fn waypoint_refuses_smoothing() {
    let registry = Registry::default();
    let refusal =
        Run::new(&scenario("waypoint, smoothing=extrapolate", &registry), &registry, 1).err().unwrap();
    assert!(refusal.to_string().starts_with("smoothing: players who tell only their positions"));
}

#[test]
fn in_a_furball_all_fight_and_each_has_nearly_all_in_range() {
    let registry = Registry::default();
    for (players, seconds) in [(24, 60), (120, 15)] {
        let settings = scenario(&format!("furball, players={players}"), &registry).settings;
        let mut war = War::new(&settings, &registry, Pilot::Bot, Duration::ZERO, 1).unwrap();
        let (mut view, mut has_fired) = (View::default(), vec![false; players]);
        war.run_for(Duration::from_secs(2));
        for _ in 0..seconds {
            war.run_for(Duration::from_secs(1));
            let places = Vec::from_iter(war.players.iter().zip(&mut has_fired).map(|(&host, has_fired)| {
                let seat = war.simulation.node(host).seat().unwrap();
                assert!(seat.view(war.simulation.local_time(host), Detail::Own, &mut view));
                *has_fired |= seat.journal().read(&mut 0).any(|fact| matches!(fact, Fact::Fired(_)));
                view.own.body.position
            }));
            for here in &places {
                let others =
                    places.iter().filter(|there| there.within(*here, settings.rules.vision)).count() - 1;
                assert!(100 * others >= 95 * (players - 1), "{others} of {players}");
            }
        }
        let fighters = has_fired.iter().filter(|&&has_fired| has_fired).count();
        assert!(100 * fighters >= 95 * players, "{fighters} of {players}");
    }
}

/// Bots go nowhere but to the point, its regenerators and each other, and none of that depends on their number.
#[test]
fn a_furball_of_a_thousand_has_all_its_places_in_range_of_each_other() {
    let settings = scenario("furball, players=1000", &Registry::default()).settings;
    let (rules, belt) = (&settings.rules, settings.belt());
    let point = belt.upgrade_point(0);
    let starts = (0..1000).map(|player| spawn_site(PlayerId(player), Life(0), rules, &belt).position);
    let mut places = starts.chain(belt.points_in(point.cell()).map(|point| belt.position_of(point)));
    assert_eq!(belt.upgrade_points(), 1);
    assert!(places.all(|place| place.within(belt.position_of(point), 0.35 * rules.vision)));
}

#[test]
fn judging_a_sample_of_the_views_changes_nothing_in_the_match() {
    let [all, some] =
        ["all", "12"].map(|viewers| Summary::of(&format!("furball, players=36, viewers={viewers}")));
    assert_eq!((&all.0["cost"], &all.0["game"]), (&some.0["cost"], &some.0["game"]));
    let [all, some] = [all, some].map(|summary| summary.get("quality.position_error.mean"));
    assert!(all != some && (some / all - 1.0).abs() < 0.3, "{all} and {some}");
}

#[test]
fn churn_keeps_the_population_steady_and_stays_have_their_mean() {
    let results = results("waypoint, churn=2min, duration=10min", 1);
    let summary = Summary::read(&results);
    assert_eq!(summary.get("population.player_seconds"), 100.0 * 600.0);
    assert!(column(&results, "players").iter().all(|players| (97.0..=100.0).contains(players)));
    // 500 are expected, give or take 22, and half of them to crash.
    let arrived = summary.get("population.arrived");
    summary.assert_near("population.arrived", 500.0, 70.0);
    summary.assert_near("population.crashed", arrived / 2.0, 35.0);
    summary.assert_near("population.left", arrived - summary.get("population.crashed"), 0.0);
    // Rates are over the time online, so coming and going does not change them.
    summary.assert_near("cost.upload_bytes_per_s.mean", 5.0 * 38.0, 5.0);
    // Most newcomers have someone to find. That takes a handshake, a round of their own and one of the server's.
    summary.assert_within("quality.discovery_by_cause_ms.join.count", 0.85 * arrived..=arrived);
    summary.assert_within("quality.discovery_by_cause_ms.join.mean", 300.0..=600.0);
    assert_eq!([summary.get("quality.joined"), summary.get("quality.largest_component")], [1.0; 2]);
}

#[test]
fn churn_loses_a_third_at_once_and_is_split_for_twenty_seconds() {
    let results = results("churn, players=45, latency=40ms", 1);
    let (summary, players) = (Summary::read(&results), column(&results, "players"));
    assert_eq!(summary.0["scenario"]["churn"], "2min");
    assert!(players[19] >= 44.0 && (29.0..=32.0).contains(&players[20]), "{players:?}");
    let largest = column(&results, "largest_component");
    let split = Vec::from_iter((0..100).filter(|&second| largest[second] < 0.7));
    assert_eq!(split[..20], Vec::from_iter(50..70));
    // A server is not crashed, and its clients connect again by themselves.
    summary.assert_near("quality.whole_s.0", 0.0, 0.0);
    summary.assert_within("quality.whole_s.1", 0.1..=10.0);
    summary.assert_within("quality.recovery_s.1", 0.1..=10.0);
    for cause in ["join", "respawn", "teleport"] {
        assert!(summary.get(&format!("quality.discovery_by_cause_ms.{cause}.count")) > 0.0, "{cause}");
    }
}

#[test]
fn a_goodbye_is_noticed_sooner_than_a_crash() {
    let keys = "waypoint, net=mesh, players=16, duration=25s, churn=20s";
    let [polite, rude] = ["0%", "100%"].map(|share| Summary::of(&format!("{keys}, churn_crashes={share}")));
    assert!(polite.get("quality.precision") > rude.get("quality.precision") + 0.02);
    assert_eq!(polite.get("population.left"), rude.get("population.crashed"));
}

#[test]
fn those_who_come_and_go_are_not_charged_to_team_delivery() {
    let summary =
        Summary::of("net=mesh, players=16, extent=2km, latency=40ms, warmup=3s, duration=25s, churn=20s");
    summary.assert_within("quality.team_delivery", 0.97..=1.0);
}

#[test]
fn a_newcomer_whose_entry_has_gone_tries_another() {
    let summary =
        Summary::of("waypoint, net=mesh, players=12, warmup=0s, duration=12s, timeline=crash 50% at 0s");
    assert!(summary.get("population.retried") > 0.0);
    assert_eq!(summary.get("quality.joined"), 1.0);
}

#[test]
fn under_churn_a_seed_fixes_every_byte_and_who_comes_and_goes_on_every_network() {
    let mut populations = Vec::new();
    for net in networks() {
        let faults = "timeline=crash 30% at 1s; partition 50% at 2s for 2s";
        let keys =
            format!("churn, net={net}, players=10, churn=10s, warmup=3s, duration=6s, loss=1%, {faults}");
        let [one, two] = [1, 2].map(|threads| results(&keys, threads));
        assert!(one.summary_json() == two.summary_json() && one.series_csv() == two.series_csv(), "on {net}");
        let summary = Summary::read(&one);
        populations.push(["arrived", "left", "crashed"].map(|key| summary.get(&format!("population.{key}"))));
    }
    assert!(populations.iter().all(|other| *other == populations[0] && other[0] > 0.0), "{populations:?}");
}

/// It takes so many for a server and the oracle to share their passes among threads.
#[test]
fn a_crowded_server_gives_the_same_bytes_on_any_number_of_threads() {
    let keys = "players=260, warmup=5s, duration=1s, loss=2%, jitter=10ms";
    let [one, three] = [1, 3].map(|threads| results(keys, threads));
    assert!(one.summary_json() == three.summary_json() && one.series_csv() == three.series_csv());
    assert!(Summary::read(&one).get("game.hits") > 0.0);
}
