//! Every network without a server: each peer owns its ship, over any overlay.
//!
//! | What | Decided by | Travels by |
//! |---|---|---|
//! | A ship's state, shots and end | Its own peer, within what the others' scrutiny allows | Spatial multicast |
//! | A hit | The shooter claims it; the victim checks and applies it | A direct message each way |
//! | An upgrade point | Its coordinator, from a presence at the point | An active object |
//! | A defence platform | Its point's coordinator. A ship applies its beam to itself. | The point's object |
//! | Respawns, teleports and purchases | The ship's own peer | |
//! | Credits and timed wares | The ship's own peer | A signed record |
//! | Whose each player id is | The coordinator of a page of the roll | An active object |
//! | The match's time, epoch, score and scoreboard | The match's coordinator | An active object |
//! | A cavern's bout | Its coordinator, from what each victim says | An active object |
//! | Chat, and a party's signals and whereabouts | | Channels |

mod attention;
mod beacon;
mod cavern;
mod combat;
mod duties;
mod entry;
mod flight;
mod hearing;
mod io;
mod lookout;
mod names;
mod objects;
mod party;
mod peer;
mod portrait;
mod profile;
mod protocol;
mod scrutiny;
mod seating;
mod sketch;
mod statements;
mod strategy;
#[cfg(test)]
mod tests;
mod timekeeping;
mod votes;

pub use entry::PeerStatus;
pub use peer::Peer;
