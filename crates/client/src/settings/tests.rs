use std::fs;

use beltfire_game::{Class, Upgrade};
use tempfile::{TempDir, tempdir};
use winit::keyboard::KeyCode;

use super::*;
use crate::input::{Action, Button};

fn open(text: Option<&[u8]>) -> (TempDir, Store) {
    let folder = tempdir().unwrap();
    text.into_iter().for_each(|text| fs::write(folder.path().join(SETTINGS_FILE), text).unwrap());
    let store = Store::open(&Folders { config: Some(folder.path().into()), ..Folders::default() });
    (folder, store)
}

fn kept(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join(SETTINGS_FILE)).unwrap()
}

fn change(mut store: Store, edit: impl FnOnce(&mut Preferences)) -> Preferences {
    let mut preferences = store.preferences.get().clone();
    edit(&mut preferences);
    store.preferences.set(&preferences);
    store.preferences.flush();
    preferences
}

#[test]
fn every_kind_of_setting_is_read_back() {
    let (folder, store) = open(None);
    let saved = change(store, |now| {
        (now.quality, now.full_screen, now.fov, now.ui_scale) = (Some(Quality::Medium), true, 85.0, 1.2);
        (now.volumes.menus, now.feel.stick, now.dead_zone) = (0.35, 2.5, 0.0);
        (now.skirmish.skill, now.skirmish.net, now.outfit.class) = ("hard", "mesh".into(), Class::Scout);
        now.outfit.spread[Upgrade::FireRate] = 7;
        now.learned.extend(["thrust".into(), "aim".into()]);
        ["[::1]:9", "belt.example"].into_iter().for_each(|text| now.save_server(text.parse().unwrap()));
        now.bindings.bind(Action::Fire, 0, Some(Button::Key(KeyCode::KeyT)));
    });
    assert_eq!(*open(Some(kept(&folder).as_bytes())).1.preferences.get(), saved);
}

#[test]
fn a_change_keeps_comments_and_what_was_edited_meanwhile() {
    let (folder, store) =
        open(Some("\u{feff}# Mine\r\nvolume = '50 %' # quiet\r\nbind_map = 'n, F2'\r\n".as_bytes()));
    assert_eq!(
        store.preferences.get().bindings.slots(Action::Map)[..2],
        [KeyCode::KeyN, KeyCode::F2].map(|key| Some(Button::Key(key)))
    );
    fs::write(folder.path().join(SETTINGS_FILE), "# Mine\nvolume = '50 %' # quiet\nbots = 3\n").unwrap();
    change(store, |now| (now.volumes.master, now.blur) = (0.25, false));
    assert_eq!(kept(&folder), "# Mine\nvolume = \"25%\" # quiet\nbots = 3\nblur = false\n");
}

#[test]
fn a_bad_file_is_explained_and_never_overwritten() {
    let cases = [
        ("blur = true\nshake = tru", "line 2"),
        ("\n\nfeild_of_view = 70", "line 3: there is no key `feild_of_view`; did you mean `field_of_view`?"),
        ("field_of_view = nan", "it must be from 45 to 100"),
        ("volume = 0.5", "write it as in \"80%\""),
        ("bind_fire = [\n'KeyF',\n'Trigger']", "line 3: `bind_fire` cannot be `Trigger`"),
        ("bind_fire = ['Escape']", "kept for the menu"),
        ("future = 1\nformat = 2", "is of format `2`, and this Beltfire reads format 1"),
    ];
    for (text, explanation) in cases {
        let (folder, store) = open(Some(text.as_bytes()));
        let trouble = store.preferences.trouble().unwrap();
        assert!(trouble.contains(SETTINGS_FILE) && trouble.contains(explanation), "{trouble}");
        assert_eq!(*store.preferences.get(), Preferences::default());
        change(store, |now| now.blur = false);
        assert_eq!(kept(&folder), text);
    }
}

#[test]
fn a_file_that_is_damaged_while_the_game_runs_is_left_alone_too() {
    let (folder, store) = open(None);
    fs::write(folder.path().join(SETTINGS_FILE), "bots = 'many'").unwrap();
    change(store, |now| now.blur = false);
    assert_eq!(kept(&folder), "bots = 'many'");
}

#[test]
fn a_mangled_file_is_refused_or_reads_the_same_once_written() {
    let whole = read_settings(b"servers = ['[::1]:9']\nlearned = ['aim']", "test").unwrap();
    let lines: Vec<_> = whole.lines().filter(|line| line.contains('=')).collect();
    let (mut draw, mut accepted) = (beltfire_world::Draw::new(&[1]), 0);
    let mut below = |limit: usize| (draw.bits() % limit as u64) as usize;
    for _ in 0..1_500 {
        let (mut bytes, others) =
            (lines[below(lines.len())].as_bytes().to_vec(), b"0159-.e%;, \"'[]\\\x1b\xff");
        let place = bytes.len() - below(bytes.len() / 2);
        bytes.insert(place, others[below(others.len())]);
        match read_settings(&bytes, "test") {
            Ok(text) => {
                assert_eq!(read_settings(text.as_bytes(), "test"), Ok(text));
                accepted += 1;
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
    assert!((50..1_450).contains(&accepted), "{accepted}");
}
