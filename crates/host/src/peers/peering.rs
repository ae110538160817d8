//! One peer that others can join by, with or without a ship, and all that it does besides play.

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use beltfire_assembly::{Autopilot, Peers};
use beltfire_net::Contact;
use beltfire_net::overlay::{Record, Registry};
use beltfire_net_quic::{Failure, HostId, Identity, Network, Relay};
use beltfire_sync::{PROTOCOL, Peer, PeerStatus, Smoothing};

use super::crew::Crew;
use super::entry::{founding, joining};
use super::launch::depart;
use super::locker::Locker;
use super::route::{dialled, outward};
use super::{Charter, KnownMatch, Overflow, PeerConfig, PeerError, Route, Terms, TermsError};
use crate::berth::Berth;
use crate::config::mode_of;
use crate::frontage::Frontage;
use crate::lan::Announcement;
use crate::online::{Cockpit, Shared};
use crate::store::Lock;
use crate::{Found, Invite, Status, VERSION, invites};

const STEP: Duration = Duration::from_millis(50);
/// How long getting into the match may take.
const PATIENCE: Duration = Duration::from_secs(25);
/// How long a hub may be gone, after its link has closed or timed out.
const HUB_PATIENCE: Duration = Duration::from_secs(4);
/// How often the other peers are written down: soon after joining, and then seldom.
const REMEMBER: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(30)];
const BEHIND_ROUTERS: &str = "This match has no relay, so its peers must reach each other directly. If a firewall or a \
                              home router is in between, have its founder host through a relay";
const TRY_AGAIN: &str = "Check that the relay is still running, and try again";

/// Who the peer is, and what flies its ship.
pub(crate) struct Aboard<'a> {
    pub(crate) identity: Identity,
    /// The folder for its profile and known matches.
    pub(crate) lock: Lock,
    /// The relay that it offers.
    pub(crate) relay: Option<Relay>,
    pub(crate) smoothing: Smoothing,
    pub(crate) has_ship: bool,
    pub(crate) outfit: &'a dyn Fn(Peer) -> (Peer, Option<Autopilot>),
}

pub(crate) struct Peering {
    pub(crate) network: Network<Shared>,
    pub(crate) host: HostId,
    pub(super) terms: Terms,
    pub(super) frontage: Frontage,
    pub(crate) status: Status,
    route: Route,
    /// What the match is remembered under.
    door: Invite,
    crew: Crew,
    locker: Locker,
    /// The sequence number of the last profile that was handed to the locker.
    kept: Option<u64>,
    remember_at: Option<Instant>,
    /// When it was last in the match, with a link to any hub; or else when it started.
    was_in: (Instant, bool),
    overflow: Overflow,
    lan: Result<Option<Announcement>, String>,
    /// The relay that this process runs, and its addresses. It goes last, after all that use it.
    pub(super) offered: Option<(Relay, Vec<Invite>)>,
}

impl Peering {
    /// Joins the match of the peer that was found, or else founds one.
    pub(crate) fn open(
        aboard: Aboard<'_>,
        config: &PeerConfig,
        found: Option<&Found>,
        registry: &Registry,
    ) -> Result<Self, PeerError> {
        let ships = config.game.bots() + u32::from(aboard.has_ship);
        let offered = aboard.relay.map(|relay| {
            let own = Contact { key: aboard.identity.key(), address: relay.address() };
            (relay, invites::of_relay(own, config.public_address.as_deref()))
        });
        let (mut terms, mut route) = match found {
            Some(found) => joining(found, config, ships, registry)?,
            None => founding(config, (ships, offered.as_ref().map(|it| it.0.address())), registry)?,
        };
        (terms.charter.relay, route.maps_port) = (route.relay, config.port_mapping);
        terms.settings.access = config.game.settings.access;
        terms.settings.netcode.smoothing = aboard.smoothing;
        route.relay = route.relay.map(outward);
        let (locker, profile) = Locker::open(aboard.lock, aboard.identity.signer())?;
        let mut network = Network::new()?;
        let outfit = |peer: Peer| {
            let (peer, autopilot) =
                (aboard.outfit)(profile.clone().into_iter().fold(peer, Peer::with_profile));
            Shared::new(Cockpit::new(Berth::Peer(Box::new(peer)), autopilot))
        };
        let host = terms.launch(&mut network, (&aboard.identity, route), config.max_per_address, outfit)?;
        network.node(host).lock().set_clock(network.local_time(host));

        let relay = match (found, &config.via) {
            (Some(found), _) => relay_of(found, route),
            (None, Some(via)) => vec![via.clone()],
            (None, None) => offered.as_ref().map(|it| it.1.clone()).unwrap_or_default(),
        };
        let frontage =
            Frontage::open((&network, host), &relay, config.public_address.as_deref(), config.port_mapping);
        let own = frontage.own;
        let door = found.map_or(&frontage.invites[0], |found| &found.invite).clone();
        terms.charter.is_local = own.address.ip().is_loopback();
        let for_bots = if found.is_some() {
            route
        } else {
            Route { relay: route.relay, ..Route::joining(own, &terms.charter, Some(own.address))? }
        };
        terms.charter.hub = route.entry.filter(|_| terms.design.has_hub);
        let mut peering = Self {
            status: status(&terms, found.map_or(&config.name, |found| &found.status.name)),
            crew: Crew::start(&terms, for_bots.for_a_bot(), config)?,
            lan: config.lan.then(|| Announcement::start(own)).transpose().map_err(|why| why.to_string()),
            kept: profile.as_ref().map(Record::sequence),
            remember_at: None,
            overflow: Overflow::default(),
            was_in: (Instant::now(), false),
            network,
            host,
            terms,
            frontage,
            door,
            offered,
            route,
            locker,
        };
        peering.tend();
        Ok(peering)
    }

    /// Runs for a moment. An error says why the peer is out of the match for good.
    pub(crate) fn step(&mut self) -> Result<(), String> {
        self.network.run_for(STEP);
        self.tend();
        let (away, has_been_in) = (self.was_in.0.elapsed(), self.was_in.1);
        let now = self.network.local_time(self.host);
        if self.overflow.is_over(now, &*self.network.node(self.host).lock().berth) {
            return Err(TermsError::CavernFull.to_string());
        }
        let advice = self.route.relay.map_or(BEHIND_ROUTERS, |_| TRY_AGAIN);
        match self.network.last_failure(self.host) {
            Some(Failure::Elsewhere) => Err("this pilot has joined the match from somewhere else".into()),
            _ if has_been_in && self.has_lost_hub() && away > HUB_PATIENCE => Err(format!(
                "the host has gone, and on the {} network the match ends with its host",
                self.terms.design.name
            )),
            failure if !has_been_in && away > PATIENCE => Err(match failure {
                Some(failure) => format!("the match could not be joined: {failure}. {advice}"),
                None => format!("the match gave no seat in time. {advice}"),
            }),
            _ => Ok(()),
        }
    }

    /// Sends the bots off, leaves, and saves. An error says what is not saved.
    pub(crate) fn leave(mut self) -> Result<(), String> {
        self.remember();
        while !self.crew.dismiss() {
            self.network.run_for(STEP);
        }
        depart(&mut self.network, |shared| shared.lock().berth.leave());
        self.keep_profile();
        self.locker.close();
        self.locker.trouble().map_or(Ok(()), Err)
    }

    pub(super) fn with_peer<T>(&self, look: impl FnOnce(&Peer) -> T) -> T {
        look(self.network.node(self.host).lock().berth.peer().expect("its berth is a peer"))
    }

    pub(super) fn links(&self) -> impl Iterator<Item = Contact> {
        self.network.links(self.host).map(|(_, contact)| contact)
    }

    pub(crate) fn relayed_links(&self) -> u32 {
        self.network.relayed_links(self.host).count() as u32
    }

    /// What is amiss, though play goes on.
    pub(super) fn trouble(&self) -> Option<String> {
        self.locker.trouble().or(self.crew.trouble()).or(self.frontage.trouble()).or(self
            .lan
            .as_ref()
            .err()
            .cloned())
    }

    pub(super) fn is_hub(&self) -> bool {
        self.terms.is_hub(self.route)
    }

    pub(crate) fn has_lost_hub(&self) -> bool {
        self.terms.charter.hub.is_some_and(|hub| self.links().all(|link| link.key != hub.key))
    }

    /// What a window shows of it.
    pub(crate) fn peers(&self) -> Peers {
        let mut peers = Peers::default();
        (peers.network, peers.is_hub) = (self.terms.design.name, self.is_hub());
        (peers.has_hub, peers.bots) = (self.terms.design.has_hub, self.crew.keys().len());
        (peers.invites, peers.trouble) =
            (self.frontage.invites.iter().map(ToString::to_string).collect(), self.trouble());
        peers
    }

    fn tend(&mut self) {
        let now = Instant::now();
        if self.with_peer(Peer::status) == PeerStatus::Playing && !self.has_lost_hub() {
            self.was_in = (now, true);
            self.remember_at.get_or_insert(now + REMEMBER[0]);
        }
        if self.remember_at.is_some_and(|due| due <= now) {
            let has_company = self.links().any(|link| !self.crew.keys().contains(&link.key));
            self.remember_at = Some(now + REMEMBER[usize::from(has_company)]);
            self.remember();
        }
        self.frontage.tend(self.network.is_at_relay(self.host));
        self.keep_profile();
        self.publish();
    }

    /// Its own bots will have gone when it has, and a hub takes the whole match with it.
    fn remember(&self) {
        let is_lasting = |peer: &Contact| !self.crew.keys().contains(&peer.key) && !self.is_hub();
        let (invite, fingerprint) = (self.door.clone(), self.terms.charter.fingerprint);
        self.locker.remember(KnownMatch {
            invite,
            fingerprint,
            relay: self.route.relay.map(dialled),
            peers: self.links().filter(is_lasting).collect(),
        });
    }

    fn keep_profile(&mut self) {
        let is_fresh = |record: &&Record| Some(record.sequence()) > self.kept;
        if let Some(record) = self.with_peer(|peer| peer.profile().filter(is_fresh).cloned()) {
            self.kept = Some(record.sequence());
            self.locker.keep(record);
        }
    }

    fn publish(&mut self) {
        let links = self.links().count() as u32;
        self.status.peers = Some(Charter { links, ..self.terms.charter.clone() });
        if let Some((heads, bots)) = self.with_peer(Peer::heads) {
            let status = &mut self.status;
            status.by_team.iter_mut().zip(heads).for_each(|(count, head)| *count = head);
            (status.players, status.bots) =
                (heads.into_iter().fold(0, u32::saturating_add).saturating_sub(bots), bots);
        }
        // Only a name of the very widest letters, with the longest charter, could be too much.
        if self.network.set_status(self.host, &self.status.encode()).is_err() {
            self.status.name.pop();
        }
    }
}

/// The addresses that a newcomer gives out for its match's relay, if that has one.
fn relay_of(found: &Found, route: Route) -> Vec<Invite> {
    match found.relay {
        _ if found.invite.key_at_relay().is_some() => vec![found.invite.clone()],
        // Found on this machine, it is given out by an address that others can use.
        Some(relay) if relay.ip().is_loopback() && !route.listen.ip().is_loopback() => {
            let address = (Ipv4Addr::UNSPECIFIED, relay.port()).into();
            invites::of_relay(Contact { address, ..found.contact }, None)
        }
        relay => Vec::from_iter(relay.map(Invite::from)),
    }
}

fn status(terms: &Terms, name: &str) -> Status {
    Status {
        protocol: PROTOCOL,
        version: VERSION.to_owned(),
        name: name.to_owned(),
        mode: mode_of(&terms.settings),
        max_players: terms.seats().or(terms.design.capacity.map(|most| most as u32)).unwrap_or(0),
        by_team: vec![0; terms.teams()],
        ..Status::default()
    }
}
