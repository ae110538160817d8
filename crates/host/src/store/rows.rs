//! The SQL that reads and writes records.

use std::time::Duration;

use beltfire_game::Purse;
use beltfire_net::Key;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use rusqlite::{Connection, OptionalExtension, Result, Row, TransactionBehavior, params};

use super::{Ban, Changes, Places, Profile, Rated, Target, ladder, world};
use crate::Date;

/// Keys cost nothing to make, so only this many profiles with under a minute's play and no credits are kept: the latest.
const MAX_PASSERS_BY: u32 = 100_000;

/// `places` changes only if the store does.
pub(super) fn commit(db: &mut Connection, changes: &Changes, places: &mut Places) -> Result<Vec<Rated>> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (key, more) in &changes.profiles {
        let Profile { name, first_seen, last_seen, played, kills, deaths, captures, purse } = more;
        let sql =
            "INSERT INTO profiles (key, name, first_seen, last_seen, played_ms, kills, deaths, captures)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
                   ON CONFLICT DO UPDATE SET name = ?2, last_seen = ?4, played_ms = played_ms + ?5,
                       kills = kills + ?6, deaths = deaths + ?7, captures = captures + ?8";
        let (key, played_ms) = (Target::Key(*key), played.as_millis() as u64);
        let values = params![key, name, first_seen, last_seen, played_ms, kills, deaths, captures];
        transaction.prepare_cached(sql)?.execute(values)?;
        if let Some(purse) = purse {
            save_purse(&transaction, key, purse)?;
        }
    }
    for (&key, purse) in &changes.purses {
        save_purse(&transaction, Target::Key(key), purse)?;
    }
    world::write(&transaction, &changes.records)?;
    for (target, ban) in &changes.bans {
        transaction.prepare_cached("DELETE FROM bans WHERE target = ?")?.execute([target])?;
        if let Some(Ban { key, name, reason, since, until, strikes, .. }) = ban {
            let sql = "INSERT INTO bans (target, key, name, reason, since, until, strikes) VALUES (?, ?, ?, ?, ?, ?, ?)";
            let values = params![target, key, name, reason, since, until, strikes];
            transaction.prepare_cached(sql)?.execute(values)?;
        }
    }
    let mut shifted = places.clone();
    let rated = changes.duels.iter().map(|duel| ladder::rate(&transaction, duel, &mut shifted));
    let rated = rated.collect::<Result<_>>()?;
    transaction.commit()?;
    *places = shifted;
    Ok(rated)
}

/// Credits are kept even for a pilot whose profile is missing.
fn save_purse(db: &Connection, key: Target, purse: &Purse) -> Result<usize> {
    let sql = "INSERT INTO profiles (key, name, first_seen, last_seen, played_ms, kills, deaths, captures,
                   credits, afterburner_s, nanites_s) VALUES (?1, '', 0, 0, 0, 0, 0, 0, ?2, ?3, ?4)
               ON CONFLICT DO UPDATE SET credits = ?2, afterburner_s = ?3, nanites_s = ?4";
    db.prepare_cached(sql)?.execute(params![key, purse.credits, purse.afterburner_s, purse.nanites_s])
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
    let sql = "SELECT key, name, first_seen, last_seen, played_ms, kills, deaths, captures,
                   credits, afterburner_s, nanites_s FROM profiles
               WHERE name = ?1 COLLATE NOCASE OR substr(key, 1, length(?1)) = lower(?1)
               ORDER BY last_seen DESC LIMIT ?2";
    let mut query = db.prepare_cached(sql)?;
    let profiles = query.query_map(params![typed, most], |row| {
        let (key, name, first_seen, last_seen, played_ms, kills, deaths, captures) = row.try_into()?;
        let Target::Key(key) = key else { return Err(FromSqlError::InvalidType.into()) };
        let (played, purse) = (Duration::from_millis(played_ms), Some(purse_in(row)?));
        Ok((key, Profile { name, first_seen, last_seen, played, kills, deaths, captures, purse }))
    })?;
    profiles.collect()
}

pub(super) fn purse(db: &Connection, key: Key) -> Result<Purse> {
    let mut query =
        db.prepare_cached("SELECT credits, afterburner_s, nanites_s FROM profiles WHERE key = ?")?;
    Ok(query.query_one([Target::Key(key)], purse_in).optional()?.unwrap_or_default())
}

fn purse_in(row: &Row<'_>) -> Result<Purse> {
    let mut purse = Purse::default();
    // A host may have edited these by hand.
    let number =
        |column: &str, most: u32| row.get(column).map(|number: i64| number.clamp(0, most.into()) as u32);
    purse.credits = number("credits", u32::MAX)?;
    purse.afterburner_s = number("afterburner_s", u16::MAX.into())? as u16;
    purse.nanites_s = number("nanites_s", u16::MAX.into())? as u16;
    Ok(purse)
}

pub(super) fn forget_passers_by(db: &Connection) -> Result<usize> {
    let sql = "DELETE FROM profiles WHERE key IN
               (SELECT key FROM profiles WHERE played_ms < 60000 AND credits = 0 ORDER BY last_seen DESC LIMIT -1 OFFSET ?)
               AND NOT EXISTS (SELECT 1 FROM records)";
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
