//! The two ways into a match.

use std::net::SocketAddr;

use beltfire_assembly::keys::Quoted;
use beltfire_assembly::{InputError, Mode};
use beltfire_net::overlay::Registry;
use beltfire_net_quic::Relay;

use super::{PeerConfig, PeerError, Route, Terms};
use crate::config::forms;
use crate::{DEFAULT_PORT, Found, Status};

/// A founder's belt has room for this many players, unless it is told otherwise or has more bots.
const EXPECTED_PLAYERS: u32 = 24;

/// Starts the relay that the settings offer. A peer that comes back to its match needs it before it can find anyone.
pub(crate) fn offer(config: &PeerConfig) -> Result<Option<Relay>, PeerError> {
    let own_port = config.listen.map_or(DEFAULT_PORT, |listen| listen.port());
    if config.offer_relay.is_some_and(|relay| relay.port() == own_port && own_port != 0) {
        let cause = format!("the peer itself listens on port {own_port}, and its relay needs another");
        return Err(InputError::new("--offer-relay", cause).into());
    }
    config.offer_relay.map(Relay::start).transpose().map_err(PeerError::Relay)
}

/// `ships` are those that this process brings: its bots, and its own if it has one. `offered` is its own relay.
pub(super) fn founding(
    config: &PeerConfig,
    (ships, offered): (u32, Option<SocketAddr>),
    registry: &Registry,
) -> Result<(Terms, Route), PeerError> {
    let mut settings = config.game.settled(match config.game.settings.mode {
        Mode::Cavern => (config.game.bots() + 1).max(2),
        _ => config.game.bots().max(EXPECTED_PLAYERS),
    });
    settings.net = config.net.clone().unwrap_or_else(|| Registry::USUAL.to_owned());
    let terms = Terms::found(&settings, registry)?;
    terms.fit(ships, &Status::default(), "--bots")?;
    // Whoever finds the peer looks for its relay at the same address, so it must not answer at any other.
    let listen = config.listen.or(offered.map(|relay| (relay.ip(), DEFAULT_PORT).into()));
    Ok((terms, Route::founding(listen, forms::resolve_via(config.via.as_ref())?.or(offered))))
}

pub(super) fn joining(
    found: &Found,
    config: &PeerConfig,
    ships: u32,
    registry: &Registry,
) -> Result<(Terms, Route), PeerError> {
    let read = if ships == 0 { Terms::offered } else { Terms::of };
    let terms = read(&found.status, registry)?;
    terms.fit(ships, &found.status, "--bots")?;
    if let Some(net) = config.net.as_deref().filter(|&net| net != terms.design.name) {
        let (address, theirs) = (found.invite.address(), Quoted(terms.design.name));
        let cause = format!("the match at {address} is on the network {theirs}, and not {}", Quoted(net));
        return Err(InputError::new("--net", cause).into());
    }
    if config.via.is_some() {
        let cause = "a match's founder chooses its relay, and its invites name that; leave this out to join";
        return Err(InputError::new("--via", cause).into());
    }
    terms.agree(&config.game.settings, registry)?;
    let route = Route::to(found, config.listen)?;
    Ok((terms, route))
}
