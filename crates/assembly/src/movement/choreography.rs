//! Movement that is settled before a match: from a replay, a mobility file or random waypoints.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use beltfire_game::belt::{Cast, Cue, Script};
use beltfire_game::{PlayerId, TICK_RATE, TICK_SECONDS, Tick};
use beltfire_world::Position;
use beltfire_world::belt::Belt;
use glam::{DVec3, Vec3};

use super::{Mobility, recording};
use crate::files::Source;
use crate::{Input, InputError, Settings};

/// What a replay among a run's results is called.
pub const REPLAY_FILE: &str = "match.replay";
const MAX_FILE_BYTES: usize = 1 << 30;

/// What every player does, and when each is there.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Choreography {
    /// The players, in the order of their places.
    pub stints: Vec<Stint>,
    /// How far into a replay the run begins.
    pub from: Duration,
    /// How long it goes on from where the run begins.
    pub length: Duration,
    /// Whether it is from a replay, whose ships have nowhere to go after its end.
    pub is_replay: bool,
    /// The belt and the number of teams, if it is of a match.
    pub war: Option<(Belt, u8)>,
    /// The file that it is from.
    pub input: Option<Input>,
    pub(crate) cast: Arc<Cast>,
}

/// One player's time in a [`Choreography`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stint {
    /// Who it is. Someone who comes back has another id of the same team.
    pub player: PlayerId,
    /// When it is first seen.
    pub from: Duration,
    /// When it is gone, unless it stays to the end.
    pub until: Option<Duration>,
    /// Whether a person flew it.
    pub is_person: bool,
}

impl Choreography {
    /// Reads as much of a file as a run of that length needs. It starts `from` some time into the file, or else where
    /// the first person appears.
    pub fn read(
        settings: &Settings,
        path: &Path,
        from: Option<Duration>,
        length: Duration,
    ) -> Result<Self, InputError> {
        let choices = "movement is `bots`, `waypoint`, a replay, or a BonnMotion or ns-2 file";
        // A folder of results stands for its replay.
        let inside = path.join(REPLAY_FILE);
        let path = if settings.path("movement", &inside).exists() { &inside } else { path };
        let file = Source::read(settings, "movement", path, MAX_FILE_BYTES, choices)?;
        let (read, summary) = if beltfire_replay::is_replay(&file.bytes) {
            recording::read(&file.bytes, from, length).map_err(|cause| file.refuse(cause))?
        } else {
            let mobility = Mobility::parse(&file.bytes).map_err(|error| file.refuse(error))?;
            (Self::of_nodes(&mobility, from.unwrap_or_default()), mobility.to_string())
        };
        Ok(Self { input: Some(file.input(format!("Movement: {summary}"))), ..read })
    }

    /// The random waypoint movement of these settings, for so many players and that long.
    pub fn of_waypoints(settings: &Settings, players: u32, length: Duration) -> Self {
        let walk = |player| crate::waypoint::Walk::of(settings, PlayerId(player)).0.legs(ticks(length));
        Self::of_routes((0..players).map(walk), length)
    }

    /// The same belt and teams, with nobody told what to do.
    pub fn stage(&self) -> Self {
        Self { war: self.war.clone(), ..Self::default() }
    }

    /// The middle of the file's area becomes the origin, its y is Z, and its height is Y.
    fn of_nodes(mobility: &Mobility, from: Duration) -> Self {
        let [least, most] = mobility.bounds().map(DVec3::from);
        let waypoint = |&(seconds, place): &(f64, [f64; 3])| {
            let DVec3 { x, y, z } =
                (DVec3::from(place) - (least + most) / 2.0) * Position::UNITS_PER_METRE as f64;
            let tick = Tick((seconds * TICK_RATE as f64).round() as i64 - ticks(from).0);
            (tick, Position::from_units([x, z, y].map(|units| units.round() as i64)))
        };
        let routes = mobility.nodes.iter().map(|node| node.iter().map(waypoint).collect());
        Self::of_routes(routes, Duration::from_secs_f64(mobility.seconds()).saturating_sub(from))
    }

    fn of_routes(routes: impl Iterator<Item = Vec<(Tick, Position)>>, length: Duration) -> Self {
        let cast: Cast =
            (0..).map(PlayerId).zip(routes.filter_map(|route| straight(&route).map(Arc::new))).collect();
        let stints = cast.keys().map(|&player| Stint { player, ..Stint::default() }).collect();
        Self { stints, length, cast: cast.into(), ..Self::default() }
    }

    /// The script of whoever has a place.
    pub(crate) fn script(&self, place: u32) -> Option<&Arc<Script>> {
        self.cast.get(&self.stints.get(place as usize)?.player)
    }
}

pub(super) fn ticks(time: Duration) -> Tick {
    Tick((time.as_micros() * TICK_RATE as u128 / 1_000_000) as i64)
}

/// Steady flight from each waypoint to the next. Two at one tick are a jump, unless they are close together.
fn straight(route: &[(Tick, Position)]) -> Option<Script> {
    let mut script = Script::new(route.first().map(|&(tick, place)| Cue::new(tick, place, Vec3::ZERO))?);
    for &[(start, from), (end, to)] in route.array_windows() {
        if end > start {
            let velocity = (to - from) / ((end - start) as f32 * TICK_SECONDS);
            script.fly(Cue::new(start, from, velocity));
            script.fly(Cue::new(end, to, velocity));
        } else if !to.within(from, 1.0) {
            script.jump(Cue::new(end, to, Vec3::ZERO));
        }
    }
    script.fly(route.last().map(|&(tick, place)| Cue::new(tick, place, Vec3::ZERO))?);
    Some(script)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_goes_straight_pauses_jumps_and_stops() {
        let text = b"2 0 0 12 100 0 14 100 0 14 200 50 16 200 40\n";
        let read = Choreography::of_nodes(&Mobility::parse(text).unwrap(), Duration::from_secs(1));
        let at = |second: i64| {
            let cue = read.script(0).unwrap().at(Tick(60 * (second - 1)).into());
            let place = (cue.position - Position::ORIGIN).round();
            [place.x + 100.0, place.z + 25.0, cue.velocity.length().round()]
        };
        let expected = [[0., 0., 0.], [50., 0., 10.], [100., 0., 0.], [200., 45., 5.], [200., 40., 0.]];
        assert_eq!([1, 7, 13, 15, 99].map(at), expected);
        assert_eq!(read.length, Duration::from_secs(15));
    }
}
