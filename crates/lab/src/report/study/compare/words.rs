//! What differs by more than noise, in sentences.

use super::rank::{PRECISION, RECALL, Ranking};
use crate::report::figures::{self, lowered};
use crate::report::page::listed;

/// The figures that are tested, and whether more of each is better.
pub(super) const TESTED: [(&str, bool); 8] = [
    (RECALL.0, true),
    (PRECISION.0, true),
    ("quality.target_error.mean", false),
    ("quality.position_error.mean", false),
    ("quality.update_age_ms.mean", false),
    ("quality.hit_agreement", true),
    ("cost.upload_bytes_per_s.mean", false),
    ("cost.download_bytes_per_s.mean", false),
];

pub(super) fn verdict(ranking: &Ranking<'_>) -> String {
    let names = |keep: &dyn Fn(usize, bool) -> bool| -> Vec<_> {
        ranking.networks.iter().filter(|net| keep(net.rank, net.is_sound)).map(|net| net.name).collect()
    };
    let (first, unsound) = (names(&|rank, _| rank == 1), names(&|_, is_sound| !is_sound));
    let (count, error) = (ranking.networks.len(), lowered(&figures::describe(ranking.error).name));
    let tests = ranking.differences(ranking.error);
    let is_tested = tests.iter().any(|test| test.pair == [0, 1]);
    let mut text = match first[..] {
        [] => return "No run has finished.".to_owned(),
        [only] if count == 1 => format!("Only {only} has results, so there is nothing to compare."),
        _ if !is_tested => {
            format!("{} came first, but it takes two shared seeds to tell that from chance.", listed(&first))
        }
        [only] if unsound.len() == count - 1 && ranking.networks[0].is_sound => {
            format!("{only} ranks first.")
        }
        [only] => format!(
            "{only} ranks first, and its {error} is lower than the next network's by more than noise."
        ),
        _ => {
            format!("{} share the first rank: in {error}, each is within noise of the best.", listed(&first))
        }
    };
    if !unsound.is_empty() {
        let verb = if unsound.len() == 1 { "misses" } else { "miss" };
        text += &format!(" {} {verb} the bar of 95% recall and 97% precision.", listed(&unsound));
    }
    text
}

/// For each figure that differs, how the others stand to the best; then the figures that do not.
pub(super) fn findings(ranking: &Ranking<'_>) -> Vec<(String, String)> {
    let (mut findings, mut alike) = (Vec::new(), Vec::new());
    for (path, is_more_better) in TESTED {
        let (known, tests) = (figures::describe(path), ranking.differences(path));
        if !tests.iter().any(|test| test.is_clear()) {
            alike.extend((!tests.is_empty()).then(|| lowered(&known.name)));
            continue;
        }
        let estimates = ranking.estimates(path).into_iter().enumerate();
        let mut means: Vec<_> =
            estimates.filter_map(|(index, estimate)| Some((index, estimate?.mean))).collect();
        means.sort_by(|a, b| if is_more_better { b.1.total_cmp(&a.1) } else { a.1.total_cmp(&b.1) });
        let shown = known.unit.suiting(means.iter().map(|mean| mean.1));
        let (name, (best, value)) = (|index: usize| ranking.networks[index].name, means[0]);
        let those = |is_clear: Option<bool>| -> Vec<_> {
            let test =
                |other: usize| tests.iter().find(|test| test.pair == [best.min(other), best.max(other)]);
            means[1..].iter().filter(|other| test(other.0).map(|test| test.is_clear()) == is_clear).collect()
        };
        let names =
            |those: &[&(usize, f64)]| listed(&Vec::from_iter(those.iter().map(|other| name(other.0))));
        let (most, worse) = if is_more_better { ("Highest", "Lower") } else { ("Lowest", "Higher") };
        let mut text = format!("{most} on {} ({}).", name(best), shown.text(value));
        let (beaten, near, untested) = (those(Some(true)), those(Some(false)), those(None));
        text += &match beaten[..] {
            [] => String::new(),
            [only] => format!(" {worse} by more than noise: {} ({}).", name(only.0), shown.text(only.1)),
            [first, .., last] => {
                let (low, high) = (shown.number(first.1.min(last.1)), shown.text(first.1.max(last.1)));
                format!(" {worse} by more than noise: {} ({low} to {high}).", names(&beaten))
            }
        };
        if !near.is_empty() {
            let others = if near.len() > 2 && near.len() == means.len() - 1 {
                "all others".into()
            } else {
                names(&near)
            };
            text += &format!(" Within noise of {}: {others}.", name(best));
        }
        text.extend((!untested.is_empty()).then(|| format!(" Too few seeds to test: {}.", names(&untested))));
        let others = tests.iter().filter(|test| test.is_clear() && !test.pair.contains(&best));
        let others = Vec::from_iter(others.map(|test| test.pair.map(name).join(" from ")));
        match others.len() {
            0 => {}
            1..=3 => text += &format!(" The test also tells {}.", listed(&others)),
            many => text += &format!(" {many} other pairs differ."),
        }
        findings.push((known.name, text));
    }
    if !alike.is_empty() {
        let text = format!(
            "No two networks differ by more than noise in {}. More seeds can show smaller differences.",
            listed(&alike)
        );
        findings.push(("No clear difference".to_owned(), text));
    }
    findings
}

pub(super) fn movement(is_identical: bool) -> &'static str {
    if is_identical {
        "Ships moved in the same way on every network, whatever it showed them. So the differences are the networks' \
         alone, and leave out how play would change on a better or worse one."
    } else {
        "Bots reacted to what each network showed them, so each played its own match from the same start. The \
         differences include what a network does to play; --identical leaves that out."
    }
}

pub(super) fn rule(ranking: &Ranking<'_>) -> String {
    format!(
        "Networks with a mean recall of at least 95% and precision of at least 97% come first. Then the lower mean {} \
         decides. A network shares the rank of the best one above it until the test tells them apart. ★ marks those \
         that no other beats in both this order and a player's upload, going by the means.",
        lowered(&figures::describe(ranking.error).name)
    )
}

pub(super) const TESTS: &str = "All networks ran the same seeds, so each two are compared by a two-sided paired t test. \
    The p values of all pairs are corrected by Holm's method, for each figure apart. \"More than noise\" means a \
    corrected p under 0.05, and says nothing of whether a difference is large enough to matter. A difference that is \
    the same in every seed has no variance, and gets the sign test.";
