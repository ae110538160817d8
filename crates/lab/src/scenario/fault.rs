//! Things that go wrong during a run.

use std::time::Duration;

use beltfire_assembly::keys::units::{duration, share};
use beltfire_assembly::keys::{Form, Quoted, suggestion};

const MAX_FAULTS: usize = 100;

/// A misfortune that befalls a share of the live players, chosen by seed, at a time after the warm-up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fault {
    /// They stop for good, without a word.
    Crash {
        /// How many, from 0 to 1.
        share: f64,
        /// When.
        at: Duration,
    },
    /// They can reach each other, but nobody else.
    Partition {
        /// How many, from 0 to 1.
        share: f64,
        /// When.
        at: Duration,
        /// For how long.
        length: Duration,
    },
}

impl Fault {
    /// When it begins, and when it is over.
    pub(crate) fn span(&self) -> (Duration, Duration) {
        match *self {
            Self::Crash { at, .. } => (at, at),
            Self::Partition { at, length, .. } => (at, at.saturating_add(length)),
        }
    }

    pub(crate) fn form() -> Form<Vec<Self>> {
        let write = |faults: &Vec<Self>| match &faults[..] {
            [] => "none".to_owned(),
            _ => faults.iter().map(Self::text).collect::<Vec<_>>().join("; "),
        };
        Form::new(write, |text| {
            let items = text.split(';').map(str::trim).filter(|&item| !item.is_empty() && item != "none");
            let mut faults = items.take(MAX_FAULTS + 1).map(Self::read).collect::<Result<Vec<_>, _>>()?;
            faults.sort_by_key(Self::span);
            let partitions: Vec<_> =
                faults.iter().filter(|fault| matches!(fault, Self::Partition { .. })).collect();
            if partitions.windows(2).any(|pair| pair[1].span().0 < pair[0].span().1) {
                return Err("one partition must end before the next begins".to_owned());
            }
            Some(faults)
                .filter(|faults| faults.len() <= MAX_FAULTS)
                .ok_or(format!("there can be {MAX_FAULTS} faults at most"))
        })
    }

    pub(crate) fn text(&self) -> String {
        let (percent, time) = (share(), duration());
        match self {
            Self::Crash { share, at } => format!("crash {} at {}", percent.text(share), time.text(at)),
            Self::Partition { share, at, length } => {
                format!("partition {} at {} for {}", percent.text(share), time.text(at), time.text(length))
            }
        }
    }

    fn read(text: &str) -> Result<Self, String> {
        let blame = |part: &str, cause| format!("{}: {cause}", Quoted(part));
        let share = |part| share().read(part).map_err(|cause| blame(part, cause));
        let time = |part| duration().read(part).map_err(|cause| blame(part, cause));
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["crash", many, "at", at] => Ok(Self::Crash { share: share(many)?, at: time(at)? }),
            ["partition", many, "at", at, "for", length] => {
                Ok(Self::Partition { share: share(many)?, at: time(at)?, length: time(length)? })
            }
            ref words => {
                let kinds = ["crash", "partition"];
                let hint =
                    words.first().filter(|word| !kinds.contains(word)).map(|word| suggestion(word, &kinds));
                Err(format!(
                    "a fault is like `crash 30% at 20s` or `partition 50% at 30s for 15s`{}",
                    hint.unwrap_or_default()
                ))
            }
        }
    }
}
