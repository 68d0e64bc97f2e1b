//! How a scene is shown. Changing that is no step to undo.

use glam::DVec2;
use strum::{IntoStaticStr, VariantArray};

use super::{Layer, MAX_COORDINATE, OwnLine, Scene, Staging, Window};
use crate::svm::{Error, Label, Role, require};

/// What the lifted view shows: z = f(x), the user's own features, or the kernel's own feature space.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Lift {
    Surface,
    Features,
    Kernel,
}

/// What can stand beside the plot.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum PanelName {
    Lift,
    Table,
    Gram,
    Steps,
    Loss,
    Test,
    Tune,
}

/// What can be drawn on the plot on request.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Overlay {
    Hulls,
    Similarity,
    LeastSquares,
    Resamples,
}

/// Where the lifted view is seen from. Angles are in radians. Feature spaces are seen from a little
/// lower than `tilt`, so it runs on past a right angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub turn: f64,
    pub tilt: f64,
    pub zoom: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { turn: -0.36, tilt: 0.66, zoom: 1.0 }
    }
}

impl Camera {
    pub fn moved(self, turn: f64, tilt: f64, zoom: f64) -> Self {
        Self {
            turn: self.turn + turn,
            tilt: (self.tilt + tilt).clamp(-1.55, 1.95),
            zoom: (self.zoom * zoom).clamp(0.5, 4.0),
        }
    }
}

/// The user's way of looking, which stays when other data come.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub camera: Camera,
    /// How far the lifted surface is raised, from 0 to 1.
    pub raise: f64,
    pub lift: Lift,
    /// See [`Scene::staging`].
    pub staging: Option<Staging>,
    /// The spacing of the grid that points snap to.
    pub snap: Option<f64>,
    pub overlays: Vec<Overlay>,
    /// `None` leaves them to the lab; see [`Scene::draws`].
    pub layers: Option<Vec<Layer>>,
    /// Likewise; see [`Scene::panels`].
    pub panels: Option<Vec<PanelName>>,
    /// The panel that takes the plot's place.
    pub main: Option<PanelName>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            raise: 1.0,
            lift: Lift::Surface,
            staging: None,
            snap: None,
            overlays: Vec::new(),
            layers: None,
            panels: None,
            main: None,
        }
    }
}

/// What makes sense for these data only, and so goes with them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataView {
    pub window: Window,
    pub line: Option<OwnLine>,
    /// A test point is called positive where f is above this.
    pub threshold: f64,
    /// The one machine to show, of several.
    pub machine: Option<Role<Label>>,
    /// A place at which to ask the model.
    pub probe: Option<DVec2>,
}

/// A change to a [`View`] or a [`DataView`].
#[derive(Clone, Debug, strum::EnumDiscriminants)]
#[strum_discriminants(name(LookKind), derive(strum::VariantArray))]
pub enum Look {
    Window(Window),
    FitWindow,
    Camera(Camera),
    Raise(f64),
    Lift(Lift),
    /// Goes to a stage of the lift, or ends the staging.
    Stage(Option<Staging>),
    Snap(Option<f64>),
    Threshold(f64),
    /// The machine with this index among [`Scene::machines`], or all of them.
    Machine(Option<usize>),
    Probe(Option<DVec2>),
    Overlay(Overlay, bool),
    Layer(Layer, bool),
    Panel(PanelName, bool),
    /// Gives the large place to a panel, or back to the plot.
    Main(Option<PanelName>),
}

impl Scene {
    /// The open panels, besides which the main one is always on show.
    pub fn panels(&self) -> &[PanelName] {
        let usual = if self.limits.is_bare { &[][..] } else { &[PanelName::Lift] };
        self.view.panels.as_deref().unwrap_or(usual)
    }

    /// The stage of the lift. Regression has no lift to stage.
    pub fn staging(&self) -> Option<Staging> {
        if self.params.task.regresses() { None } else { self.view.staging }
    }

    /// The panel that has the large place.
    pub fn main(&self) -> Option<PanelName> {
        if self.staging().is_some() { Some(PanelName::Lift) } else { self.view.main }
    }

    /// A staged lift is alone, since any other view would give its answer away.
    pub fn shows(&self, panel: PanelName) -> bool {
        self.main() == Some(panel) || (self.staging().is_none() && self.panels().contains(&panel))
    }

    /// A bare figure of one panel has no plot.
    pub fn shows_plot(&self) -> bool {
        let is_one_panel =
            self.limits.is_bare && self.view.main.is_some() && self.panels().is_empty();
        !is_one_panel && self.staging().is_none()
    }

    /// Makes the change, or fails and changes nothing.
    pub fn look(&mut self, look: Look) -> Result<(), Error> {
        match look {
            Look::Window(window) => self.data_view.window = window.check()?,
            Look::FitWindow => self.fit_window(),
            Look::Camera(camera) => {
                let is_finite = (camera.turn + camera.tilt + camera.zoom).is_finite();
                require(is_finite, || "the camera's numbers must be finite".into())?;
                self.view.camera = camera.moved(0.0, 0.0, 1.0);
            }
            Look::Raise(height) => {
                require((0.0..=1.0).contains(&height), || "raise must be from 0 to 1".into())?;
                self.view.raise = height;
            }
            Look::Lift(lift) => self.view.lift = lift,
            Look::Stage(staging) => {
                self.view.staging = staging;
                // Each stage has its own camera, from which the user's turning is measured.
                self.view.camera = Camera::default();
            }
            Look::Snap(snap) => {
                let is_positive = snap.is_none_or(|snap| snap.is_normal() && snap > 0.0);
                require(is_positive, || "snap must be positive".into())?;
                self.view.snap = snap;
            }
            Look::Threshold(threshold) => {
                require(threshold.is_finite(), || "threshold must be finite".into())?;
                self.data_view.threshold = threshold;
            }
            Look::Machine(index) => {
                self.data_view.machine = index.and_then(|index| self.machines().get(index).cloned())
            }
            Look::Probe(probe) => {
                check_reach("the probe", probe)?;
                self.data_view.probe = probe.map(|at| self.axes.held(at));
            }
            Look::Overlay(overlay, is_on) => switch(&mut self.view.overlays, overlay, is_on),
            Look::Layer(layer, is_on) => self.switch_layer(layer, is_on),
            Look::Panel(panel, is_open) => {
                let mut panels = self.panels().to_vec();
                switch(&mut panels, panel, is_open);
                self.view.panels = Some(panels);
                self.view.staging = None;
                self.view.main.take_if(|main| *main == panel && !is_open);
            }
            Look::Main(main) => {
                if let Some(old) = self.view.main
                    && !self.panels().contains(&old)
                {
                    self.look(Look::Panel(old, true))?;
                }
                self.view.main = main;
            }
        }
        Ok(())
    }
}

pub(super) fn check_reach(
    what: &str,
    places: impl IntoIterator<Item = DVec2>,
) -> Result<(), Error> {
    let is_near = |at: DVec2| at.abs().cmple(DVec2::splat(MAX_COORDINATE)).all();
    require(places.into_iter().all(is_near), || format!("{what} must be within ±1e15"))
}

fn switch<T: PartialEq>(list: &mut Vec<T>, item: T, is_on: bool) {
    list.retain(|other| *other != item);
    if is_on {
        list.push(item);
    }
}
