//! The laboratory: runs a [`Scenario`] in the simulator, compares every player's view with the truth, and
//! writes the results.

mod fault;
mod oracle;
mod output;
mod report;
mod results;
mod run;
mod scenario;
mod timing;

use beltfire_assembly::spread;
pub use fault::Fault;
pub use output::Output;
pub use results::Results;
pub use run::Run;
pub use scenario::Scenario;
pub use timing::{Stopwatch, Timing};
