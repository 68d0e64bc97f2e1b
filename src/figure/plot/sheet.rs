//! A figure that can stand alone on a slide: on paper, and with its legend below.

use glam::{DVec2, dvec2};

use super::legend::{self, Entry, SAMPLE};
use crate::figure::glyph::Glyph;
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
        let (scene, palette) = (subject.scene, subject.palette);
        let is_present = |class: usize| {
            scene.params.task.classifies()
                && scene.points.iter().any(|point| point.class == Some(class))
        };
        let classes = scene.classes.iter().enumerate().filter(|&(class, _)| is_present(class));
        let classes = classes.map(|(class, label)| Entry {
            sample: legend::mark(Glyph::plain(Some(class)), subject),
            meaning: label.to_string(),
        });

        let (mut at, mut shapes) = (dvec2(MARGIN, figure.size.y + 4.0), Vec::new());
        for Entry { sample, meaning } in classes.chain(entries) {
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
            size: dvec2(figure.size.x, at.y + SAMPLE.y + 8.0),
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
