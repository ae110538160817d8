//! Figures that can be worked out by hand, and figures that must get worse with the network.

use crate::{Summary, results};

/// Sixteen players fight over one point.
const BRAWL: &str = "players=16, extent=2km, latency=40ms, warmup=5s, duration=20s";

#[test]
fn a_seed_fixes_every_byte_on_any_number_of_threads() {
    for net in ["server", "mesh"] {
        let files = |seed: u32, threads| {
            let results = results(
                &format!("net={net}, seed={seed}, players=12, duration=5s, loss=2%, jitter=5ms"),
                threads,
            );
            [results.summary_json(), results.series_csv(), results.report_html()]
        };
        let first = files(1, 1);
        assert!(first == files(1, 1) && first == files(1, 3), "on {net}");
        assert_ne!(first[1], files(2, 1)[1]);
    }
}

#[test]
fn links_and_costs_are_what_arithmetic_gives() {
    // With unlimited links a header takes no time, so both transports play the same match.
    let keys = "players=4, latency=80ms, warmup=3s, duration=10s, uplink=unlimited, downlink=unlimited";
    let [quic, udp] = ["quic", "udp"].map(|transport| Summary::of(&format!("{keys}, transport={transport}")));
    for statistic in ["mean", "p50", "p99", "max"] {
        assert_eq!(quic.get(&format!("links.rtt_ms.{statistic}")), 80.0);
        assert_eq!(quic.get(&format!("cost.links.{statistic}")), 1.0);
    }
    // Each player sends 30 datagrams a second and gets 20, and QUIC's headers are 34 bytes longer.
    quic.assert_near("cost.datagrams", 4.0 * 50.0 * 10.0, 4.0);
    for (path, rate) in [("cost.upload_bytes_per_s.mean", 30.0), ("cost.download_bytes_per_s.mean", 20.0)] {
        quic.assert_near(path, udp.get(path) + rate * 34.0, 20.0);
    }
    quic.assert_near(
        "cost.server_upload_bytes_per_s",
        4.0 * quic.get("cost.download_bytes_per_s.mean"),
        100.0,
    );
    let by_kind: f64 = ["area", "team", "object", "upkeep"]
        .iter()
        .map(|kind| quic.get(&format!("cost.by_traffic.{kind}")))
        .sum();
    let sent = 4.0 * quic.get("cost.upload_bytes_per_s.mean") + quic.get("cost.server_upload_bytes_per_s");
    assert!((by_kind - 10.0 * sent).abs() < 1.0);
}

#[test]
fn update_age_between_peers_is_the_delay_and_half_an_interval() {
    let summary =
        Summary::of("net=mesh, players=8, extent=2km, latency=200ms, send_rate=10, warmup=8s, duration=10s");
    // A peer sends the state that its ship will have a tick later.
    summary.assert_near("quality.update_age_ms.mean", 100.0 + 50.0 - 1000.0 / 60.0, 5.0);
    // A ship takes 17 bytes, after a tag and a tick in 2.
    summary.assert_near("cost.bytes_per_ship_update", 19.0, 0.0);
    assert_eq!((summary.get("cost.links.mean"), summary.get("cost.server_upload_bytes_per_s")), (7.0, 0.0));
}

#[test]
fn quality_gets_worse_with_the_network() {
    const HIGHER: f64 = 1.0;
    const LOWER: f64 = -1.0;
    let slow = [
        ("position_error.mean", HIGHER),
        ("target_error.mean", HIGHER),
        ("update_age_ms.mean", HIGHER),
        ("hit_agreement", LOWER),
    ];
    let lossy = [("recall", LOWER), ("stalled_frames", HIGHER), ("update_age_ms.p95", HIGHER)];
    for net in ["server", "mesh"] {
        let good = Summary::of(&format!("{BRAWL}, net={net}"));
        assert!(good.get("quality.recall") > 0.99 && good.get("quality.precision") > 0.99, "on {net}");
        assert!(
            good.get("quality.hit_agreement") > 0.93 && good.get("quality.stalled_frames") < 0.001,
            "on {net}"
        );
        for (change, figures) in
            [("latency=900ms", &slow[..]), ("loss=60%", &lossy), ("downlink=30kbit/s", &lossy[..2])]
        {
            let bad = Summary::of(&format!("{BRAWL}, net={net}, {change}"));
            for (figure, worse) in figures {
                let [good, bad] = [&good, &bad].map(|summary| summary.get(&format!("quality.{figure}")));
                assert!(
                    (bad - good) * worse > 0.0,
                    "{figure} on {net} went from {good} to {bad} with {change}"
                );
            }
        }
    }
}

#[test]
fn loss_slows_discovery() {
    for net in ["server", "mesh"] {
        let keys = format!("net={net}, players=16, extent=2km, latency=40ms, warmup=0s, duration=15s");
        let [good, bad] = ["0%", "40%"]
            .map(|loss| Summary::of(&format!("{keys}, loss={loss}")).get("quality.discovery_ms.mean"));
        assert!(good < bad, "{good} and {bad} on {net}");
    }
}

#[test]
fn delay_blurs_the_edge_of_sight() {
    for net in ["server", "mesh"] {
        // With short sight, ships cross its edge all the time, whatever the fighting does.
        let [good, bad] = ["40ms", "900ms"]
            .map(|rtt| Summary::of(&format!("{BRAWL}, net={net}, vision=150m, latency={rtt}")));
        for figure in ["quality.recall", "quality.precision"] {
            assert!(
                bad.get(figure) < good.get(figure) - 0.01,
                "{figure} on {net}: {} and {}",
                good.get(figure),
                bad.get(figure)
            );
        }
    }
}

#[test]
fn a_perfect_network_loses_no_signal_and_a_crash_is_no_stall() {
    assert_eq!(
        Summary::of("net=mesh, players=24, duration=30s, latency=0ms").get("quality.team_delivery"),
        1.0
    );
    assert!(
        Summary::of("players=32, duration=20s, timeline=crash 30% at 5s").get("quality.stalled_frames")
            < 0.001
    );
}

#[test]
fn players_who_never_get_a_seat_are_owned_up_to() {
    let results = results("players=8, warmup=0s, duration=5s, timeline=partition 25% at 0s for 60s", 1);
    assert!(
        results.summary_json().contains(r#""joined": 0.75"#) && results.table().contains("75.00% of players")
    );
    assert!(results.report_html().split("</header>").next().unwrap().contains("75.00% of players"));
}

#[test]
fn a_lasting_partition_splits_the_overlay_loses_signals_and_forks_owners() {
    let keys = "net=mesh, players=16, extent=2km, capture_time=1s, latency=40ms, warmup=3s, duration=40s";
    let whole = Summary::of(keys);
    assert_eq!(
        ["largest_component", "team_delivery", "objects_lost"]
            .map(|key| whole.get(&format!("quality.{key}"))),
        [1.0, 1.0, 0.0]
    );
    let split = |seed| Summary::of(&format!("{keys}, seed={seed}, timeline=partition 25% at 0s for 60s"));
    // Both sides may happen to end with the same owner.
    let split = (2..8).map(split).find(|split| split.get("quality.objects_forked") == 1.0).unwrap();
    assert_eq!(split.get("quality.largest_component"), 0.75);
    assert!(split.get("quality.team_delivery") < 1.0);
    for figure in ["recovery_s", "whole_s"] {
        assert_eq!(split.0["quality"][figure], serde_json::json!([null]));
    }
}

#[test]
fn recovery_takes_the_time_to_forget_the_crashed_and_longer_on_a_worse_network() {
    let recovery = |keys: &str| Summary::of(&format!("{BRAWL}, {keys}")).get("quality.recovery_s.0");
    // A silent ship is shown for two seconds.
    assert!((1.9..2.5).contains(&recovery("net=mesh, timeline=crash 50% at 5s")));
    let [good, bad] = ["40ms", "600ms"]
        .map(|rtt| recovery(&format!("latency={rtt}, timeline=partition 50% at 2s for 12s")));
    assert!(good < bad, "{good} s, and {bad} s on a slow network");
}

#[test]
fn on_a_mesh_the_same_war_costs_each_player_more_as_it_grows() {
    let [few, many] =
        [16, 64].map(|players| Summary::of(&format!("net=mesh, players={players}, warmup=5s, duration=25s")));
    let growth = many.get("cost.upload_bytes_per_s.mean") / few.get("cost.upload_bytes_per_s.mean");
    assert!((growth - 63.0 / 15.0).abs() < 0.4, "{growth}");
    assert!(
        many.get("game.kills") > 0.0 && many.get("game.captures") > 0.0 && many.get("quality.recall") > 0.98
    );
}

#[test]
fn the_belt_war_keeps_its_bands() {
    for players in [200, 400] {
        let summary = Summary::of(&format!("players={players}"));
        summary.assert_near("quality.neighbours", 20.0, 5.0);
        summary.assert_near("game.mean_life_s", 60.0, 30.0);
        assert!(summary.get("quality.recall") >= 0.98 && summary.get("quality.precision") >= 0.97);
        assert!(summary.get("cost.bytes_per_ship_update") <= 12.0);
        assert!(summary.get("game.captures") >= summary.get("game.upgrade_points") / 2.0);
        assert_eq!(
            summary.get("game.kills"),
            summary.get("game.teams.0.deaths") + summary.get("game.teams.1.deaths")
        );
    }
}

#[test]
fn a_slow_class_is_told_apart_from_the_rest() {
    let summary = Summary::of(
        "net=mesh, players=16, extent=2km, duration=10s, latency=20ms, classes=fibre 25%, fibre.delay=280ms",
    );
    let get = |group: &str, figure: &str| summary.get(&format!("quality.{group}.{figure}"));
    assert_eq!([get("by_class.fibre", "players"), get("by_class.other", "players")], [4.0, 12.0]);
    assert_eq!(summary.0["quality"]["by_class"]["fibre"], summary.0["quality"]["by_latency"]["250ms+"]);
    assert_eq!(get("by_latency.100-150ms", "players"), 0.0);
    // One way takes 10 ms between two of the rest, and 290 ms between two slow ones.
    assert!(
        get("by_class.fibre", "position_error_within.mean")
            > 3.0 * get("by_class.other", "position_error_within.mean")
    );
    let upload = (get("by_class.fibre", "upload_bytes_per_s")
        + 3.0 * get("by_class.other", "upload_bytes_per_s"))
        / 4.0;
    summary.assert_near("cost.upload_bytes_per_s.mean", upload, 0.01);
}

#[test]
fn each_policy_pays_for_latency_in_its_own_coin() {
    let [rewind, none, shared] = ["rewind", "none", "shared-delay"].map(|policy| {
        Summary::of(&format!(
            "players=16, extent=2km, duration=20s, latency=160ms, lag_compensation={policy}"
        ))
    });
    assert_eq!([&rewind, &none].map(|it| it.get("quality.input_delay_ms.max")), [0.0; 2]);
    shared.assert_near("quality.input_delay_ms.mean", 160.0, 20.0);
    assert!(rewind.get("quality.hit_rate") > 1.2 * none.get("quality.hit_rate"));
    assert!(rewind.get("quality.hit_miss_distance.mean") > none.get("quality.hit_miss_distance.mean"));
    assert!(rewind.get("quality.display_delay_ms.mean") > rewind.get("quality.update_age_ms.mean"));
}
