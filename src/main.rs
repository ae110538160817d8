//! The `beltfire` command.

fn main() {}
