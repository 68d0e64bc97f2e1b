//! Thousands of marks, kept as one picture. Each costs a call into the browser to draw, and a drag
//! changes few of them, so only the squares around those are drawn again.

use glam::DVec2;
use web_sys::HtmlCanvasElement;

use super::flat::{context, new_canvas};

/// A mark's picture. No two pictures of one painter share an `id`.
#[derive(Clone)]
pub struct Stamp {
    pub id: u32,
    pub side: i32,
    pub picture: HtmlCanvasElement,
}

/// One stamp in its place, in device pixels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Square {
    corner: [i32; 2],
    side: i32,
    stamp: u32,
}

impl Square {
    fn meets(self, other: Self) -> bool {
        let ([x, y], [u, v]) = (self.corner, other.corner);
        x < u + other.side && u < x + self.side && y < v + other.side && v < y + self.side
    }
}

pub struct Crowd {
    pub picture: HtmlCanvasElement,
    pub size: DVec2,
    /// Sorted.
    drawn: Vec<Square>,
}

impl Crowd {
    pub fn new(size: DVec2) -> Self {
        Self { picture: new_canvas(size), size, drawn: Vec::new() }
    }

    /// Makes the picture show each stamp at its top left corners, the later over the earlier.
    pub fn show(&mut self, groups: &[(Stamp, Vec<DVec2>)]) {
        let mut marks = Vec::new();
        for (stamp, corners) in groups {
            let Stamp { id, side, ref picture } = *stamp;
            let is_in_sight =
                |at: &&DVec2| at.min_element() > f64::from(-side) && at.cmplt(self.size).all();
            for at in corners.iter().filter(is_in_sight) {
                marks.push((
                    Square { corner: [at.x as i32, at.y as i32], side, stamp: id },
                    picture,
                ));
            }
        }
        let mut squares: Vec<Square> = marks.iter().map(|mark| mark.0).collect();
        squares.sort_unstable();
        let changed = difference(&std::mem::replace(&mut self.drawn, squares), &self.drawn);
        let beneath = |patch: Square| marks.iter().filter(move |mark| mark.0.meets(patch));
        let mut calls = 0;
        let is_local = changed.iter().all(|&patch| {
            calls += 6 + beneath(patch).count();
            calls < marks.len()
        });

        let context = context(&self.picture);
        let draw = |(square, picture): &(Square, &HtmlCanvasElement)| {
            let [x, y] = square.corner.map(f64::from);
            let _ = context.draw_image_with_html_canvas_element(picture, x, y);
        };
        if !is_local {
            context.clear_rect(0.0, 0.0, self.size.x, self.size.y);
            return marks.iter().for_each(draw);
        }
        for patch in changed {
            let ([x, y], side) = (patch.corner.map(f64::from), f64::from(patch.side));
            context.save();
            context.begin_path();
            context.rect(x, y, side, side);
            context.clip();
            context.clear_rect(x, y, side, side);
            beneath(patch).for_each(draw);
            context.restore();
        }
    }
}

/// What one of two sorted lists has more often than the other.
fn difference(old: &[Square], new: &[Square]) -> Vec<Square> {
    let (mut old, mut changed) = (old.iter().peekable(), Vec::new());
    for square in new {
        changed.extend(std::iter::from_fn(|| old.next_if(|&gone| gone < square)));
        if old.next_if_eq(&square).is_none() {
            changed.push(*square);
        }
    }
    changed.extend(old);
    changed
}
