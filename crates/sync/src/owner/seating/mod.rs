//! Whose each player id is.
//!
//! The roll binds ids to keys. It is kept in pages of 16 seats, each an active object that its pilots watch. The
//! match's coordinator suggests a seat, the page's coordinator grants it, and everyone else looks a page up when it
//! first hears from one of its ids.

mod clerks;
mod page;
mod roster;
mod ticket;
mod usher;

pub(super) use clerks::Clerks;
pub(super) use page::Page;
pub(super) use roster::{Roster, Verdict};
pub(super) use ticket::Ticket;
pub(super) use usher::{Heads, Usher};
