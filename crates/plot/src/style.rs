//! Colours, markers, dashes and hatching. Each tells series apart alone, so a plot survives greyscale.

use crate::canvas::{Canvas, Colour, Pen, Spot, WHITE};

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for their yellow, which is lost
/// on white.
const COLOURS: [Colour; 8] = [
    [0, 114, 178],
    [230, 159, 0],
    [0, 158, 115],
    [204, 121, 167],
    [213, 94, 0],
    [86, 180, 233],
    [0, 0, 0],
    [140, 140, 140],
];
const DASHES: [&[f64]; 8] = [
    &[],
    &[4.0, 1.6],
    &[1.0, 1.3],
    &[5.0, 1.4, 1.0, 1.4],
    &[8.0, 1.8],
    &[2.2, 1.4],
    &[4.0, 1.2, 1.0, 1.2, 1.0, 1.2],
    &[2.5, 3.2],
];
/// The first is a circle.
const MARKERS: [&[Spot]; 8] = [
    &[],
    &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
    &[[0.0, -1.3], [1.2, 0.85], [-1.2, 0.85]],
    &[[0.0, -1.3], [1.15, 0.0], [0.0, 1.3], [-1.15, 0.0]],
    &[[0.0, 1.3], [1.2, -0.85], [-1.2, -0.85]],
    &[[1.3, 0.0], [-0.85, 1.2], [-0.85, -1.2]],
    &[
        [0.0, -1.5],
        [0.45, -0.45],
        [1.5, 0.0],
        [0.45, 0.45],
        [0.0, 1.5],
        [-0.45, 0.45],
        [-1.5, 0.0],
        [-0.45, -0.45],
    ],
    &[[-1.1, -1.1], [1.1, -1.1], [0.2, 0.0], [1.1, 1.1], [-1.1, 1.1], [-0.2, 0.0]],
];
/// The directions of the lines, as the `a` and `b` of `ax + by = c`, and the step in `c`.
const HATCHES: [(&[[f64; 2]], f64); 8] = [
    (&[], 1.0),
    (&[[1.0, 1.0]], 4.0),
    (&[[1.0, -1.0]], 4.0),
    (&[[1.0, 1.0], [1.0, -1.0]], 5.0),
    (&[[0.0, 1.0]], 2.6),
    (&[[1.0, 0.0]], 2.6),
    (&[[0.0, 1.0], [1.0, 0.0]], 3.4),
    (&[[1.0, 1.0]], 2.2),
];

/// How a series looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    colour: usize,
    marker: usize,
    dash: usize,
    is_hollow: bool,
}

impl Style {
    /// One of 64. The first eight differ in colour, marker and dash alike.
    pub fn nth(index: usize) -> Self {
        let (colour, round) = (index % 8, index / 8 % 8);
        Self {
            colour,
            marker: (colour + round) % 8,
            dash: (colour + 3 * round) % 8,
            is_hollow: round % 2 == 1,
        }
    }

    /// The same colour with another dash and marker, for a second factor.
    pub fn variant(self, index: usize) -> Self {
        Self { marker: (self.marker + index / 2) % 8, dash: index % 8, is_hollow: index % 2 == 1, ..self }
    }

    /// Red, green and blue.
    pub fn colour(self) -> [u8; 3] {
        COLOURS[self.colour]
    }

    pub(crate) fn pen(self) -> Pen {
        Pen { colour: self.colour(), width: 1.0, dash: DASHES[self.dash] }
    }

    pub(crate) fn draw_marker(self, canvas: &mut Canvas, [x, y]: Spot, radius: f64) {
        let (fill, edge) = if self.is_hollow {
            (WHITE, Pen::solid(self.colour(), 0.7))
        } else {
            (self.colour(), Pen::solid(WHITE, 0.3))
        };
        match MARKERS[self.marker] {
            [] => canvas.circle([x, y], radius, fill, edge),
            corners => {
                let corners = corners.iter().map(|corner| [x + corner[0] * radius, y + corner[1] * radius]);
                canvas.polygon(corners.collect(), fill, edge);
            }
        }
    }

    /// A hatched bar between two opposite corners.
    pub(crate) fn draw_bar(self, canvas: &mut Canvas, from: Spot, to: Spot) {
        let (low, high) = ([0, 1].map(|i| from[i].min(to[i])), [0, 1].map(|i| from[i].max(to[i])));
        // Black would hide an interval.
        let colour = if self.colour() == [0; 3] { [88; 3] } else { self.colour() };
        canvas.rectangles([(low, high)], colour, 1.0);
        let (directions, step) = HATCHES[self.dash];
        let lines = directions.iter().flat_map(|&direction| hatch(low, high, direction, step)).collect();
        canvas.lines(lines, Pen::solid(colour.map(|channel| 255 - (255 - channel) / 3), 0.45));
    }
}

/// The parts inside a rectangle of the lines `ax + by = c`, for each `c` that is a multiple of `step`.
fn hatch(low: Spot, high: Spot, [a, b]: [f64; 2], step: f64) -> impl Iterator<Item = Vec<Spot>> {
    let least = a * low[0] + (b * low[1]).min(b * high[1]);
    let most = a * high[0] + (b * low[1]).max(b * high[1]);
    ((least / step).floor() as i64 + 1..(most / step).ceil() as i64).map(move |index| {
        let c = index as f64 * step;
        if a == 0.0 {
            return vec![[low[0], c], [high[0], c]];
        }
        let end = |y: f64| {
            let x = (c - b * y).clamp(low[0], high[0]);
            [x, if b == 0.0 { y } else { (c - x) / b }]
        };
        vec![end(low[1]), end(high[1])]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_series_differ_in_every_way_and_sixty_four_in_some() {
        for (a, b) in (0..64).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (one, other) = (Style::nth(a), Style::nth(b));
            assert_ne!(one, other);
            assert!(
                a >= 8 || one.colour != other.colour && one.marker != other.marker && one.dash != other.dash
            );
        }
    }

    #[test]
    fn hatching_stays_inside_its_bar() {
        for direction in [[1.0, 1.0], [1.0, -1.0], [0.0, 1.0], [1.0, 0.0]] {
            let ends: Vec<_> = hatch([10.0, 20.0], [17.0, 90.0], direction, 3.0).flatten().collect();
            assert!(!ends.is_empty());
            assert!(ends.iter().all(|[x, y]| (10.0..=17.0).contains(x) && (20.0..=90.0).contains(y)));
        }
    }
}
