//! The laboratory: runs a [`Scenario`] in the simulator, compares every player's view with the truth, and
//! writes the results. [`main`] gives a program with overlays of its own the laboratory's commands.

pub mod cli;
mod memory;
mod oracle;
mod output;
mod population;
mod record;
mod report;
mod results;
mod run;
mod scenario;
mod study;
mod timing;

use beltfire_assembly::spread;
pub use cli::main;
pub use output::Output;
#[doc(hidden)]
pub use report::study::fuzz as report_of_bytes;
pub use results::Results;
pub use run::Run;
pub use scenario::{Incident, Scenario};
pub use study::Sweep;
pub use timing::{Stopwatch, Timing};
