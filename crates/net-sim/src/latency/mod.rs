//! How long packets take between places, before jitter and queues.

mod geographic;

use std::sync::Arc;
use std::time::Duration;

use self::geographic::{CITIES, DATA_CENTRES, HOMES, Place};
use crate::Matrix;
use crate::random::{Purpose, Random};

/// No packet arrives sooner than this after it was sent, whatever the model says. It is how far threads can
/// run without hearing from each other.
pub const MIN_DELAY: Duration = Duration::from_millis(2);

/// A place in the [`Latency`] model that gave it out. Hosts may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site(usize, Duration);

impl Site {
    fn at(index: usize) -> Self {
        Self(index, Duration::ZERO)
    }

    /// The same place behind a slower line, which adds this to every round trip.
    pub fn delayed(self, round_trip: Duration) -> Self {
        Self(self.0, self.1.saturating_add(round_trip / 2))
    }
}

/// A model of delay between sites. It is cheap to clone. A [`Site`] from another model may cause a panic.
#[derive(Clone, Debug)]
pub struct Latency(Model);

#[derive(Clone, Debug)]
enum Model {
    Constant { one_way: Duration },
    Geographic(Arc<[Place]>),
    Measured { matrix: Arc<Matrix>, order: Arc<[usize]> },
}

impl Latency {
    /// The same round trip between any two hosts.
    pub fn constant(rtt: Duration) -> Self {
        Self(Model::Constant { one_way: rtt / 2 })
    }

    /// Players spread over the world's cities by `seed`, with delays that follow from distance.
    pub fn geographic(seed: u64) -> Self {
        Self(Model::Geographic(geographic::places(&mut Random::new(seed, Purpose::Sites)).into()))
    }

    /// Measured delays. Players take the matrix's hosts in an order that `seed` shuffles.
    pub fn matrix(matrix: impl Into<Arc<Matrix>>, seed: u64) -> Self {
        let matrix = matrix.into();
        let mut order: Vec<_> = (0..matrix.summary().hosts).collect();
        Random::new(seed, Purpose::Sites).shuffle(&mut order);
        Self(Model::Measured { matrix, order: order.into() })
    }

    /// Where the player with that number lives. Sites are reused only once all are taken.
    pub fn site(&self, player: usize) -> Site {
        match &self.0 {
            Model::Constant { .. } => Site::at(0),
            Model::Geographic(_) => Site::at(DATA_CENTRES + player % HOMES),
            Model::Measured { order, .. } => Site::at(order[player % order.len()]),
        }
    }

    /// The best place for a server: the site, or data centre, with the least mean round trip to `players`.
    pub fn central_site(&self, players: &[Site]) -> Site {
        let candidates = match &self.0 {
            Model::Constant { .. } => 1,
            Model::Geographic(_) => DATA_CENTRES,
            Model::Measured { order, .. } => order.len(),
        };
        let total = |&site: &Site| players.iter().map(|&player| self.rtt(site, player)).sum::<Duration>();
        (0..candidates).map(Site::at).min_by_key(total).unwrap_or(Site::at(0))
    }

    /// Every place for a server, with its name: each city's data centre, or the matrix's hosts in the order of its rows.
    /// Those have no names if the file gave none. A constant latency has no places.
    pub fn places(&self) -> Vec<(Site, Option<&str>)> {
        match &self.0 {
            Model::Constant { .. } => Vec::new(),
            Model::Geographic(_) => (0..).map(Site::at).zip(CITIES.map(|city| Some(city.0))).collect(),
            Model::Measured { matrix, order } => (0..order.len())
                .map(|host| (Site::at(host), matrix.labels().get(host).map(String::as_str)))
                .collect(),
        }
    }

    /// No delay between any two sites is less.
    pub(crate) fn least_delay(&self) -> Duration {
        if let Model::Constant { one_way } = self.0 { one_way.max(MIN_DELAY) } else { MIN_DELAY }
    }

    /// The round trip between two sites.
    pub fn rtt(&self, a: Site, b: Site) -> Duration {
        self.one_way(a, b) + self.one_way(b, a)
    }

    /// The delay from one site to another, which is at least [`MIN_DELAY`].
    pub fn one_way(&self, from: Site, to: Site) -> Duration {
        let delay = match &self.0 {
            Model::Constant { one_way } => *one_way,
            Model::Geographic(places) => places[from.0].one_way(&places[to.0]),
            Model::Measured { matrix, .. } => matrix.rtt(from.0, to.0) / 2,
        };
        delay.max(MIN_DELAY) + from.1 + to.1
    }
}
