//! The versions of the schema.
//!
//! To change it, add a file to [`MIGRATIONS`], and a store of the new version to `tests/stores`.

use std::path::Path;

use rusqlite::Connection;

use super::file::{self, APPLICATION_ID, Flaw};

/// The one at index `n` takes a store from version `n` to `n + 1`. None ever changes once it is released.
pub(super) const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
];

/// Makes a store with nothing in it.
pub(super) fn create(path: &Path, migrations: &[&str]) -> Result<(), Flaw> {
    file::write(path, |db| {
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        upgrade(db, 0, migrations)
    })
}

/// Brings a store to the last version, or leaves it as it was.
pub(super) fn upgrade(db: &mut Connection, from: usize, migrations: &[&str]) -> Result<(), rusqlite::Error> {
    let transaction = db.transaction()?;
    migrations[from..].iter().try_for_each(|migration| transaction.execute_batch(migration))?;
    transaction.pragma_update(None, "user_version", migrations.len())?;
    transaction.commit()
}

#[cfg(test)]
mod tests {
    use beltfire_net::Key;

    use super::super::{Ban, Changes, FILE, Lock, Store, Target, backups};
    use super::*;
    use crate::Date;

    fn open(folder: &Path, later: &[&str]) -> Result<Store, String> {
        let lock = Lock::take(folder, "a test").unwrap();
        Store::open_with(lock, &[MIGRATIONS, later].concat()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_migration_is_backed_up_for_good_and_happens_whole_or_not_at_all() {
        let (folder, mut changes) = (tempfile::tempdir().unwrap(), Changes::default());
        let (folder, now) = (folder.path(), MIGRATIONS.len());
        changes.ban(Ban::new(Target::Key(Key::from_seed(1)), Date::default()));
        open(folder, &[]).unwrap().commit(&changes).unwrap();

        let failure = open(folder, &["DELETE FROM bans", "nonsense"]).unwrap_err();
        assert!(failure.contains("cannot upgrade"), "{failure}");
        assert_eq!(open(folder, &[]).unwrap().bans().unwrap().len(), 1);

        let mut store = open(folder, &["DELETE FROM bans"]).unwrap();
        let before = backups::list(folder).remove(0).1;
        assert_eq!(store.bans().unwrap(), []);
        (0..3).for_each(|_| _ = store.back_up(1).unwrap());
        drop(store);
        let (backup, version) = file::inspect(&before).unwrap();
        let bans: u32 = backup.query_one("SELECT count(*) FROM bans", [], |row| row.get(0)).unwrap();
        assert_eq!((version, bans), (now, 1));
        assert_eq!(file::inspect(&folder.join(FILE)).unwrap().1, now + 1);
    }
}
