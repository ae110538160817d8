//! Any bytes as a pilot's name file, its known servers, its known matches and its profile.
//! A refusal must be safe to print.

#![no_main]

use std::path::Path;

use beltfire_host::{Invite, KnownMatches, read_known_servers, read_pilot_name, read_profile};
use beltfire_net::{Key, Signer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = Path::new("fuzz");
    let servers = read_known_servers(bytes, path);
    for address in servers.iter().flat_map(|known| known.keys()) {
        assert_eq!(&address.parse::<Invite>().unwrap().address(), address);
    }
    let matches = KnownMatches::parse(bytes, "fuzz");
    assert!(!matches.is_err_and(|error| error.to_string().contains(char::is_control)));
    let profile = read_profile(bytes, path, &Signer::simulated(Key::from_seed(1)));
    for error in [servers.err(), read_pilot_name(bytes, path).err(), profile.err()].into_iter().flatten() {
        assert!(!error.to_string().contains(char::is_control));
    }
});
