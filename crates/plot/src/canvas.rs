//! The shapes that a figure comes down to. SVG and PDF are both written from these, so they agree.

/// In points, from the top left.
pub(crate) type Spot = [f64; 2];
pub(crate) type Colour = [u8; 3];

/// A column of an IEEE paper: 3.5 inches.
pub(crate) const WIDTH: f64 = 252.0;
pub(crate) const MARGIN: f64 = 4.0;
/// Sizes of type: of ticks and keys, and of the axes' titles.
pub(crate) const SMALL: f64 = 7.0;
pub(crate) const LARGE: f64 = 8.0;
pub(crate) const WHITE: Colour = [255; 3];
pub(crate) const INK: Colour = [27, 35, 48];
pub(crate) const FAINT: Colour = [91, 102, 120];
/// The one opacity other than 1.
pub(crate) const VEIL: f64 = 0.16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub(crate) colour: Colour,
    pub(crate) width: f64,
    pub(crate) dash: &'static [f64],
}

impl Pen {
    pub(crate) fn solid(colour: Colour, width: f64) -> Self {
        Self { colour, width, dash: &[] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
    /// Centred, and read from the bottom up.
    Upright,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    /// On the baseline.
    pub(crate) at: Spot,
    pub(crate) text: String,
    pub(crate) size: f64,
    pub(crate) anchor: Anchor,
    pub(crate) colour: Colour,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Lines(Vec<Vec<Spot>>, Pen),
    Areas { outlines: Vec<Vec<Spot>>, fill: Colour, opacity: f64, edge: Option<Pen> },
    Circle { at: Spot, radius: f64, fill: Colour, edge: Pen },
    Text(Text),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Canvas {
    pub(crate) height: f64,
    pub(crate) shapes: Vec<Shape>,
}

impl Canvas {
    pub(crate) fn lines(&mut self, lines: Vec<Vec<Spot>>, pen: Pen) {
        self.shapes.extend((!lines.is_empty()).then_some(Shape::Lines(lines, pen)));
    }

    pub(crate) fn areas(&mut self, outlines: Vec<Vec<Spot>>, fill: Colour, opacity: f64) {
        self.shapes.extend((!outlines.is_empty()).then_some(Shape::Areas {
            outlines,
            fill,
            opacity,
            edge: None,
        }));
    }

    pub(crate) fn rectangles(
        &mut self,
        all: impl IntoIterator<Item = (Spot, Spot)>,
        fill: Colour,
        opacity: f64,
    ) {
        let outline = |(from, to): (Spot, Spot)| vec![from, [to[0], from[1]], to, [from[0], to[1]]];
        self.areas(all.into_iter().map(outline).collect(), fill, opacity);
    }

    pub(crate) fn polygon(&mut self, corners: Vec<Spot>, fill: Colour, edge: Pen) {
        self.shapes.push(Shape::Areas { outlines: vec![corners], fill, opacity: 1.0, edge: Some(edge) });
    }

    pub(crate) fn circle(&mut self, at: Spot, radius: f64, fill: Colour, edge: Pen) {
        self.shapes.push(Shape::Circle { at, radius, fill, edge });
    }

    pub(crate) fn text(&mut self, at: Spot, text: &str, size: f64, anchor: Anchor, colour: Colour) {
        let text = Text { at, text: text.to_owned(), size, anchor, colour };
        self.shapes.extend((!text.text.is_empty()).then_some(Shape::Text(text)));
    }

    /// Adds lines of text at the bottom, wrapped to the figure's width.
    pub(crate) fn paragraph(&mut self, text: &str, size: f64, colour: Colour) {
        for line in crate::font::wrap(text, size, WIDTH - 2.0 * MARGIN, 4) {
            self.text([MARGIN, self.height + size], &line, size, Anchor::Start, colour);
            self.height += 1.3 * size;
        }
    }
}

/// To a hundredth of a point, which no printer resolves.
pub(crate) fn snap(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}
