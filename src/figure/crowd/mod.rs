//! Many marks as one picture, since a call into the browser for each would fill the frame. The
//! picture is cut into tiles, and only those whose marks have changed are made again.

mod stamp;

use std::rc::Rc;

use glam::{DVec2, IVec2};

use super::shape::Shape;
use stamp::{Pixel, Stamp, over};

/// The side of a tile, in device pixels.
pub const TILE: usize = 64;
const MOST_STAMPS: usize = 96;

#[derive(Clone)]
struct Mark {
    corner: IVec2,
    stamp: Rc<Stamp>,
}

impl PartialEq for Mark {
    fn eq(&self, other: &Self) -> bool {
        self.corner == other.corner && Rc::ptr_eq(&self.stamp, &other.stamp)
    }
}

pub struct Crowd {
    /// The picture's size in device pixels, and their number to each of the figure's.
    pub format: (DVec2, f64),
    /// How many tiles there are across and down.
    count: IVec2,
    stamps: Vec<(Vec<Shape>, Rc<Stamp>)>,
    /// Row by row, the marks that touch each tile.
    tiles: Vec<Vec<Mark>>,
    /// The same for the picture before, kept for its memory.
    earlier: Vec<Vec<Mark>>,
}

impl Crowd {
    /// A clear picture.
    pub fn new(format: (DVec2, f64)) -> Self {
        let count = (format.0 / TILE as f64).ceil().as_ivec2();
        let tiles = vec![Vec::new(); count.element_product() as usize];
        Self { format, count, stamps: Vec::new(), earlier: tiles.clone(), tiles }
    }

    /// Makes the picture show the marks among `shapes`, on whole pixels, the later over the earlier.
    /// Each tile that changes is passed to `put`: its top left corner, and its RGBA bytes.
    pub fn show(&mut self, shapes: &[Shape], put: &mut dyn FnMut(IVec2, &[u8])) {
        std::mem::swap(&mut self.tiles, &mut self.earlier);
        for tile in &mut self.tiles {
            tile.clear();
        }
        for shape in shapes {
            if let Shape::Marks { glyph, reach, at } = shape {
                let stamp = self.stamp(glyph, *reach);
                for &at in at {
                    self.place(&stamp, at);
                }
            }
        }
        let mut pixels = vec![0; TILE * TILE];
        for (index, (marks, earlier)) in (0..).zip(self.tiles.iter().zip(&self.earlier)) {
            if marks != earlier {
                let origin = IVec2::new(index % self.count.x, index / self.count.x) * TILE as i32;
                pixels.fill(0);
                for mark in marks {
                    press(&mark.stamp, mark.corner - origin, &mut pixels);
                }
                straighten(&mut pixels);
                put(origin, bytemuck::cast_slice(&pixels));
            }
        }
    }

    fn stamp(&mut self, glyph: &[Shape], reach: f64) -> Rc<Stamp> {
        if let Some((_, stamp)) = self.stamps.iter().find(|(own, _)| own == glyph) {
            return stamp.clone();
        }
        if self.stamps.len() == MOST_STAMPS {
            self.stamps.remove(0);
        }
        let stamp = Rc::new(Stamp::new(glyph, reach, self.format.1));
        self.stamps.push((glyph.to_vec(), stamp.clone()));
        stamp
    }

    fn place(&mut self, stamp: &Rc<Stamp>, at: DVec2) {
        let (size, scale) = self.format;
        let side = stamp.side as i32;
        let corner = at * scale + 0.5 - f64::from(side / 2);
        if !(corner.x > f64::from(-side) && corner.y > f64::from(-side) && corner.cmplt(size).all())
        {
            return;
        }
        let corner = corner.floor().as_ivec2();
        let [first, last] = [corner, corner + side - 1].map(|pixel| pixel / TILE as i32);
        for row in first.y.max(0)..(last.y + 1).min(self.count.y) {
            for column in first.x.max(0)..(last.x + 1).min(self.count.x) {
                let tile = &mut self.tiles[(row * self.count.x + column) as usize];
                tile.push(Mark { corner, stamp: stamp.clone() });
            }
        }
    }
}

fn press(stamp: &Stamp, corner: IVec2, tile: &mut [Pixel]) {
    let within = |start: i32| start.max(0)..(start + stamp.side as i32).min(TILE as i32);
    let columns = within(corner.x);
    for row in within(corner.y) {
        let start = (row - corner.y) as usize * stamp.side + (columns.start - corner.x) as usize;
        let tops = &stamp.pixels[start..][..columns.len()];
        let unders = &mut tile[row as usize * TILE + columns.start as usize..][..tops.len()];
        for (under, &top) in unders.iter_mut().zip(tops) {
            *under = over(top, *under);
        }
    }
}

/// Divides the colours by the opacity, as a canvas wants them.
fn straighten(pixels: &mut [Pixel]) {
    for pixel in pixels.iter_mut().filter(|pixel| (1..255).contains(&(**pixel >> 24))) {
        let [red, green, blue, opacity] = pixel.to_le_bytes();
        let factor = (255 << 16) / (*pixel >> 24);
        let full = |part: u8| ((u32::from(part.min(opacity)) * factor + (1 << 15)) >> 16) as u8;
        *pixel = Pixel::from_le_bytes([full(red), full(green), full(blue), opacity]);
    }
}
