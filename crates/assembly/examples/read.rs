//! Shows how an input file is read: `read matrix FILE [ms|s|us]`, `read trace FILE` or `read movement FILE`.

#![expect(clippy::disallowed_types, reason = "this is the caller that supplies the bytes")]

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::process::ExitCode;

use beltfire_assembly::Mobility;
use beltfire_net_sim::text::{MAX_BYTES, excerpt};
use beltfire_net_sim::{Matrix, Trace};

const USAGE: &str = "usage: read matrix FILE [ms|s|us] | read trace FILE | read movement FILE";
/// How many rows are printed, and how many values of each.
const SHOWN: usize = 8;

fn show() -> Result<(), Box<dyn Error>> {
    let mut words = std::env::args().skip(1);
    let (kind, path) = words.next().zip(words.next()).ok_or(USAGE)?;
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    match kind.as_str() {
        "matrix" => show_matrix(&Matrix::parse(&bytes, words.next().map(|unit| unit.parse()).transpose()?)?),
        "trace" => println!("{}", Trace::parse(&bytes)?),
        "movement" => show_movement(&Mobility::parse(&bytes)?),
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn show_matrix(matrix: &Matrix) {
    println!("{}", matrix.summary());
    let hosts = 0..matrix.summary().hosts.min(SHOWN);
    for from in hosts.clone() {
        hosts.clone().for_each(|to| print!("{:10.3}", matrix.rtt(from, to).as_secs_f64() * 1e3));
        println!("  {}", excerpt(matrix.labels().get(from).map_or("", String::as_str)));
    }
}

fn show_movement(mobility: &Mobility) {
    println!("{mobility}");
    for node in mobility.nodes.iter().take(SHOWN) {
        node.iter().take(SHOWN).for_each(|(time, [x, y, z])| print!("{time:.2} s ({x:.2} {y:.2} {z:.2})  "));
        println!();
    }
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
