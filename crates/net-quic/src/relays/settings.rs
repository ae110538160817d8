//! `iroh`, set up to speak to nobody but the relay that was named and the keys that are dialled.

use std::any::Any;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use beltfire_net::IDLE_TIMEOUT;
use iroh::dns::DnsResolver;
use iroh::endpoint::{
    AckFrequencyConfig, Builder, Controller, ControllerFactory, NetReportConfig, PortmapperConfig,
    QuicTransportConfig,
};
use iroh::{RelayConfig, RelayMode, RelayUrl, SecretKey};
use iroh_relay::RelayQuicConfig;
use iroh_relay::tls::CaTlsConfig;

use crate::tls::{PROVIDER, Verifier};
use crate::transport::{ACK_DELAY, Fixed, WINDOW};
use crate::{Config, Error};

pub(super) const PURPOSE: &[u8] = b"beltfire-tunnel/1";
/// A direct path that has died gives way to the relay well before a link times out.
const PATH_TIMEOUT: Duration = Duration::from_secs(5);
const PATH_KEEP_ALIVE: Duration = Duration::from_secs(2);
/// Room for a session's whole queue.
const BUFFER: usize = 64 << 10;

/// The relay needs no TLS: all that it carries is encrypted from end to end, and a client signs a challenge.
pub(super) fn url(relay: SocketAddr) -> Result<RelayUrl, Error> {
    format!("http://{relay}")
        .parse()
        .map_err(|_| Error::Relay(format!("{relay} cannot be a relay's address")))
}

pub(super) fn endpoint(config: &Config, relay: SocketAddr) -> Result<Builder, Error> {
    let relay = RelayConfig::new(url(relay)?, Some(RelayQuicConfig::new(relay.port())));
    // With UDP blocked, only a probe over TCP shows that the relay is there.
    let mut probes = NetReportConfig::minimal();
    probes.https_probes = true;
    // An empty builder has no public relay, and publishes nothing. This resolver has no name server.
    let builder = Builder::empty()
        .dns_resolver(DnsResolver::builder().disable_fallback().build())
        .portmapper_config(PortmapperConfig::Disabled)
        .net_report_config(probes)
        .relay_mode(RelayMode::Custom(relay.into()))
        // Any key may tell a host its public address. A lie only spoils the punching.
        .ca_tls_config(CaTlsConfig::custom_server_cert_verifier(Arc::new(|_| Ok(Verifier::new(None)))))
        .crypto_provider(PROVIDER.clone())
        .secret_key(SecretKey::from_bytes(&config.identity.secret()))
        .alpns(Vec::from_iter(config.accepts.then(|| PURPOSE.to_vec())))
        .transport_config(transport());
    match config.listen.ip() {
        _ if !config.punches => Ok(builder.clear_ip_transports()),
        ip if ip.is_unspecified() => Ok(builder),
        ip => (builder.clear_ip_transports().bind_addr(SocketAddr::new(ip.to_canonical(), 0)))
            .map_err(|cause| Error::Relay(cause.to_string())),
    }
}

fn transport() -> QuicTransportConfig {
    let mut acks = AckFrequencyConfig::default();
    acks.ack_eliciting_threshold(9u8.into()).max_ack_delay(Some(ACK_DELAY)).reordering_threshold(0u8.into());
    QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(0u8.into())
        .max_concurrent_uni_streams(0u8.into())
        .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
        .default_path_max_idle_timeout(PATH_TIMEOUT)
        .default_path_keep_alive_interval(PATH_KEEP_ALIVE)
        .mtu_discovery_config(None)
        // In a batch, every packet has the size of the first. After a small one, noq 1.6 can write a frame past the end, and panic.
        .enable_segmentation_offload(false)
        .ack_frequency_config(Some(acks))
        .datagram_send_buffer_size(BUFFER)
        .datagram_receive_buffer_size(Some(BUFFER))
        .congestion_controller_factory(Arc::new(Fixed))
        .build()
}

// The sessions inside govern their own rates, and a second controller would only fight them.
impl ControllerFactory for Fixed {
    fn build(self: Arc<Self>, _: Instant, _: u16) -> Box<dyn Controller> {
        Box::new(Self)
    }
}

impl Controller for Fixed {
    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, _: bool, _: u64, _: u64) {}

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        WINDOW
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self)
    }

    fn initial_window(&self) -> u64 {
        WINDOW
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
