//! Asking a home router to forward a port.

use std::net::SocketAddr;
use std::num::NonZeroU16;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::worker::Worker;
use crate::Error;

const PATIENCE: Duration = Duration::from_secs(5);
/// How long the router gets to hear that the port is given back.
const PARTING: Duration = Duration::from_millis(200);

/// A UDP port that the router forwards, by UPnP, NAT-PMP or PCP. It is renewed until it is dropped, and then given back.
pub struct MappedPort {
    address: SocketAddr,
    worker: Worker,
}

/// Gives the router's address, and what keeps the mapping alive.
pub(super) async fn map(port: u16) -> Option<(portmapper::Client, SocketAddr)> {
    let client = portmapper::Client::default();
    let ask = async {
        // Without a probe, it would try UPnP alone.
        _ = client.probe().await;
        client.update_local_port(NonZeroU16::new(port)?);
        *client.watch_external_address().wait_for(Option::is_some).await.ok()?
    };
    let address = timeout(PATIENCE, ask).await.ok()??;
    Some((client, address.into()))
}

impl MappedPort {
    /// Asks the router, and waits up to 5 s for it. This sends to the default gateway, and a multicast to the local network.
    pub fn open(port: u16) -> Result<Self, Error> {
        let (worker, address) = Worker::start("port mapping", async move |stop| {
            let (client, address) = map(port).await.ok_or(Error::NoMapping(port))?;
            let work = async move {
                stop.wait().await;
                client.deactivate();
                sleep(PARTING).await;
            };
            Ok((address, work))
        })?;
        Ok(Self { address, worker })
    }

    /// The router's own address and port, at which others reach this machine.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for MappedPort {
    fn drop(&mut self) {
        self.worker.finish();
    }
}
