//! What has happened, as one flat struct.

use beltfire_net::overlay::{Neighbour, OverlayEvent, Record};
use beltfire_net::{Driver, Key, Signer};

use crate::codes::*;
use crate::guard::given;
use crate::peer::status_code;
use crate::session::{Session, with};
use crate::{BeltfireKey, BeltfirePeer, BeltfirePresence};

/// Something that has happened. Its kind says which fields count, and the rest are zero. Skip a kind that you do not know.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct BeltfireEvent {
    /// A `BELTFIRE_EVENT_*`.
    pub kind: i32,
    /// A `BELTFIRE_STATUS_*`.
    pub status: i32,
    /// One of this peer's presences, a channel or an object.
    pub id: u64,
    /// How many writes led to a state, or a record's number.
    pub version: u64,
    /// The other peer.
    pub peer: BeltfireKey,
    /// The other peer's presence.
    pub presence: BeltfirePresence,
    /// Any of `BELTFIRE_HAS_PAYLOAD`, `BELTFIRE_HAS_PRESENCE` and `BELTFIRE_IS_HINT`.
    pub flags: u32,
    /// The payload's length.
    pub length: u32,
    /// It lasts until this peer is next polled, or closed.
    pub payload: *const u8,
}

impl BeltfireEvent {
    fn new(kind: i32, id: u64) -> Self {
        Self { kind, id, ..Self::default() }
    }

    fn by(self, peer: Key) -> Self {
        Self { peer: peer.into(), ..self }
    }

    fn near(self, Neighbour { peer, presence }: Neighbour) -> Self {
        Self { presence: presence.into(), flags: self.flags | BELTFIRE_HAS_PRESENCE, ..self.by(peer) }
    }

    /// The event and its payload, unless this version has no name for it.
    fn of(event: OverlayEvent<'_>, signer: &Signer) -> Option<(Self, Option<Vec<u8>>)> {
        use OverlayEvent as E;
        let (event, payload) = match event {
            E::Status(status) => {
                (Self { status: status_code(status), ..Self::new(BELTFIRE_EVENT_STATUS, 0) }, None)
            }
            E::Entered { observer, neighbour } => {
                (Self::new(BELTFIRE_EVENT_ENTERED, observer.0).near(neighbour), None)
            }
            E::Left { observer, neighbour } => {
                (Self::new(BELTFIRE_EVENT_LEFT, observer.0).near(neighbour), None)
            }
            E::Multicast { observer, from, forwarder, payload } => {
                let flags = forwarder.map_or(0, |_| BELTFIRE_IS_HINT);
                (Self { flags, ..Self::new(BELTFIRE_EVENT_MULTICAST, observer.0) }.near(from), Some(payload))
            }
            E::Direct { peer, presence, payload } => {
                let event = Self::new(BELTFIRE_EVENT_DIRECT, 0).by(peer);
                (presence.map_or(event, |presence| event.near(Neighbour { peer, presence })), Some(payload))
            }
            E::Published { channel, peer, payload } => {
                (Self::new(BELTFIRE_EVENT_PUBLISHED, channel.0).by(peer), Some(payload))
            }
            E::Retrieved { object, state } => (Self::new(BELTFIRE_EVENT_RETRIEVED, object.0), state),
            E::Changed { object, version, state } => {
                (Self { version: version.writes, ..Self::new(BELTFIRE_EVENT_CHANGED, object.0) }, Some(state))
            }
            E::Coordinating { object, state } => (Self::new(BELTFIRE_EVENT_COORDINATING, object.0), state),
            E::Released { object } => (Self::new(BELTFIRE_EVENT_RELEASED, object.0), None),
            E::Request { object, peer, payload } => {
                (Self::new(BELTFIRE_EVENT_REQUEST, object.0).by(peer), Some(payload))
            }
            E::Fetched { owner, record } => {
                let record = record.and_then(|bytes| Record::from_bytes(bytes, signer).ok());
                let version = record.as_ref().map_or(0, Record::sequence);
                let event = Self { version, ..Self::new(BELTFIRE_EVENT_FETCHED, 0) };
                return Some((event.by(owner), record.map(|record| record.state().to_vec())));
            }
            _ => return None,
        };
        Some((event, payload.map(<[u8]>::to_vec)))
    }
}

/// Takes the oldest event, and returns 1; or 0 if there is none. Call it until then, after each `beltfire_run`.
///
/// # Safety
/// `event` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn beltfire_poll(peer: BeltfirePeer, event: *mut BeltfireEvent) -> i32 {
    with(peer, |Session { network, key, buffer }| {
        let (out, peer) = (given(event, "event")?, network.peer(*key));
        while let Some(event) = peer.poll(buffer) {
            let Some((mut event, payload)) = BeltfireEvent::of(event, peer.signer()) else { continue };
            if let Some(payload) = payload {
                *buffer = payload;
                (event.payload, event.length) = (buffer.as_ptr(), buffer.len() as u32);
                event.flags |= BELTFIRE_HAS_PAYLOAD;
            }
            // SAFETY: by the caller's promise.
            unsafe { out.write_unaligned(event) };
            return Ok(1);
        }
        Ok(0)
    })
}
