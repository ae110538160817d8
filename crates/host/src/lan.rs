//! Finding servers on the local network, by mDNS. No socket is opened until someone asks for this.
//!
//! An announcement holds only addresses. The key and the status come from the server itself.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{SocketAddr, SocketAddrV6};
use std::time::{Duration, Instant};

use beltfire_net::Contact;
use mdns_sd::{IfKind, ScopedIp, ServiceDaemon, ServiceEvent, ServiceInfo};
use thiserror::Error;

const SERVICE: &str = "_beltfire._udp.local.";
const MAX_SERVERS: usize = 256;
const MAX_ADDRESSES: usize = 8;
const STOP_TIME: Duration = Duration::from_secs(1);

/// The local network cannot be used to announce or find servers.
#[derive(Debug, Error)]
#[error("discovery on the local network is off: {0}")]
pub struct LanError(String);

impl From<mdns_sd::Error> for LanError {
    fn from(error: mdns_sd::Error) -> Self {
        Self(error.to_string())
    }
}

struct Daemon(ServiceDaemon);

impl Daemon {
    fn start() -> Result<Self, LanError> {
        let daemon = Self(ServiceDaemon::new()?);
        daemon.0.disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])?;
        Ok(daemon)
    }
}

impl Drop for Daemon {
    /// The daemon withdraws its announcements as it stops.
    fn drop(&mut self) {
        _ = self.0.shutdown().map(|stopped| stopped.recv_timeout(STOP_TIME));
    }
}

/// Announces a server until it is dropped, under one name on every interface that it listens on.
pub(crate) struct Announcement {
    _daemon: Daemon,
}

impl Announcement {
    pub(crate) fn start(Contact { key, address }: Contact) -> Result<Self, LanError> {
        if address.ip().is_loopback() {
            return Err(LanError("it listens only on loopback".to_owned()));
        }
        let (daemon, name) = (Daemon::start()?, format!("beltfire-{:.16}", key.to_string()));
        let (host, ip) = (format!("{name}.local."), Some(address.ip()).filter(|ip| !ip.is_unspecified()));
        let service = ServiceInfo::new(SERVICE, &name, &host, ip.as_slice(), address.port(), None)?;
        if address.is_ipv4() {
            daemon.0.disable_interface(IfKind::IPv6)?;
        }
        daemon.0.register(if ip.is_some() { service } else { service.enable_addr_auto() })?;
        Ok(Self { _daemon: daemon })
    }
}

/// Listens for that long, and gives the addresses of each server that was announced, IPv4 first.
pub(crate) fn discover(time: Duration) -> Result<Vec<Vec<SocketAddr>>, LanError> {
    let (daemon, end) = (Daemon::start()?, Instant::now() + time);
    let (events, mut servers) = (daemon.0.browse(SERVICE)?, BTreeMap::<_, BTreeSet<_>>::new());
    while Instant::now() < end
        && let Ok(event) = events.recv_deadline(end)
    {
        if let ServiceEvent::ServiceResolved(service) = event
            && servers.len() < MAX_SERVERS
        {
            let known = servers.entry(service.fullname.clone()).or_default();
            known.extend(service.addresses.iter().filter_map(|ip| socket(ip, service.port)));
            *known = known.iter().copied().take(MAX_ADDRESSES).collect();
        }
    }
    Ok(servers.into_values().map(Vec::from_iter).collect())
}

/// Anyone can announce anything, so an address that no other machine can have is not asked.
fn socket(ip: &ScopedIp, port: u16) -> Option<SocketAddr> {
    let plain = ip.to_ip_addr().to_canonical();
    (!plain.is_loopback() && !plain.is_unspecified() && !plain.is_multicast()).then(|| match ip {
        ScopedIp::V6(v6) if v6.addr().is_unicast_link_local() => {
            SocketAddrV6::new(*v6.addr(), port, 0, v6.scope_id().index).into()
        }
        _ => (plain, port).into(),
    })
}
