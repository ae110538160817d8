use beltfire_assembly::Settings;
use beltfire_host::ServerConfig;
use beltfire_net::overlay::Registry;

fn read(text: &str) -> Result<ServerConfig, String> {
    let mut config = ServerConfig::default();
    let read = ServerConfig::keys().read_toml(&mut config, text.as_bytes(), "server.toml");
    read.map(|_| config).map_err(|error| error.to_string())
}

#[test]
fn a_printed_config_reads_back_the_same() {
    let changed = "name = '星 \"A\"'\nlisten = 4000\nmetrics = ':9100'\ndata = 'C:\\Belt'\nbackup_every = 'off'\n\
        public_address = 'example.org'\nseed = 3\nfirst_ban = '2d'\nextent = '9km'\nlog_level = 'WARN'";
    for config in [ServerConfig::default(), read(changed).unwrap()] {
        assert_eq!(read(&ServerConfig::keys().write_toml(&config)), Ok(config));
    }
    let config = read(changed).unwrap();
    assert_eq!(format!("{} {}", config.listen, config.metrics.unwrap()), "[::]:4000 127.0.0.1:9100");
}

#[test]
fn a_scenarios_keys_give_the_same_match_when_served() {
    let (text, mut settings) =
        ("players = 200\nseed = 9\nteams = 3\nvision = '800m'\nsend_rate = 30", Settings::default());
    Settings::keys(&Registry::default()).read_toml(&mut settings, text.as_bytes(), "scenario").unwrap();
    let game = read(text).unwrap().game;
    let (arena, belt) = (game.arena(0), settings.belt());
    assert_eq!((arena.rules, game.settings.netcode), (settings.rules, settings.netcode));
    assert_eq!((arena.world.seed(), arena.world.upgrade_points()), (belt.seed(), belt.upgrade_points()));
    assert!(read("latency = '80ms'").unwrap_err().contains("line 1: there is no key `latency`"));
}

#[test]
fn a_password_is_never_shown_and_a_print_cannot_drop_it() {
    let config = read("password = 'hunter2'").unwrap();
    let password = config.password.as_ref().unwrap();
    assert!(password.is("hunter2") && !password.is("hunter") && !password.is(""));

    let printed = ServerConfig::keys().write_toml(&config);
    assert!(read(&printed).unwrap_err().contains("put the real one back"));
    let long = format!("password = '{}'", "hunter2".repeat(20));
    let slips =
        ["password = hunter2", "password = \"hunter2", "Password: hunter2", "password = “hunter2”", &long];
    let flag = ServerConfig::keys().assign(&mut config.clone(), "password:hunter2", "--set").unwrap_err();
    for shown in
        slips.map(|slip| read(slip).unwrap_err()).into_iter().chain([printed, format!("{config:?} {flag}")])
    {
        assert!(!shown.contains("hunter2") && shown.contains("password"), "{shown}");
    }
}
