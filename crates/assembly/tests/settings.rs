//! Settings from text and from files, as people write and save them.

use std::time::Duration;

use beltfire_assembly::{LatencySource, Offline, Pilot, Settings};
use beltfire_net::overlay::Registry;
use beltfire_world::Draw;

fn read(bytes: &[u8]) -> Result<Settings, String> {
    let mut settings = Settings::default();
    let keys = Settings::keys(&Registry::default());
    keys.read_toml(&mut settings, bytes, "a.toml").map(|_| settings).map_err(|error| error.to_string())
}

#[test]
fn units_are_converted() {
    let file = r#"
        players = 1_000
        latency = "1.5s"
        loss = "0.5 %"
        jitter = 0
        uplink = "1Mbit/s"
        downlink = "2MB/s"
        extent = "20km"
        vision = "1.5km"
        capture_time = "500ms"
        fire_rate = 2.5
        match_length = "unlimited"
    "#;
    let settings = read(file.as_bytes()).unwrap();
    assert_eq!(
        (settings.players, &settings.latency),
        (1000, &LatencySource::Constant(Duration::from_millis(1500)))
    );
    assert_eq!((settings.conditions.loss, settings.conditions.jitter), (0.005, Duration::ZERO));
    assert_eq!(
        (settings.access.up_bytes_per_s, settings.access.down_bytes_per_s),
        (Some(125_000), Some(2_000_000))
    );
    let rules = &settings.rules;
    assert_eq!(
        (rules.vision, rules.capture_time, rules.fire_rate, rules.match_length),
        (1500.0, 0.5, 2.5, None)
    );
    assert_eq!(settings.belt().upgrade_points(), 101);
}

#[test]
fn what_is_written_reads_back_the_same() {
    let file = "seed = \"18446744073709551615\"\nlatency = 'C:\\a \"b\".csv'\nloss = \"0.07%\"\nuplink = \"56kbit/s\"\nthrust_time = \"0.35s\"";
    for settings in [Settings::default(), read(file.as_bytes()).unwrap()] {
        assert_eq!(read(Settings::keys(&Registry::default()).write_toml(&settings).as_bytes()), Ok(settings));
    }
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let text = "# café\r\nplayers = 7\r\n";
    let utf16 = |order: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{text}").encode_utf16().flat_map(order).collect()
    };
    let forms: [Vec<u8>; 8] = [
        text.replace(' ', "\u{a0}").into(),
        format!("{text}net = 'Server'").into(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "").into(),
        text.chars().map(|c| c as u8).collect(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
        utf16(u16::to_le_bytes, ""),
    ];
    for bytes in forms {
        assert_eq!(read(&bytes).map(|settings| settings.players), Ok(7));
    }
}

#[test]
fn an_error_names_the_line_the_cause_and_the_nearest_right_thing() {
    let cases = [
        ("playres = 5", "there is no key `playres`; did you mean `players`?"),
        ("transport = \"udb\"", "`transport` cannot be `udb`: use one of quic, udp; did you mean `udp`?"),
        ("teams = 9", "`teams` cannot be `9`: it must be from 2 to 8"),
        ("teams = 900", "`teams` cannot be `900`: it must be from 2 to 8"),
        ("players = -3", "`players` cannot be `-3`: it must be a whole number from 1 to 100000"),
        ("latency = 80", "`latency` cannot be `80`: it needs a unit, as in `80ms` or `80s`"),
        ("loss = 0.01", "`loss` cannot be `0.01`: it needs a unit, as in `1%` or `0.01%`"),
        ("loss = \"0,5%\"", "`loss` cannot be `0,5%`: write the decimal mark as a point"),
        ("loss = \"120%\"", "`loss` cannot be `120%`: it must be from 0% to 100%"),
        (
            "uplink = \"1mbit\"",
            "`uplink` cannot be `1mbit`: it must be a rate; did you mean `1Mbit/s`? Or use unlimited",
        ),
        ("jitter = 10ms", "text needs plain quotes, as in `jitter = \"10ms\"`"),
        ("net = “mesh”", "text needs plain quotes, as in `net = \"mesh\"`"),
        ("fire_rate = nan", "`fire_rate` cannot be `nan`: it must be from 0.5 to 30"),
        ("seed = 3", "duplicate key in `seed = 3`"),
        ("format = 2", "the file is of format `2`, and this Beltfire reads format 1"),
        ("\"\\u001b[2J\" = 1", "there is no key `\\u{1b}[2J`"),
    ];
    for (line, cause) in cases {
        let file = format!("seed = 2\n\n{line}\n");
        assert_eq!(read(file.as_bytes()).unwrap_err(), format!("a.toml, line 3: {cause}"));
    }
}

#[test]
fn a_damaged_file_gives_valid_settings_or_an_error() {
    let (file, mut draw) =
        (Settings::keys(&Registry::default()).write_toml(&Settings::default()), Draw::new(&[1]));
    let lines: Vec<_> = file.lines().filter(|line| line.contains(" = ")).collect();
    let mut accepted = 0;
    for _ in 0..3000 {
        let mut line = lines[draw.bits() as usize % lines.len()].as_bytes().to_vec();
        let place = draw.bits() as usize % line.len();
        line.insert(place, *b"09.-e\"\xc3#[".get(draw.bits() as usize % 10).unwrap_or(&(draw.bits() as u8)));
        if let Ok(settings) = read(&line) {
            assert!(settings.rules.is_valid() && settings.players > 0, "{}", line.escape_ascii());
            accepted += 1;
        }
    }
    assert!((50..1500).contains(&accepted), "{accepted}");
}

#[test]
fn fields_that_a_program_sets_are_checked_too() {
    let refusal = |change: fn(&mut Settings)| {
        let mut settings = Settings::default();
        change(&mut settings);
        Offline::new(&settings, &Registry::default(), Pilot::Bot).err().unwrap().to_string()
    };
    assert!(refusal(|settings| settings.rules.teams = 0).contains("`teams`"));
    assert!(refusal(|settings| settings.net = "pigeon".to_owned()).contains("`pigeon`"));
    assert!(
        refusal(|settings| (settings.net, settings.players) = ("mesh".to_owned(), 5000))
            .contains("1024 players at most")
    );
}
