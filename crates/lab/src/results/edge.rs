//! What holding upgrade points is worth in a fight.

use crate::spread::rounded;

/// The least-squares slope of a team's kills minus deaths in a minute, against the points that it held above the
/// teams' mean as that minute began. `marks` has each team's points, and its kills minus deaths so far, once a minute.
pub(crate) fn per_point(marks: &[Vec<(u32, i64)>]) -> Option<f64> {
    let (mut product, mut square) = (0.0, 0.0);
    for [start, end] in marks.array_windows() {
        let mean = start.iter().map(|&(held, _)| f64::from(held)).sum::<f64>() / start.len() as f64;
        for (&(held, before), &(_, after)) in start.iter().zip(end) {
            let lead = f64::from(held) - mean;
            (product, square) = (product + lead * (after - before) as f64, square + lead * lead);
        }
    }
    (square > 0.0).then(|| rounded(product / square))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slope_is_of_the_next_minute_against_the_lead_at_its_start() {
        // Leads of 1 and −2 are followed by 4 and −3 net kills: (4 + 6) / (1 + 4).
        let marks = [vec![(3, 0), (1, 0)], vec![(0, 4), (4, -4)], vec![(9, 1), (0, -1)]];
        assert_eq!(per_point(&marks), Some(2.0));
        assert_eq!(per_point(&marks[..1]), None);
        assert_eq!(per_point(&[vec![(2, 0), (2, 0)], vec![(2, 5), (2, -5)]]), None);
    }
}
