//! The figures of each class of host and each band of latency.

use std::time::Duration;

use beltfire_assembly::{Cost, Usage, War};
use beltfire_net_sim::HostId;
use serde::{Serialize, Serializer};

use crate::oracle::{BANDS, Oracle};
use crate::spread::{Spread, rounded};

/// Groups by name, in their own order.
#[derive(Clone, Debug)]
pub(crate) struct Breakdown(pub(crate) Vec<(String, Group)>);

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Group {
    /// How many were online, on average.
    pub(crate) players: f64,
    pub(crate) recall: Option<f64>,
    pub(crate) precision: Option<f64>,
    pub(crate) position_error: Spread,
    pub(crate) position_error_within: Spread,
    pub(crate) update_age_ms: Spread,
    pub(crate) hit_rate: Option<f64>,
    pub(crate) hit_agreement: Option<f64>,
    pub(crate) hits_behind_cover: Option<f64>,
    pub(crate) upload_bytes_per_s: Option<f64>,
    pub(crate) download_bytes_per_s: Option<f64>,
}

impl Serialize for Breakdown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, group)| (name, group)))
    }
}

impl Breakdown {
    /// By latency, and by class. `spent` is what each player's host used of the `measured` time.
    pub(crate) fn both(
        oracle: &Oracle,
        war: &War,
        spent: &[(HostId, (Usage, Duration))],
        measured: Duration,
    ) -> (Self, Self) {
        let names = BANDS.iter().map(|&(name, _)| name.to_owned()).chain(war.classes.iter().cloned());
        let groups = names.zip(&oracle.cohorts.groups).enumerate().map(|(index, (name, group))| {
            let is_member = |host| oracle.membership(host, war).groups().any(|other| other == index);
            let hosts = Vec::from_iter(spent.iter().filter(|it| is_member(it.0)).map(|it| it.1));
            let online: Duration = hosts.iter().map(|&(_, time)| time).sum();
            let [upload, download] = Cost::rates(&hosts).map(|rates| rates.mean.value());
            let group = Group {
                players: if online.is_zero() { 0.0 } else { rounded(online.div_duration_f64(measured)) },
                recall: group.recall.value(),
                precision: group.precision.value(),
                position_error: group.position_error.spread(),
                position_error_within: group.position_error_within.spread(),
                update_age_ms: group.update_age_ms.spread(),
                hit_rate: group.hits.value(),
                hit_agreement: oracle.shots.agreement(|shooter| oracle.cohorts.has(index, shooter)).value(),
                hits_behind_cover: group.behind_cover.value(),
                upload_bytes_per_s: upload,
                download_bytes_per_s: download,
            };
            (name, group)
        });
        let mut bands = Vec::from_iter(groups);
        let classes = bands.split_off(BANDS.len());
        (Self(bands), Self(classes))
    }
}
