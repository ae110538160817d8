//! QUIC, set up for small, frequent datagrams.

mod ack_delay;
mod ids;
mod window;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use beltfire_net::{IDLE_TIMEOUT, MAX_PAYLOAD};
use quinn_proto::{ClientConfig, EndpointConfig, ServerConfig, TransportConfig};
use ring::hkdf;

pub(crate) use self::ack_delay::ACK_DELAY;
use self::ack_delay::Unhurried;
#[cfg(feature = "relays")]
pub(crate) use self::window::{Fixed, WINDOW};
use crate::Identity;
use crate::identity::random;
use crate::tls::{Credentials, Purpose, Verifier};

/// The largest packet that is taken in. No host sends more than 1,200 bytes.
pub(crate) const MAX_PACKET: usize = 1_500;
/// Room for one datagram: the rest wait in the session's own queue.
pub(crate) const SEND_BUFFER: usize = MAX_PAYLOAD + 100;
/// Emptied after every packet.
const RECEIVE_BUFFER: usize = 16 * 1_024;
/// Short, so that a restarted server turns a thousand clients away in a moment. A reset is always smaller than
/// the packet that it answers.
const RESET_INTERVAL: Duration = Duration::from_micros(100);

static TRANSPORT: LazyLock<Arc<TransportConfig>> = LazyLock::new(|| {
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(0u8.into())
        .max_concurrent_uni_streams(0u8.into())
        .max_idle_timeout((2 * IDLE_TIMEOUT).try_into().ok())
        .mtu_discovery_config(None)
        .datagram_send_buffer_size(SEND_BUFFER)
        .datagram_receive_buffer_size(Some(RECEIVE_BUFFER))
        .congestion_controller_factory(Arc::new(window::Fixed));
    Arc::new(config)
});

/// Connection ids and reset tokens follow from the identity, so a restarted host can end its old connections.
pub(crate) fn endpoint(identity: &Identity) -> EndpointConfig {
    let ids = ids::Tagged(identity.derive("beltfire connection ids"));
    let mut config = EndpointConfig::new(Arc::new(identity.derive("beltfire stateless reset")));
    config
        .cid_generator(move || Box::new(ids.clone()))
        .supported_versions(vec![1])
        .grease_quic_bit(false)
        .min_reset_interval(RESET_INTERVAL);
    config
}

pub(crate) fn dialling(
    credentials: &Credentials,
    verifier: Arc<Verifier>,
    purposes: &[Purpose],
) -> ClientConfig {
    let mut config =
        ClientConfig::new(Arc::new(Unhurried(Arc::new(credentials.dialling(verifier, purposes)))));
    config.transport_config(TRANSPORT.clone());
    config
}

/// The settings for accepting a link of that kind, or a query.
pub(crate) fn accepting(credentials: &Credentials, link: Purpose) -> Arc<ServerConfig> {
    let tls = Unhurried(Arc::new(credentials.accepting(&[link, Purpose::Status])));
    let token_key = hkdf::Prk::new_less_safe(hkdf::HKDF_SHA256, &random::<32>());
    let mut config = ServerConfig::new(Arc::new(tls), Arc::new(token_key));
    config.transport_config(TRANSPORT.clone());
    Arc::new(config)
}
