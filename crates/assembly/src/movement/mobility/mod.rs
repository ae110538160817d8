//! The walks of a BonnMotion or ns-2 movement file.

mod bonnmotion;
mod error;
mod ns2;

use std::fmt;

use beltfire_net_sim::text;
pub use error::MobilityError;
use glam::DVec3;

const MAX_NODES: usize = 100_000;
const MAX_WAYPOINTS: usize = 4_000_000;
/// Over 100 days, but less than any date that a clock gives.
const MAX_SECONDS: f64 = 1e7;
/// Enough for a map's northings.
const MAX_METRES: f64 = 1e7;

/// A time in seconds, and x, y and the height in metres.
type Waypoint = (f64, [f64; 3]);

/// What a BonnMotion or ns-2 movement file holds. Its `Display` says so in a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Mobility {
    /// Each node's waypoints: a time in seconds, and x, y and the height in metres. There is a node, and each has a
    /// waypoint. They are in the order of time, with straight lines between them; two at one time are a jump. A node
    /// stands still before its first and after its last.
    pub nodes: Vec<Vec<Waypoint>>,
    format: &'static str,
}

impl Mobility {
    /// The size of the largest file that is read, before and after it is unpacked.
    pub const MAX_BYTES: usize = text::MAX_BYTES;

    /// Reads a file's bytes, gzipped or not. Its content tells its format.
    pub fn parse(bytes: &[u8]) -> Result<Self, MobilityError> {
        let text = text::unpack(bytes)?;
        let (format, nodes) =
            if ns2::is_script(&text) { ("ns-2", ns2::read(&text)?) } else { bonnmotion::read(&text)? };
        if nodes.is_empty() { Err(MobilityError::Empty) } else { Ok(Self { nodes, format }) }
    }

    /// The time of the last waypoint.
    pub fn seconds(&self) -> f64 {
        self.nodes.iter().flatten().map(|&(time, _)| time).fold(0.0, f64::max)
    }

    /// The least and the greatest corner of the box that holds every waypoint.
    pub fn bounds(&self) -> [[f64; 3]; 2] {
        let places = || self.nodes.iter().flatten().map(|&(_, place)| DVec3::from(place));
        [places().reduce(DVec3::min), places().reduce(DVec3::max)]
            .map(|corner| corner.unwrap_or_default().into())
    }

    /// The speed that half of the time spent moving is at or under. Pauses and jumps don't count.
    fn median_speed(&self) -> Option<f64> {
        let legs = self.nodes.iter().flat_map(|node| node.array_windows());
        let legs =
            legs.map(|&[(start, from), (end, to)]| (DVec3::from(from).distance(to.into()), end - start));
        let mut legs: Vec<_> = legs
            .filter(|&(metres, seconds)| metres > 0.0 && seconds > 0.0)
            .map(|(metres, seconds)| (metres / seconds, seconds))
            .collect();
        legs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = legs.iter().map(|leg| leg.1).sum::<f64>() / 2.0;
        legs.into_iter().find_map(|(speed, seconds)| {
            left -= seconds;
            (left <= 0.0).then_some(speed)
        })
    }
}

impl fmt::Display for Mobility {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([least, most], count) = (self.bounds(), self.nodes.len());
        let (size, nodes) =
            (DVec3::from(most) - DVec3::from(least), if count == 1 { "node" } else { "nodes" });
        write!(
            f,
            "{}, {count} {nodes}, {:.0} s, in {:.0} × {:.0}",
            self.format,
            self.seconds(),
            size.x,
            size.y
        )?;
        if size.z > 0.0 {
            write!(f, " × {:.0}", size.z)?;
        }
        match self.median_speed() {
            Some(speed) => write!(f, " m, median speed {speed:.2} m/s"),
            None => write!(f, " m, standing still"),
        }
    }
}

fn checked_time(line: usize, time: f64) -> Result<f64, MobilityError> {
    if (0.0..=MAX_SECONDS).contains(&time) { Ok(time) } else { Err(MobilityError::Time { line, time }) }
}

fn checked_coordinate(line: usize, metres: f64) -> Result<f64, MobilityError> {
    if metres.abs() <= MAX_METRES { Ok(metres) } else { Err(MobilityError::TooFar { line, metres }) }
}
