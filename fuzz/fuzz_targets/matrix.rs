//! Any file, as a latency matrix.

#![no_main]

use beltfire_net_sim::{Latency, Matrix};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    match Matrix::parse(file, None) {
        Ok(matrix) => {
            let hosts = matrix.summary().hosts;
            assert!((0..hosts).all(|a| (0..hosts).all(|b| matrix.rtt(a, b).is_zero() == (a == b))));
            let latency = Latency::matrix(matrix, 1);
            latency.central_site(&[latency.site(0), latency.site(1)]);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
