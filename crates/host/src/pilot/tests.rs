use std::{fs, thread};

use super::*;

fn server(text: &str) -> Invite {
    text.parse().unwrap()
}

#[test]
fn a_key_and_a_name_last_until_another_name_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name: Option<&str>| {
        PilotFolder::open(folder.path(), name.map(|name| name.parse().unwrap())).unwrap()
    };
    let first = open(None);
    assert_eq!(first.name().as_str().split(' ').count(), 2);
    assert_eq!(open(None).name(), first.name());
    let hard = "星\"の\\子' # 🚀";
    open(Some(hard));
    let last = open(None);
    assert_eq!((last.name().as_str(), last.key().secret()), (hard, first.key().secret()));
}

#[test]
fn a_changed_key_is_not_kept_until_it_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    let (pilot, [old, new]) = (PilotFolder::open(folder.path(), None).unwrap(), [1, 2].map(Key::from_seed));
    let meet = |address, key| pilot.recognise(&server(address), key).unwrap();
    assert_eq!(
        [meet("belt.example", old), meet("Belt.Example:23580", old)],
        [Recognition::New, Recognition::Known]
    );
    assert_eq!([meet("belt.example", new), meet("belt.example", new)], [Recognition::Changed(old); 2]);
    assert_eq!(meet("belt.example:1", new), Recognition::New);
    pilot.accept(&server("belt.example"), new).unwrap();
    assert_eq!(
        [meet("belt.example", new), meet("belt.example", old)],
        [Recognition::Known, Recognition::Changed(new)]
    );
}

#[test]
fn a_users_edits_are_read_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (pilot, [old, new]) = (PilotFolder::open(folder.path(), None).unwrap(), [1, 2].map(Key::from_seed));
    let edited = |key: Key| format!("# mine\n[servers]\n'Belt.Example' = \"{key}\" # Ada's\n");
    fs::write(pilot.servers_file(), format!("\u{feff}{}", edited(old).replace('\n', "\r\n"))).unwrap();
    assert_eq!(pilot.recognise(&server("belt.example"), old).unwrap(), Recognition::Known);
    pilot.accept(&server("belt.example"), new).unwrap();
    assert_eq!(fs::read_to_string(pilot.servers_file()).unwrap(), edited(new));
}

#[test]
fn a_damaged_or_newer_file_is_named_and_left_alone() {
    let key = Key::from_seed(1);
    for (file, text, told) in [
        ("pilot.toml", "format = 1\nname = Ada".into(), "pilot.toml, line 2"),
        ("pilot.toml", "\nnmae = 'Ada'".into(), "line 2: there is no key `nmae`; did you mean `name`"),
        ("pilot.toml", "name = ' '".into(), "it is blank"),
        ("pilot.toml", "format = 2\ncolour = 'red'".into(), "of format 2"),
        ("servers.toml", "\0\0\0\0".into(), "not text"),
        ("servers.toml", "[servers]\n\n'a:1' = 'abc'".into(), "line 3: `a:1`: a key has 64 digits"),
        ("servers.toml", format!("[servers]\na = '{key}'\nA = '{}'", Key::from_seed(2)), "another key above"),
        ("servers.toml", "#".repeat(2 << 20), "larger than 1 MiB"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(file), &text).unwrap();
        let pilot = PilotFolder::open(folder.path(), Name::new("Bo").ok());
        let error = pilot.and_then(|pilot| pilot.accept(&server("b"), key)).unwrap_err().to_string();
        assert!(error.contains(file) && error.contains(told), "{error}");
        assert!(fs::read_to_string(folder.path().join(file)).unwrap() == text, "{error}");
    }
}

#[test]
fn games_that_start_at_once_share_one_pilot_and_lose_no_server() {
    let folder = tempfile::tempdir().unwrap();
    let pilots = thread::scope(|scope| {
        let path = folder.path();
        let start = |port: u64| {
            scope.spawn(move || {
                let pilot = PilotFolder::open(path, None).unwrap();
                pilot.recognise(&server(&format!("a:{port}")), Key::from_seed(port)).unwrap();
                (pilot.name().clone(), pilot.key().secret())
            })
        };
        [1, 2, 3, 4, 5, 6, 7, 8].map(start).map(|thread| thread.join().unwrap())
    });
    assert!(pilots.iter().all(|pilot| *pilot == pilots[0]));
    let path = folder.path().join("servers.toml");
    assert_eq!(read_known_servers(&fs::read(&path).unwrap(), &path).unwrap().len(), 8);
}
