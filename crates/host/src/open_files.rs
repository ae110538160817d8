//! Each bot has a socket, and many systems start a process with room for only 256 or 1,024.

use beltfire_assembly::InputError;

/// Raises the limit on open files to fit that many bots, which `flag` asked for.
#[cfg(unix)]
pub(crate) fn allow(players: u32, has_relay: bool, flag: &str) -> Result<(), InputError> {
    use nix::sys::resource::{Resource, getrlimit, rlim_t, setrlimit};

    const OTHER_FILES: rlim_t = 32;
    const WITH_A_TUNNEL: rlim_t = 16;
    let needed = (players as rlim_t + OTHER_FILES) * if has_relay { WITH_A_TUNNEL } else { 1 };
    match getrlimit(Resource::RLIMIT_NOFILE) {
        Ok((soft, hard)) if soft < needed => setrlimit(Resource::RLIMIT_NOFILE, needed, hard).map_err(|_| {
            let most = if hard < needed { hard } else { soft };
            let cause = format!(
                "{players} bots need {needed} open files, and this process may have {most}; raise the limit \
                 (`ulimit -n`), or spread them over several processes"
            );
            InputError::new(flag, cause)
        }),
        _ => Ok(()),
    }
}

#[cfg(not(unix))]
pub(crate) fn allow(_: u32, _: bool, _: &str) -> Result<(), InputError> {
    Ok(())
}
