//! The lifted view. An [`Embedding`](embedding::Embedding) says where the plot goes, a
//! [`Pose`](pose::Pose) how much of that is told, and `space` or `side` draws it. A solid holds the
//! sheet and the planes; points and labels are flat shapes on top, with the plot's own marks.

pub mod bumps;
mod by_features;
mod by_kernel;
mod by_surface;
pub mod captions;
pub mod embedding;
pub mod flat;
mod frame;
pub mod mesh;
pub mod pose;
pub mod projection;
pub mod side;
pub mod space;

use std::rc::Rc;

use glam::DVec3;

use super::Subject;
use super::palette::{Color, Palette};
use mesh::Mesh;
use projection::Projection;

/// A convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    pub corners: Vec<DVec3>,
    pub color: Color,
}

impl Plane {
    /// A fan, whose rows run from the middle out to the edge.
    pub fn mesh(&self, rows: usize) -> Mesh {
        let count = self.corners.len();
        let middle = self.corners.iter().sum::<DVec3>() / count as f64;
        Mesh::new(count + 1, rows, |place| {
            let corner = self.corners[(place.x * count as f64).round() as usize % count];
            (middle.lerp(corner, place.y), 0.0)
        })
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
    /// How strongly the colours, f = 0 and f = ±1 show on the sheet, each from 0 to 1.
    pub tint: f64,
    pub boundary: f64,
    pub margins: f64,
    pub planes: Vec<Plane>,
    pub palette: &'static Palette,
}

impl Solid {
    /// The sheet's colour where f is zero.
    pub fn neutral(&self) -> Color {
        self.palette.paper.mixed(self.palette.muted, 0.1).mixed(Color::hex(0xffffff), 0.1)
    }

    /// The colours that the sheet tends to, as f falls and as it rises.
    pub fn extremes(&self) -> [Color; 2] {
        self.colors.map(|color| self.neutral().mixed(color, 0.62 * self.tint))
    }

    fn sheet_color(&self, f: f64) -> Color {
        let [negative, positive] = self.extremes();
        let extreme = if f > 0.0 { positive } else { negative };
        self.neutral().mixed(extreme, f.abs() / (f.abs() + self.half))
    }
}

/// The colours of the sides where f < 0 and where f > 0, as on the plot.
fn side_colors(subject: &Subject) -> [Color; 2] {
    let sides = subject.solution.zip(subject.lead());
    let styles = sides.map(|(solution, machine)| solution.sides(subject.scene, machine.role));
    styles.unwrap_or_default().map(|style| subject.palette.class(style))
}
