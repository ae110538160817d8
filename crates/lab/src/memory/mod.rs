//! Whether a run fits in memory.

mod demand;

use std::fmt;

use beltfire_assembly::InputError;
use beltfire_assembly::keys::Quoted;
pub(crate) use demand::Demand;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The environment variable that says how much memory runs may take, in place of what the system says.
pub(crate) const VARIABLE: &str = "BELTFIRE_MEMORY";

/// The memory that runs can have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    /// For all runs together.
    pub(crate) shared: u64,
    /// For any one, and what sets that.
    each: (u64, &'static str),
}

impl Room {
    /// As much as the user says.
    pub(crate) fn of(bytes: u64) -> Self {
        Self { shared: bytes, each: (bytes, "BELTFIRE_MEMORY allows") }
    }

    /// What this process and its children can have now. A limit that the system does not tell is taken to be none.
    pub(crate) fn now() -> Result<Self, InputError> {
        if let Some(text) = std::env::var_os(VARIABLE).filter(|text| !text.is_empty()) {
            let text = text.to_string_lossy();
            let cause =
                || format!("it cannot be {}: use a size such as 8GB or 500MB, or unlimited", Quoted(&text));
            return size(&text).map(Self::of).ok_or_else(|| InputError::new(VARIABLE, cause()));
        }
        let (Ok(mut system), Ok(id)) = (System::new(), sysinfo::get_current_pid()) else {
            return Ok(Self::of(u64::MAX));
        };
        system.refresh_memory();
        let memory = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory);
        let Some(process) = system.process(id) else { return Ok(Self::of(u64::MAX)) };
        // An estimate includes what the process holds already, and a group's cached files give way.
        let held = process.memory();
        let free =
            Some(system.available_memory()).filter(|&free| free > 0).map_or(u64::MAX, |free| free + held);
        let group = process.cgroup_limits().or_else(|| system.cgroup_limits());
        let group = group.map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss) + held);
        let mapped = process.virtual_memory().saturating_sub(held);
        let shared = (free, "the machine can spare").min((group, "the cgroup's limit leaves"));
        let each = shared.min((address_space().saturating_sub(mapped), "ulimit -v leaves"));
        Ok(Self { shared: shared.0, each })
    }

    /// Whether a run fits by itself, or else both figures.
    pub(crate) fn admit(self, demand: Demand) -> Result<(), String> {
        let (room, limit) = self.each;
        if demand.bytes <= room {
            return Ok(());
        }
        Err(format!(
            "the run needs an estimated {} of memory, and {limit} {}; use fewer players, or set {VARIABLE}=unlimited \
             to try anyway",
            Bytes(demand.bytes),
            Bytes(room)
        ))
    }
}

#[cfg(unix)]
fn address_space() -> u64 {
    use nix::sys::resource::{Resource, getrlimit};

    getrlimit(Resource::RLIMIT_AS).map_or(u64::MAX, |(soft, _)| soft as _)
}

#[cfg(not(unix))]
fn address_space() -> u64 {
    u64::MAX
}

fn size(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic())?);
    let factor = match unit {
        "unlimited" if number.is_empty() => return Some(u64::MAX),
        "m" | "mb" => 1e6,
        "g" | "gb" => 1e9,
        "t" | "tb" => 1e12,
        "mib" => 1_048_576.0,
        "gib" => 1_073_741_824.0,
        _ => return None,
    };
    number.trim().parse().ok().filter(|&number: &f64| number > 0.0).map(|number| (number * factor) as u64)
}

/// Shows an amount of memory.
pub(crate) struct Bytes(pub(crate) u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 as f64 {
            bytes @ ..1e9 => write!(f, "{:.0} MB", bytes / 1e6),
            bytes @ ..1e12 => write!(f, "{:.1} GB", bytes / 1e9),
            bytes => write!(f, "{:.1} TB", bytes / 1e12),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_needs_a_unit() {
        let read = ["8GB", " 1.5 g", "2MiB", "Unlimited"].map(size);
        assert_eq!(read, [8_000_000_000, 1_500_000_000, 2_097_152, u64::MAX].map(Some));
        assert_eq!(["8", "GB", "-1GB", "8 cats", "1unlimited", "é"].map(size), [None; 6]);
    }
}
