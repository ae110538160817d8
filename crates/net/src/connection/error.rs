//! What can go wrong on a connection.

use thiserror::Error;

/// Why a message was not queued.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SendError {
    /// The message is longer than its delivery mode allows.
    #[error("a message of {size} bytes exceeds the limit of {limit}")]
    TooLarge {
        /// The message's length.
        size: usize,
        /// The greatest length allowed.
        limit: usize,
    },
    /// Too much is already waiting to be sent or acknowledged.
    #[error("the send queue is full")]
    Full,
}

/// Why a datagram was refused. A correct peer never causes this, so closing the link is a fair answer.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Malformed {
    /// It ends in the middle of a field.
    #[error("the datagram is cut short")]
    Truncated,
    /// It acknowledges a datagram that was never sent.
    #[error("the datagram acknowledges one that was never sent")]
    AcknowledgesUnsent,
    /// It, or the reliable data that it adds to, is larger than the protocol allows.
    #[error("the datagram exceeds a size limit")]
    OverLimit,
}
