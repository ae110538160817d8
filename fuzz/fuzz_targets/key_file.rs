//! Any bytes as a key file. A refusal must repeat none of them, since they may hold the secret.

#![no_main]

use beltfire_host::{KeyFile, KeyFileError};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = KeyFile::parse(bytes, "fuzz".as_ref()) {
        assert!(matches!(error, KeyFileError::Damaged { .. } | KeyFileError::Newer { .. }));
    }
});
