//! The laboratory's commands, with one more network.

use std::process::ExitCode;

use beltfire_net::overlay::Registry;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let mut registry = Registry::default();
    registry.register(thrifty::design());
    beltfire_lab::main(&registry)
}
