//! Classes of host, traces and the server's place, from keys to the simulated network.
#![allow(clippy::disallowed_methods, reason = "the tests write their own files")]

use std::path::PathBuf;
use std::time::Duration;

use beltfire_assembly::{Game, Link, Links, Offline, Pilot, Settings, War};
use beltfire_game::PlayerId;
use beltfire_net::overlay::Registry;

fn settings(keys: &[&str]) -> Result<Settings, String> {
    let (table, mut settings) = (Settings::keys(&Registry::default()), Settings::default());
    for key in keys {
        table.assign(&mut settings, key, "test").map_err(|error| error.to_string())?;
        let name = key.split('=').next().unwrap();
        settings.folders.insert(name.to_owned(), env!("CARGO_TARGET_TMPDIR").into());
    }
    Ok(settings)
}

fn links(keys: &[&str]) -> Result<Links, String> {
    settings(keys)?.links().map_err(|error| error.to_string())
}

fn war(keys: &[&str]) -> War {
    War::new(&settings(keys).unwrap(), &Registry::default(), Pilot::Bot, Duration::ZERO, 1).unwrap()
}

fn write(name: &str, text: &str) {
    std::fs::write(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name), text).unwrap();
}

fn census(links: &Links, places: impl Iterator<Item = u32> + Clone) -> Vec<(&'static str, usize)> {
    let count = |class| places.clone().filter(|&place| links.class(place) == Some(class)).count();
    links.classes().enumerate().map(|(class, name)| (name, count(class))).collect()
}

#[test]
fn the_deal_is_by_largest_remainder() {
    let dealt = |players: u32, classes: &str| {
        census(&links(&[&format!("players={players}"), &format!("classes={classes}")]).unwrap(), 0..players)
    };
    // 3.5, 2.1 and 1.4.
    assert_eq!(
        dealt(7, r#"["fibre 50%", "dsl 30%", "mobile 20%"]"#),
        [("fibre", 4), ("dsl", 2), ("mobile", 1)]
    );
    // 4.8, 3.6 and 3.6: a tie goes to the earlier.
    assert_eq!(dealt(12, "cable 40%, dsl 30 %"), [("cable", 5), ("dsl", 4), ("other", 3)]);
    assert_eq!(dealt(21, "fibre 100%; mobile 1"), [("fibre", 20), ("mobile", 1)]);
    assert_eq!(dealt(20, "mobile 1"), [("mobile", 1), ("other", 19)]);
    assert_eq!(dealt(20, "none"), []);
}

#[test]
fn every_team_gets_its_share_and_the_seed_picks_who() {
    let dealt = |seed: &str| links(&["players=60", "teams=3", "classes=dsl 30%; mobile 20%", seed]).unwrap();
    for team in 0..3 {
        assert_eq!(
            census(&dealt("seed=1"), (team..60).step_by(3)),
            [("dsl", 6), ("mobile", 4), ("other", 10)]
        );
    }
    let classes = |links: Links| Vec::from_iter((0..60).map(|place| links.class(place)));
    assert_eq!(classes(dealt("seed=1")), classes(dealt("seed=1")));
    assert_ne!(classes(dealt("seed=1")), classes(dealt("seed=2")));
}

#[test]
fn later_places_go_by_the_shares() {
    let links = links(&["players=10", "classes=cable 2; dsl 30%; mobile 20%"]).unwrap();
    for ((_, count), expected) in census(&links, 10..1_010).into_iter().zip([0, 300, 200, 500]) {
        assert!(count.abs_diff(expected) <= 3, "{count} for {expected}");
    }
}

#[test]
fn a_class_is_the_same_on_every_network_and_passes_to_a_newcomer() {
    let keys = |net| ["players=6", "latency=50ms", "classes=mobile 2", "mobile.delay=300ms", net];
    let classes = |war: &War| Vec::from_iter(war.players.iter().map(|&host| war.stay(host).class));
    let (mut server, mesh) = (war(&keys("net=server")), war(&keys("net=mesh")));
    assert_eq!(
        (classes(&server), &server.classes),
        (classes(&mesh), &vec!["mobile".to_owned(), "other".to_owned()])
    );

    let place = classes(&server).iter().position(|&class| class == Some(0)).unwrap();
    server.join((place as u32, PlayerId(6)), None);
    let sim = &server.simulation;
    let rtt = |host| sim.latency().rtt(sim.site(host), sim.site(server.centres[0])).as_millis();
    let expected = classes(&server).into_iter().map(|class| if class == Some(0) { 350 } else { 50 });
    assert!(server.players.iter().map(|&host| rtt(host)).eq(expected));
    assert_eq!(server.stay(server.players[6]).class, Some(0));
}

#[test]
fn a_trace_is_read_said_and_binds_its_class() {
    write("12kbit.trace", "1000\n");
    let mut war = war(&["players=6", "classes=mobile 2", "mobile.uplink=12kbit.trace", "transport=udp"]);
    let [input] = &war.inputs[..] else { panic!("{:?}", war.inputs) };
    assert_eq!(input.summary, "Trace for mobile.uplink: 1.0 s long, mean 12.0 kbit/s, longest gap 1.0 s");
    // As `sha256sum` gives it.
    assert!(input.sha256.starts_with("83c02ac2d48c863d"), "{}", input.sha256);
    war.run_for(Duration::from_secs(5));
    for &host in &war.players {
        assert_eq!(war.simulation.counters(host).dropped_up > 0, war.stay(host).class == Some(0));
    }
    let links = links(&["uplink=12kbit.trace"]).unwrap();
    assert_eq!(links.player(0, 0).access.up_bytes_per_s, Some(1_500));
}

#[test]
fn a_person_plays_over_a_trace() {
    // Nothing passes until the trace's one chance, which for this seed is not in the first second.
    write("hourly.trace", "3600000\n");
    write("steady.trace", "1\n");
    for (trace, link) in [("downlink=hourly.trace", false), ("downlink=steady.trace", true)] {
        let settings = settings(&["players=2", "latency=50ms", trace]).unwrap();
        let mut game = Offline::new(&settings, &Registry::default(), Pilot::Person).unwrap();
        game.advance(Duration::from_secs(1));
        assert_eq!((matches!(game.link(), Link::Seated), game.inputs().len()), (link, 1));
    }
}

#[test]
fn the_server_goes_where_it_is_told() {
    write("three.csv", ",Paris,New York,Tokyo\nParis,0,80,220\nNew York,80,0,170\nTokyo,220,170,0\n");
    let rtts = |site: &str| {
        let links = links(&["players=3", "latency=three.csv", &format!("server_site={site}")]).unwrap();
        let rtt =
            |player| links.config.latency.rtt(links.centre(0..3).site, links.player(player, player).site);
        (0..3).map(|player| rtt(player).as_millis()).sum::<u128>()
    };
    // The player who shares the server's host is 4 ms away.
    assert_eq!(["central", "Paris", "new-york", "TOKYO", "3"].map(rtts), [254, 304, 254, 394, 394]);

    let city = |name: &str| links(&[&format!("server_site={name}")]).unwrap().centre(0..1).site;
    // The great circle is 9,500 km, at 16 µs there and back, and each data centre adds 1 ms.
    let rtt = links(&[]).unwrap().config.latency.rtt(city("sa\u{303}o\u{a0}paulo"), city("London"));
    assert!((153..=155).contains(&rtt.as_millis()), "{rtt:?}");
}

#[test]
fn a_refusal_names_the_cause() {
    write("numbered.csv", ",0,1\n0,0,80\n1,80,0\n");
    write("bare.txt", "0 80\n80 0\n");
    let cases: [(&[&str], &str); 14] = [
        (&["classes=fiber 50%"], "did you mean `fibre`?"),
        (&["classes=dsl 60%; mobile 50%"], "add up to 110%"),
        (&["classes=dsl 5; dsl 5%"], "dsl is given twice"),
        (&["classes=dsl"], "a class is like `mobile 20%`"),
        (&["classes=dsl 0.3"], "it needs a unit, as in `30%`"),
        (&["classes=dsl 12,5%"], "a decimal mark is a point"),
        (&["classes=dsl 30", "players=20"], "add up to 30, but there are 20 players"),
        (&["classes=dsl 100%", "uplink=a.up"], "give it as `dsl.uplink`"),
        (&["uplink=4g/none.up"], "there is no such file; a link is a Mahimahi trace"),
        (&["downlink=bare.txt"], "bare.txt: line 1: `0 80` is not a time"),
        (&["server_site=Frankfort"], "did you mean `Frankfurt`?"),
        (&["server_site=Paris", "latency=80ms"], "every place is alike"),
        (&["server_site=0", "latency=bare.txt"], "give a row number, from 1 to 2"),
        (&["server_site=2", "latency=numbered.csv"], "one of 0, 1"),
    ];
    for (keys, cause) in cases {
        let message = links(keys).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    let keys =
        ["classes=dsl 33.3%; mobile 1", "mobile.downlink=lte.down", "uplink=4g/up", "server_site=São Paulo"];
    let (mut given, mut read, table) =
        (settings(&keys).unwrap(), Settings::default(), Settings::keys(&Registry::default()));
    table.read_toml(&mut read, table.write_toml(&given).as_bytes(), "a.toml").unwrap();
    given.folders.clear();
    assert_eq!(read, given);
}
