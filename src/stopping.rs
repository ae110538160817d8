//! How a server, a peer or a swarm learns that it should stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::failure::Failure;

/// Is set by Ctrl-C, by SIGTERM, and when the terminal closes.
pub(crate) fn stop_flag() -> Result<Arc<AtomicBool>, Failure> {
    let stop = Arc::new(AtomicBool::new(false));
    watch(stop.clone()).map_err(|cause| Failure::other(format!("cannot handle signals: {cause}")))?;
    Ok(stop)
}

#[cfg(unix)]
fn watch(stop: Arc<AtomicBool>) -> io::Result<()> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Under `nohup`, it has to stay ignored.
    let hang_up = io::stdout().is_terminal().then_some(SIGHUP);
    [SIGINT, SIGTERM]
        .into_iter()
        .chain(hang_up)
        .try_for_each(|signal| signal_hook::flag::register(signal, stop.clone()).map(drop))
}

/// Windows ends a process as soon as its handler returns from the console's closing. Tokio's does not return, which leaves
/// about 5 s to save.
#[cfg(windows)]
fn watch(stop: Arc<AtomicBool>) -> io::Result<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let (mut interrupt, mut pause, mut close, mut shutdown) =
        (ctrl_c()?, ctrl_break()?, ctrl_close()?, ctrl_shutdown()?);
    // It listens on, or a second signal would cut the saving short.
    let listen = async move {
        loop {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = pause.recv() => {}
                _ = close.recv() => {}
                _ = shutdown.recv() => {}
            }
            stop.store(true, std::sync::atomic::Ordering::Relaxed);
        }
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(listen)).map(drop)
}
