//! Any file, as BonnMotion or ns-2 movement.

#![no_main]

use beltfire_assembly::Mobility;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    match Mobility::parse(file) {
        Ok(mobility) => {
            for node in &mobility.nodes {
                assert!(!node.is_empty() && node.is_sorted_by_key(|waypoint| waypoint.0));
                assert!(node.iter().all(|(time, place)| (time + place.iter().sum::<f64>()).is_finite()));
            }
            assert!(!mobility.to_string().contains("NaN"));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
