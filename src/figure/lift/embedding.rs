//! Where a lift takes the points and the plot. It is made from the scene and its fit alone, so one
//! scene always gives one picture.

use glam::{DVec2, DVec3};

use super::mesh::Mesh;
use super::{by_features, by_kernel, by_surface};
use crate::figure::field::Field;
use crate::figure::{Subject, Viewport};
use crate::scene::{Id, Lift, Scene, Window};

/// Where the flat plot lies, in a lift that raises everything above it.
pub(super) const BOTTOM: f64 = -0.9;

/// Positions are within a cube that runs from −1 to 1 along each axis. Points on a line use only
/// its x and z.
pub struct Embedding {
    pub lift: Lift,
    /// By rising id.
    pub points: Vec<(Id, DVec3)>,
    /// The plot, bent.
    pub sheet: Mesh,
    /// The part of the plot that the sheet covers.
    pub window: Window,
    pub cube: Cube,
    /// The height of the plot before it is lifted.
    pub floor: f64,
    /// w and b, if f = w·position + b.
    pub plane: Option<(DVec3, f64)>,
    pub names: [String; 3],
}

/// What the cube's middle and its half-sides are in the lift's own units.
#[derive(Clone, Copy)]
pub struct Cube {
    pub centre: DVec3,
    pub half: DVec3,
}

impl Cube {
    /// The places reach as low as the [`BOTTOM`], and as far in every other direction.
    pub(super) fn around(places: impl Iterator<Item = DVec3>) -> Self {
        let bounds = places.map(|at| (at, at)).reduce(|(a, b), (c, d)| (a.min(c), b.max(d)));
        let (low, high) = bounds.unwrap_or_default();
        let half = (high - low) / (2.0 * BOTTOM.abs());
        Self {
            centre: low.midpoint(high),
            half: half.map(|half| if half > 1e-150 { half } else { 1.0 }),
        }
    }

    pub fn place(self, own: DVec3) -> DVec3 {
        (own - self.centre) / self.half
    }

    pub(super) fn plane(self, w: DVec3, b: f64) -> (DVec3, f64) {
        (w * self.half, b + w.dot(self.centre))
    }
}

/// The plot that is to be lifted.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub subject: Subject<'a>,
    /// The plot's, which shows at least the scene's window.
    pub viewport: Viewport,
    pub field: Option<&'a Field>,
    /// The most nodes along a side of the sheet.
    pub nodes: usize,
}

impl Ground<'_> {
    pub(super) fn window(&self) -> Window {
        window_of(self.subject.scene)
    }

    /// f at a place, as the plot shows it.
    pub(super) fn f(&self) -> impl Fn(DVec2) -> f64 {
        let field = self.field.filter(|_| self.subject.lead().is_some());
        let viewport = self.viewport;
        move |at| field.map_or(0.0, |field| field.at(viewport.to_screen(at)))
    }

    /// `node` takes a place on the plot, and gives its position and its f.
    pub(super) fn sheet(&self, node: impl Fn(DVec2) -> (DVec3, f64)) -> Mesh {
        let window = self.window();
        let is_line = self.subject.scene.axes.is_line;
        let (columns, rows) = if is_line { (4 * self.nodes, 2) } else { (self.nodes, self.nodes) };
        Mesh::new(columns, rows, |place| {
            node(self.subject.scene.axes.held(window.min + place * window.size()))
        })
    }
}

fn window_of(scene: &Scene) -> Window {
    let window = scene.data_view.window;
    if scene.axes.is_line { window.of_line() } else { window }
}

impl Embedding {
    /// Fails with the reason why this lift has nothing to show.
    pub fn new(ground: &Ground) -> Result<Self, &'static str> {
        let scene = ground.subject.scene;
        match scene.view.lift {
            Lift::Features if scene.has_own_features() => Ok(by_features::embed(ground)),
            Lift::Features => Err("Your own features are for classification."),
            Lift::Kernel => by_kernel::embed(ground),
            Lift::Surface => Ok(by_surface::embed(ground)),
        }
    }

    pub fn position(&self, id: Id) -> Option<DVec3> {
        let index = self.points.binary_search_by_key(&id, |point| point.0).ok()?;
        Some(self.points[index].1)
    }

    /// A place on the plot before it is lifted.
    pub fn on_floor(&self, at: DVec2) -> DVec3 {
        let place = 2.0 * (at - self.window.centre()) / self.window.size();
        place.clamp(-DVec2::ONE, DVec2::ONE).extend(self.floor)
    }
}

/// An embedding on its way from an earlier one, and up from the floor.
#[derive(Clone, Copy)]
pub struct Flight<'a> {
    pub embedding: &'a Embedding,
    pub earlier: Option<&'a Embedding>,
    /// How far it has come from that, from 0 to 1.
    pub arrival: f64,
}

impl Flight<'_> {
    fn blend(&self, floor: DVec3, earlier: Option<DVec3>, at: DVec3, rise: f64) -> DVec3 {
        floor.lerp(earlier.unwrap_or(at).lerp(at, self.arrival), rise)
    }

    pub fn point(&self, id: Id, at: DVec2, rise: f64) -> Option<DVec3> {
        let earlier = self.earlier.and_then(|earlier| earlier.position(id));
        Some(self.blend(self.embedding.on_floor(at), earlier, self.embedding.position(id)?, rise))
    }

    /// The sheet, with each axis stretched by `half`.
    pub fn sheet(&self, rise: f64, half: DVec3) -> Mesh {
        let Embedding { sheet, floor, .. } = self.embedding;
        sheet.mapped(|place, at| {
            let earlier = self.earlier.map(|earlier| earlier.sheet.at(place));
            half * self.blend((2.0 * place - 1.0).extend(*floor), earlier, at, rise)
        })
    }
}
