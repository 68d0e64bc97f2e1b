//! A mark as pixels. They are worked out here, since a browser may falsify what is read from a canvas.

use glam::DVec2;

use crate::figure::palette::Color;
use crate::figure::polygon::edges;
use crate::figure::shape::{Polyline, Shape, Stroke};

/// Red, green and blue, each times the opacity, and then the opacity, from the lowest byte up.
pub type Pixel = u32;

/// Two channels are scaled by each multiplication.
#[inline(always)]
pub fn over(top: Pixel, under: Pixel) -> Pixel {
    const EVEN: u32 = 0x00ff_00ff;
    let rest = 256 - (top >> 24);
    top + ((((under & EVEN) * rest) >> 8 & EVEN) | ((under >> 8 & EVEN) * rest) & !EVEN)
}

pub struct Stamp {
    pub side: usize,
    pub pixels: Vec<Pixel>,
}

impl Stamp {
    /// Of circles, areas and solid lines, with their origin at the centre.
    pub fn new(glyph: &[Shape], reach: f64, scale: f64) -> Self {
        let square = |half: usize| {
            let side = 2 * half;
            let middle = half as f64 - 0.5;
            let pixel = |index: usize| {
                let at = DVec2::new((index % side) as f64, (index / side) as f64) - middle;
                glyph.iter().fold(0, |under, shape| painted(under, shape, at / scale, scale))
            };
            Self { side, pixels: (0..side * side).map(pixel).collect() }
        };
        let loose = square((reach * scale).ceil() as usize);
        square(loose.side / 2 - loose.empty_border())
    }

    fn empty_border(&self) -> usize {
        let inked = (0..self.pixels.len()).filter(|&index| self.pixels[index] != 0);
        let places = inked.flat_map(|index| [index % self.side, index / self.side]);
        places.map(|place| place.min(self.side - 1 - place)).fold(self.side / 2, usize::min)
    }
}

/// A pixel's share of a shape follows from its centre's distance to the outline, negative inside.
fn painted(under: Pixel, shape: &Shape, at: DVec2, scale: f64) -> Pixel {
    let (distance, fill, stroke) = match shape {
        Shape::Circle { centre, radius, fill, stroke } => {
            (at.distance(*centre) - radius, *fill, *stroke)
        }
        Shape::Area { rings, fill, stroke } => (distance_to(rings, true, at), *fill, *stroke),
        Shape::Lines { lines, stroke } => (distance_to(lines, false, at), None, Some(*stroke)),
        _ => return under,
    };
    let share_within = |reach: f64| (0.5 + (reach - distance) * scale).clamp(0.0, 1.0);
    let filled = fill.map_or(under, |color| over(pixel(color, share_within(0.0)), under));
    stroke.map_or(filled, |Stroke { color, width, .. }| {
        over(pixel(color, share_within(width / 2.0) - share_within(-width / 2.0)), filled)
    })
}

fn distance_to(lines: &[Polyline], are_closed: bool, at: DVec2) -> f64 {
    let mut nearest = f64::INFINITY;
    let mut is_inside = false;
    for line in lines {
        let count = if are_closed { line.len() } else { line.len().saturating_sub(1) };
        for (from, to) in edges(line).take(count) {
            let along = to - from;
            let off = at - from;
            let share = (off.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            nearest = nearest.min(off.distance(share * along));
            is_inside ^= (from.y > at.y) != (to.y > at.y) && along.perp_dot(off) * along.y > 0.0;
        }
    }
    if is_inside && are_closed { -nearest } else { nearest }
}

fn pixel(color: Color, share: f64) -> Pixel {
    let [red, green, blue] = color.rgb;
    let opacity = share * f64::from(color.alpha) / 255.0;
    Pixel::from_le_bytes(
        [red, green, blue, 255].map(|full| (f64::from(full) * opacity + 0.5) as u8),
    )
}
