//! Any file, as a Mahimahi trace.

#![no_main]

use beltfire_net_sim::Trace;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    match Trace::parse(file) {
        Ok(trace) => assert!(trace.bytes_per_s() > 0 && trace.longest_gap() <= trace.length(), "{trace}"),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
