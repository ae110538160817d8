//! Getting a seat on a server or among peers. Each step can take seconds, so all are taken on a thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use beltfire_assembly::{Game, Link};
use beltfire_host::{
    Boarding, FindError, Found, Invite, KnownMatches, Online, OnlineError, PeerConfig, PeerError,
    PilotFolder, Recognition, ServerConfig,
};
use beltfire_net::Key;
use beltfire_sync::{PROTOCOL, Refusal};
use egui::{Color32, Rect, vec2};

use super::{Choice, Hosted, way_back};
use crate::hud::pen::{NOTE, TEXT, TRACK};
use crate::job::Job;
use crate::ui::{Ui, cut_bottom};

/// What stands between the pilot and a seat.
#[derive(Debug)]
pub(super) enum Snag {
    Failed(String),
    NeedsPassword(&'static str),
    ChangedKey { known: Key, answered: Key },
    Cancelled,
}

impl Snag {
    fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }
}

enum Seat {
    Guest(Online),
    Host(Online, Option<Hosted>),
}

pub(super) struct Attempt {
    job: Job<Result<Seat, Snag>>,
    doing: String,
}

impl Attempt {
    /// `trusted` is a changed key that the player has agreed to.
    pub(super) fn join(pilot: PilotFolder, invite: Invite, password: String, trusted: Option<Key>) -> Self {
        let doing = format!("Connecting to {}", invite.address());
        let job = Job::start(move |is_unwanted| {
            let server = find(&invite, &pilot.known_matches(), is_unwanted)?;
            let answered = server.contact.key;
            if let Recognition::Changed(known) =
                pilot.recognise_found(&invite, &server).map_err(Snag::failed)?
            {
                if trusted != Some(answered) {
                    return Err(Snag::ChangedKey { known, answered });
                }
                pilot.accept(&invite, answered).map_err(Snag::failed)?;
            }
            Ok(Seat::Guest(board(&pilot, &server, password, is_unwanted)?))
        });
        Self { job, doing }
    }

    pub(super) fn host(pilot: PilotFolder, config: ServerConfig, password: String) -> Self {
        let job = Job::start(move |is_unwanted| {
            let hosted = Hosted::start(config).map_err(Snag::Failed)?;
            try_relay(hosted.invites.first().cloned(), is_unwanted)?;
            let server = find(&hosted.home, &KnownMatches::default(), is_unwanted)?;
            Ok(Seat::Host(board(&pilot, &server, password, is_unwanted)?, Some(hosted)))
        });
        Self { job, doing: "Starting the server".into() }
    }

    pub(super) fn found(pilot: PilotFolder, config: PeerConfig) -> Self {
        let job = Job::start(move |is_unwanted| {
            let online =
                Online::found(&pilot, &config, &Boarding::default()).map_err(|error| match error {
                    OnlineError::Peer(PeerError::Network(cause)) => {
                        Snag::Failed(format!("{cause}; choose another port"))
                    }
                    error => Snag::failed(error),
                })?;
            let invite = online.peers().and_then(|peers| peers.invites.first()?.parse().ok());
            try_relay(invite, is_unwanted)?;
            Ok(Seat::Host(seated(online, is_unwanted)?, None))
        });
        Self { job, doing: "Starting the match".into() }
    }

    /// Gives the outcome once there is one. The attempt should then be dropped.
    pub(super) fn show(&mut self, ui: &mut Ui<'_>) -> Option<Result<Choice, Snag>> {
        let mut inside = ui.sheet("PLEASE WAIT", vec2(520.0, 210.0));
        let (_, is_cancelled) = way_back(ui, &mut inside, "Cancel");
        let (track, along) = (cut_bottom(&mut inside, 4.0, 12.0), ui.clock() / 1.4 % 1.0);
        ui.line_in(inside, &self.doing, 16.0, TEXT);
        ui.rect_filled(track, 0.0, TRACK);
        let runner =
            Rect::from_center_size(track.lerp_inside(vec2(along * 1.3 - 0.15, 0.5)), vec2(140.0, 4.0));
        ui.wash(runner.intersect(track), &[Color32::TRANSPARENT, NOTE]);
        let seat = if is_cancelled { Err(Snag::Cancelled) } else { self.job.poll()? };
        ui.refocus();
        Some(seat.map(|seat| match seat {
            Seat::Guest(online) => Choice::Join(Box::new(online)),
            Seat::Host(online, hosted) => Choice::Host(Box::new(online), hosted),
        }))
    }
}

fn find(invite: &Invite, known: &KnownMatches, is_unwanted: &AtomicBool) -> Result<Found, Snag> {
    match Found::again(invite, known) {
        _ if is_unwanted.load(Ordering::Relaxed) => Err(Snag::Cancelled),
        Err(error @ FindError::WrongKey { .. }) => Err(Snag::Failed(format!(
            "{error}. The invite may be old, or someone may be posing as the server; ask its host for a new one"
        ))),
        found => found.map_err(Snag::failed),
    }
}

/// A host asks for itself at its relay, so that it learns of any fault before its friends do.
fn try_relay(own: Option<Invite>, is_unwanted: &AtomicBool) -> Result<(), Snag> {
    let own = own.filter(|invite| invite.key_at_relay().is_some());
    own.map_or(Ok(()), |invite| find(&invite, &KnownMatches::default(), is_unwanted).map(drop))
}

/// A server that has no password is never sent one.
fn board(
    pilot: &PilotFolder,
    server: &Found,
    password: String,
    is_unwanted: &AtomicBool,
) -> Result<Online, Snag> {
    let (mut boarding, status) = (Boarding::default(), &server.status);
    if status.has_password && status.protocol == PROTOCOL {
        let password = Some(password.trim().to_owned()).filter(|password| !password.is_empty());
        boarding.password = Some(password.ok_or(Snag::NeedsPassword("this server needs a password"))?);
    }
    seated(Online::join(pilot, server, boarding).map_err(Snag::failed)?, is_unwanted)
}

fn seated(online: Online, is_unwanted: &AtomicBool) -> Result<Online, Snag> {
    while online.link() == Link::Connecting && !is_unwanted.load(Ordering::Relaxed) {
        thread::sleep(Duration::from_millis(10));
    }
    match online.link() {
        Link::Over(_) if online.refusal() == Some(Refusal::Password) => {
            Err(Snag::NeedsPassword("the password is wrong"))
        }
        Link::Over(reason) => Err(Snag::Failed(reason)),
        _ => Ok(online),
    }
}
