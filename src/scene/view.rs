//! How a scene is shown. Changing it is not a step to undo.

use super::Window;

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

named! {
    /// What can stand beside the plot.
    Panel { Lift = "lift" }
}

named! {
    /// What can be drawn on the plot on request.
    Overlay { Hulls = "hulls", Similarity = "similarity", LeastSquares = "least-squares" }
}

named! {
    /// What an instructor can offer or withhold.
    Control {
        Class = "class", Tools = "tools", Data = "data", Task = "task", Kernel = "kernel",
        C = "c", Gamma = "gamma", Degree = "degree", Coef0 = "coef0", Order = "order",
        Epsilon = "epsilon", Nu = "nu", Weights = "weights", Multiclass = "multiclass",
        Standardize = "standardize", Panels = "panels", Files = "files",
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

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub window: Window,
    pub camera: Camera,
    /// How far the lifted surface is raised, from 0 to 1.
    pub raise: f64,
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
        list.insert(0, item);
    }
}

impl View {
    /// A panel that opens goes first, where it is seen.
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
