//! Any bytes as a sweep's file.

#![no_main]

use beltfire_assembly::keys::Keys;
use beltfire_lab::{Scenario, Sweep};
use beltfire_net::overlay::Registry;

thread_local! {
    static KEYS: Keys<Scenario> = Scenario::keys(&Registry::default());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| KEYS.with(|keys| {
    if let Err(error) = Sweep::parse(bytes, "fuzz", keys) {
        assert!(!error.to_string().contains(char::is_control));
    }
}));
