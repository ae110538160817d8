//! A peer with no window: to found a match, to be a way into one, or to be its hub.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use beltfire_assembly::{Autopilot, point_name};
use beltfire_game::belt::Standings;
use beltfire_game::{Team, View};
use beltfire_net::overlay::Registry;
use beltfire_net::{Key, Time};
use beltfire_net_quic::Identity;
use beltfire_sync::{Detail, Fact, Peer, PeerStatus, Seat, Smoothing, Witness};
use beltfire_world::belt::PointId;
use beltfire_world::cavern::Cavern;
use tracing::{info, warn};

use super::{Aboard, KnownMatches, PeerConfig, PeerError, Peering, offer};
use crate::folders::peers_folder;
use crate::log::{Log, Plain, Text};
use crate::store::Lock;
use crate::{Found, Invite, KeyFile, PilotError, VERSION, bots, invites};

const KEY_FILE: &str = "peer.key";
const HOLDER: &str = "a peer";
/// When it has met this many peers, it forgets them.
const MAX_MET: usize = 1 << 16;

/// A peer that has its folder and its socket. It logs through `tracing`, whose subscriber must not block.
pub struct Outpost {
    peering: Peering,
    is_founder: bool,
    log: Log,
    told: Told,
}

/// What the log has said so far.
#[derive(Default)]
struct Told {
    is_in: bool,
    met: BTreeSet<Key>,
    has_company: bool,
    facts: u64,
    points: BTreeMap<PointId, Option<Team>>,
    keeps_score: bool,
    heads: Option<(u32, u32)>,
    profile: Option<u64>,
    trouble: Option<String>,
    /// Paths and the war are looked at once a second.
    second: u64,
    paths: (u32, u32),
    at_relay: usize,
    epoch: Option<u32>,
    view: View,
}

impl Outpost {
    /// Starts listening, and joins by `bootstrap` or else founds a match. With `flies`, a bot flies a ship of the
    /// peer's own. With no `data` folder, it takes the first of the user's that no other peer has.
    pub fn open(
        config: &PeerConfig,
        data: Option<&Path>,
        bootstrap: Option<&Invite>,
        flies: bool,
        registry: &Registry,
    ) -> Result<Self, PeerError> {
        let lock = match data {
            Some(folder) => Lock::take(folder, HOLDER)?,
            None => Lock::first_free(&peers_folder()?, HOLDER)?,
        };
        let folder = lock.folder().to_owned();
        let key = KeyFile::open(&folder.join(KEY_FILE)).map_err(PilotError::from)?;
        let identity = Identity::from_secret(key.secret());
        let relay = offer(config)?;
        let found = bootstrap.map(|invite| Found::again(invite, &KnownMatches::read(&folder))).transpose()?;
        let digest = identity.key().digest();
        let (game, mates) = (&config.game, (digest >> 32) as usize);
        let skill = game.settings.bot_skill.unwrap_or(bots::mixed(mates));
        let outfit = |peer: Peer| match flies {
            true => (peer.named(bots::name(mates % 1_024)).as_bot(), Some(Autopilot::new(skill, digest))),
            false => (peer.shipless(), None),
        };
        let aboard = Aboard {
            identity,
            lock,
            relay,
            smoothing: Smoothing::default(),
            has_ship: flies,
            outfit: &outfit,
        };
        let peering = Peering::open(aboard, config, found.as_ref(), registry)?;
        let outpost =
            Self { peering, is_founder: found.is_none(), log: Log::default(), told: Told::default() };
        outpost.introduce(config, found.as_ref(), &folder);
        Ok(outpost)
    }

    /// The address of its UDP socket.
    pub fn address(&self) -> SocketAddr {
        self.peering.frontage.own.address
    }

    /// What to give to players: one for each of its addresses.
    pub fn invites(&self) -> &[Invite] {
        &self.peering.frontage.invites
    }

    /// What others give as `via` to host through the relay that it offers, if it offers one.
    pub fn relay_addresses(&self) -> &[Invite] {
        self.peering.offered.as_ref().map_or(&[], |offered| &offered.1)
    }

    /// The map that the match begins on, if this peer has founded a cavern.
    pub fn map(&self) -> Option<&Cavern> {
        self.peering.terms.arena.world.cavern().filter(|_| self.is_founder)
    }

    /// Runs until `stop` is set, or until it is out of the match. Then it tells the others, and saves.
    pub fn run(mut self, stop: &AtomicBool) -> Result<(), PeerError> {
        let mut outcome = Ok(());
        while outcome.is_ok() && !stop.load(Ordering::Relaxed) {
            outcome = self.peering.step();
            self.report();
        }
        info!("leaving");
        self.log.flush();
        outcome.and(self.peering.leave()).map_err(PeerError::Over)?;
        info!("left");
        Ok(())
    }

    fn introduce(&self, config: &PeerConfig, found: Option<&Found>, folder: &Path) {
        let Peering { terms, status, .. } = &self.peering;
        info!(
            "Beltfire {VERSION} {} {}: net={} mode={} seed={} {} bots={}",
            found.map_or("founds".to_owned(), |found| format!("joins by {}", found.contact.address)),
            Text(&status.name),
            terms.design.name,
            status.mode,
            terms.settings.seed,
            match terms.arena.world.cavern() {
                Some(map) => format!("size={}", map.side()),
                None => format!("points={}", terms.arena.world.upgrade_points()),
            },
            config.game.bots(),
        );
        info!("the data folder is {}", Plain(&folder.to_string_lossy()));
        if self.peering.is_hub() {
            info!("this peer is the hub, so the match ends when it stops");
        }
        if let Some(port) = self.relay_addresses().first().map(Invite::port) {
            info!(
                "anyone can host through this relay with --via; a firewall must let in TCP and UDP port {port}"
            );
        }
        if self.peering.frontage.is_shut_in() && self.peering.frontage.is_via() {
            return info!("the invite works only on this machine, since it names the relay by the loopback");
        } else if self.peering.frontage.is_shut_in() {
            return info!("only this machine can join, with: beltfire join INVITE");
        }
        if self.peering.frontage.is_via() {
            return info!("players join with: beltfire join INVITE; peers find each other at the relay");
        }
        let has_open_bots = config.game.bots() > 0 && !terms.design.has_hub;
        info!(
            "players join with: beltfire join INVITE; a firewall must let in UDP port {}{}",
            self.address().port(),
            if has_open_bots { ", and the free port that each bot takes" } else { "" }
        );
        if invites::are_private(self.invites()) && !terms.design.has_hub {
            info!(
                "peers must all reach each other, so those beyond a home router cannot play; a relay gets round that, with --via"
            );
        }
    }

    fn report(&mut self) {
        let Self { peering, log, told, .. } = self;
        let now = peering.network.local_time(peering.host);
        log.tend(now);
        log.limits(now, peering.network.counters(peering.host).dropped);
        if told.met.len() > MAX_MET {
            told.met.clear();
        }
        peering.links().filter(|link| told.met.insert(link.key)).for_each(|link| log.meeting(link));
        if changed(&mut told.has_company, peering.links().next().is_some()) == Some(&false) {
            log.solitude();
        }
        if changed(&mut told.second, now.as_micros() / 1_000_000).is_some() {
            peering.with_peer(|peer| told.of_the_war(now, peer));
            let (links, relayed) = (peering.links().count() as u32, peering.relayed_links());
            let paths = changed(&mut told.paths, (links.saturating_sub(relayed), relayed));
            let paths = paths.filter(|_| peering.frontage.is_via());
            paths.into_iter().for_each(|(direct, relayed)| info!("links: direct={direct} relayed={relayed}"));
        }
        if let Some(hosts) =
            changed(&mut told.at_relay, peering.offered.as_ref().map_or(0, |it| it.0.hosts()))
        {
            tracing::debug!("relay: hosts={hosts}");
        }
        peering.with_peer(|peer| {
            told.of_the_match(peer);
            told.of_points(peer);
        });
        if let Some(Some(trouble)) = changed(&mut told.trouble, peering.trouble()) {
            warn!("{}", Plain(trouble));
        }
    }
}

/// Notes a value, and gives it if it is new.
fn changed<T: PartialEq>(told: &mut T, value: T) -> Option<&T> {
    (std::mem::replace(told, value) != *told).then_some(told)
}

impl Told {
    fn of_the_match(&mut self, peer: &Peer) {
        if changed(&mut self.is_in, peer.status() == PeerStatus::Playing) == Some(&true) {
            info!("in the match");
        }
        if let Some(&keeps_score) = changed(&mut self.keeps_score, peer.keeps_score().is_some()) {
            info!("{} the match's time and score", if keeps_score { "coordinates" } else { "handed over" });
        }
        let heads = peer.heads().map(|(heads, bots)| (heads.into_iter().fold(0, u32::saturating_add), bots));
        if let Some(Some((pilots, bots))) = changed(&mut self.heads, heads) {
            info!("playing: pilots={pilots} bots={bots}");
        }
        if let Some(Some(version)) = changed(&mut self.profile, peer.profile().map(|it| it.sequence())) {
            tracing::debug!("profile: version={version}");
        }
    }

    fn of_the_war(&mut self, now: Time, peer: &Peer) {
        if self.is_in && peer.view(now, Detail::All, &mut self.view) {
            let Standings { epoch, last_winner, .. } = self.view.standings;
            if self.epoch.replace(epoch).is_some_and(|before| before < epoch) {
                info!("match over: number={epoch} winner={}", last_winner.map_or("none", |team| team.name()));
            }
        }
    }

    fn of_points(&mut self, peer: &Peer) {
        let side = |team: Option<Team>| team.map_or("none", |team| team.name());
        for fact in peer.journal().read(&mut self.facts) {
            if let Fact::Captured { point, from, team, .. } = fact {
                info!("captured: point={} owner={} from={}", point_name(point), team.name(), side(from));
                self.points.entry(point).and_modify(|owner| *owner = Some(team));
            }
        }
        let run = peer.points_run().filter_map(|point| Some((point, peer.runs_point(point)?.owner)));
        let before = std::mem::replace(&mut self.points, run.collect());
        for (point, &owner) in self.points.iter().filter(|(point, owner)| before.get(point) != Some(owner)) {
            info!("coordinates: point={} owner={}", point_name(*point), side(owner));
        }
        for point in before.keys().filter(|point| !self.points.contains_key(point)) {
            info!("handed over: point={}", point_name(*point));
        }
    }
}
