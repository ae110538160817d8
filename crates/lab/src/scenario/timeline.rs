//! Things that happen to the players during a run.

use std::time::Duration;

use beltfire_assembly::keys::units::{duration, share, whole};
use beltfire_assembly::keys::{Form, Quoted, suggestion};

const MAX_INCIDENTS: usize = 100;
const KINDS: [&str; 5] = ["join", "leave", "crash", "partition", "crowd"];

/// Something that happens at a time after the warm-up. A share is of the live players, chosen by seed, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Incident {
    /// More players come.
    Join {
        /// How many.
        count: u32,
        /// When the first does.
        at: Duration,
        /// The time over which they come, evenly.
        length: Duration,
    },
    /// They say goodbye.
    Leave {
        /// How many.
        share: f64,
        /// When.
        at: Duration,
    },
    /// They stop for good, without a word.
    Crash {
        /// How many.
        share: f64,
        /// When.
        at: Duration,
    },
    /// They can reach each other, but nobody else.
    Partition {
        /// How many.
        share: f64,
        /// When.
        at: Duration,
        /// For how long.
        length: Duration,
    },
    /// A flash crowd: they make for the middle of the belt, and fight there.
    Crowd {
        /// How many.
        share: f64,
        /// When they set out.
        at: Duration,
        /// How long until they go back to the war.
        length: Duration,
    },
}

impl Incident {
    /// When it begins, and when it is over.
    pub(crate) fn span(&self) -> (Duration, Duration) {
        match *self {
            Self::Leave { at, .. } | Self::Crash { at, .. } => (at, at),
            Self::Join { at, length, .. }
            | Self::Partition { at, length, .. }
            | Self::Crowd { at, length, .. } => (at, at.saturating_add(length)),
        }
    }

    pub(crate) fn form() -> Form<Vec<Self>> {
        let write = |timeline: &Vec<Self>| match &timeline[..] {
            [] => "none".to_owned(),
            _ => timeline.iter().map(Self::text).collect::<Vec<_>>().join("; "),
        };
        Form::new(write, |text| {
            let items = text.split(';').map(str::trim).filter(|&item| !item.is_empty() && item != "none");
            let mut timeline =
                items.take(MAX_INCIDENTS + 1).map(Self::read).collect::<Result<Vec<_>, _>>()?;
            timeline.sort_by_key(Self::span);
            for kind in ["partition", "crowd"] {
                let spans = timeline.iter().filter(|it| it.text().starts_with(kind)).map(Self::span);
                if Vec::from_iter(spans).array_windows().any(|[first, next]| next.0 < first.1) {
                    return Err(format!("one {kind} must end before the next begins"));
                }
            }
            Some(timeline)
                .filter(|timeline| timeline.len() <= MAX_INCIDENTS)
                .ok_or(format!("there can be {MAX_INCIDENTS} items at most"))
        })
    }

    pub(crate) fn text(&self) -> String {
        let (percent, (at, end)) = (share(), self.span());
        let [at, length] = [at, end - at].map(|time| duration().text(&time));
        match self {
            Self::Join { count, length: Duration::ZERO, .. } => format!("join {count} at {at}"),
            Self::Join { count, .. } => format!("join {count} at {at} over {length}"),
            Self::Leave { share, .. } => format!("leave {} at {at}", percent.text(share)),
            Self::Crash { share, .. } => format!("crash {} at {at}", percent.text(share)),
            Self::Partition { share, .. } => {
                format!("partition {} at {at} for {length}", percent.text(share))
            }
            Self::Crowd { share, .. } => format!("crowd {} at {at} for {length}", percent.text(share)),
        }
    }

    fn read(text: &str) -> Result<Self, String> {
        let blame = |part: &str, cause| format!("{}: {cause}", Quoted(part));
        let share = |part| share().read(part).map_err(|cause| blame(part, cause));
        let count = |part| whole(1..=100_000).read(part).map_err(|cause| blame(part, cause));
        let time = |part| {
            duration().within(Duration::ZERO..=super::LONGEST).read(part).map_err(|cause| blame(part, cause))
        };
        Ok(match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["join", many, "at", at] => {
                Self::Join { count: count(many)?, at: time(at)?, length: Duration::ZERO }
            }
            ["join", many, "at", at, "over", length] => {
                Self::Join { count: count(many)?, at: time(at)?, length: time(length)? }
            }
            ["leave", many, "at", at] => Self::Leave { share: share(many)?, at: time(at)? },
            ["crash", many, "at", at] => Self::Crash { share: share(many)?, at: time(at)? },
            ["partition", many, "at", at, "for", length] => {
                Self::Partition { share: share(many)?, at: time(at)?, length: time(length)? }
            }
            ["crowd", many, "at", at, "for", length] => {
                Self::Crowd { share: share(many)?, at: time(at)?, length: time(length)? }
            }
            ref words => {
                let hint =
                    words.first().filter(|word| !KINDS.contains(word)).map(|word| suggestion(word, &KINDS));
                return Err(format!(
                    "an item is like `join 100 at 5s over 10s`, `leave 10% at 20s`, `crash 30% at 20s`, `partition 50% at 30s for 15s` or `crowd 50% at 10s for 1min`{}",
                    hint.unwrap_or_default()
                ));
            }
        })
    }
}
