//! Opening links: `Hello`, then `Welcome`, each naming its sender's end of the session.
//!
//! A host that gets a `Hello` from the key that it is dialling takes it as the answer, so two hosts that
//! connect at once end up with one link.

use std::collections::BTreeMap;
use std::time::Duration;

use beltfire_net::{CloseReason, Contact, Event, IDLE_TIMEOUT, Link, Time};

use super::port::Path;
use super::{Context, Endpoint, OpenLink};
use crate::packet::{Kind, Packet, Session};
use crate::{HostId, Transport};

/// QUIC's first probe timeout. It doubles with each try.
const FIRST_RETRY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct Dial {
    contact: Contact,
    /// `None` if no host answers to the contact.
    path: Option<Path>,
    started: Time,
    retry: Time,
}

impl Endpoint {
    pub(super) fn dial(&mut self, cx: &mut Context<'_>, contact: Contact) {
        let is_linked =
            cx.internet.identity(&contact.key).is_some_and(|known| self.by_identity.contains_key(&known));
        if is_linked || self.dials.contains_key(&contact.key) {
            return;
        }
        let (host, session) = (self.port.host, Session { local: self.new_session(), remote: 0 });
        let to = cx.internet.resolve(&contact).filter(|&to| cx.internet.connects(host, to));
        let mut path = to.map(|to| Path::new(cx.internet, host, to, session));
        self.port.signal(cx, path.as_mut(), Kind::Hello);
        let retry = cx.now + FIRST_RETRY;
        self.next_sweep = self.next_sweep.min(retry);
        self.dials.insert(contact.key, Dial { contact, path, started: cx.now, retry });
    }

    /// Retries or fails the dials that are due, and returns when the next one is.
    pub(super) fn sweep_dials(&mut self, cx: &mut Context<'_>) -> Time {
        let mut next = Time::MAX;
        self.dials.retain(|_, dial| {
            let deadline = dial.started + IDLE_TIMEOUT;
            if deadline <= cx.now {
                // QUIC says goodbye in one more padded packet.
                self.port.signal(cx, None, Kind::Hello);
                cx.notices.push_back(Event::Failed { contact: dial.contact });
                return false;
            }
            if dial.retry <= cx.now {
                self.port.signal(cx, dial.path.as_mut(), Kind::Hello);
                // QUIC's probes come in pairs. The second only costs its bytes.
                self.port.signal(cx, None, Kind::Hello);
                dial.retry = cx.now + (cx.now - dial.started) + FIRST_RETRY;
            }
            next = next.min(dial.retry).min(deadline);
            true
        });
        next
    }

    /// The link that a packet belongs to, which it may have just opened.
    pub(super) fn link_for(&mut self, cx: &mut Context<'_>, packet: &Packet) -> Option<Link> {
        let sender = cx.internet.listing(packet.from);
        let current = self.by_identity.get(&sender.identity).copied();
        let current = current.and_then(|link| Some((link, self.get(link)?.path.session)));
        if let Some((link, session)) = current
            && session == packet.session
        {
            return Some(link);
        }
        let dialled = self.dials.get(&sender.key).and_then(|dial| dial.path.as_ref());
        let dialled = dialled.filter(|path| path.to == packet.from).map(|path| path.session.local);
        match packet.kind {
            Kind::Hello => self.answer(cx, packet, current, dialled),
            // Data can overtake the welcome, or outlive a lost one.
            Kind::Welcome | Kind::Data if dialled == Some(packet.session.local) => {
                let link = self.reserve();
                self.open(cx, link, packet.from, packet.session, false);
                if cx.internet.transport == Transport::Quic {
                    self.port.signal(cx, Some(&mut self.links[link.index()].as_mut()?.path), Kind::Finished);
                }
                Some(link)
            }
            // The sender believes in a link that is gone: a stateless reset.
            Kind::Welcome | Kind::Data => {
                let mut path = Path::new(cx.internet, self.port.host, packet.from, packet.session);
                self.port.signal(cx, Some(&mut path), Kind::Close);
                None
            }
            Kind::Finished | Kind::Ack | Kind::Close => None,
        }
    }

    fn answer(
        &mut self,
        cx: &mut Context<'_>,
        hello: &Packet,
        current: Option<(Link, Session)>,
        dialled: Option<u64>,
    ) -> Option<Link> {
        let remote = hello.session.remote;
        let link = match current {
            Some((_, session)) if session.remote > remote => return None,
            Some((link, session)) if session.remote == remote => link,
            _ => {
                // The new link takes another slot, in case the node names the old one as it hears of its end.
                let link = self.reserve();
                if let Some((old, _)) = current {
                    self.remove(cx, old, CloseReason::Replaced);
                }
                let local = dialled.unwrap_or_else(|| self.new_session());
                self.open(cx, link, hello.from, Session { local, remote }, true)
            }
        };
        let open = self.links[link.index()].as_mut()?;
        self.port.signal(cx, Some(&mut open.path), Kind::Welcome);
        if dialled.is_some() {
            // Under QUIC both handshakes run to their end, since neither host knows sooner who is dialling it.
            self.port.signal(cx, None, Kind::Finished);
        }
        Some(link)
    }

    fn new_session(&mut self) -> u64 {
        self.sessions += 1;
        u64::from(self.port.host.0) << 32 | u64::from(self.sessions)
    }

    fn reserve(&mut self) -> Link {
        self.free.pop_first().unwrap_or_else(|| {
            self.links.push(None);
            Link::new(self.links.len() as u32 - 1)
        })
    }

    fn open(
        &mut self,
        cx: &mut Context<'_>,
        link: Link,
        to: HostId,
        session: Session,
        incoming: bool,
    ) -> Link {
        let contact = cx.internet.contact(to);
        let mut path = Path::new(cx.internet, self.port.host, to, session);
        path.links[0] = link;
        self.links[link.index()] = Some(OpenLink { path, last_heard: cx.now, unacknowledged: 0, ack_due: 0 });
        self.budgets.resize(self.links.len(), None);
        self.budgets[link.index()] = None;
        self.by_identity.insert(cx.internet.listing(to).identity, link);
        if self.dials.remove(&contact.key).is_some() && self.dials.is_empty() {
            // An emptied map keeps its first node, which is large.
            self.dials = BTreeMap::new();
        }
        self.next_sweep = self.next_sweep.min(cx.now + IDLE_TIMEOUT);
        cx.notices.push_back(Event::Connected { link, contact, incoming });
        self.review_budget(cx, link);
        link
    }
}
