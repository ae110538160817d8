//! A real server, on a thread of the game's own process.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::sync_channel;

use beltfire_host::{Dedicated, Invite, ServeError, ServerConfig};

use crate::job::Job;

/// Dropping it waits until it has told its players and saved.
pub(crate) struct Hosted {
    job: Job<Result<(), String>>,
    /// For others.
    pub(crate) invites: Vec<Invite>,
    /// For the host's own pilot.
    pub(super) home: Invite,
}

impl Hosted {
    /// Waits until it listens.
    pub(super) fn start(config: ServerConfig) -> Result<Self, String> {
        let (sender, opened) = sync_channel(1);
        let mut job = Job::start(move |stop| {
            let server = Dedicated::open(config).map_err(explain)?;
            _ = sender.send((server.address(), server.invites().to_vec()));
            server.run(stop).map_err(explain)
        });
        let Ok((address, invites)) = opened.recv() else {
            return Err(job.wait().and_then(Result::err).unwrap_or_default());
        };
        let ip = if address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { address.ip() };
        let mut home = Invite::from(SocketAddr::new(ip, address.port()));
        home.key = invites.first().and_then(|invite| invite.key);
        Ok(Self { job, invites, home })
    }

    pub(crate) fn stop(&self) {
        self.job.cancel();
    }

    /// How it ended, once it has.
    pub(crate) fn poll(&mut self) -> Option<Result<(), String>> {
        self.job.poll()
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        self.stop();
        self.job.wait();
    }
}

fn explain(error: ServeError) -> String {
    match error {
        ServeError::Network(cause) => format!("{cause}; choose another port"),
        error => error.to_string(),
    }
}
