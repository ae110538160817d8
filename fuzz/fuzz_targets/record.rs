//! Any bytes as a signed record. One that opens is exactly what its owner would have signed.

#![no_main]

use beltfire_net::overlay::Record;
use beltfire_net::{Key, Signer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(record) = Record::from_bytes(bytes, &Signer::simulated(Key::from_seed(1))) {
        let again = Record::sign(&Signer::simulated(record.owner()), record.sequence(), record.state());
        assert_eq!(again, Ok(record));
    }
});
