//! A store's world of planets.

use std::fs;
use std::path::Path;

use beltfire_game::planets::{Realm, Record, RecordKind, Tuning};
use beltfire_game::{Name, Purse};
use beltfire_host::Date;
use beltfire_host::store::{Changes, Lock, Profile, Source, Store, StoreError, restore};
use beltfire_net::Key;
use rusqlite::Connection;
use tempfile::tempdir;

fn open(folder: &Path) -> Result<Store, StoreError> {
    Store::open(Lock::take(folder, "a test").unwrap())
}

fn sql(folder: &Path, sql: &str) {
    Connection::open(folder.join("store.sqlite")).unwrap().execute_batch(sql).unwrap();
}

/// A realm with a citizen and some buildings, and what saves it.
fn founded() -> (Realm, Changes) {
    let (mut realm, mut changes) = (Realm::new(7, 8, Tuning::default()), Changes::default());
    realm.settle(10);
    realm.arrive([1; 32], &Name::default());
    realm.records().into_iter().for_each(|record| changes.keep(record));
    (realm, changes)
}

fn purse(credits: u32) -> Purse {
    let mut purse = Purse::default();
    purse.credits = credits;
    purse
}

#[test]
fn the_world_and_the_purses_are_saved_together_or_not_at_all() {
    let (folder, key, (realm, mut changes)) = (tempdir().unwrap(), Key::from_seed(1), founded());
    let mut store = open(folder.path()).unwrap();
    changes.endow(key, purse(9));
    sql(
        folder.path(),
        "CREATE TRIGGER fault AFTER INSERT ON records WHEN new.kind = 3 BEGIN SELECT RAISE(FAIL, 'full'); END",
    );
    assert!(store.commit(&changes).is_err());
    assert_eq!((store.has_world(), store.purse(key)), (Ok(false), Ok(purse(0))));
    sql(folder.path(), "DROP TRIGGER fault");
    store.commit(&changes).unwrap();
    assert_eq!(store.realm(Tuning::default()).unwrap().unwrap().audit(), realm.audit());
    assert_eq!(store.purse(key), Ok(purse(9)));
}

#[test]
fn the_latest_purse_wins_whoever_gave_it() {
    let (folder, key) = (tempdir().unwrap(), Key::from_seed(1));
    let mut store = open(folder.path()).unwrap();
    for order in 0..8 {
        let mut merged = Changes::default();
        for step in 0..3 {
            let (mut changes, mut profile) = (Changes::default(), Profile::seen("Ada", Date::default()));
            let given = *profile.purse.insert(purse(10 * order + step));
            if order >> step & 1 == 0 {
                changes.endow(key, given)
            } else {
                changes.credit(key, profile)
            }
            merged.extend(changes);
        }
        store.commit(&merged).unwrap();
        assert_eq!([merged.purse(key), store.purse(key).ok()], [Some(purse(10 * order + 2)); 2]);
    }
}

#[test]
fn a_damaged_record_is_refused_unchanged_and_a_backup_brings_the_world_back() {
    let (folder, (realm, changes)) = (tempdir().unwrap(), founded());
    let (folder, file) = (folder.path(), folder.path().join("store.sqlite"));
    let mut store = open(folder).unwrap();
    store.commit(&changes).unwrap();
    let backup = store.back_up(5).unwrap();
    drop(store);
    sql(folder, "UPDATE records SET bytes = zeroblob(length(bytes)) WHERE kind = 1");
    let (before, refusal) = (fs::read(&file).unwrap(), open(folder).unwrap_err().to_string());
    assert!(
        refusal.contains("a damaged record (kind 1") && refusal.contains(&*backup.to_string_lossy()),
        "{refusal}"
    );
    assert!(fs::read(&file).unwrap() == before);

    restore(&Lock::take(folder, "a test").unwrap(), Source::Newest).unwrap();
    let (mut store, mut changes) = (open(folder).unwrap(), Changes::default());
    assert_eq!(store.realm(Tuning::default()).unwrap().unwrap().audit(), realm.audit());
    changes.keep(Record { kind: RecordKind::Charter as u8, id: 0, bytes: Some(vec![0xff; 3]) });
    store.commit(&changes).unwrap();
    let refusal = store.realm(Tuning::default()).unwrap_err();
    assert!(
        refusal.is_bad_input() && refusal.to_string().contains("a world that cannot be read"),
        "{refusal}"
    );
}

#[test]
fn tidying_forgets_nobody_in_a_world() {
    let (folder, oldest) = (tempdir().unwrap(), "0".repeat(64));
    let mut store = open(folder.path()).unwrap();
    store.commit(&founded().1).unwrap();
    sql(
        folder.path(),
        "WITH RECURSIVE count(n) AS (VALUES (0) UNION ALL SELECT n + 1 FROM count WHERE n < 100000)
         INSERT INTO profiles (key, name, first_seen, last_seen, played_ms, kills, deaths, captures)
         SELECT printf('%064x', n), 'Filler', 0, n, 0, 0, 0, 0 FROM count",
    );
    store.tidy().unwrap();
    assert_eq!(store.profiles(&oldest, 1).unwrap().len(), 1);
    sql(folder.path(), "DELETE FROM records");
    store.tidy().unwrap();
    assert_eq!(store.profiles(&oldest, 1).unwrap().len(), 0);
}
