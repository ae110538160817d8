//! The SQL that reads and writes a world of planets. Only the realm knows what its records mean.

use std::collections::BTreeMap;

use beltfire_game::planets::Record;
use beltfire_net::Key;
use rusqlite::{Connection, Result, Row, params};
use sha2::{Digest, Sha256};

use super::Target;

/// The first version of the schema that has records.
pub(super) const SINCE: usize = 4;

/// By kind and id. One with no bytes is to be removed.
pub(super) type Records = BTreeMap<(u8, u64), Option<Vec<u8>>>;

fn checksum(kind: i64, id: i64, bytes: &[u8]) -> i64 {
    let hash = Sha256::new().chain_update(kind.to_le_bytes()).chain_update(id.to_le_bytes());
    hash.chain_update(bytes).finalize().iter().take(8).fold(0, |sum, &byte| sum << 8 | i64::from(byte))
}

pub(super) fn write(db: &Connection, records: &Records) -> Result<()> {
    for (&(kind, id), bytes) in records {
        let (kind, id) = (i64::from(kind), id.cast_signed());
        match bytes {
            Some(bytes) => {
                let sql = "INSERT INTO records (kind, id, bytes, checksum) VALUES (?1, ?2, ?3, ?4)
                           ON CONFLICT DO UPDATE SET bytes = ?3, checksum = ?4";
                db.prepare_cached(sql)?.execute(params![kind, id, bytes, checksum(kind, id, bytes)])?
            }
            None => {
                db.prepare_cached("DELETE FROM records WHERE kind = ? AND id = ?")?.execute([kind, id])?
            }
        };
    }
    Ok(())
}

pub(super) fn read(db: &Connection) -> Result<Vec<Record>> {
    let mut query = db.prepare("SELECT kind, id, bytes FROM records ORDER BY kind, id")?;
    let record = |row: &Row<'_>| {
        let (kind, id, bytes): (u8, i64, Vec<u8>) = row.try_into()?;
        Ok(Record { kind, id: id.cast_unsigned(), bytes: Some(bytes) })
    };
    query.query_map([], record)?.collect()
}

/// The kind and id of a record that is not as it was written.
pub(super) fn find_damage(db: &Connection) -> Result<Option<(i64, i64)>> {
    let mut query = db.prepare("SELECT kind, id, bytes, checksum FROM records")?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        let (kind, id, bytes, written): (i64, i64, Vec<u8>, i64) = row.try_into()?;
        if checksum(kind, id, &bytes) != written {
            return Ok(Some((kind, id)));
        }
    }
    Ok(None)
}

/// The credits of everyone who has any.
pub(super) fn credits(db: &Connection) -> Result<BTreeMap<Key, i64>> {
    let mut query = db.prepare("SELECT key, credits FROM profiles WHERE credits != 0")?;
    let purses = query.query_map([], |row| <(Target, i64)>::try_from(row))?.collect::<Result<Vec<_>>>()?;
    let of_key = |(target, credits)| if let Target::Key(key) = target { Some((key, credits)) } else { None };
    Ok(purses.into_iter().filter_map(of_key).collect())
}
