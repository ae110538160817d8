//! Any bytes as a scenario file. What is accepted must be valid, and must read back from its own printout.

#![no_main]

use beltfire_assembly::keys::Keys;
use beltfire_lab::Scenario;
use beltfire_net::overlay::Registry;

thread_local! {
    static KEYS: Keys<Scenario> = Scenario::keys(&Registry::default());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| KEYS.with(|keys| {
    let mut scenario = Scenario::default();
    match keys.read_toml(&mut scenario, bytes, "fuzz") {
        Ok(_) => {
            assert!(scenario.settings.rules.is_valid());
            keys.read_toml(&mut Scenario::default(), keys.write_toml(&scenario).as_bytes(), "printout")
                .unwrap();
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}));
