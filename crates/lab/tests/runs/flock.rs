//! The war on `flock`, in small.

use crate::Summary;

const WAR: &str = "players=24, latency=140ms, smoothing=extrapolate, warmup=8s, duration=6s";

#[test]
fn it_sends_less_than_von_and_aimed_states_show_ships_nearer_the_truth() {
    let [von, flock, unaimed] = ["net=von", "net=flock", "net=flock, flock.lead=false"]
        .map(|net| Summary::of(&format!("{WAR}, {net}")));
    let share = |path: &str, of: &Summary| flock.get(path) / of.get(path);
    assert!(share("cost.upload_bytes_per_s.mean", &von) < 0.6);
    assert!(share("quality.position_error.mean", &von) < 0.7);
    assert!(share("quality.position_error.mean", &unaimed) < 0.7);
    flock.assert_within("quality.recall", 0.98..=1.0);
    assert_eq!(flock.0["counters"]["rejected.moves"], 0);
}

#[test]
fn a_crowd_sees_and_hits_through_carriers() {
    let crowd = Summary::of(
        "furball, players=40, net=flock, flock.crowd=16, flock.crowd_rate=40, smoothing=extrapolate, warmup=6s, duration=5s",
    );
    crowd.assert_within("quality.recall", 0.99..=1.0);
    crowd.assert_within("quality.hit_agreement", 0.75..=1.0);
    crowd.assert_within("quality.update_age_ms.mean", 300.0..=900.0);
    assert!(crowd.get("quality.target_error.mean") < 0.6 * crowd.get("quality.position_error.mean"));
}
