//! `series.csv`: a row for each measured second.

use beltfire_assembly::Cost;
use beltfire_game::{MAX_TEAMS, Rules};

use crate::oracle::{Deeds, Oracle};
use crate::spread::Ratio;

/// The oracle's running totals at one instant.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    means: [Ratio; 6],
    deeds: Deeds,
}

impl Totals {
    pub(crate) fn of(oracle: &Oracle) -> Self {
        let sight = &oracle.sight;
        let errors =
            [&sight.position_error, &sight.target_error, &sight.update_age_ms].map(|samples| samples.mean);
        let means = [sight.neighbours, sight.recall, sight.precision, errors[0], errors[1], errors[2]];
        Self { means, deeds: oracle.score.total }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The end of the second, from the end of the warm-up.
    pub(crate) time_s: f64,
    pub(crate) players: usize,
    neighbours: Option<f64>,
    pub(crate) recall: Option<f64>,
    pub(crate) precision: Option<f64>,
    pub(crate) position_error: Option<f64>,
    pub(crate) target_error: Option<f64>,
    pub(crate) update_age_ms: Option<f64>,
    pub(crate) largest_component: Option<f64>,
    pub(crate) cost: Cost,
    kills: u64,
    captures: u64,
    pub(crate) points_held: [u32; MAX_TEAMS],
    /// Since the end of the warm-up.
    pub(crate) kills_minus_deaths: [i64; MAX_TEAMS],
}

impl Row {
    pub(crate) fn new(
        time_s: f64,
        oracle: &Oracle,
        earlier: &Totals,
        cost: Cost,
        largest_component: Option<f64>,
    ) -> Self {
        let now = Totals::of(oracle);
        let [neighbours, recall, precision, position_error, target_error, update_age_ms] =
            std::array::from_fn(|index| now.means[index].since(earlier.means[index]).value());
        Self {
            time_s,
            players: oracle.live_players(),
            neighbours,
            recall,
            precision,
            position_error,
            target_error,
            update_age_ms,
            largest_component,
            cost,
            kills: now.deeds.kills - earlier.deeds.kills,
            captures: now.deeds.captures - earlier.deeds.captures,
            points_held: oracle.standings.held,
            kills_minus_deaths: oracle.score.teams.map(|deeds| deeds.kills as i64 - deeds.deaths as i64),
        }
    }

    fn cells(&self, rules: &Rules) -> Vec<(String, Option<f64>)> {
        let (cost, count) = (&self.cost, |count: u64| Some(count as f64));
        let common = [
            ("time_s", Some(self.time_s)),
            ("players", count(self.players as u64)),
            ("neighbours", self.neighbours),
            ("recall", self.recall),
            ("precision", self.precision),
            ("position_error", self.position_error),
            ("target_error", self.target_error),
            ("update_age_ms", self.update_age_ms),
            ("upload_bytes_per_s", cost.upload_bytes_per_s.mean),
            ("download_bytes_per_s", cost.download_bytes_per_s.mean),
            ("server_upload_bytes_per_s", Some(cost.server_upload_bytes_per_s)),
            ("area_bytes", count(cost.by_traffic.area)),
            ("team_bytes", count(cost.by_traffic.team)),
            ("object_bytes", count(cost.by_traffic.object)),
            ("upkeep_bytes", count(cost.by_traffic.upkeep)),
            ("kills", count(self.kills)),
            ("captures", count(self.captures)),
            ("largest_component", self.largest_component),
        ];
        let by_team = rules.all_teams().flat_map(|team| {
            let name = team.name().to_lowercase();
            [
                (format!("points_held_{name}"), count(self.points_held[team.index()].into())),
                (format!("kills_minus_deaths_{name}"), Some(self.kills_minus_deaths[team.index()] as f64)),
            ]
        });
        common.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(by_team).collect()
    }
}

/// A second with nothing to measure has an empty cell.
pub(super) fn csv(rows: &[Row], rules: &Rules) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header =
        rows.first().map(|row| row.cells(rules).into_iter().map(|(name, _)| name).collect::<Vec<_>>());
    let text = |(_, value): (String, Option<f64>)| value.map(|value| value.to_string()).unwrap_or_default();
    for record in
        header.into_iter().chain(rows.iter().map(|row| row.cells(rules).into_iter().map(text).collect()))
    {
        writer.write_record(record).expect("rows are equally long, and go to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("the rows go to memory")).into_owned()
}
