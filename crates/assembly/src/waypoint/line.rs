//! How a walker's reports travel: over an overlay, or to and from a server.

use beltfire_game::PlayerId;
use beltfire_net::overlay::{Neighbour, Overlay, OverlayEvent, Presence, Status};
use beltfire_net::{Contact, Event, Link, Outbox, Tally, Time, Traffic};
use beltfire_world::Position;

use super::Report;

pub(crate) struct Line {
    way: Way,
    /// Whether it has ever been part of the network.
    pub(super) has_joined: bool,
    bytes: Vec<u8>,
}

enum Way {
    Overlay(Box<dyn Overlay>),
    Server(Contact, Option<Link>),
}

/// What a walker learns.
pub(super) enum News {
    At(Report),
    Left(PlayerId),
}

impl Line {
    pub(crate) fn overlay(overlay: Box<dyn Overlay>) -> Self {
        Self { way: Way::Overlay(overlay), has_joined: false, bytes: Vec::new() }
    }

    pub(crate) fn server(server: Contact) -> Self {
        Self { way: Way::Server(server, None), has_joined: false, bytes: Vec::new() }
    }

    pub(super) fn as_overlay(&self) -> Option<&dyn Overlay> {
        if let Way::Overlay(overlay) = &self.way { Some(overlay.as_ref()) } else { None }
    }

    pub(super) fn place(&mut self, presence: Presence) {
        if let Way::Overlay(overlay) = &mut self.way {
            _ = overlay.place(presence);
        }
    }

    /// One round's traffic. Attention goes to the nearest, and guidance is the report itself.
    pub(super) fn report(&mut self, now: Time, presence: Presence, report: Report, out: &mut Outbox) {
        self.place(presence);
        self.bytes.clear();
        report.write(&mut self.bytes);
        match &mut self.way {
            Way::Overlay(overlay) => {
                let mut nearness = |other: &Neighbour| {
                    1.0 / (1.0 + report.position.distance(Position::from_units(other.presence.position)))
                };
                overlay.attend(presence.id, &mut nearness);
                _ = overlay.update(presence.id, &self.bytes, &mut |_, _| {});
                overlay.flush(now, out);
            }
            Way::Server(_, Some(link)) => {
                out.send(*link, &self.bytes, Tally::of(Traffic::Area, self.bytes.len()))
            }
            Way::Server(server, None) => out.connect(*server),
        }
    }

    pub(super) fn handle(&mut self, now: Time, event: Event<'_>, out: &mut Outbox, learn: impl FnMut(News)) {
        match (&mut self.way, event) {
            (Way::Overlay(overlay), _) => {
                overlay.handle(now, event, out);
                self.drain(learn);
            }
            (Way::Server(_, open), Event::Connected { link, .. }) => {
                (*open, self.has_joined) = (Some(link), true)
            }
            (Way::Server(_, open), Event::Closed { .. }) => *open = None,
            (Way::Server(..), Event::Datagram { bytes, .. }) => {
                Report::read(bytes).map(News::At).for_each(learn)
            }
            _ => {}
        }
    }

    pub(super) fn wake(&mut self, now: Time, out: &mut Outbox) {
        if let Way::Overlay(overlay) = &mut self.way
            && overlay.next_wake().is_some_and(|due| due <= now)
        {
            overlay.wake(now, out);
        }
    }

    pub(super) fn drain(&mut self, mut learn: impl FnMut(News)) {
        let Way::Overlay(overlay) = &mut self.way else { return };
        while let Some(event) = overlay.poll(&mut self.bytes) {
            match event {
                OverlayEvent::Status(Status::Joined) => self.has_joined = true,
                OverlayEvent::Multicast { payload, .. } => {
                    Report::read(payload).map(News::At).for_each(&mut learn)
                }
                OverlayEvent::Left { neighbour, .. } => {
                    learn(News::Left(PlayerId(neighbour.presence.id.0 as u32)))
                }
                _ => {}
            }
        }
    }

    pub(super) fn leave(&mut self, now: Time, out: &mut Outbox) {
        match &mut self.way {
            Way::Overlay(overlay) => overlay.leave(now, out),
            Way::Server(_, link) => link.take().into_iter().for_each(|link| out.close(link)),
        }
    }
}
