//! Bots use all that a person can, on every network.

use std::collections::BTreeSet;
use std::time::Duration;

use beltfire_assembly::{Pilot, Settings, War};
use beltfire_game::view::Event;
use beltfire_game::{Class, SignalKind, Spread, View, Ware, Weapon};
use beltfire_net::overlay::Registry;
use beltfire_sync::Detail;

/// What a view shows that its pilot has done.
fn deeds(view: &View, seen: &mut u64) -> Vec<&'static str> {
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
    states.chain(events).chain([own.outfit.class.name(), own.outfit.weapon.name()]).collect()
}

/// Everything that a pilot can have or do.
fn all_deeds() -> impl Iterator<Item = &'static str> {
    (Class::ALL.iter().map(|class| class.name()))
        .chain(Weapon::BELT.iter().map(|weapon| weapon.name()))
        .chain(Ware::ALL.iter().map(|ware| ware.name()))
        .chain(SignalKind::ALL.iter().map(|kind| kind.name()))
        .chain(["respawn", "teleport", "map", "spread", "platform shot down"])
}

/// Runs a war of bots until they have done all that is `wanted`, for a minute at least and five at most. Gives the
/// mean distance to a party's mates, and to the rest of the team.
fn play_until(net: &str, wanted: impl Iterator<Item = &'static str>) -> [f32; 2] {
    let mut settings = Settings::default();
    (settings.net, settings.players) = (net.to_owned(), 24);
    let mut war = War::new(&settings, &Registry::default(), Pilot::Bot, Duration::from_secs(1), 1).unwrap();
    let (mut wanted, mut seen, mut view) = (BTreeSet::from_iter(wanted), [0; 24], View::default());
    // Sums of distances, and their counts.
    let mut apart = [(0.0, 0.0); 2];
    for second in 0.. {
        if wanted.is_empty() && second >= 60 {
            break;
        }
        assert!(second < 300, "{wanted:?} on {net}");
        war.run_for(Duration::from_secs(1));
        let mut ships = Vec::new();
        for (&host, seen) in war.players.iter().zip(&mut seen) {
            let (seat, now) = (war.simulation.node(host).seat().unwrap(), war.simulation.local_time(host));
            if seat.view(now, Detail::All, &mut view) {
                deeds(&view, seen).into_iter().for_each(|deed| _ = wanted.remove(deed));
                ships.push((view.own.team, view.party.number, view.own.body.position));
            }
        }
        let pairs = ships.iter().flat_map(|a| ships.iter().map(move |b| (a, b)));
        for (a, b) in pairs.filter(|(a, b)| a.0 == b.0 && a != b) {
            let sum = &mut apart[usize::from(a.1 != b.1)];
            *sum = (sum.0 + a.2.distance(b.2), sum.1 + 1.0);
        }
    }
    for &host in &war.players {
        let rejections = war.simulation.node(host).seat().unwrap().journal().rejections();
        // A hit on a ship that was shown far from its place is rightly rejected.
        let wrongful =
            Vec::from_iter(rejections.filter(|&(name, count)| count > 0 && name != "rejected.hits"));
        assert_eq!(wrongful, [], "honest peers on {net}");
    }
    apart.map(|(sum, count)| sum / count)
}

#[test]
fn bots_use_every_part_of_the_strategy_and_keep_near_their_party() {
    for net in ["server", "mesh"] {
        let [mates, others] = play_until(net, all_deeds());
        assert!(mates < 0.7 * others, "{mates} m and {others} m on {net}");
    }
}

/// Peers run the same rules on every overlay, so the others need only show what goes through channels and objects.
#[test]
fn what_needs_channels_and_objects_works_on_every_overlay() {
    for net in Registry::default().names().filter(|&net| net != "mesh") {
        let wanted = [SignalKind::Capture.name(), Ware::Platform.name(), "respawn", "teleport", "map"];
        let [mates, others] = play_until(net, wanted.into_iter());
        assert!(mates < others, "{mates} m and {others} m on {net}");
    }
}
