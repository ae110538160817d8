//! The SQL that reads and writes records.

use std::time::Duration;

use beltfire_net::Key;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use rusqlite::{Connection, Result, TransactionBehavior, params};

use super::{Ban, Changes, Profile, Target};
use crate::Date;

/// Keys cost nothing to make, so only this many profiles with under a minute's play are kept: the latest.
const MAX_PASSERS_BY: u32 = 100_000;

pub(super) fn commit(db: &mut Connection, changes: &Changes) -> Result<()> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (key, more) in &changes.profiles {
        let Profile { name, first_seen, last_seen, played, kills, deaths, captures } = more;
        let sql =
            "INSERT INTO profiles (key, name, first_seen, last_seen, played_ms, kills, deaths, captures)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
                   ON CONFLICT DO UPDATE SET name = ?2, last_seen = ?4, played_ms = played_ms + ?5,
                       kills = kills + ?6, deaths = deaths + ?7, captures = captures + ?8";
        let (key, played_ms) = (Target::Key(*key), played.as_millis() as u64);
        let values = params![key, name, first_seen, last_seen, played_ms, kills, deaths, captures];
        transaction.prepare_cached(sql)?.execute(values)?;
    }
    for (target, ban) in &changes.bans {
        transaction.prepare_cached("DELETE FROM bans WHERE target = ?")?.execute([target])?;
        if let Some(Ban { key, name, reason, since, until, strikes, .. }) = ban {
            let sql = "INSERT INTO bans (target, key, name, reason, since, until, strikes) VALUES (?, ?, ?, ?, ?, ?, ?)";
            let values = params![target, key, name, reason, since, until, strikes];
            transaction.prepare_cached(sql)?.execute(values)?;
        }
    }
    transaction.commit()
}

pub(super) fn bans(db: &Connection) -> Result<Vec<Ban>> {
    let sql = "SELECT target, key, name, reason, since, until, strikes FROM bans ORDER BY since";
    let mut query = db.prepare(sql)?;
    let bans = query.query_map([], |row| {
        let (target, key, name, reason, since, until, strikes) = row.try_into()?;
        Ok(Ban { target, key, name, reason, since, until, strikes })
    })?;
    bans.collect()
}

pub(super) fn profiles(db: &Connection, typed: &str, most: usize) -> Result<Vec<(Key, Profile)>> {
    let sql = "SELECT key, name, first_seen, last_seen, played_ms, kills, deaths, captures FROM profiles
               WHERE name = ?1 COLLATE NOCASE OR substr(key, 1, length(?1)) = lower(?1)
               ORDER BY last_seen DESC LIMIT ?2";
    let mut query = db.prepare_cached(sql)?;
    let profiles = query.query_map(params![typed, most], |row| {
        let (key, name, first_seen, last_seen, played_ms, kills, deaths, captures) = row.try_into()?;
        let Target::Key(key) = key else { return Err(FromSqlError::InvalidType.into()) };
        let played = Duration::from_millis(played_ms);
        Ok((key, Profile { name, first_seen, last_seen, played, kills, deaths, captures }))
    })?;
    profiles.collect()
}

pub(super) fn forget_passers_by(db: &Connection) -> Result<usize> {
    let sql = "DELETE FROM profiles WHERE key IN
               (SELECT key FROM profiles WHERE played_ms < 60000 ORDER BY last_seen DESC LIMIT -1 OFFSET ?)";
    db.execute(sql, [MAX_PASSERS_BY])
}

impl ToSql for Target {
    fn to_sql(&self, to: Assign<'_>) -> Result<()> {
        self.to_string().to_sql(to)
    }
}

impl FromSql for Target {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(|cause: &str| FromSqlError::Other(cause.into()))
    }
}

impl ToSql for Date {
    fn to_sql(&self, to: Assign<'_>) -> Result<()> {
        self.as_secs().to_sql(to)
    }
}

impl FromSql for Date {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        u64::column_result(value).map(Self::from_secs)
    }
}
