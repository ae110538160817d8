//! The SQL that rates duels and ranks pilots.
//!
//! A duel is rated inside the transaction that saves it, from what is stored. So one that is retried counts once, and
//! two in a row build on each other.

use beltfire_game::cavern::Rank;
use beltfire_net::Key;
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use skillratings::glicko2::Glicko2Rating;

use super::rating::{Places, Rating};
use super::{Duel, Rated, Target};
use crate::Date;

const RECORD: &str = "rating, deviation, volatility, last_duel, wins, losses, draws";

/// What a profile holds of its duels.
#[derive(Clone, Copy, Default)]
struct Record {
    rating: Option<Rating>,
    /// Wins, losses and draws.
    counts: [u32; 3],
}

impl Record {
    fn of(db: &Connection, key: Key) -> Result<Self> {
        let mut query = db.prepare_cached(&format!("SELECT {RECORD} FROM profiles WHERE key = ?"))?;
        Ok(query.query_one([Target::Key(key)], Self::read).optional()?.unwrap_or_default())
    }

    /// A host may have edited any of it by hand, or given only a rating.
    fn read(row: &Row<'_>) -> Result<Self> {
        let (rating, deviation, volatility, last_duel, wins, losses, draws) = row.try_into()?;
        let usual = Glicko2Rating::new();
        let rating = Option::map(rating, |rating| {
            let deviation = Option::unwrap_or(deviation, usual.deviation);
            let volatility = Option::unwrap_or(volatility, usual.volatility);
            let since = Date::from_secs(Option::map_or(last_duel, 0, |secs: i64| secs.max(0) as u64));
            Rating::new(Glicko2Rating { rating, deviation, volatility }, since)
        });
        let counts = [wins, losses, draws].map(|count: i64| count.clamp(0, u32::MAX.into()) as u32);
        Ok(Self { rating, counts })
    }

    fn rank(self, places: &Places) -> Rank {
        let mut rank = Rank::default();
        [rank.wins, rank.losses, rank.draws] = self.counts;
        if let Some(points) = self.rating.map(Rating::points) {
            (rank.rating, rank.place) = (points, Some(places.of(points)));
        }
        rank
    }
}

/// Changes both pilots' profiles, and the places to match.
pub(super) fn rate(db: &Connection, duel: &Duel, places: &mut Places) -> Result<Rated> {
    let Duel { pilots, is_draw, at, .. } = duel;
    let mut records = [Record::of(db, pilots[0].0)?, Record::of(db, pilots[1].0)?];
    let before = records.map(|record| record.rating.unwrap_or(Rating::newcomer(*at)));
    let after = Rating::after(before, *is_draw, *at);
    for (side, record) in records.iter_mut().enumerate() {
        places.shift(record.rating.replace(after[side]).map(Rating::points), after[side].points());
        let count = &mut record.counts[if *is_draw { 2 } else { side }];
        *count = count.saturating_add(1);

        let sql = format!(
            "INSERT INTO profiles (key, name, first_seen, last_seen, played_ms, kills, deaths, captures, {RECORD})
             VALUES (?1, ?2, ?6, ?6, 0, 0, 0, 0, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
             ON CONFLICT DO UPDATE SET ({RECORD}) = (?3, ?4, ?5, ?6, ?7, ?8, ?9)"
        );
        let (key, name) = (Target::Key(pilots[side].0), pilots[side].1.as_str());
        let (Glicko2Rating { rating, deviation, volatility }, [wins, losses, draws]) =
            (after[side].glicko, record.counts);
        let values = params![key, name, rating, deviation, volatility, at, wins, losses, draws];
        db.prepare_cached(&sql)?.execute(values)?;
    }
    let ranks = [0, 1].map(|side| {
        let mut rank = records[side].rank(places);
        rank.change = Some(rank.rating - before[side].points());
        rank
    });
    Ok(Rated { duel: duel.clone(), ranks })
}

pub(super) fn rank(db: &Connection, key: Key, places: &Places) -> Result<Rank> {
    Ok(Record::of(db, key)?.rank(places))
}

pub(super) fn best(db: &Connection, most: usize, places: &Places) -> Result<Vec<(Key, String, Rank)>> {
    let sql = format!(
        "SELECT {RECORD}, key, name FROM profiles WHERE rating IS NOT NULL ORDER BY rating DESC, key LIMIT ?"
    );
    let mut query = db.prepare_cached(&sql)?;
    let best = query.query_map([most], |row| {
        let Target::Key(key) = row.get("key")? else { return Err(FromSqlError::InvalidType.into()) };
        Ok((key, row.get("name")?, Record::read(row)?.rank(places)))
    })?;
    best.collect()
}

pub(super) fn places(db: &Connection) -> Result<Places> {
    let mut query = db.prepare("SELECT rating FROM profiles WHERE rating IS NOT NULL")?;
    let ratings = query.query_map([], |row| row.get(0).map(|rating: f64| rating.round() as i32))?;
    Ok(Places::new(ratings.collect::<Result<Vec<_>>>()?))
}
