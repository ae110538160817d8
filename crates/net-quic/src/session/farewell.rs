//! What a closing connection tells the other end.

use quinn_proto::{ConnectionError, TransportErrorCode, VarInt};

use crate::Failure;

/// QUIC's application error code, as this transport uses it. The numbers are on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Farewell {
    /// The node closed the link.
    Closed = 0,
    /// The answer to a query, which is in the reason.
    Status = 1,
    /// Both ends dialled at once, and the link goes on over the other connection.
    Crossed = 2,
    Replaced = 3,
    Full = 4,
    Crowded = 5,
    /// The other end has not been heard, though it may still hear this one.
    Silence = 6,
}

impl Farewell {
    pub(crate) fn code(self) -> VarInt {
        (self as u8).into()
    }

    pub(crate) fn of(error: &ConnectionError) -> Option<Self> {
        let ConnectionError::ApplicationClosed(close) = error else { return None };
        [Self::Closed, Self::Status, Self::Crossed, Self::Replaced, Self::Full, Self::Crowded, Self::Silence]
            .into_iter()
            .find(|farewell| farewell.code() == close.error_code)
    }

    /// What to tell a user, if this is more than a plain goodbye.
    pub(crate) fn failure(self) -> Option<Failure> {
        match self {
            Self::Closed | Self::Status | Self::Crossed | Self::Silence => None,
            Self::Replaced => Some(Failure::Elsewhere),
            Self::Full => Some(Failure::Full),
            Self::Crowded => Some(Failure::Crowded),
        }
    }
}

/// Why a dial that ended so came to nothing.
pub(crate) fn failure_of(error: &ConnectionError) -> Failure {
    const TURNED_AWAY: [TransportErrorCode; 3] = [
        TransportErrorCode::CONNECTION_REFUSED,
        TransportErrorCode::APPLICATION_ERROR,
        TransportErrorCode::INVALID_TOKEN,
    ];
    // TLS's alert `no_application_protocol`.
    let no_common_name = TransportErrorCode::crypto(120);
    match error {
        ConnectionError::ConnectionClosed(close) if close.error_code == no_common_name => Failure::OtherRealm,
        ConnectionError::TimedOut | ConnectionError::Reset => Failure::NoAnswer,
        ConnectionError::ConnectionClosed(close) if TURNED_AWAY.contains(&close.error_code) => Failure::Busy,
        _ => Farewell::of(error)
            .map_or(Failure::Protocol, |farewell| farewell.failure().unwrap_or(Failure::Busy)),
    }
}
