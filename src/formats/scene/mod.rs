//! The scene format, version 1. Every scene from outside passes through [`Scene::open`].
//!
//! Released files must always open, so a field may be added here, but never changed or removed.

mod open;
mod points;
mod save;
mod text;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::Unknown;
use super::label::Label;
use super::params::Params;
pub use points::Point;
pub use text::{compact, read, readable, whole};

pub const VERSION: u32 = 1;

/// One document for files, links, the element and lessons. Only `version` is required.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", expecting = "a scene, which is an object")]
pub struct Scene {
    pub version: u32,
    #[serde(default)]
    pub params: Option<Params>,
    /// Where the points came from. Without `points`, it supplies them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preset: Option<Preset>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "points::list")]
    #[cfg_attr(
        target_arch = "wasm32",
        tsify(type = "[x: number, y: number, label?: Label | null][]")
    )]
    pub points: Option<Vec<Point>>,
    /// Points that no fit learns from.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "points::list")]
    #[cfg_attr(
        target_arch = "wasm32",
        tsify(type = "[x: number, y: number, label?: Label | null][]")
    )]
    pub test_points: Option<Vec<Point>>,
    /// Where the test points came from. Without `testPoints`, it supplies them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holdout: Option<Holdout>,
    /// Labels in the order of their colours.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<Label>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub axes: Option<Axes>,
    /// What must be in view. Without it, the view fits the points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window: Option<Ranges>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub camera: Option<Camera>,
    /// How far the lifted surface is raised, from 0 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub raise: Option<f64>,
    /// `surface`, `features` or `kernel`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lift: Option<String>,
    /// The stage that the lift is at, if it is staged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<String>,
    /// At the stage `rise` of an RBF surface, how many bumps have been added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bumps: Option<usize>,
    /// The user's own features: formulas, or the names of ready ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub features: Option<Vec<String>>,
    /// Which of those lie along the axes of the lifted view.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "(number | null)[]"))]
    pub feature_axes: Option<[Option<usize>; 3]>,
    /// Of x, y, xx, yy and xy, in the feature `sum`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feature_weights: Option<[f64; 5]>,
    /// Two places on the student's own line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<[[f64; 2]; 2]>,
    /// The length of that line's w, negative if w points to the right of the way between them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line_scale: Option<f64>,
    /// Whether the optimum shows beside that line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revealed: Option<bool>,
    /// The spacing of the grid that points snap to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snap: Option<f64>,
    /// The test panel calls a point positive where f is above this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub threshold: Option<f64>,
    /// A place at which to ask the model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<[f64; 2]>,
    /// The one machine to show, of several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub machine: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overlays: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub panels: Option<Vec<String>>,
    /// The layers to draw. Left out, the lab chooses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub show: Option<Vec<String>>,
    /// The view that takes the large place: `plot`, or a panel's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub main: Option<String>,
    /// Whether the lab is a figure in prose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bare: Option<bool>,
    /// The controls on offer; all of them, if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub controls: Option<Vec<String>>,
    /// Whether the points are safe from the user.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub locked: Option<bool>,
    /// A lecture's sequence of scenes, which have none of their own.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "slides")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Scene[]"))]
    pub slides: Option<Vec<Scene>>,
    #[serde(flatten, skip_serializing)]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "{}"))]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(expecting = "an object with a name")]
pub struct Preset {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub noise: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    #[serde(flatten, skip_serializing)]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "{}"))]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
pub struct Axes {
    pub x: Option<String>,
    pub y: Option<String>,
    /// Whether a unit is as long on one axis as on the other.
    #[cfg_attr(target_arch = "wasm32", tsify(type = r#"boolean | "auto""#))]
    pub same_scale: Option<SameScale>,
    /// Whether the points lie on a line. Each then has y = 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_feature: Option<bool>,
    #[serde(flatten, skip_serializing)]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "{}"))]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected true, false or \"auto\"")]
pub enum SameScale {
    Given(bool),
    Word(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(expecting = "an object with x and y")]
pub struct Ranges {
    pub x: [f64; 2],
    pub y: [f64; 2],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, expecting = "an object")]
pub struct Holdout {
    /// Drawn from the preset, rather than taken from the points.
    pub fresh: bool,
    pub seed: u32,
}

/// Angles are in radians.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(expecting = "an object with turn, tilt and zoom")]
pub struct Camera {
    pub turn: f64,
    pub tilt: f64,
    pub zoom: f64,
}

/// Refuses slides within slides as soon as they begin, since a deep nest would overflow the stack.
fn slides<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Vec<Scene>>, D::Error> {
    thread_local!(static IS_INSIDE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    if IS_INSIDE.replace(true) {
        return Err(D::Error::custom("a slide cannot have slides"));
    }
    let slides = Deserialize::deserialize(source);
    IS_INSIDE.set(false);
    slides
}
