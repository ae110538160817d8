//! The bullets that a pilot sees. Each flies by the node's own clock from when it is first shown.

use beltfire_game::view::Bolt;
use beltfire_game::{Moment, PlayerId, Rules, TICK_SECONDS, Tick, Trajectory};
use beltfire_net::{Forecast, Time};
use beltfire_world::Position;

use crate::clock::local;
use crate::thrift;

const MAX_BOLTS: usize = 2_048;

#[derive(Debug)]
struct Flight {
    path: Trajectory,
    /// On the node's own clock.
    start: Moment,
    /// Seconds by which the real bullet is ahead, as when a server has rewound it.
    head_start: f32,
}

impl Flight {
    /// It leaves the muzzle at twice its speed until it has caught up, so that it arrives when its hit does.
    fn flown(&self, now: Time, rules: &Rules) -> f32 {
        let age = local(now).seconds_since(self.start);
        (age + age.min(self.head_start)) * self.path.launch.speed(rules)
    }
}

#[derive(Debug, Default)]
pub(super) struct Bolts(Vec<Flight>);

impl Bolts {
    /// Adds a bullet whose shooter is on screen as it was at `shown`.
    pub(super) fn add(&mut self, now: Time, shown: Moment, path: Trajectory, head_start: i64) {
        if self.0.len() < MAX_BOLTS {
            let start = local(now) + (Moment::from(path.launch.tick) - shown).min(Moment::PER_SECOND);
            self.0.reserve_exact(thrift::growth(self.0.len(), self.0.capacity()));
            self.0.push(Flight { path, start, head_start: head_start as f32 * TICK_SECONDS });
        }
    }

    pub(super) fn prefetch(&self) {
        Forecast::fetch(&self.0[..]);
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Ends a bullet's flight where it hit.
    pub(super) fn stop(&mut self, shooter: PlayerId, shot: Tick, position: Position) {
        let mut paths = self.0.iter_mut().map(|flight| &mut flight.path);
        if let Some(path) = paths.find(|path| (path.launch.shooter, path.launch.tick) == (shooter, shot)) {
            path.end_at(position);
        }
    }

    pub(super) fn tidy(&mut self, now: Time, rules: &Rules) {
        self.0.retain(|flight| flight.flown(now, rules) < f32::from(flight.path.launch.reach));
        self.0.shrink_to(thrift::enough(self.0.len() + 8, self.0.capacity()));
    }

    pub(super) fn views(&self, now: Time, rules: &Rules) -> impl Iterator<Item = Bolt> {
        self.0.iter().filter_map(move |flight| {
            let (launch, flown) = (&flight.path.launch, flight.flown(now, rules));
            (0.0..f32::from(launch.reach)).contains(&flown).then(|| {
                let (mut bolt, passage) = (Bolt::default(), flight.path.at(flown));
                (bolt.shooter, bolt.team) = (launch.shooter, rules.team_of(launch.shooter));
                (bolt.position, bolt.direction, bolt.axis) =
                    (passage.position, passage.direction, passage.axis);
                (bolt.bounces, bolt.straight) = (passage.bounces, passage.straight);
                (bolt.shot, bolt.weapon, bolt.flown) = (launch.tick, launch.weapon, flown);
                bolt
            })
        })
    }
}
