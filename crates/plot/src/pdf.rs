//! Shapes as a PDF of one page, with the glyphs that it uses embedded.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;

use crate::canvas::{Anchor, Canvas, Colour, Pen, Shape, Spot, Text, VEIL, WHITE, WIDTH, snap};
use crate::font;

const FONT: Name = Name(b"F");
const VEILED: Name = Name(b"V");
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// How far along its tangents the control points of a quarter circle lie.
const KAPPA: f64 = 0.5523;

pub(crate) fn write(canvas: &Canvas, title: &str, caption: &str) -> Vec<u8> {
    let mut page = Page { content: Content::new(), glyphs: GlyphRemapper::new(), characters: Vec::new() };
    let (width, height) = (WIDTH as f32, canvas.height as f32);
    page.content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]).set_line_join(LineJoinStyle::RoundJoin);
    page.fill(WHITE).rect(0.0, 0.0, width, height).fill_nonzero();
    canvas.shapes.iter().for_each(|shape| page.draw(shape));

    let [catalog, pages, leaf, content, info, veil, font] = [1, 2, 3, 4, 5, 6, 7].map(Ref::new);
    let mut pdf = Pdf::new();
    pdf.set_version(1, 4);
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([leaf]).count(1);
    {
        let mut leaf = pdf.page(leaf);
        leaf.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
        let mut resources = leaf.resources();
        resources.fonts().pair(FONT, font);
        resources.ext_g_states().pair(VEILED, veil);
    }
    pdf.ext_graphics(veil).non_stroking_alpha(VEIL as f32);
    let (title, caption) = (font::clean(title), font::clean(caption));
    pdf.document_info(info).title(TextStr(&title)).subject(TextStr(&caption)).producer(TextStr("Beltfire"));
    page.embed(&mut pdf, font);
    pdf.stream(content, &deflated(&page.content.finish())).filter(Filter::FlateDecode);
    pdf.finish()
}

struct Page {
    content: Content,
    glyphs: GlyphRemapper,
    /// What each glyph after the first stands for, and its width.
    characters: Vec<(char, f32)>,
}

impl Page {
    fn draw(&mut self, shape: &Shape) {
        match shape {
            Shape::Lines(lines, pen) => {
                self.pen(pen);
                lines.iter().for_each(|line| _ = self.trace(line));
                self.content.stroke();
            }
            Shape::Areas { outlines, fill, opacity, edge } => {
                self.fill(*fill).save_state();
                if *opacity < 1.0 {
                    self.content.set_parameters(VEILED);
                }
                edge.iter().for_each(|pen| self.pen(pen));
                outlines.iter().for_each(|outline| _ = self.trace(outline).close_path());
                if edge.is_some() {
                    self.content.fill_nonzero_and_stroke()
                } else {
                    self.content.fill_nonzero()
                }
                .restore_state();
            }
            Shape::Circle { at, radius, fill, edge } => {
                self.pen(edge);
                let spot =
                    |x: f64, y: f64| [at[0] + x * radius, at[1] + y * radius].map(|end| snap(end) as f32);
                self.fill(*fill).move_to(spot(1.0, 0.0)[0], spot(1.0, 0.0)[1]);
                for [x, y] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
                    let [a, b, c] =
                        [spot(x - KAPPA * y, y + KAPPA * x), spot(KAPPA * x - y, KAPPA * y + x), spot(-y, x)];
                    self.content.cubic_to(a[0], a[1], b[0], b[1], c[0], c[1]);
                }
                self.content.close_path().fill_nonzero_and_stroke();
            }
            Shape::Text(text) => self.text(text),
        }
    }

    fn text(&mut self, Text { at, text, size, anchor, colour }: &Text) {
        let text: String = text.chars().map(|c| if font::glyph(c).is_some() { c } else { '?' }).collect();
        let mut codes = Vec::new();
        for (character, (glyph, width)) in text.chars().filter_map(|c| Some((c, font::glyph(c)?))) {
            let code = self.glyphs.remap(glyph);
            if usize::from(code) > self.characters.len() {
                self.characters.push((character, width));
            }
            codes.extend(code.to_be_bytes());
        }
        let ([x, y], width) = (*at, font::width(&text, *size));
        let matrix = match anchor {
            Anchor::Start => [1.0, 0.0, 0.0, -1.0, x, y],
            Anchor::Middle => [1.0, 0.0, 0.0, -1.0, x - width / 2.0, y],
            Anchor::End => [1.0, 0.0, 0.0, -1.0, x - width, y],
            Anchor::Upright => [0.0, -1.0, -1.0, 0.0, x, y + width / 2.0],
        };
        let content = self.fill(*colour).begin_text().set_font(FONT, *size as f32);
        content.set_text_matrix(matrix.map(|entry| snap(entry) as f32)).show(Str(&codes)).end_text();
    }

    fn trace(&mut self, spots: &[Spot]) -> &mut Content {
        for (index, spot) in spots.iter().enumerate() {
            let [x, y] = spot.map(|end| snap(end) as f32);
            if index == 0 {
                self.content.move_to(x, y)
            } else {
                self.content.line_to(x, y)
            };
        }
        &mut self.content
    }

    fn fill(&mut self, colour: Colour) -> &mut Content {
        let [red, green, blue] = shares(colour);
        self.content.set_fill_rgb(red, green, blue)
    }

    fn pen(&mut self, pen: &Pen) {
        let [red, green, blue] = shares(pen.colour);
        self.content.set_stroke_rgb(red, green, blue).set_line_width(pen.width as f32);
        self.content.set_dash_pattern(pen.dash.iter().map(|&length| length as f32), 0.0);
    }

    fn embed(&self, pdf: &mut Pdf, font: Ref) {
        let [descendant, descriptor, file, unicode] = [1, 2, 3, 4].map(|after| Ref::new(font.get() + after));
        // Each subset needs a tag of its own, or a paper with several figures mixes up their glyphs.
        let hash = self.characters.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, &(character, _)| {
            (hash ^ u64::from(character)).wrapping_mul(0x100_0000_01b3)
        });
        let tag = hash.to_le_bytes().into_iter().take(6).map(|byte| b'A' + byte % 26);
        let name: Vec<_> = tag.chain(*b"+Inter-Regular").collect();
        let name = Name(&name);
        (pdf.type0_font(font).base_font(name).encoding_predefined(Name(b"Identity-H")))
            .descendant_font(descendant)
            .to_unicode(unicode);
        (pdf.cid_font(descendant).subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY))
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(1, self.characters.iter().map(|character| character.1));
        let metrics = font::metrics();
        let bounds = metrics.bounds.unwrap_or_default();
        (pdf.font_descriptor(descriptor).name(name).flags(FontFlags::SYMBOLIC).italic_angle(0.0))
            .bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max))
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            .stem_v(90.0)
            .font_file2(file);
        let subset = subsetter::subset(font::BYTES, 0, &self.glyphs).expect("the font is built in");
        pdf.stream(file, &deflated(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        let mut map = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        (1..).zip(&self.characters).for_each(|(code, character)| map.pair(code, character.0));
        pdf.stream(unicode, &map.finish());
    }
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.map(|channel| (f32::from(channel) / 0.255).round() / 1e3)
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("it goes to memory")
}
