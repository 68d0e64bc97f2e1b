//! The lifted view. A solid holds the sheet and the planes; points and labels are flat shapes on
//! top, so they wear the same marks as in the plot.

pub mod embeddings;
pub mod flat;
pub mod mesh;
pub mod projection;
pub mod space;
pub mod surface;

use std::rc::Rc;

use glam::{DVec2, DVec3};

use super::palette::{Color, Palette};
use mesh::Mesh;
use projection::Projection;

#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    pub corners: [DVec3; 4],
    pub color: Color,
}

impl Plane {
    /// The place that is `across` and `up` its sides, each from 0 to 1.
    fn at(&self, DVec2 { x: across, y: up }: DVec2) -> DVec3 {
        let [a, b, c, d] = self.corners;
        a.lerp(b, across).lerp(d.lerp(c, across), up)
    }

    pub fn mesh(&self) -> Mesh {
        Mesh::new(2, 2, |place| (self.at(place), 0.0))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub projection: Projection,
    pub sheet: Option<Rc<Mesh>>,
    /// The sheet is cut off beyond these distances from the origin.
    pub limits: DVec3,
    /// For negative and for positive f.
    pub colors: [Color; 2],
    /// The f at which the sheet has half its full colour.
    pub half: f64,
    /// No line is drawn where f changes by less than this in a pixel.
    pub level: f64,
    pub opacity: f64,
    /// Whether f = ±1 is drawn on the sheet, as f = 0 always is.
    pub has_margins: bool,
    pub planes: Vec<Plane>,
    pub palette: &'static Palette,
}

impl Solid {
    /// The sheet's colour where f is zero.
    pub fn neutral(&self) -> Color {
        self.palette.paper.mixed(self.palette.ink, 0.03).mixed(Color::hex(0xffffff), 0.1)
    }

    /// The colours that the sheet tends to, as f falls and as it rises.
    pub fn extremes(&self) -> [Color; 2] {
        self.colors.map(|color| self.neutral().mixed(color, 0.72))
    }

    fn sheet_color(&self, f: f64) -> Color {
        let [negative, positive] = self.extremes();
        let extreme = if f > 0.0 { positive } else { negative };
        self.neutral().mixed(extreme, f.abs() / (f.abs() + self.half))
    }
}
