//! Names beside the points of a scatter plot.

use crate::canvas::{Anchor, Canvas, Colour, Pen, SMALL, Spot};
use crate::frame::Frame;
use crate::marks::whiskers;
use crate::{Series, font};

const MAX_LABELS: usize = 24;
const MAX_WIDTH: f64 = 90.0;
/// How far from its point a label may be. Beyond the first, a line joins them.
const DISTANCES: [f64; 5] = [4.5, 11.0, 18.0, 27.0, 38.0];
const DIRECTIONS: [Spot; 8] =
    [[0.8, -0.6], [0.8, 0.6], [-0.8, -0.6], [-0.8, 0.6], [1.0, 0.0], [-1.0, 0.0], [0.0, -1.0], [0.0, 1.0]];

/// The top left and the bottom right.
type Area = [Spot; 2];

#[derive(Debug)]
pub(crate) struct Label {
    text: String,
    colour: Colour,
    area: Area,
    leader: Option<[Spot; 2]>,
}

impl Label {
    /// Draws it, so much lower than it was placed.
    pub(crate) fn draw(&self, canvas: &mut Canvas, lower: f64) {
        let leaders = self.leader.iter().map(|ends| ends.map(|[x, y]| [x, y + lower]).to_vec());
        canvas.lines(leaders.collect(), Pen::solid(self.colour, 0.35));
        let [[left, _], [right, bottom]] = self.area;
        canvas.text(
            [(left + right) / 2.0, bottom + lower - 0.25 * SMALL],
            &self.text,
            SMALL,
            Anchor::Middle,
            self.colour,
        );
    }
}

/// A place for each series' name that covers no other name and no marker, or `None` if there is no such place.
pub(crate) fn place(frame: &Frame, all: &[&Series]) -> Option<Vec<Label>> {
    if all.len() > MAX_LABELS {
        return None;
    }
    let spot = |series: &&Series| frame.shown(series.points.first()?).map(|(x, y)| frame.at(x, y));
    let spots: Vec<_> = all.iter().map(spot).collect::<Option<_>>()?;
    let mut taken: Vec<_> = spots.iter().map(|&spot| around(spot, spot, 3.0)).collect();
    let lines = all.iter().flat_map(|series| whiskers(frame, &series.points[0]));
    let mut lines: Vec<_> = lines.map(|line| around(line[0], line[1], 0.3)).collect();
    let mut labels = Vec::new();
    for (own, (series, &spot)) in all.iter().zip(&spots).enumerate() {
        let text = font::clean(&series.name);
        let size = Some([font::width(&text, SMALL), SMALL]).filter(|size| size[0] <= MAX_WIDTH)?;
        let places = DISTANCES.iter().flat_map(|&far| DIRECTIONS.map(|way| candidate(spot, way, far, size)));
        let is_free = |area: &Area| {
            (0..2).all(|i| area[0][i] > frame.corners[0][i] && area[1][i] < frame.corners[1][i])
                && !taken.iter().any(|other| overlap(area, other))
        };
        let cost = |(area, leader, far): &(Area, Option<[Spot; 2]>, f64)| {
            let crossed = lines.iter().filter(|line| overlap(area, line)).count();
            let is_cut = |other: &&Area| leader.iter().flat_map(dots).any(|dot| overlap(&dot, other));
            // With no leader, a name must not seem to belong to another point.
            let is_rival =
                |other: usize| other != own && overlap(area, &around(spots[other], spots[other], 7.0));
            let rivals = (0..spots.len()).filter(|&other| leader.is_none() && is_rival(other)).count();
            far + 12.0 * crossed as f64 + 30.0 * (taken.iter().filter(is_cut).count() + rivals) as f64
        };
        let (area, leader, _) =
            places.filter(|place| is_free(&place.0)).min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        taken.push(around(area[0], area[1], 0.8));
        lines.extend(leader.iter().flat_map(dots));
        // Darkened, to be legible on white.
        let colour = series.style.colour().map(|channel| channel / 10 * 7);
        labels.push(Label { text, colour, area, leader });
    }
    Some(labels)
}

fn candidate(spot: Spot, way: Spot, far: f64, size: Spot) -> (Area, Option<[Spot; 2]>, f64) {
    let towards = |distance: f64| [0, 1].map(|i| spot[i] + way[i] * distance);
    let side = |i: usize| if way[i] == 0.0 { 0.5 } else { f64::from(way[i] < 0.0) };
    let corner = [0, 1].map(|i| towards(far)[i] - side(i) * size[i]);
    let leader = (far > DISTANCES[0]).then(|| [towards(3.6), towards(far - 0.6)]);
    ([corner, [corner[0] + size[0], corner[1] + size[1]]], leader, far)
}

/// Small areas along a leader, but for its start, which touches its own marker.
fn dots(&[from, to]: &[Spot; 2]) -> impl Iterator<Item = Area> + use<> {
    (2..=8)
        .map(move |step| [0, 1].map(|i| from[i] + (to[i] - from[i]) * f64::from(step) / 8.0))
        .map(|dot| around(dot, dot, 0.2))
}

fn around(a: Spot, b: Spot, margin: f64) -> Area {
    [[0, 1].map(|i| a[i].min(b[i]) - margin), [0, 1].map(|i| a[i].max(b[i]) + margin)]
}

fn overlap(a: &Area, b: &Area) -> bool {
    (0..2).all(|i| a[0][i] < b[1][i] && b[0][i] < a[1][i])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Axis, Figure, Mark, Point, Style};

    #[test]
    fn the_names_of_points_in_one_place_do_not_collide() {
        let mut figure = Figure::new(Mark::Scatter, Axis::new("x", "m"), Axis::new("y", "m"));
        figure.series =
            (0..8).map(|i| Series::new("donnybrook", Style::nth(i), vec![Point::new(1.0, 1.0)])).collect();
        let labels = place(&Frame::new(&figure, 0.0), &figure.series.iter().collect::<Vec<_>>()).unwrap();
        assert_eq!(labels.len(), 8);
        for (index, label) in labels.iter().enumerate() {
            assert!(labels[..index].iter().all(|other| !overlap(&label.area, &other.area)));
        }
    }
}
