//! BonnMotion's own format: a line for each node, of `t x y` or `t x y z` over and over.

use beltfire_net_sim::text::number_rows;

use super::{MAX_NODES, MAX_WAYPOINTS, MobilityError, Waypoint, checked_coordinate, checked_time};

type Nodes = Vec<Vec<Waypoint>>;

#[derive(Clone, Copy)]
struct Shape {
    mark: &'static str,
    format: &'static str,
    waypoint: &'static str,
    width: usize,
}

const FLAT: Shape = Shape { mark: "2D", format: "BonnMotion", waypoint: "t x y", width: 3 };
const DEEP: Shape = Shape { mark: "3D", format: "BonnMotion 3D", waypoint: "t x y z", width: 4 };

/// Without a `#3D` or `#2D` line, the shape is the one under which every line is whole and its times rise.
pub(super) fn read(text: &str) -> Result<(&'static str, Nodes), MobilityError> {
    let rows = number_rows(text, MAX_NODES, FLAT.width * MAX_WAYPOINTS)?;
    let read_as = |shape: Shape| {
        let nodes = rows.iter().map(|(line, values)| node(*line, values, shape));
        nodes.collect::<Result<Nodes, _>>().map(|nodes| (shape.format, nodes))
    };
    let whole_rows = |shape: Shape| rows.iter().filter(|(_, values)| values.len() % shape.width == 0).count();
    let (format, nodes) = match declared(text) {
        Some(shape) => read_as(shape)?,
        None => match (read_as(FLAT), read_as(DEEP)) {
            // BonnMotion itself writes no jumps.
            (Ok(flat), Ok(deep)) if !rows.is_empty() => match (has_jumps(&flat.1), has_jumps(&deep.1)) {
                (false, true) => flat,
                (true, false) => deep,
                _ => return Err(MobilityError::Dimensions),
            },
            (Ok(only), _) | (_, Ok(only)) => only,
            (Err(flat), Err(deep)) => {
                return Err(if whole_rows(DEEP) > whole_rows(FLAT) { deep } else { flat });
            }
        },
    };
    // A table with a row for each waypoint, or a file of another kind, would pass for nodes that stand still.
    if nodes.iter().all(|node| node.len() == 1) && nodes.iter().any(|node| node[0].0 != nodes[0][0].0) {
        return Err(MobilityError::WaypointPerLine);
    }
    Ok((format, nodes))
}

fn declared(text: &str) -> Option<Shape> {
    let padding = |c: char| c.is_whitespace() || ",;|\"".contains(c);
    let mut comments = text.lines().filter_map(|line| line.trim_matches(padding).strip_prefix('#'));
    comments
        .find_map(|word| [FLAT, DEEP].into_iter().find(|shape| word.trim().eq_ignore_ascii_case(shape.mark)))
}

fn has_jumps(nodes: &Nodes) -> bool {
    nodes.iter().flat_map(|node| node.array_windows()).any(|[a, b]| a.0 == b.0 && a.1 != b.1)
}

fn node(
    line: usize,
    values: &[f64],
    Shape { waypoint, width, .. }: Shape,
) -> Result<Vec<Waypoint>, MobilityError> {
    if values.is_empty() || !values.len().is_multiple_of(width) {
        return Err(MobilityError::Incomplete { line, found: values.len(), waypoint });
    }
    let mut waypoints: Vec<Waypoint> = Vec::with_capacity(values.len() / width);
    for values in values.chunks(width) {
        let time = checked_time(line, values[0])?;
        if let Some(&(from, _)) = waypoints.last().filter(|last| last.0 > time) {
            return Err(MobilityError::Backwards { line, from, to: time, waypoint });
        }
        let coordinate = |index| checked_coordinate(line, values.get(index).copied().unwrap_or(0.0));
        waypoints.push((time, [coordinate(1)?, coordinate(2)?, coordinate(3)?]));
    }
    Ok(waypoints)
}
