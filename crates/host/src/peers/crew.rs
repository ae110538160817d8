//! The bots that a peer's process runs. Each is a peer with a socket and a key of its own. They share a thread, so
//! that they do not hold up the pilot.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use beltfire_assembly::Member;
use beltfire_game::Team;
use beltfire_net::Key;
use beltfire_net_quic::{Error, HostId, Identity, Network};
use beltfire_sync::Peer;

use super::{Overflow, PeerConfig, PeerError, Route, Terms, TermsError, depart};
use crate::{bots, open_files};

/// The gap between joins, and between looks at whether to leave.
const GAP: Duration = Duration::from_millis(40);

/// Dropping it makes them leave.
pub(super) struct Crew {
    keys: Vec<Key>,
    state: Arc<State>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct State {
    is_dismissed: AtomicBool,
    trouble: OnceLock<String>,
}

impl Crew {
    pub(super) fn start(terms: &Terms, route: Route, config: &PeerConfig) -> Result<Self, PeerError> {
        open_files::allow(config.game.bots(), route.relay.is_some(), "--bots")?;
        let identities: Vec<_> = (0..config.game.bots()).map(|_| Identity::generate()).collect();
        let (keys, state) = (identities.iter().map(Identity::key).collect(), Arc::<State>::default());
        if identities.is_empty() {
            return Ok(Self { keys, state, thread: None });
        }
        let mut hands = Hands {
            network: Network::new()?,
            hired: Vec::new(),
            terms: terms.clone(),
            route,
            config: config.clone(),
        };
        let shared = state.clone();
        let thread =
            thread::Builder::new().name("bots".into()).spawn(move || hands.run(&identities, &shared));
        Ok(Self { keys, state, thread: Some(thread.map_err(PeerError::Thread)?) })
    }

    pub(super) fn keys(&self) -> &[Key] {
        &self.keys
    }

    pub(super) fn trouble(&self) -> Option<String> {
        self.state.trouble.get().cloned()
    }

    /// Tells them to leave, and says whether they have.
    pub(super) fn dismiss(&self) -> bool {
        self.state.is_dismissed.store(true, Ordering::Relaxed);
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.dismiss();
        self.thread.take().map(JoinHandle::join);
    }
}

struct Hands {
    network: Network<Member>,
    /// Those that are in the match.
    hired: Vec<(HostId, Overflow)>,
    terms: Terms,
    route: Route,
    config: PeerConfig,
}

impl Hands {
    fn run(&mut self, identities: &[Identity], state: &State) {
        let mut waiting = identities.iter().enumerate();
        while !state.is_dismissed.load(Ordering::Relaxed) {
            if let Some(Err(why)) = waiting.next().map(|(index, identity)| self.hire(index, identity)) {
                _ = state.trouble.set(format!("not every bot could join: {why}"));
            }
            self.network.run_for(GAP);
            if self.shed() {
                _ = state.trouble.set(format!("not every bot could join: {}", TermsError::CavernFull));
            }
        }
        depart(&mut self.network, |bot| bot.seat_mut().into_iter().for_each(|it| it.leave()));
    }

    /// Has those leave that a cavern has no room for, and says whether there were any.
    fn shed(&mut self) -> bool {
        let before = self.hired.len();
        self.hired.retain_mut(|(host, overflow)| {
            let now = self.network.local_time(*host);
            let is_over = self.network.node(*host).seat().is_some_and(|seat| overflow.is_over(now, seat));
            is_over.then(|| self.network.node_mut(*host).seat_mut().map(|seat| seat.leave())).is_none()
        });
        self.hired.len() < before
    }

    fn hire(&mut self, index: usize, identity: &Identity) -> Result<(), Error> {
        let (game, teams) = (&self.config.game, self.terms.teams());
        let skill = game.settings.bot_skill.unwrap_or(bots::mixed(index / teams.max(1)));
        let seed = Key::from_seed(game.seed.unwrap_or(identity.key().digest())).digest() ^ index as u64;
        // The last team comes first, since the first has the founder.
        let team = (teams > 0).then(|| Team::from((teams - 1 - index % teams) as u8));
        let outfit = |peer: Peer| {
            let peer = team.into_iter().fold(peer.named(bots::name(index)), Peer::on_team).as_bot();
            Member::player(Box::new(peer), Some((skill, Key::from_seed(seed).digest())))
        };
        let most = self.config.max_per_address;
        let host = self.terms.launch(&mut self.network, (identity, self.route), most, outfit)?;
        self.hired.push((host, Overflow::default()));
        Ok(())
    }
}
