//! No file causes a panic, and what is accepted is whole.

use beltfire_net_sim::{Matrix, Unit};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const SAMPLES: [&str; 5] = [
    "Year,2024\n,a,b,c\na,,,\nb,10,,\nc,20,30,\n",
    "0 10 20\n10 0 30\n20 30 0\n",
    "Title\n;a;b\n\"a\";0;1,5\nb;1.200,5;0\n",
    ",0,1\n0,0,5\n1,,0\n",
    r#"{"data": {"a": {"b": 10}, "b": {"a": NaN, "c": "7"}}}"#,
];
const SCRAPS: [&str; 16] =
    ["", ",", ";", "\t", " ", "\n", "\"", "\\", "[", "}", "#", "é", "0", "1e308", "-", "\x1b"];

fn check(bytes: &[u8]) {
    for unit in [None, Some(Unit::Microseconds)] {
        match Matrix::parse(bytes, unit) {
            Ok(matrix) => {
                let hosts = matrix.summary().hosts;
                assert!((0..hosts).all(|a| (0..hosts).all(|b| matrix.rtt(a, b).is_zero() == (a == b))));
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2_000, ..Default::default() })]

    #[test]
    fn random_bytes(bytes: Vec<u8>) {
        check(&bytes);
    }

    #[test]
    fn damaged_files(
        sample in select(&SAMPLES[..]),
        edits in prop::collection::vec((any::<Index>(), 0..2usize, select(&SCRAPS[..])), 1..6),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, length, scrap) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..start + length, scrap.bytes());
        }
        check(&bytes);
    }
}
