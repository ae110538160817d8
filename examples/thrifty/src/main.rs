//! The laboratory's commands, with one more network.

use std::process::ExitCode;

use beltfire_net::overlay::Registry;

fn main() -> ExitCode {
    let mut registry = Registry::default();
    registry.register(thrifty::design());
    beltfire_lab::main(&registry)
}
