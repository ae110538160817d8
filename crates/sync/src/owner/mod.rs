//! Every network without a server: each peer owns its ship, over any overlay.
//!
//! | What | Decided by | Travels by |
//! |---|---|---|
//! | A ship's state, shots and end | Its own peer | Spatial multicast |
//! | A hit | The shooter claims it; the victim checks and applies it | A direct message |
//! | An upgrade point | Its coordinator, from a presence at the point | An active object |
//! | A defence platform | Its point's coordinator. A ship applies its beam to itself. | The point's object |
//! | Respawns, teleports, credits and wares | The ship's own peer | |
//! | The match's time, epoch, score and scoreboard | The match's coordinator | An active object |
//! | Captures, team counts, a party's signals and whereabouts | | Channels |

mod board;
mod combat;
mod entry;
mod flight;
mod hearing;
mod io;
mod keepers;
mod peer;
mod protocol;
mod referee;
mod strategy;
mod timekeeping;

pub use entry::PeerStatus;
pub use peer::Peer;
