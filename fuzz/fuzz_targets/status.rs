//! Any bytes as a server's status. What is accepted must be small and safe to print, and must read back the same.

#![no_main]

use beltfire_host::Status;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(status) = Status::decode(bytes) {
        assert!(
            ![&status.name, &status.version, &status.mode].iter().any(|text| text.contains(char::is_control))
        );
        assert!(status.encode().len() < 600);
        assert_eq!(Status::decode(&status.encode()), Ok(status));
    }
});
