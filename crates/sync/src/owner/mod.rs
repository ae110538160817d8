//! Every network without a server: each peer owns its ship, over any overlay.
//!
//! | What | Decided by | Travels by |
//! |---|---|---|
//! | A ship's state, shots and end | Its own peer | Spatial multicast |
//! | A hit | The shooter claims it; the victim checks and applies it | A direct message |
//! | An upgrade point | Its coordinator, from a presence at the point | An active object |
//! | The match's time, epoch and score | The match's coordinator | An active object |
//! | Captures, team counts, squad signals | | Channels |

mod combat;
mod flight;
mod hearing;
mod io;
mod keepers;
mod peer;
mod protocol;
mod referee;
mod timekeeping;

pub use peer::Peer;
