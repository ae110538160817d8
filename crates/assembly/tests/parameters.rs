//! An overlay's parameters as keys, and on their way to its peers.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use beltfire_assembly::{Pilot, Settings, War};
use beltfire_net::overlay::{Design, OverlayConfig, Parameter, Registry};

const FANOUT: Parameter = Parameter::count("toy.fanout", 4, 1..=9, "How many.");
const ROUND: Parameter = Parameter::seconds("toy.round", 0.2, 0.05..=2.0, "How often.");
const MARGIN: Parameter = Parameter::number("toy.margin", 1.2, 1.0..=2.0, "How far.");
const REPAIR: Parameter = Parameter::switch("toy.repair", true, "Whether.");

type Configs = Arc<Mutex<Vec<OverlayConfig>>>;

/// Two meshes under other names, which share parameters, and the configs that their peers are made with.
fn toys() -> (Registry, Configs) {
    let (mut registry, configs) = (Registry::default(), Configs::default());
    let slow = Parameter::seconds(ROUND.name, 1.0, 0.05..=2.0, ROUND.help);
    for (name, parameters) in [("toy", vec![FANOUT, ROUND, MARGIN, REPAIR]), ("toy2", vec![FANOUT, slow])] {
        let configs = Arc::clone(&configs);
        let mut design = Design::new(name, "A toy.", move |config| {
            configs.lock().unwrap().push(config.clone());
            Registry::default().create("mesh", config).unwrap()
        });
        design.has_hub = name == "toy2";
        registry.register(design.with_parameters(parameters));
    }
    (registry, configs)
}

fn read(text: &str) -> Result<Settings, String> {
    let mut settings = Settings::default();
    let read = Settings::keys(&toys().0).read_toml(&mut settings, text.as_bytes(), "a.toml");
    read.map(|_| settings).map_err(|error| error.to_string())
}

/// The configs of a match with these keys, once all have started, and the match.
fn start(text: &str) -> (Vec<OverlayConfig>, War) {
    let ((registry, configs), opening) = (toys(), Duration::from_millis(300));
    let mut war = War::new(&read(text).unwrap(), &registry, Pilot::Bot, opening, 1).unwrap();
    war.run_for(opening);
    (configs.lock().unwrap().clone(), war)
}

#[test]
fn tables_dotted_keys_and_the_printed_file_give_the_same_settings() {
    let table = read("[toy]\nfanout = 6\nround = '150ms'\nmargin = 1.5\nrepair = false").unwrap();
    let dotted = "toy.fanout = 6\n'toy.round' = '0.15s'\ntoy.margin = '1.5'\ntoy.repair = false";
    assert_eq!(read(dotted).as_ref(), Ok(&table));
    assert_eq!(Vec::from_iter(table.parameters.values().copied()), [6.0, 1.5, 0.0, 0.15]);
    let keys = Settings::keys(&toys().0);
    for settings in [table, Settings::default()] {
        assert_eq!(read(&keys.write_toml(&settings)), Ok(settings));
    }
    let printed = keys.write_toml(&Settings::default());
    assert!(printed.contains("# How many.\ntoy.fanout = 4\n"));
    assert!(printed.contains("# auto is 200ms on toy, 1s on toy2.\ntoy.round = \"auto\"\n"));
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    let cases = [
        ("fanout = 10", "`toy.fanout` cannot be `10`: it must be from 1 to 9"),
        ("fanout = 2.5", "`toy.fanout` cannot be `2.5`: it must be a whole number from 1 to 9"),
        ("fanuot = 2", "there is no key `toy.fanuot`; did you mean `toy.fanout`?"),
        ("round = 1", "`toy.round` cannot be `1`: it needs a unit"),
        ("round = '3s'", "`toy.round` cannot be `3s`: it must be from 50ms to 2s"),
        ("margin = nan", "`toy.margin` cannot be `nan`: it must be from 1.0 to 2.0"),
        ("repair = 1", "`toy.repair` cannot be `1`: use true or false"),
        ("players = 5", "`players` goes at the top of the file, before any table"),
        ("[toys]", "`toys` is a table, but the only tables are "),
    ];
    for (line, cause) in cases {
        let error = read(&format!("[toy]\n{line}")).unwrap_err();
        assert!(error.starts_with(&format!("a.toml, line 2: {cause}")), "{error}");
    }
}

#[test]
fn a_parameter_that_no_key_could_set_is_refused() {
    let (mut registry, mut settings) = (toys().0, read("net = 'toy'").unwrap());
    let refusal = |settings: &Settings, registry: &Registry| {
        War::new(settings, registry, Pilot::Bot, Duration::ZERO, 1).err().unwrap().to_string()
    };
    settings.parameters.insert("toy.fanuot".to_owned(), 2.0);
    assert!(refusal(&settings, &registry).contains("did you mean `toy.fanout`?"));
    settings.parameters.clear();
    let clashing = Parameter::count("players", 1, 1..=2, "");
    registry.register(registry.design("toy").unwrap().clone().with_parameters([clashing]));
    assert_eq!(refusal(&settings, &registry), "toy: its parameter `players` needs a name like `toy.fanout`");
}

#[test]
fn a_peer_is_given_the_settings_and_one_earlier_peer() {
    let keys =
        "net = 'toy'\nplayers = 64\nvision = '500m'\nuplink = '8kB/s'\ntransport = 'udp'\ntoy.fanout = 7";
    let (configs, war) = start(keys);
    assert_eq!((configs.len(), configs[0].bootstrap, war.centres.first()), (64, None, None));
    for (index, config) in configs.iter().enumerate().skip(1) {
        assert_eq!((config.scale, config.uplink, config.header_bytes), (600 * 1024, Some(8_000), 28));
        assert_eq!((config.count(&FANOUT), config.number(&MARGIN)), (7, 1.2));
        assert!(configs[..index].iter().any(|earlier| Some(earlier.contact) == config.bootstrap));
    }
    // With each choice uniform, about 1 + 1/2 + … + 1/63 join through the founder.
    assert!(configs.iter().filter(|config| config.bootstrap == Some(configs[0].contact)).count() < 12);
    let started_by =
        |ms: u64| war.players.iter().filter(|&&host| war.stay(host).from.as_micros() <= ms * 1_000).count();
    assert_eq!([0, 51, 101, 151, 201, 251, 300].map(started_by), [1, 2, 4, 8, 16, 32, 64]);
}

#[test]
fn a_hub_is_an_extra_host_with_no_limit_that_all_join_through() {
    let (configs, war) = start("net = 'toy2'\nplayers = 5");
    let hub = war.simulation.contact(war.centres[0]);
    assert_eq!((configs[0].contact, configs[0].uplink, war.players.len()), (hub, None, 5));
    assert!(configs[1..].iter().all(|config| config.bootstrap == Some(hub) && config.uplink.is_some()));
}
