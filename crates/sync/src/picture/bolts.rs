//! The bullets that a pilot sees. Each flies by the node's own clock from when it is first shown.

use beltfire_game::view::Bolt;
use beltfire_game::{Launch, Moment, PlayerId, Rules, TICK_SECONDS, Tick};
use beltfire_net::Time;
use beltfire_world::Position;
use glam::Vec3;

use crate::clock::local;

const MAX_BOLTS: usize = 2_048;

#[derive(Debug)]
struct Flight {
    launch: Launch,
    direction: Vec3,
    /// On the node's own clock.
    start: Moment,
    /// Seconds by which a server rewound it, and so by which the real bullet is ahead.
    head_start: f32,
}

impl Flight {
    /// It leaves the muzzle at twice its speed until it has caught up, so that it arrives when its hit does.
    fn flown(&self, now: Time, rules: &Rules) -> f32 {
        let age = local(now).seconds_since(self.start);
        (age + age.min(self.head_start)) * self.launch.speed(rules)
    }
}

#[derive(Debug, Default)]
pub(super) struct Bolts(Vec<Flight>);

impl Bolts {
    /// Adds a bullet whose shooter is on screen as it was at `shown`.
    pub(super) fn add(&mut self, now: Time, shown: Moment, launch: Launch, head_start: u8) {
        if self.0.len() < MAX_BOLTS {
            let start = local(now) + (Moment::from(launch.tick) - shown).min(Moment::PER_SECOND);
            self.0.push(Flight {
                launch,
                direction: launch.direction.vector(),
                start,
                head_start: f32::from(head_start) * TICK_SECONDS,
            });
        }
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Ends a bullet's flight where it hit.
    pub(super) fn stop(&mut self, shooter: PlayerId, shot: Tick, position: Position) {
        let mut launches = self.0.iter_mut().map(|flight| &mut flight.launch);
        if let Some(launch) = launches.find(|launch| (launch.shooter, launch.tick) == (shooter, shot)) {
            launch.reach = launch.reach.min(launch.origin.distance(position) as u16);
        }
    }

    pub(super) fn tidy(&mut self, now: Time, rules: &Rules) {
        self.0.retain(|flight| flight.flown(now, rules) < f32::from(flight.launch.reach));
    }

    pub(super) fn views(&self, now: Time, rules: &Rules) -> impl Iterator<Item = Bolt> {
        self.0.iter().filter_map(move |flight| {
            let (launch, flown) = (&flight.launch, flight.flown(now, rules));
            (0.0..f32::from(launch.reach)).contains(&flown).then(|| {
                let mut bolt = Bolt::default();
                (bolt.shooter, bolt.team) = (launch.shooter, rules.team_of(launch.shooter));
                (bolt.position, bolt.direction) =
                    (launch.origin + flight.direction * flown, flight.direction);
                (bolt.shot, bolt.weapon, bolt.flown) = (launch.tick, launch.weapon, flown);
                bolt
            })
        })
    }
}
