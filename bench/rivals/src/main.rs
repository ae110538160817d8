//! Measures Beltfire's simulator and replication beside other libraries, in one process and by its CPU time.

mod datagrams;
mod measure;
mod options;
mod replication;
mod report;

use std::process::ExitCode;

use options::{Options, Part, USAGE};

/// An error means that one side did not do the work, so that its figures are worth nothing.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    match Options::parse(words) {
        Err(cause) => {
            eprintln!("error: {cause}\n\n{USAGE}");
            ExitCode::from(2)
        }
        Ok(options) if options.wants_help => {
            println!("{USAGE}");
            ExitCode::SUCCESS
        }
        Ok(options) => run(&options).map_or_else(
            |cause| {
                eprintln!("error: {cause}");
                ExitCode::FAILURE
            },
            |()| ExitCode::SUCCESS,
        ),
    }
}

fn run(options: &Options) -> Result<()> {
    println!(
        "Times are this process's CPU time. The sides take turns, and a ratio is taken within each turn."
    );
    if options.is_quick {
        println!("This is a quick run: its loads are smaller than those that the targets are for.");
    }
    if cfg!(debug_assertions) {
        println!("This is a debug build: add --release for figures that mean something.");
    }
    options.parts.iter().try_for_each(|part| match part {
        Part::Turmoil => datagrams::beside_turmoil(options.is_quick),
        Part::Heap => datagrams::beside_heap(options.is_quick),
        Part::Replicon => replication::beside_replicon(options.is_quick),
    })
}
