//! The peers of this process, by handle. Each has a network of its own.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beltfire_net::{Driver, Key, Peer};
use beltfire_net_quic::Network;

use crate::guard::{Fault, Outcome, guard};
use crate::{BELTFIRE_ERROR_HANDLE, BELTFIRE_ERROR_INTERNAL, BeltfirePeer};

/// It is empty once closed, for any call that was waiting its turn.
type Slot = Arc<Mutex<Option<Session>>>;

static SESSIONS: Mutex<BTreeMap<BeltfirePeer, Slot>> = Mutex::new(BTreeMap::new());
/// Handles start high, so that an id or a length in the wrong place is not taken for one.
static NEXT: AtomicU64 = AtomicU64::new(0xbf << 32);

pub(crate) struct Session {
    pub(crate) network: Network<Peer>,
    pub(crate) key: Key,
    /// The payload of the latest event.
    pub(crate) buffer: Vec<u8>,
}

fn sessions() -> MutexGuard<'static, BTreeMap<BeltfirePeer, Slot>> {
    SESSIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn unknown(handle: BeltfirePeer) -> Fault {
    Fault(BELTFIRE_ERROR_HANDLE, format!("no peer has the handle {handle}; it may have been closed"))
}

impl Session {
    pub(crate) fn peer(&mut self) -> &mut Peer {
        self.network.peer(self.key)
    }

    pub(crate) fn register(self) -> BeltfirePeer {
        let handle = NEXT.fetch_add(1, Ordering::Relaxed);
        sessions().insert(handle, Arc::new(Mutex::new(Some(self))));
        handle
    }

    /// One that has panicked goes without a word.
    pub(crate) fn close(handle: BeltfirePeer) -> Result<(), Fault> {
        let slot = sessions().remove(&handle).ok_or_else(|| unknown(handle))?;
        let session = slot.lock().ok().and_then(|mut session| session.take());
        session.into_iter().for_each(|mut session| session.network.leave(session.key));
        Ok(())
    }
}

/// Runs the body of a call on a peer.
pub(crate) fn with<T: Outcome>(
    handle: BeltfirePeer,
    body: impl FnOnce(&mut Session) -> Result<T, Fault>,
) -> i32 {
    guard(|| {
        let slot = sessions().get(&handle).cloned().ok_or_else(|| unknown(handle))?;
        let broken =
            |_| Fault(BELTFIRE_ERROR_INTERNAL, "this peer has met a bug in the library; close it".to_owned());
        body(slot.lock().map_err(broken)?.as_mut().ok_or_else(|| unknown(handle))?)
    })
}
