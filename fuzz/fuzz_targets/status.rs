//! Any bytes as the status of a server or a peer. What is accepted must be small and safe to print, and must read back
//! the same. A peer's description of its match must be refused in words that are safe to print, or give a match.

#![no_main]

use beltfire_host::{Charter, Status, Terms};
use beltfire_net::overlay::Registry;
use beltfire_sync::PROTOCOL;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Chance would seldom get as far as the settings, so the bytes are tried as those too.
    let (registry, mut offer, mut charter) = (Registry::default(), Status::default(), Charter::default());
    let names = Vec::from_iter(registry.names());
    charter.net = names[bytes.len() % names.len()].into();
    charter.changes = String::from_utf8_lossy(bytes).into();
    (offer.protocol, offer.peers) = (PROTOCOL, Some(charter));
    for status in [bytes, &offer.encode()].into_iter().flat_map(Status::decode) {
        let refusal = Terms::of(&status, &registry).err().map(|why| why.to_string());
        let texts = [&status.name, &status.version, &status.mode].into_iter().chain(&refusal);
        assert!(
            !texts.chain(status.peers.iter().map(|it| &it.net)).any(|text| text.contains(char::is_control))
        );
        assert!(status.encode().len() < if status.peers.is_some() { 1_400 } else { 600 });
        assert_eq!(Status::decode(&status.encode()), Ok(status));
    }
});
