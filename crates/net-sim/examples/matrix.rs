//! Shows how a latency matrix is read: `matrix FILE [ms|s|us]`.

#![expect(clippy::disallowed_types, reason = "this is the caller that supplies the bytes")]

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::process::ExitCode;

use beltfire_net_sim::Matrix;

/// The side of the corner that is printed.
const SHOWN: usize = 8;

fn show() -> Result<(), Box<dyn Error>> {
    let mut words = std::env::args().skip(1);
    let path = words.next().ok_or("usage: matrix FILE [ms|s|us]")?;
    let unit = words.next().map(|word| word.parse()).transpose()?;
    let mut bytes = Vec::new();
    File::open(path)?.take(Matrix::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;

    let matrix = Matrix::parse(&bytes, unit)?;
    println!("{}", matrix.summary());
    let hosts = 0..matrix.summary().hosts.min(SHOWN);
    for from in hosts.clone() {
        hosts.clone().for_each(|to| print!("{:10.3}", matrix.rtt(from, to).as_secs_f64() * 1e3));
        println!();
    }
    Ok(())
}

fn main() -> ExitCode {
    match show() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
