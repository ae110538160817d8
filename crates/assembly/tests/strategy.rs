//! Bots use all that a person can, on every network.

use std::collections::BTreeSet;
use std::time::Duration;

use beltfire_assembly::{Pilot, Settings, War};
use beltfire_game::view::Event;
use beltfire_game::{Class, SignalKind, Spread, View, Ware, Weapon};
use beltfire_net::overlay::Registry;
use beltfire_sync::Detail;

/// What a view shows that its pilot has done.
fn deeds(view: &View, seen: &mut u64) -> Vec<String> {
    let own = &view.own;
    let at_point = view
        .points
        .iter()
        .any(|point| own.respawn_at == Some(point.id) && point.position.within(own.body.position, 120.0));
    let states = [
        (own.wreck.is_some() && at_point, "respawn"),
        (own.teleport_wait > 0.0, "teleport"),
        (!view.atlas.is_empty(), "map"),
        (
            own.level > 0
                && own.marks != Spread::default().marks(own.level)
                && own.perks == Default::default(),
            "spread",
        ),
    ];
    let events = view.events_after(seen).iter().filter_map(|happening| match happening.event {
        Event::Bought(ware) => Some(ware.name()),
        Event::Signalled { signal, .. } => Some(signal.kind.name()),
        Event::PlatformLost { .. } => Some("platform shot down"),
        _ => None,
    });
    let states = states.into_iter().filter_map(|(is_so, name)| is_so.then_some(name));
    states
        .chain(events)
        .chain([own.outfit.class.name(), own.outfit.weapon.name()])
        .map(String::from)
        .collect()
}

#[test]
fn bots_use_every_part_of_the_strategy_and_keep_near_their_party() {
    let registry = Registry::default();
    for net in ["server"].into_iter().chain(registry.names()) {
        let mut settings = Settings::default();
        (settings.net, settings.players) = (net.to_owned(), 24);
        let mut war = War::new(&settings, &registry, Pilot::Bot, Duration::from_secs(1), 1).unwrap();
        let (mut done, mut seen, mut view) = (BTreeSet::new(), [0; 24], View::default());
        // Sums of distances and their counts: to the party's mates, and to the rest of the team.
        let mut apart = [(0.0, 0.0); 2];
        for _ in 0..240 {
            war.run_for(Duration::from_secs(1));
            let mut ships = Vec::new();
            for (&host, seen) in war.players.iter().zip(&mut seen) {
                if war.simulation.node(host).seat().unwrap().view(
                    war.simulation.local_time(host),
                    Detail::All,
                    &mut view,
                ) {
                    done.extend(deeds(&view, seen));
                    ships.push((view.own.team, view.party.number, view.own.body.position));
                }
            }
            for (a, b) in ships
                .iter()
                .flat_map(|a| ships.iter().map(move |b| (a, b)))
                .filter(|(a, b)| a.0 == b.0 && a != b)
            {
                let sum = &mut apart[usize::from(a.1 != b.1)];
                *sum = (sum.0 + a.2.distance(b.2), sum.1 + 1.0);
            }
        }
        let names = (Class::ALL.iter().map(|class| class.name()))
            .chain(Weapon::ALL.iter().map(|weapon| weapon.name()))
            .chain(Ware::ALL.iter().map(|ware| ware.name()))
            .chain(SignalKind::ALL.iter().map(|kind| kind.name()))
            .chain(["respawn", "teleport", "map", "spread", "platform shot down"]);
        assert_eq!(Vec::from_iter(names.filter(|&name| !done.contains(name))), [""; 0], "on {net}");
        let [mates, others] = apart.map(|(sum, count)| sum / count);
        assert!(mates < 0.7 * others, "{mates} m and {others} m on {net}");
    }
}
