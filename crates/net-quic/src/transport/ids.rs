//! Connection ids that a host knows for its own, even after a restart.

use std::time::Duration;

use quinn_proto::{ConnectionId, ConnectionIdGenerator, InvalidCid};
use ring::hmac;

use crate::identity::random;

const LENGTH: usize = 8;
const RANDOM: usize = 5;

/// Makes ids of five random bytes and a three-byte tag. Garbage lacks the tag, and so gets no reset in reply.
#[derive(Clone)]
pub(super) struct Tagged(pub hmac::Key);

impl Tagged {
    fn complete(&self, start: &[u8; RANDOM]) -> ConnectionId {
        let mut id = [0; LENGTH];
        id[..RANDOM].copy_from_slice(start);
        id[RANDOM..].copy_from_slice(&hmac::sign(&self.0, start).as_ref()[..LENGTH - RANDOM]);
        ConnectionId::new(&id)
    }
}

impl ConnectionIdGenerator for Tagged {
    fn generate_cid(&mut self) -> ConnectionId {
        self.complete(&random())
    }

    fn validate(&self, id: &ConnectionId) -> Result<(), InvalidCid> {
        id.first_chunk().filter(|start| self.complete(start) == *id).map(drop).ok_or(InvalidCid)
    }

    fn cid_len(&self) -> usize {
        LENGTH
    }

    fn cid_lifetime(&self) -> Option<Duration> {
        None
    }
}
