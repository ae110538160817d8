//! The laboratory knows this overlay, its parameters and its counter.

use std::process::Command;

use serde_json::Value;

/// The summary of a short run with that setting, or what was wrong with it.
fn simulate(setting: &str) -> Result<Value, String> {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_thrifty"))
        .args("sim waypoint --net thrifty --players 12 --warmup 6s --duration 10s".split(' '))
        .args(["--set", setting, "--out"])
        .arg(folder.path())
        .output()
        .unwrap();
    #[allow(clippy::disallowed_methods, reason = "a test reads its results")]
    match output.status.success() {
        true => {
            Ok(serde_json::from_slice(&std::fs::read(folder.path().join("summary.json")).unwrap()).unwrap())
        }
        false => Err(String::from_utf8(output.stderr).unwrap()),
    }
}

#[test]
fn its_parameter_is_a_key_and_its_counter_a_result() {
    let [plain, thrifty] = ["thrifty.every=1", "thrifty.every=4"].map(|setting| simulate(setting).unwrap());
    assert_eq!(plain["counters"]["thrifty.thinned"], 0);
    assert!(thrifty["counters"]["thrifty.thinned"].as_u64().unwrap() > 0);
    let upload = |summary: &Value| summary["cost"]["upload_bytes_per_s"]["mean"].as_f64().unwrap();
    assert!(upload(&thrifty) < upload(&plain), "{} against {}", upload(&thrifty), upload(&plain));
}

#[test]
fn a_value_out_of_range_is_refused() {
    let error = simulate("thrifty.every=0").unwrap_err();
    assert!(error.contains("thrifty.every"), "{error}");
}
