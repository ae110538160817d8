//! The network graph: each figure as it is now, over a plot of its last seconds.

use egui::{Align2, Color32, Pos2, Rect, Stroke, pos2, vec2};

use super::pen::{DIM, FOE, MARGIN, NOTE, Pen, TEXT, TRACK};
use crate::pulse::{Beat, Pulse, SPAN};

const WIDTH: f32 = 250.0;
const PADDING: f32 = 12.0;
const TITLE: f32 = 22.0;
const ROW: f32 = 53.0;
const PLOT: f32 = 29.0;
/// Beside a plot, for its scale.
const GUTTER: f32 = 28.0;
/// What comes in, and what goes out.
const WAYS: [(&str, Color32); 2] = [("↓", Color32::from_rgb(110, 200, 255)), ("↑", NOTE)];

struct Row {
    name: &'static str,
    unit: &'static str,
    decimals: usize,
    /// The top of the plot while the figures are small.
    least_scale: f32,
    /// One figure, or one for each way.
    figures: fn(&Beat) -> Vec<f32>,
}

const ROUND_TRIP: Row = Row {
    name: "ROUND TRIP",
    unit: "ms",
    decimals: 0,
    least_scale: 20.0,
    figures: |beat| beat.round_trip_ms.into_iter().collect(),
};
const LOSS: Row = Row {
    name: "LOSS",
    unit: "%",
    decimals: 0,
    least_scale: 10.0,
    figures: |beat| beat.loss.map(|share| share * 100.0).into(),
};
const BUFFER: Row =
    Row { name: "BUFFER", unit: "ms", decimals: 0, least_scale: 50.0, figures: |beat| beat.buffer_ms.into() };
const CORRECTIONS: Row = Row {
    name: "CORRECTIONS",
    unit: "/s",
    decimals: 0,
    least_scale: 5.0,
    figures: |beat| vec![beat.corrections_per_s],
};
const TRAFFIC: Row = Row {
    name: "TRAFFIC",
    unit: "kB/s",
    decimals: 1,
    least_scale: 5.0,
    figures: |beat| beat.bytes_per_s.map(|bytes| bytes / 1e3).into(),
};
const LINKS: Row = Row {
    name: "LINKS",
    unit: "",
    decimals: 0,
    least_scale: 10.0,
    figures: |beat| beat.links.into_iter().map(|links| links as f32).collect(),
};

const AT_A_SERVER: &[Row] = &[ROUND_TRIP, LOSS, BUFFER, CORRECTIONS, TRAFFIC];
/// A peer has no one round trip, sends no commands, and is corrected by nobody.
const AMONG_PEERS: &[Row] = &[LINKS, Row { figures: |beat| vec![beat.buffer_ms[0]], ..BUFFER }, TRAFFIC];

pub(super) fn draw(pen: &Pen, pulse: &Pulse, taken: &mut Vec<Rect>) {
    let rows = match pulse.beat().links {
        Some(_) if pulse.is_paced() => &[LINKS, TRAFFIC],
        Some(_) => AMONG_PEERS,
        None => AT_A_SERVER,
    };
    let title = pulse.peers.as_ref().map(|peers| format!("PEERS ON {}", peers.network.to_uppercase()));
    let paths_colour = if pulse.beat().relayed > Some(0) { NOTE } else { TEXT };
    let titles = [title.map(|title| (title, TEXT)), pulse.beat().paths().map(|paths| (paths, paths_colour))];
    let top = 16.0 + TITLE * titles.iter().flatten().count() as f32;
    let size = vec2(WIDTH, ROW * rows.len() as f32 + top - 2.0);
    let frame = Align2::RIGHT_TOP.anchor_size(pen.page.right_top() + vec2(-MARGIN, MARGIN), size);
    let frame = super::claim(frame, taken);
    pen.panel(frame, Stroke::NONE);
    for (place, (title, colour)) in (0u8..).zip(titles.into_iter().flatten()) {
        let left = frame.left_top() + vec2(PADDING, 16.0 + TITLE * f32::from(place));
        pen.label(left, Align2::LEFT_CENTER, &title, 11.0, colour);
    }
    for (place, row) in (0u8..).zip(rows) {
        let left = frame.left_top() + vec2(PADDING, top + ROW * f32::from(place));
        pen.label(left, Align2::LEFT_CENTER, row.name, 10.0, DIM);
        figures(pen, pos2(frame.right() - PADDING, left.y), row, &pulse.beat());
        plot(
            pen,
            Rect::from_min_size(left + vec2(0.0, 10.0), vec2(WIDTH - 2.0 * PADDING - GUTTER, PLOT)),
            row,
            pulse,
        );
    }
}

fn style(way: usize, ways: usize) -> (&'static str, Color32) {
    if ways == 1 { ("", TEXT) } else { WAYS[way] }
}

fn figures(pen: &Pen, mut right: Pos2, row: &Row, beat: &Beat) {
    let figures = (row.figures)(beat);
    let unit = if figures.is_empty() { "–" } else { row.unit };
    right.x = pen.text(right, Align2::RIGHT_CENTER, unit, 12.0, DIM).left() - 4.0;
    for (way, &figure) in figures.iter().enumerate().rev() {
        let (arrow, colour) = style(way, figures.len());
        let text = format!("{arrow}{figure:.*}", row.decimals);
        right.x = pen
            .text(right, Align2::RIGHT_CENTER, &text, 14.0, if figure < 0.0 { FOE } else { colour })
            .left()
            - 9.0;
    }
}

/// A figure below zero is drawn on the floor, over a red mark.
fn plot(pen: &Pen, frame: Rect, row: &Row, pulse: &Pulse) {
    let beats: Vec<_> = pulse.beats().map(|(age, beat)| (age, (row.figures)(beat))).collect();
    let top = scale(
        beats.iter().flat_map(|(_, figures)| figures).fold(row.least_scale, |most, &one| most.max(one)),
    );
    pen.rect_filled(frame, 0.0, TRACK.gamma_multiply(0.6));
    pen.hline(frame.x_range(), frame.center().y, (1.0, TRACK));
    let (ways, area) = (beats.iter().map(|(_, figures)| figures.len()).max().unwrap_or(0), frame.shrink(1.0));
    for way in 0..ways {
        let mut line = Vec::new();
        for (age, figure) in beats.iter().filter_map(|(age, figures)| Some((age, *figures.get(way)?))) {
            let at = area.lerp_inside(vec2(1.0 - age.div_duration_f32(SPAN), 1.0 - figure / top));
            let at = area.clamp(at);
            if figure < 0.0 {
                pen.vline(at.x, frame.y_range(), (2.0, FOE.gamma_multiply(0.45)));
            }
            // A level stretch needs only its ends, which spares a software renderer.
            if matches!(line[..], [.., Pos2 { y: before, .. }, Pos2 { y: last, .. }] if before == at.y && last == at.y)
            {
                line.pop();
            }
            line.push(at);
        }
        pen.line(line, (1.4, style(way, ways).1));
    }
    pen.text(frame.right_top() + vec2(4.0, -1.0), Align2::LEFT_TOP, &top.to_string(), 10.0, DIM);
    pen.text(frame.right_bottom() + vec2(4.0, 1.0), Align2::LEFT_BOTTOM, "0", 10.0, DIM);
}

/// The least of 1, 2, 5, 10, 20 and so on that is not below `most`.
fn scale(most: f32) -> f32 {
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| (digit * 10u32.pow(power)) as f32));
    steps.find(|&step| step >= most).unwrap_or(most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_top_of_a_plot_is_a_round_number() {
        assert_eq!([0.0, 5.0, 5.1, 130.0, 2e9].map(scale), [1.0, 5.0, 10.0, 200.0, 2e9]);
    }
}
