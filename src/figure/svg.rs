//! Figures as SVG, all in vectors.

use std::fmt::Write;

use glam::DVec2;
use plotters::prelude::SVGBackend;

use super::palette::Color;
use super::shape::{Anchor, FONT, Figure, Polyline, Shape, Stroke, Tint};

/// plotters works in whole pixels, so the axes are drawn this much larger and scaled down.
const AXES_SCALE: f64 = 4.0;
/// What plotters' SVG backend divides font sizes by.
const FONT_SCALE: f64 = 1.24;
/// A tint is drawn as this many nested areas on each side of zero.
const TINT_STEPS: u32 = 12;

/// Text that stays text in XML and HTML. Characters that XML forbids become U+FFFD.
pub fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn printable(text: &str) -> String {
    text.replace(
        |sign: char| sign.is_control() || matches!(sign, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}

/// A small picture that is hidden from screen readers.
pub fn icon(size: DVec2, shapes: &[Shape]) -> String {
    let mut writer = Writer::default();
    writer.shapes(shapes);
    format!(
        r#"<svg width="{0}" height="{1}" viewBox="0 0 {0} {1}" aria-hidden="true">{2}</svg>"#,
        size.x, size.y, writer.out
    )
}

/// A whole document: `figure`, then the unclipped `extras`, on a `paper` of this `size`.
pub fn document(
    figure: &Figure,
    extras: &[Shape],
    size: DVec2,
    paper: Color,
    title: &str,
) -> String {
    let mut writer = Writer::default();
    writer.tag(format_args!(r#"svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img""#, size.x, size.y));
    writer.out += &format!(
        r#"<title>{}</title><rect width="100%" height="100%"{}/>"#,
        escaped(title),
        paint("fill", Some(paper))
    );
    match &figure.axes {
        Some(axes) => {
            let mut drawn = String::new();
            let mut axes = axes.clone();
            axes.names = axes.names.map(|name| printable(&name));
            let large = (figure.size * AXES_SCALE).to_array().map(|length| length as u32);
            axes.draw(SVGBackend::with_string(&mut drawn, large.into()), AXES_SCALE, FONT_SCALE)
                .expect("writing to a string cannot fail");
            let inside = drawn
                .split_once('>')
                .and_then(|(_, rest)| rest.rsplit_once("</svg>"))
                .map_or("", |(inside, _)| inside);
            writer.out += &format!(r#"<g transform="scale({})">{inside}</g>"#, AXES_SCALE.recip());
            writer.clipped(&[axes.viewport.area.corners().into()], &figure.shapes);
        }
        None => writer.shapes(&figure.shapes),
    }
    writer.shapes(extras);
    writer.out + "</svg>\n"
}

/// Opacity stands apart from colour, since slide programs do not read eight-digit colours.
fn paint(property: &str, color: Option<Color>) -> String {
    let Some(color) = color else { return format!(r#" {property}="none""#) };
    let opacity = if color.alpha < 255 {
        format!(r#" {property}-opacity="{:.3}""#, color.unit()[3])
    } else {
        String::new()
    };
    format!(r#" {property}="{}"{opacity}"#, &color.to_string()[..7])
}

fn style(fill: Option<Color>, stroke: Option<Stroke>) -> String {
    let outline = stroke.map_or(String::new(), |Stroke { color, width, dash }| {
        let dashes = dash.map_or(String::new(), |[on, off]| format!(r#" stroke-dasharray="{on:.2} {off:.2}""#));
        format!(r#"{} stroke-width="{width:.2}" stroke-linecap="round" stroke-linejoin="round"{dashes}"#, paint("stroke", Some(color)))
    });
    paint("fill", fill) + &outline
}

fn path_data(lines: &[Polyline], ending: &str) -> String {
    let mut data = String::new();
    for line in lines.iter().filter(|line| !line.is_empty()) {
        for (index, at) in line.iter().enumerate() {
            let _ = write!(data, "{}{:.2} {:.2}", if index == 0 { 'M' } else { ' ' }, at.x, at.y);
        }
        data += ending;
    }
    data
}

#[derive(Default)]
struct Writer {
    out: String,
    clips: usize,
}

impl Writer {
    fn tag(&mut self, inside: std::fmt::Arguments) {
        let _ = write!(self.out, "<{inside}>");
    }

    fn text(&mut self, attributes: &str, text: &str) {
        let _ = write!(self.out, "<text {attributes}>{}</text>", escaped(text));
    }

    fn clipped(&mut self, rings: &[Polyline], shapes: &[Shape]) {
        self.clips += 1;
        let id = self.clips;
        let data = path_data(rings, "Z");
        self.out += &format!(
            r#"<clipPath id="clip{id}"><path clip-rule="evenodd" d="{data}"/></clipPath><g clip-path="url(#clip{id})">"#
        );
        self.shapes(shapes);
        self.out += "</g>";
    }

    fn shapes(&mut self, shapes: &[Shape]) {
        for shape in shapes {
            match shape {
                Shape::Lines { lines, stroke } => self.tag(format_args!(
                    r#"path d="{}"{}/"#,
                    path_data(lines, ""),
                    style(None, Some(*stroke))
                )),
                Shape::Area { rings, fill, stroke } => {
                    self.tag(format_args!(
                        r#"path fill-rule="evenodd" d="{}"{}/"#,
                        path_data(rings, "Z"),
                        style(*fill, *stroke)
                    ));
                }
                Shape::Clipped { rings, shapes } => self.clipped(rings, shapes),
                Shape::Turned { at, angle, shapes } => {
                    let degrees = angle.to_degrees();
                    self.tag(format_args!(
                        r#"g transform="translate({:.2} {:.2}) rotate({degrees:.2})""#,
                        at.x, at.y
                    ));
                    self.shapes(shapes);
                    self.out += "</g>";
                }
                Shape::Circle { centre, radius, fill, stroke } => {
                    self.tag(format_args!(
                        r#"circle cx="{:.2}" cy="{:.2}" r="{radius:.2}"{}/"#,
                        centre.x,
                        centre.y,
                        style(*fill, *stroke)
                    ));
                }
                Shape::Text { at, text, anchor, size, color, halo } => {
                    let anchor = match anchor {
                        Anchor::Start => "start",
                        Anchor::Middle => "middle",
                        Anchor::End => "end",
                    };
                    let place = format!(
                        r#"x="{:.2}" y="{:.2}" text-anchor="{anchor}" font-family="{FONT}" font-size="{size}""#,
                        at.x,
                        at.y + 0.35 * size
                    );
                    // Slide programs ignore `paint-order`, and would paint a text's stroke over it.
                    if halo.alpha > 0 {
                        let look = style(None, Some(Stroke::solid(*halo, 3.0)));
                        self.text(&format!(r#"{place}{look} aria-hidden="true""#), text);
                    }
                    self.text(&(place + &paint("fill", Some(*color))), text);
                }
                Shape::Marks { glyph, at, .. } => {
                    let mut one = Writer::default();
                    one.shapes(glyph);
                    for at in at {
                        let _ = write!(
                            self.out,
                            r#"<g transform="translate({:.2} {:.2})">{}</g>"#,
                            at.x, at.y, one.out
                        );
                    }
                }
                Shape::Tint(tint) => self.tint(tint),
            }
        }
    }

    fn tint(&mut self, tint: &Tint) {
        let [negative, positive] = tint.colors;
        for (sign, color) in [(-1.0, negative), (1.0, positive)] {
            let fill = Some(color.faded(tint.deepest / f64::from(TINT_STEPS)));
            for step in 0..TINT_STEPS {
                let depth = (f64::from(step) + 0.5) / f64::from(TINT_STEPS);
                let level = tint.half * depth / (1.0 - depth);
                let mut rings = tint.field.rings(sign * level);
                if sign < 0.0 {
                    // A ring around everything turns "above the level" into "below it".
                    rings.push(tint.field.bounds.grown(tint.field.step().x).corners().into());
                }
                self.shapes(&[Shape::Area { rings: rings.into(), fill, stroke: None }]);
            }
        }
    }
}
