//! The pages of the roll that this peer coordinates. A seat goes to the first key that asks, for as long as that
//! key keeps asking.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_net::overlay::Version;
use beltfire_net::{Key, Time};

use super::page::{Holder, KEPT, Page, SEATS};
use crate::owner::io::Io;
use crate::owner::names::Object;
use crate::owner::protocol::{ToClerk, ToReferee};

/// A pilot who is silent for this long, which is two renewals and some, has gone.
const LEASE: Duration = Duration::from_secs(25);
/// The referee is told of a page when it changes hands, and then this often in case that was lost.
const REMINDER: Duration = Duration::from_secs(30);

#[derive(Debug)]
struct Clerk {
    page: Page,
    /// When each seat's holder was last heard or went, and whether this clerk has heard it at all.
    heard: [(Time, bool); SEATS],
    written: Page,
    version: Option<Version>,
    /// The referee that was last told of the page, and when.
    told: Option<(Key, Time)>,
}

#[derive(Debug, Default)]
pub(in crate::owner) struct Clerks(BTreeMap<u32, Clerk>);

impl Clerks {
    pub(in crate::owner) fn take_over(&mut self, now: Time, number: u32, page: Page) {
        let (heard, written) = ([(now, false); SEATS], page.clone());
        self.0.insert(number, Clerk { page, heard, written, version: None, told: None });
    }

    pub(in crate::owner) fn release(&mut self, number: u32) {
        self.0.remove(&number);
    }

    /// Goes on from a page that was written elsewhere, but unseats nobody that it has heard from itself.
    pub(in crate::owner) fn supersede(&mut self, now: Time, number: u32, version: Version, page: &Page) {
        let Some(clerk) = self.0.get_mut(&number).filter(|clerk| clerk.version < Some(version)) else {
            return;
        };
        for ((seat, heard), theirs) in clerk.page.0.iter_mut().zip(&mut clerk.heard).zip(&page.0) {
            let is_here = heard.1 && seat.as_ref().is_some_and(|holder| !holder.is_away);
            if !is_here && theirs.is_some() && seat != theirs {
                (*seat, *heard) = (theirs.clone(), (now, false));
            }
        }
        (clerk.written, clerk.version) = (page.clone(), Some(version));
    }

    pub(in crate::owner) fn obey(&mut self, now: Time, number: u32, key: Key, request: ToClerk) {
        let Some(Clerk { page: Page(seats), heard, .. }) = self.0.get_mut(&number) else { return };
        let held = seats.iter().position(|seat| seat.as_ref().is_some_and(|holder| holder.key == key));
        match (request, held) {
            (ToClerk::Sit { player, name, is_bot }, _) => {
                let (asked, place) = Page::place(player);
                if asked == number && (held == Some(place) || seats[place].is_none()) {
                    held.into_iter().for_each(|held| seats[held] = None);
                    (seats[place], heard[place]) =
                        (Some(Holder { key, name, is_bot, is_away: false }), (now, true));
                }
            }
            (ToClerk::Rise, Some(place)) => {
                seats[place].iter_mut().for_each(|holder| holder.is_away = true);
                heard[place].0 = now;
            }
            (ToClerk::Rise, None) => {}
        }
    }

    /// Frees the seats of those who have gone, and writes what has changed.
    pub(in crate::owner) fn step(&mut self, now: Time, io: &mut Io) {
        let referee = io.referee();
        for (&number, clerk) in &mut self.0 {
            for (seat, (heard, _)) in clerk.page.0.iter_mut().zip(&mut clerk.heard) {
                seat.take_if(|holder| holder.is_away && now - *heard >= KEPT);
                if let Some(holder) = seat.as_mut().filter(|_| now - *heard >= LEASE) {
                    (holder.is_away, *heard) = (true, now);
                }
            }
            let object = Object::Page(number);
            if clerk.page != clerk.written {
                (clerk.written, clerk.version) = (clerk.page.clone(), io.write(object, &clerk.page));
            }
            let is_untold =
                |referee: &Key| clerk.told.is_none_or(|(told, at)| told != *referee || now - at >= REMINDER);
            if let Some(referee) = referee.filter(is_untold)
                && !clerk.page.is_empty()
                && io.request(Object::Match, &ToReferee::Look(object.id()))
            {
                clerk.told = Some((referee, now));
            }
        }
    }
}
