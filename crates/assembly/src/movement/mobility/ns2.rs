//! ns-2's movement scripts: where each node starts, and when it heads where.

use std::collections::BTreeMap;

use beltfire_net_sim::text::{DecimalMark, TextError, excerpt, lines};
use glam::DVec3;

use super::{MAX_NODES, MAX_SECONDS, MobilityError, Waypoint, checked_coordinate, checked_time};

const AXES: [&str; 3] = ["X_", "Y_", "Z_"];
/// What else scripts tell a node. None of it moves one.
const IDLE: [&str; 8] = ["random-motion", "start", "stop", "reset", "color", "label", "shape", "radius"];
/// No command that moves a node has as many words.
const MAX_WORDS: usize = 12;

#[derive(Clone, Copy)]
enum Order {
    Set { axis: usize, metres: f64 },
    Head { x: f64, y: f64, z: Option<f64>, speed: f64 },
}

struct Command {
    line: usize,
    /// `None` is before the start.
    time: Option<f64>,
    order: Order,
}

pub(super) fn is_script(text: &str) -> bool {
    lines(text).any(|(_, line)| line.contains("$node") || line.contains("$ns"))
}

/// The nodes, in the order of their numbers.
pub(super) fn read(text: &str) -> Result<Vec<Vec<Waypoint>>, MobilityError> {
    let all_words = lines(text).filter(|(_, text)| text.contains('$'));
    let all_words = all_words.flat_map(|(line, text)| words(text).map(move |word| (line, word)));
    let mark = DecimalMark::of(all_words, None)?;
    let mut scripts = BTreeMap::<u32, Vec<Command>>::new();
    for (line, text) in lines(text) {
        if let Some((node, command)) = command(line, text, mark)? {
            scripts.entry(node).or_default().push(command);
        }
        if scripts.len() > MAX_NODES {
            return Err(TextError::TooMany { most: MAX_NODES, what: "nodes" }.into());
        }
    }
    scripts.into_iter().map(|(node, commands)| walk(node, commands)).collect()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let code = line.split('#').next().unwrap_or_default();
    let words = code.split(|c: char| c.is_whitespace() || "\"“”{};".contains(c));
    words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()).take(MAX_WORDS)
}

/// The node that a line moves, and how. Titles, `$god_` and the rest of Tcl move none.
fn command(line: usize, text: &str, mark: DecimalMark) -> Result<Option<(u32, Command)>, MobilityError> {
    let words: Vec<_> = words(text).collect();
    let number = |index: usize| {
        mark.read(words[index]).ok_or_else(|| TextError::not_a_number(line, index + 1, words[index]))
    };
    let coordinate = |index| checked_coordinate(line, number(index)?);
    let unknown = || MobilityError::Command { line, text: excerpt(text.trim()) };
    let is_timed = matches!(words[..], [simulator, "at", _, ..] if simulator.starts_with("$ns"));
    let first = if is_timed { 3 } else { 0 };
    let Some(node) = words.get(first).and_then(|word| node_number(word)) else {
        let moves = |word: &&str| *word == "setdest" || AXES.contains(word);
        let is_cut_short = is_timed && words.get(first).is_none_or(|word| word.starts_with("$node"));
        return if is_cut_short || text.contains('$') && words.iter().any(moves) {
            Err(unknown())
        } else {
            Ok(None)
        };
    };
    let order = match words[first + 1..] {
        ["set", name, _] if let Some(axis) = AXES.iter().position(|&axis| axis == name) => {
            Order::Set { axis, metres: coordinate(first + 3)? }
        }
        ["setdest", _, _, _] | ["setdest", _, _, _, _] => {
            let (speed, z) =
                (number(words.len() - 1)?, (words.len() == first + 6).then(|| coordinate(first + 4)));
            if speed < 0.0 {
                return Err(MobilityError::Speed { line, speed });
            }
            Order::Head { x: coordinate(first + 2)?, y: coordinate(first + 3)?, z: z.transpose()?, speed }
        }
        [verb, ..] if IDLE.contains(&verb) => return Ok(None),
        _ => return Err(unknown()),
    };
    let time = if is_timed { Some(checked_time(line, number(2)?)?) } else { None };
    Ok(Some((node, Command { line, time, order })))
}

/// The 7 of `$node_(7)`.
fn node_number(word: &str) -> Option<u32> {
    word.strip_prefix('$')?.strip_suffix(')')?.split_once('(')?.1.parse().ok()
}

fn walk(node: u32, mut commands: Vec<Command>) -> Result<Vec<Waypoint>, MobilityError> {
    let when = |command: &Command| match (command.time, command.order) {
        (None, Order::Set { .. }) => -1.0,
        (time, _) => time.unwrap_or(0.0),
    };
    commands.sort_by(|a, b| when(a).total_cmp(&when(b)));
    let (mut start, mut later) = ([None, None, Some(0.0)], &commands[..]);
    while let [command @ Command { order: Order::Set { axis, metres }, .. }, rest @ ..] = later
        && when(command) == when(&commands[0])
    {
        (start[*axis], later) = (Some(*metres), rest);
    }
    let [Some(x), Some(y), Some(z)] = start else {
        return Err(MobilityError::Unplaced { line: commands[0].line, node });
    };

    let mut waypoints = vec![(0.0, [x, y, z])];
    for command in later {
        let time = when(command).max(0.0);
        let mut place = halt(&mut waypoints, time);
        match command.order {
            Order::Set { axis, metres } => {
                // X_ and Y_ that are set at one time make one jump.
                if matches!(waypoints[..], [.., before, _] if before.0 == time) {
                    waypoints.pop();
                }
                place[axis] = metres;
                waypoints.push((time, place.into()));
            }
            Order::Head { x, y, z, speed } => {
                let goal = DVec3::new(x, y, z.unwrap_or(place.z));
                let seconds = place.distance(goal) / speed;
                if seconds.is_finite() && seconds > 0.0 {
                    waypoints.push((time + seconds, goal.into()));
                }
            }
        }
    }
    if waypoints.last().is_some_and(|last| last.0 > MAX_SECONDS) {
        halt(&mut waypoints, MAX_SECONDS);
    }
    Ok(waypoints)
}

/// Ends the waypoints at `time`, wherever the node has got to by then.
fn halt(waypoints: &mut Vec<Waypoint>, time: f64) -> DVec3 {
    let mut place = waypoints.last().map_or(DVec3::ZERO, |last| last.1.into());
    if let [.., (start, from), (end, _)] = waypoints[..]
        && end > time
    {
        place = DVec3::from(from).lerp(place, (time - start) / (end - start));
        waypoints.pop();
    }
    if waypoints.last().is_some_and(|last| last.0 < time) {
        waypoints.push((time, place.into()));
    }
    place
}
