//! Latency matrices, as people save them.

mod forms;
mod garbage;
mod labels;
mod refusals;
mod values;

use beltfire_net_sim::{Matrix, Unit};

/// The round trips in a file, in milliseconds.
#[track_caller]
fn read(file: impl AsRef<[u8]>, unit: Option<Unit>) -> Vec<Vec<f64>> {
    let file = file.as_ref();
    let matrix = Matrix::parse(file, unit)
        .unwrap_or_else(|error| panic!("{error}, in:\n{}", String::from_utf8_lossy(file)));
    let hosts = 0..matrix.summary().hosts;
    let row = |from| hosts.clone().map(|to| matrix.rtt(from, to).as_micros() as f64 / 1e3).collect();
    hosts.clone().map(row).collect()
}
