//! The laboratory's commands, for any program that has a [`Registry`].
//!
//! [`main`] is a whole program. One with commands of its own flattens [`Command`] into them.

mod compare;
mod failure;
pub(crate) mod interrupt;
pub(crate) mod job;
mod overrides;
mod report;
mod scenario;
mod setup;
mod sim;
mod sweep;
mod watch;

use std::process::ExitCode;

use beltfire_net::overlay::Registry;
use clap::{Parser, Subcommand};
pub use failure::{Failure, print, remark};
pub use overrides::{Overrides, apply};
use setup::Setup;
pub use watch::Window;

/// One of the laboratory's commands, with its flags.
#[derive(Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Run one simulation and write its results
    Sim(Box<sim::Sim>),
    /// Run a scenario on several networks and seeds, and write one report that ranks them
    Compare(Box<compare::Compare>),
    /// Run a grid of simulations from a TOML file, on all cores or on Slurm
    Sweep(sweep::Sweep),
    /// Make a report from finished runs, or make that of a comparison or a sweep again
    Report(report::Report),
    /// Make one run of a comparison or a sweep
    #[command(name = job::COMMAND, hide = true)]
    Job(job::Job),
    /// List the built-in scenarios, or print one as TOML to edit
    Scenario(scenario::Scenario),
}

impl Command {
    /// As [`run`](Self::run), in a program that has a window for `sim --watch`.
    pub fn run_in(self, registry: &Registry, window: &dyn Window) -> Result<(), Failure> {
        match self {
            Self::Sim(sim) => sim.run(registry, Some(window)),
            other => other.run(registry),
        }
    }

    /// Runs it, with the overlays in `registry` as choices of network.
    pub fn run(self, registry: &Registry) -> Result<(), Failure> {
        match self {
            Self::Sim(sim) => sim.run(registry, None),
            Self::Compare(compare) => compare.run(registry),
            Self::Sweep(sweep) => sweep.run(registry),
            Self::Report(report) => report.run(),
            Self::Job(job) => job.run(registry),
            Self::Scenario(scenario) => scenario.run(registry),
        }
    }
}

#[derive(Parser)]
#[command(version, max_term_width = 110, about = "Beltfire's network laboratory")]
struct Program {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command that the process was given, and gives its exit status: 0 when done, 2 for bad input, 1 for
/// anything else.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     beltfire_lab::main(&beltfire_net::overlay::Registry::default())
/// }
/// ```
pub fn main(registry: &Registry) -> ExitCode {
    Program::parse().command.run(registry).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
