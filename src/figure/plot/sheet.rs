//! A figure that can stand alone on a slide: on paper, and with its legend below.

use glam::{DVec2, dvec2};

use super::legend::{Entry, SAMPLE};
use crate::figure::palette::Color;
use crate::figure::shape::{Anchor, Figure, Shape};
use crate::figure::{Subject, svg};

/// About the width of a letter of the legend, since no font is at hand to measure.
const LETTER: f64 = 6.9;
const MARGIN: f64 = 12.0;

pub struct Sheet {
    pub figure: Figure,
    pub legend: Vec<Shape>,
    pub size: DVec2,
    pub paper: Color,
    /// For those who cannot see it.
    pub title: String,
}

impl Sheet {
    pub fn new(subject: &Subject, figure: Figure, entries: Vec<Entry>, title: String) -> Self {
        let palette = subject.palette;
        let mut at = dvec2(MARGIN, figure.size.y + 4.0);
        let mut shapes = Vec::new();
        let legend_height = if entries.is_empty() { -4.0 } else { SAMPLE.y + 8.0 };
        for Entry { sample, meaning } in entries {
            let width = SAMPLE.x + LETTER * meaning.chars().count() as f64 + 18.0;
            if at.x > MARGIN && at.x + width > figure.size.x {
                at = dvec2(MARGIN, at.y + SAMPLE.y + 2.0);
            }
            shapes.push(Shape::Marks { glyph: sample, reach: SAMPLE.length(), at: vec![at] });
            shapes.push(Shape::text(
                at + dvec2(SAMPLE.x + 3.0, SAMPLE.y / 2.0),
                meaning,
                Anchor::Start,
                palette.ink,
                palette,
            ));
            at.x += width;
        }
        Self {
            size: dvec2(figure.size.x, at.y + legend_height),
            figure,
            legend: shapes,
            paper: palette.paper,
            title,
        }
    }

    pub fn svg(&self) -> String {
        svg::document(&self.figure, &self.legend, self.size, self.paper, &self.title)
    }
}
