//! Offline play, on every network.

use std::time::Duration;

use beltfire_assembly::{Game, Link, Mode, Offline, Pilot, Settings};
use beltfire_game::{Purse, View};
use beltfire_net::overlay::Registry;

#[test]
fn the_person_is_seated_at_once_with_their_purse_and_soon_has_company() {
    let registry = Registry::default();
    for net in ["server"].into_iter().chain(registry.names()) {
        let (mut settings, mut purse, mut view) = (Settings::default(), Purse::default(), View::default());
        (settings.net, settings.players, purse.credits) = (net.to_owned(), 12, 777);
        let mut game = Offline::new(&settings, &registry, Pilot::Person).unwrap().with_purse(purse);
        game.advance(Duration::from_secs(1));
        assert_eq!(game.link(), Link::Seated, "on {net}");
        game.advance(Duration::from_secs(5));
        assert!(game.view(&mut view).is_some());
        assert_eq!((view.own.player.0, view.party.mates.len(), view.purse.credits), (0, 3, 777), "on {net}");
        assert!(view.ships.len() >= 3 && !view.points.is_empty(), "on {net}");
    }
}

#[test]
fn planets_are_played_on_a_server_and_refused_by_every_overlay() {
    let (registry, mut settings, mut view) = (Registry::default(), Settings::default(), View::default());
    (settings.mode, settings.players) = (Mode::Planets, 3);
    let mut game = Offline::new(&settings, &registry, Pilot::Person).unwrap();
    game.advance(Duration::from_secs(2));
    assert!(
        game.view(&mut view).unwrap().world.planet().unwrap().id().is_capital() && view.dossier.is_some()
    );
    assert_eq!(Vec::from_iter(view.ships.iter().map(|ship| ship.player.0)), [2, 4]);
    for net in registry.names() {
        net.clone_into(&mut settings.net);
        let refusal = Offline::new(&settings, &registry, Pilot::Person).err().unwrap().to_string();
        assert!(refusal.contains("planets needs the server network") && refusal.contains(net), "{refusal}");
    }
}
