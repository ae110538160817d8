use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use beltfire_game::Name;
use beltfire_host::Date;
use beltfire_host::store::{Ban, Changes, Duel, Lock, Profile, Source, Store, StoreError, Target, restore};
use beltfire_net::Key;
use rusqlite::Connection;
use tempfile::tempdir;

fn lock(folder: &Path) -> Lock {
    Lock::take(folder, "a test").unwrap()
}

fn open(folder: &Path) -> Result<Store, StoreError> {
    Store::open(lock(folder))
}

fn ban(store: &mut Store, seeds: std::ops::Range<u64>) {
    let mut changes = Changes::default();
    seeds.for_each(|seed| changes.ban(Ban::new(Target::Key(Key::from_seed(seed)), Date::from_secs(seed))));
    store.commit(&changes).unwrap();
}

fn duel(winner: Key, loser: Key) -> Changes {
    let (mut changes, pilots) = (Changes::default(), [winner, loser].map(|key| (key, Name::default())));
    changes.rate(Duel { pilots, is_draw: false, is_forfeit: false, at: Date::from_secs(3_000) });
    changes
}

/// A closed store with 200 bans, and its newest backup, which has 150.
fn used(folder: &Path) -> (PathBuf, PathBuf) {
    let mut store = open(folder).unwrap();
    store.back_up(5).unwrap();
    ban(&mut store, 0..150);
    let newest = store.back_up(5).unwrap();
    ban(&mut store, 150..200);
    (folder.join("store.sqlite"), newest)
}

#[test]
fn a_store_of_every_version_opens_with_what_it_held() {
    for version in 1..=Store::VERSION {
        let (folder, key) = (tempdir().unwrap(), Key::from_bytes([1; 32]));
        let sql = fs::read_to_string(format!("{}/tests/stores/{version}.sql", env!("CARGO_MANIFEST_DIR")));
        Connection::open(folder.path().join("store.sqlite")).unwrap().execute_batch(&sql.unwrap()).unwrap();
        let mut store = open(folder.path()).unwrap();

        let world = store.realm(Default::default()).unwrap().map(|realm| realm.audit());
        let held = world.map(|it| (it.faults, it.citizens, it.items, it.pieces, it.credits));
        assert_eq!(held, (version >= 4).then_some((Vec::new(), 2, 8, 36, 703)));

        let bans = store.bans().unwrap();
        assert_eq!((bans[0].target, bans[0].until), (Target::Key(key), Some(Date::from_secs(9_000))));
        assert_eq!((bans[1].target, bans[1].until), ("[2001:db8::77]:5".parse().unwrap(), None));

        let (mut changes, mut more) = (Changes::default(), Profile::seen("Åsa'; --", Date::from_secs(3_000)));
        (more.played, more.kills) = (Duration::from_millis(250), 2);
        (0..2).for_each(|_| changes.credit(key, more.clone()));
        store.commit(&changes).unwrap();
        (more.first_seen, more.played) = (Date::from_secs(1_000), Duration::from_secs(62));
        (more.kills, more.deaths, more.captures) = (7, 2, 1);
        let purse = more.purse.insert(store.purse(key).unwrap());
        assert_eq!((purse.credits, purse.afterburner_s), if version < 2 { (0, 0) } else { (125, 40) });
        assert_eq!(store.profiles("ÅSA'; --", 9).unwrap(), [(key, more)]);
        assert_eq!(store.profiles("%", 9).unwrap(), []);

        let was = store.rank(key).unwrap();
        let expected = if version < 3 { (1_500, None, [0; 3]) } else { (1_712, Some(1), [5, 2, 1]) };
        assert_eq!((was.rating, was.place, [was.wins, was.losses, was.draws]), expected);
        store.commit(&duel(key, Key::from_seed(2))).unwrap();
        let (best, name, rank) = store.ladder(9).unwrap().remove(0);
        assert!(best == key && name == "Åsa'; --" && rank.rating > was.rating && rank.wins == was.wins + 1);
    }
}

#[test]
fn a_duel_changes_both_pilots_or_neither() {
    let (folder, [ada, bo, cy]) = (tempdir().unwrap(), [1, 2, 3].map(Key::from_seed));
    let mut store = open(folder.path()).unwrap();
    store.commit(&duel(ada, bo)).unwrap();
    let (before, db) =
        (store.ladder(9).unwrap(), Connection::open(folder.path().join("store.sqlite")).unwrap());
    let fault =
        "CREATE TRIGGER fault AFTER UPDATE OF losses ON profiles BEGIN SELECT RAISE(FAIL, 'full'); END";
    db.execute_batch(fault).unwrap();
    assert!(store.commit(&duel(cy, ada)).is_err());
    assert_eq!(store.ladder(9).unwrap(), before);
}

#[test]
fn places_hold_among_very_many_and_with_numbers_edited_by_hand() {
    let (folder, [ada, bo]) = (tempdir().unwrap(), [1, 2].map(Key::from_seed));
    open(folder.path()).unwrap().commit(&duel(ada, bo)).unwrap();
    let db = Connection::open(folder.path().join("store.sqlite")).unwrap();
    db.execute_batch(
        "UPDATE profiles SET rating = 1e300, deviation = NULL, volatility = 0, last_duel = -1, wins = -4 WHERE wins = 1;
         WITH RECURSIVE count(n) AS (VALUES (0) UNION ALL SELECT n + 1 FROM count WHERE n < 99999)
         INSERT INTO profiles (key, name, first_seen, last_seen, played_ms, kills, deaths, captures, rating)
         SELECT printf('%064x', n), 'Filler', 0, 0, 0, 0, 0, 0, 1000 + n % 1000 FROM count",
    )
    .unwrap();
    let mut store = open(folder.path()).unwrap();
    let [won, lost] = store.commit(&duel(bo, ada)).unwrap()[0].ranks;
    // A hundred fillers have each rating from 1,000 to 1,999.
    assert_eq!((won.place, lost.place), (Some(2 + 100 * (1_999 - won.rating).max(0) as u32), Some(1)));
    assert!(
        won.rating > 1_500 && (4_000..5_000).contains(&lost.rating) && lost.wins == 0,
        "{won:?} {lost:?}"
    );
}

#[test]
fn a_damaged_store_is_named_with_its_backup_and_left_as_it_is() {
    let folder = tempdir().unwrap();
    let (path, newest) = used(folder.path());
    let whole = fs::read(&path).unwrap();
    let cuts =
        [0, 1, 100, 512, 4_096, whole.len() / 2, whole.len() - 4_096, whole.len() - 512, whole.len() - 1];
    let spoil = |at: usize| [&whole[..at], &[0xa5; 4_096], &whole[at + 4_096..]].concat();
    for damaged in cuts.map(|cut| whole[..cut].to_vec()).into_iter().chain([0, 4_096, 12_288].map(spoil)) {
        fs::write(&path, &damaged).unwrap();
        let message = open(folder.path()).expect_err(&format!("{} bytes", damaged.len())).to_string();
        for part in [path.to_str().unwrap(), newest.to_str().unwrap(), "restore"] {
            assert!(message.contains(part), "{message}");
        }
        assert!(fs::read(&path).unwrap() == damaged);
    }
    fs::remove_file(&path).unwrap();
    assert!(open(folder.path()).unwrap_err().to_string().contains("the file is missing"));
    assert!(!path.exists());
}

#[test]
fn the_log_of_a_store_that_was_damaged_after_a_crash_is_kept_too() {
    let (live, crashed) = (tempdir().unwrap(), tempdir().unwrap());
    used(live.path());
    let mut store = open(live.path()).unwrap();
    ban(&mut store, 200..201);
    let [whole, log] =
        ["store.sqlite", "store.sqlite-wal"].map(|name| fs::read(live.path().join(name)).unwrap());
    let (path, log_path) = (crashed.path().join("store.sqlite"), crashed.path().join("store.sqlite-wal"));
    fs::write(&log_path, &log).unwrap();
    for cut in [0, 8_192] {
        fs::write(&path, &whole[..cut]).unwrap();
        assert!(open(crashed.path()).unwrap_err().to_string().contains("There is no sound backup"));
        assert!(fs::read(&path).unwrap() == whole[..cut] && fs::read(&log_path).unwrap() == log);
    }
    fs::write(&path, &whole).unwrap();
    assert_eq!(open(crashed.path()).unwrap().bans().unwrap().len(), 201);
}

#[test]
fn restoring_takes_the_newest_sound_backup_and_keeps_what_it_replaces() {
    let folder = tempdir().unwrap();
    let (path, sound) = used(folder.path());
    let spoiled = open(folder.path()).unwrap().back_up(5).unwrap();
    fs::write(&spoiled, "spoiled").unwrap();
    fs::write(&path, "damaged").unwrap();

    let refusal = restore(&lock(folder.path()), Source::File(spoiled)).unwrap_err();
    assert!(matches!(refusal, StoreError::BadBackup { .. }), "{refusal}");
    let restored = restore(&lock(folder.path()), Source::Newest).unwrap();
    assert_eq!(restored.from, Some(sound));
    assert_eq!(fs::read(restored.set_aside.unwrap().join("store.sqlite")).unwrap(), b"damaged");
    assert_eq!(open(folder.path()).unwrap().bans().unwrap().len(), 150);

    restore(&lock(folder.path()), Source::Empty).unwrap();
    assert_eq!(open(folder.path()).unwrap().bans().unwrap(), []);
}

#[test]
fn a_store_from_a_newer_version_is_refused_untouched() {
    let folder = tempdir().unwrap();
    let (path, _) = used(folder.path());
    Connection::open(&path).unwrap().pragma_update(None, "user_version", Store::VERSION + 1).unwrap();
    let before = fs::read(&path).unwrap();
    assert!(matches!(open(folder.path()), Err(StoreError::Newer { .. })));
    assert!(fs::read(&path).unwrap() == before);
}

#[test]
fn backups_rotate_and_other_files_stay() {
    let folder = tempdir().unwrap();
    let mut store = open(folder.path()).unwrap();
    let own = store.back_up(3).unwrap().with_file_name("store-mine.sqlite");
    fs::write(&own, "").unwrap();
    let made: Vec<_> = (0..5).map(|_| store.back_up(3).unwrap()).collect();
    let mut left: Vec<_> =
        own.parent().unwrap().read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    left.sort();
    assert_eq!(left, [&made[2..], &[own]].concat());
}

#[test]
fn a_folder_in_use_names_its_holder() {
    let folder = tempdir().unwrap();
    let held = Lock::take(folder.path(), "a server").unwrap();
    let message = Lock::take(folder.path(), "another").unwrap_err().to_string();
    assert!(
        cfg!(windows) || message.contains(&format!("a server (process {}", std::process::id())),
        "{message}"
    );
    drop(held);
    lock(folder.path());
}
