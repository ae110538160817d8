//! Shapes as SVG. It has no ids and no style sheet, so that many can share a page.

use crate::canvas::{Anchor, Canvas, Colour, Pen, Shape, Spot, Text, WIDTH, snap};
use crate::font;

/// Pixels to a point, which suits a page of Markdown.
const ZOOM: f64 = 2.25;

pub(crate) fn write(canvas: &Canvas, title: &str) -> String {
    let (height, title) = (canvas.height, escaped(&font::clean(title)));
    // Text is laid out for Inter, and the others are no wider.
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {WIDTH} {height}\" \
         role=\"img\" font-family=\"Inter, Helvetica, Arial, 'Liberation Sans', sans-serif\" \
         text-rendering=\"geometricPrecision\" stroke-linejoin=\"round\">\n\
         <title>{title}</title>\n<rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\n",
        WIDTH * ZOOM,
        height * ZOOM,
    );
    svg.extend(canvas.shapes.iter().map(|shape| element(shape) + "\n"));
    svg + "</svg>\n"
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Lines(lines, pen) => format!("<path d=\"{}\" fill=\"none\"{}/>", path(lines, ""), stroke(pen)),
        Shape::Areas { outlines, fill, opacity, edge } => {
            let veil = if *opacity < 1.0 { format!(" fill-opacity=\"{opacity}\"") } else { String::new() };
            // Squares that touch would otherwise show seams.
            let crisp = if outlines.len() > 8 { " shape-rendering=\"crispEdges\"" } else { "" };
            let edge = edge.as_ref().map(stroke).unwrap_or_default();
            format!("<path d=\"{}\" fill=\"{}\"{veil}{crisp}{edge}/>", path(outlines, "Z"), hex(*fill))
        }
        Shape::Circle { at, radius, fill, edge } => {
            let [x, y, radius] = [at[0], at[1], *radius].map(snap);
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{}\"{}/>", hex(*fill), stroke(edge))
        }
        Shape::Text(Text { at, text, size, anchor, colour }) => {
            let [x, y] = at.map(snap);
            let placing = match anchor {
                Anchor::Start => String::new(),
                Anchor::Middle => " text-anchor=\"middle\"".to_owned(),
                Anchor::End => " text-anchor=\"end\"".to_owned(),
                Anchor::Upright => format!(" text-anchor=\"middle\" transform=\"rotate(-90 {x} {y})\""),
            };
            let (fill, text) = (hex(*colour), escaped(text));
            format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{fill}\"{placing}>{text}</text>")
        }
    }
}

fn path(lines: &[Vec<Spot>], end: &str) -> String {
    let line = |spots: &Vec<Spot>| {
        let spots: Vec<_> = spots.iter().map(|&[x, y]| format!("{} {}", snap(x), snap(y))).collect();
        format!("M{}{end}", spots.join(" "))
    };
    lines.iter().map(line).collect()
}

fn stroke(pen: &Pen) -> String {
    let dash: Vec<_> = pen.dash.iter().map(f64::to_string).collect();
    let dash =
        if dash.is_empty() { String::new() } else { format!(" stroke-dasharray=\"{}\"", dash.join(" ")) };
    format!(" stroke=\"{}\" stroke-width=\"{}\"{dash}", hex(pen.colour), pen.width)
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
