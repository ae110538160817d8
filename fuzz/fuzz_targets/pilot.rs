//! Any bytes as a pilot's name file and as its known servers. A refusal must be safe to print.

#![no_main]

use std::path::Path;

use beltfire_host::{Invite, read_known_servers, read_pilot_name};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = Path::new("fuzz");
    let servers = read_known_servers(bytes, path);
    for address in servers.iter().flat_map(|known| known.keys()) {
        assert_eq!(&address.parse::<Invite>().unwrap().address(), address);
    }
    for error in servers.err().into_iter().chain(read_pilot_name(bytes, path).err()) {
        assert!(!error.to_string().contains(char::is_control));
    }
});
