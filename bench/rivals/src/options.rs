//! The command line.

use std::collections::BTreeSet;

pub const USAGE: &str = "\
Usage: beltfire-rivals [--quick] [PART]...

Parts (all by default):
  turmoil   The simulator beside turmoil, at 100 hosts
  heap      The simulator beside a bare BinaryHeap, at 10,000 hosts
  replicon  Replication beside bevy_replicon, at 500 clients

Options:
  --quick     Shrink every load, to see that it all runs
  -h, --help  Print this";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Turmoil,
    Heap,
    Replicon,
}

#[derive(Debug, Default)]
pub struct Options {
    pub parts: BTreeSet<Part>,
    pub is_quick: bool,
    pub wants_help: bool,
}

impl Options {
    pub fn parse(words: impl Iterator<Item = String>) -> Result<Self, String> {
        let mut options = Self::default();
        for word in words {
            match word.as_str() {
                "turmoil" => _ = options.parts.insert(Part::Turmoil),
                "heap" => _ = options.parts.insert(Part::Heap),
                "replicon" => _ = options.parts.insert(Part::Replicon),
                "--quick" => options.is_quick = true,
                "-h" | "--help" => options.wants_help = true,
                _ if word.starts_with('-') => return Err(format!("there is no option `{word}`")),
                _ => return Err(format!("there is no part `{word}`")),
            }
        }
        if options.parts.is_empty() {
            options.parts = [Part::Turmoil, Part::Heap, Part::Replicon].into();
        }
        Ok(options)
    }
}
