//! Telling the other end that acknowledgements may be late.
//!
//! A session holds an acknowledgement until it has a datagram to send anyway. The other end must know that, or
//! it takes the wait for loss. quinn always announces 25 ms, and its acknowledgement frequency extension allows
//! no more than a round trip, so the parameter is added here, on its way into the handshake.

use std::sync::Arc;
use std::time::Duration;

use quinn_proto::crypto::{ClientConfig, Keys, ServerConfig, Session, UnsupportedVersion};
use quinn_proto::transport_parameters::TransportParameters;
use quinn_proto::{ConnectError, ConnectionId, Side};

/// The longest that an acknowledgement is held.
pub(crate) const ACK_DELAY: Duration = Duration::from_millis(120);
/// `max_ack_delay` (RFC 9000, section 18.2), with a margin: its id, its length, and a two-byte integer.
const PARAMETER: [u8; 4] = [0x0b, 2, 0x40, ACK_DELAY.as_millis() as u8 + 30];

/// TLS settings whose sessions announce the delay.
pub(super) struct Unhurried<T>(pub Arc<T>);

fn announce(parameters: &TransportParameters, reader: Side) -> TransportParameters {
    let mut bytes = Vec::new();
    parameters.write(&mut bytes);
    bytes.extend(PARAMETER);
    TransportParameters::read(reader, &mut bytes.as_slice()).unwrap_or(*parameters)
}

impl<T: ClientConfig> ClientConfig for Unhurried<T> {
    fn start_session(
        self: Arc<Self>,
        version: u32,
        name: &str,
        parameters: &TransportParameters,
    ) -> Result<Box<dyn Session>, ConnectError> {
        self.0.clone().start_session(version, name, &announce(parameters, Side::Server))
    }
}

impl<T: ServerConfig> ServerConfig for Unhurried<T> {
    fn initial_keys(&self, version: u32, id: &ConnectionId) -> Result<Keys, UnsupportedVersion> {
        self.0.initial_keys(version, id)
    }

    fn retry_tag(&self, version: u32, id: &ConnectionId, packet: &[u8]) -> [u8; 16] {
        self.0.retry_tag(version, id, packet)
    }

    fn start_session(self: Arc<Self>, version: u32, parameters: &TransportParameters) -> Box<dyn Session> {
        self.0.clone().start_session(version, &announce(parameters, Side::Client))
    }
}
