//! Bots live on the planets, through a server and the simulated network.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use beltfire_assembly::{Mode, Pilot, Settings, War};
use beltfire_game::planets::{CitizenId, Cue, Knowledge, Marker, Realm};
use beltfire_net::overlay::Registry;

fn realm(war: &War) -> &Realm {
    war.simulation.node(war.centres[0]).as_server().unwrap().realm().unwrap()
}

/// Runs a colony, and gives it with the notes that its bots were sent.
fn colony(seed: u64, players: u32, seconds: u32, knowledge: Knowledge) -> (War, Vec<(Cue, String)>) {
    let mut settings = Settings::default();
    (settings.mode, settings.seed, settings.players) = (Mode::Planets, seed, players);
    (settings.net, settings.pieces, settings.planets.knowledge) = ("server".into(), 1500, knowledge);
    let mut war = War::new(&settings, &Registry::default(), Pilot::Bot, Duration::ZERO, 1).unwrap();
    let mut notes = BTreeMap::new();
    for second in (2..=seconds).step_by(2) {
        war.run_for(Duration::from_secs(2));
        for id in (0..realm(&war).audit().citizens as u32).map(CitizenId) {
            notes.extend(realm(&war).dossier(id).notes);
        }
        assert_eq!(realm(&war).audit().faults, [""; 0], "at {second} s");
    }
    (war, notes.into_values().map(|note| (note.cue, note.text)).collect())
}

/// How many pieces each has built, of those who have only the flight to the belt left to do.
fn graduates(war: &War) -> Vec<usize> {
    let realm = realm(war);
    let dossiers = (0..realm.audit().citizens as u32).map(|id| realm.dossier(CitizenId(id)));
    let done = dossiers.filter(|dossier| dossier.quests[0].marker == Some(Marker::Belt));
    done.map(|dossier| {
        dossier
            .titles
            .iter()
            .filter_map(|it| realm.buildings(it.planet).get(&it.tile))
            .map(|it| it.len())
            .sum()
    })
    .collect()
}

#[test]
fn bots_finish_the_opening_chain_and_go_on_to_build_trade_and_visit() {
    let (war, notes) = colony(1, 12, 600, Knowledge::Growth);
    let houses = graduates(&war);
    assert_eq!(houses.len(), 12);
    assert!(houses.iter().filter(|&&pieces| pieces > 20).count() >= 8, "{houses:?}");
    let openings: BTreeSet<_> = notes.iter().filter_map(|(_, text)| text.get(..4)).collect();
    for opening in ["Sold", "Drop", "Stor", "Took", "Craf", "Blue"] {
        assert!(openings.contains(opening), "no note begins with {opening}");
    }
    for words in ["gave you ", "building"] {
        assert!(notes.iter().any(|(_, text)| text.contains(words)), "no note has {words}");
    }
    let refused = notes.iter().filter(|(cue, _)| matches!(cue, Cue::Refused(_))).count();
    assert!(refused * 10 < notes.len(), "{refused} of {} notes are refusals", notes.len());
    let server = war.simulation.node(war.centres[0]).as_server().unwrap();
    assert_eq!(server.credits() as i64, realm(&war).audit().credits);
}

#[test]
fn bots_that_are_told_only_names_finish_it_too() {
    let (war, _) = colony(2, 4, 300, Knowledge::Names);
    assert_eq!(graduates(&war).len(), 4);
}
