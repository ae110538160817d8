//! Any bytes as a study, two summaries, distributions and a series, parted by zeros.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let table = beltfire_lab::report_of_bytes(bytes).unwrap_or_default();
    assert!(!table.contains(|c: char| c.is_control() && c != '\n'));
});
