//! How a scene is shown. Changing it is not a step to undo.

use glam::DVec2;

use super::{Features, Window};

/// Declares an enum whose variants have the names that files and attributes use.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident { $($variant:ident = $name:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type { $($variant),+ }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }
    };
}

pub(crate) use named;

named! {
    /// What the lifted view shows: z = f(x), hand-made features, or the kernel's own feature space.
    Lift { Surface = "surface", Features = "features", Kernel = "kernel" }
}

named! {
    /// What can stand beside the plot.
    Panel { Lift = "lift", Table = "table", Gram = "gram", Steps = "steps", Loss = "loss", Test = "test", Tune = "tune" }
}

named! {
    /// What can be drawn on the plot on request.
    Overlay { Hulls = "hulls", Similarity = "similarity", LeastSquares = "least-squares", Resamples = "resamples" }
}

named! {
    /// What an instructor can offer or withhold.
    Control {
        Class = "class", Tools = "tools", Data = "data", Task = "task", Kernel = "kernel",
        C = "c", Gamma = "gamma", Degree = "degree", Coef0 = "coef0", Order = "order",
        Epsilon = "epsilon", Nu = "nu", Weights = "weights", Multiclass = "multiclass",
        Standardize = "standardize", Panels = "panels", Files = "files", Lessons = "lessons",
    }
}

/// Where the lifted view is seen from. Angles are in radians.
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
            tilt: (self.tilt + tilt).clamp(-1.55, 1.55),
            zoom: (self.zoom * zoom).clamp(0.5, 4.0),
        }
    }
}

/// A separator that the student draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnLine {
    pub handles: [DVec2; 2],
    /// Until then, the lab hides its own fit.
    pub is_revealed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub window: Window,
    pub camera: Camera,
    /// How far the lifted surface is raised, from 0 to 1.
    pub raise: f64,
    pub lift: Lift,
    pub features: Features,
    pub line: Option<OwnLine>,
    /// The spacing of the grid that points snap to.
    pub snap: Option<f64>,
    /// The test panel calls a point positive where f is above this.
    pub threshold: f64,
    /// The one machine to show, of several.
    pub machine: Option<usize>,
    pub overlays: Vec<Overlay>,
    pub panels: Vec<Panel>,
    /// The controls on offer; all of them, if `None`.
    pub controls: Option<Vec<Control>>,
    /// Whether the points are safe from the user.
    pub is_locked: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            window: Window::default(),
            camera: Camera::default(),
            raise: 1.0,
            lift: Lift::Surface,
            features: Features::default(),
            line: None,
            snap: None,
            threshold: 0.0,
            machine: None,
            overlays: Vec::new(),
            panels: vec![Panel::Lift],
            controls: None,
            is_locked: false,
        }
    }
}

fn switch<T: PartialEq>(list: &mut Vec<T>, item: T, is_on: bool) {
    list.retain(|other| *other != item);
    if is_on {
        list.push(item);
    }
}

impl View {
    pub fn shows(&self, panel: Panel) -> bool {
        self.panels.contains(&panel)
    }

    pub fn switch_panel(&mut self, panel: Panel, is_open: bool) {
        switch(&mut self.panels, panel, is_open);
    }

    pub fn switch_overlay(&mut self, overlay: Overlay, is_on: bool) {
        switch(&mut self.overlays, overlay, is_on);
    }

    pub fn offers(&self, control: Control) -> bool {
        let edits_points = matches!(control, Control::Tools | Control::Data);
        !(self.is_locked && edits_points)
            && self.controls.as_ref().is_none_or(|offered| offered.contains(&control))
    }
}
