//! Any bytes as the game's settings and as an offline purse. What is accepted must read the same once it has been
//! written, and a refusal must be safe to print.

#![no_main]

use beltfire_client::{read_purse, read_settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let settings = read_settings(bytes, "fuzz");
    if let Ok(text) = &settings {
        assert_eq!(read_settings(text.as_bytes(), "fuzz").as_ref(), Ok(text));
    }
    for error in settings.err().into_iter().chain(read_purse(bytes, "fuzz").err()) {
        assert!(!error.to_string().contains(char::is_control));
    }
});
