//! Which class each place in a match is of.

use std::cmp::Reverse;
use std::iter::repeat_n;

use beltfire_world::Draw;

use crate::{Amount, InputError, Settings};

/// Shares are counted in these parts, so that sums and remainders are exact.
const WHOLE: u64 = 1_000_000_000;
/// Steps of the golden ratio round a circle fall evenly, wherever they stop.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
/// Sets the deal's draws apart from all others of the seed.
const STREAM: u64 = u64::from_le_bytes(*b"classes\0");

/// Classes are numbered as the settings list them, and the others come last.
#[derive(Debug)]
pub(super) struct Deal {
    /// For each of the first players.
    first: Vec<usize>,
    /// In parts of [`WHOLE`], which they add up to.
    shares: Vec<u64>,
    phase: u64,
}

impl Deal {
    pub(super) fn new(settings: &Settings) -> Result<Self, InputError> {
        let (mut counts, mut shares, mut total) = (Vec::new(), Vec::new(), 0.0);
        for (_, amount) in &settings.classes {
            let (count, share) = match *amount {
                Amount::Count(count) => (count.into(), 0.0),
                Amount::Share(share) => (0, share.max(0.0)),
            };
            total += share;
            counts.push(count);
            shares.push((total.min(1.0) * WHOLE as f64).round() as u64 - shares.iter().sum::<u64>());
        }
        counts.push(0);
        shares.push(WHOLE - shares.iter().sum::<u64>());

        let (players, counted) = (u64::from(settings.players), counts.iter().sum::<u64>());
        let Some(rest) = players.checked_sub(counted) else {
            let cause =
                format!("the counts add up to {counted}, but there are {players} players; is a `%` missing?");
            return Err(InputError::new("classes", cause).about("classes"));
        };
        counts.iter_mut().zip(&shares).for_each(|(count, share)| *count += rest * share / WHOLE);
        let mut by_remainder = Vec::from_iter(0..shares.len());
        by_remainder.sort_by_key(|&class| Reverse(rest * shares[class] % WHOLE));
        let left = (players - counts.iter().sum::<u64>()) as usize;
        by_remainder.iter().take(left).for_each(|&class| counts[class] += 1);

        let mut draw = Draw::new(&[settings.seed, STREAM]);
        let classes = counts.iter().enumerate().flat_map(|(class, &count)| repeat_n(class, count as usize));
        let mut first = vec![0; settings.players as usize];
        for (place, class) in order(first.len(), settings.rules.teams.max(1).into(), &mut draw).zip(classes) {
            first[place] = class;
        }
        Ok(Self { first, shares, phase: draw.bits() })
    }

    /// Whether the shares leave anyone over.
    pub(super) fn has_others(&self) -> bool {
        self.shares.last() != Some(&0)
    }

    /// Places beyond the first players' go by the shares alone.
    pub(super) fn class(&self, place: u32) -> usize {
        self.first.get(place as usize).copied().unwrap_or_else(|| {
            let point = ((self.phase.wrapping_add(GOLDEN.wrapping_mul(place.into())) >> 32) * WHOLE) >> 32;
            let ends = self.shares.iter().scan(0, |end, share| {
                *end += share;
                Some(*end)
            });
            ends.take_while(|&end| end <= point).count()
        })
    }
}

/// The places in a random order that takes from the teams in turn, so that any run of it is spread evenly over them.
fn order(places: usize, teams: usize, draw: &mut Draw) -> impl Iterator<Item = usize> + use<> {
    let mut turns = Vec::with_capacity(places);
    for team in 0..teams {
        let (mut members, turn) = (Vec::from_iter((team..places).step_by(teams)), draw.bits());
        members.sort_by_cached_key(|_| draw.bits());
        turns.extend(members.into_iter().enumerate().map(|(round, place)| (round, turn, place)));
    }
    turns.sort_unstable();
    turns.into_iter().map(|(.., place)| place)
}
