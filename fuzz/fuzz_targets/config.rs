//! Any bytes as a server's config. What is accepted must be valid, and must read back from its own printout.

#![no_main]

use beltfire_assembly::keys::Keys;
use beltfire_host::ServerConfig;

thread_local! {
    static KEYS: Keys<ServerConfig> = ServerConfig::keys();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| KEYS.with(|keys| {
    let mut config = ServerConfig::default();
    match keys.read_toml(&mut config, bytes, "fuzz") {
        Ok(_) => {
            assert!(config.game.settings.rules.is_valid());
            config.password = None;
            keys.read_toml(&mut ServerConfig::default(), keys.write_toml(&config).as_bytes(), "printout")
                .unwrap();
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}));
