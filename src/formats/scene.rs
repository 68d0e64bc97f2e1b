//! The scene format, version 1. Every scene from outside passes through [`Scene::open`].
//!
//! Released files must always open, so a field may be added here, but never changed or removed.

use glam::DVec2;
use serde::de::{Error as _, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::label::Label;
use super::params::Params;
use super::{Unknown, choose, choose_all, refuse_unknown};
use crate::scene::presets::{PRESETS, Source};
use crate::scene::{self, Control, Feature, Lift, MAX_POINTS, Overlay, Panel};
use crate::svm::{self, Error, require};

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
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "points")]
    #[cfg_attr(
        target_arch = "wasm32",
        tsify(type = "[x: number, y: number, label?: Label | null][]")
    )]
    pub points: Option<Vec<Point>>,
    /// Points that no fit learns from.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "points")]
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
    /// The three axes of the lift by hand-made features.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub features: Option<[String; 3]>,
    /// Of x, y, xx, yy and xy, in the feature `sum`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feature_weights: Option<[f64; 5]>,
    /// Two places on the student's own line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<[[f64; 2]; 2]>,
    /// Whether the optimum shows beside that line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revealed: Option<bool>,
    /// The spacing of the grid that points snap to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snap: Option<f64>,
    /// The test panel calls a point positive where f is above this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub threshold: Option<f64>,
    /// The one machine to show, of several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub machine: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overlays: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub panels: Option<Vec<String>>,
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
    pub same_scale: Option<bool>,
    #[serde(flatten, skip_serializing)]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "{}"))]
    pub unknown: Unknown,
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

/// `[x, y]` or `[x, y, label]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Point(pub f64, pub f64, pub Option<Label>);

impl Point {
    pub fn open(self) -> (DVec2, Option<svm::Label>) {
        (DVec2::new(self.0, self.1), self.2.map(Into::into))
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.2 {
            Some(label) => (self.0, self.1, label).serialize(out),
            None => (self.0, self.1).serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        struct Cells;
        impl<'de> Visitor<'de> for Cells {
            type Value = Point;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("[x, y] or [x, y, label]")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<Point, A::Error> {
                let misshapen = || A::Error::custom("a point is [x, y] or [x, y, label]");
                let (x, y) = (
                    cells.next_element()?.ok_or_else(misshapen)?,
                    cells.next_element()?.ok_or_else(misshapen)?,
                );
                let label = cells.next_element::<Option<Label>>()?.flatten();
                cells
                    .next_element::<IgnoredAny>()?
                    .map_or(Ok(Point(x, y, label)), |_| Err(misshapen()))
            }
        }
        source.deserialize_seq(Cells)
    }
}

/// Stops at the limit, so that a huge list is refused before it is held in memory.
fn points<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Vec<Point>>, D::Error> {
    struct List;
    impl<'de> Visitor<'de> for List {
        type Value = Vec<Point>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a list of points")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<Point>, A::Error> {
            let mut points = Vec::new();
            while let Some(point) = items.next_element()? {
                if points.len() == MAX_POINTS {
                    return Err(A::Error::custom("a scene holds at most 10,000 points"));
                }
                points.push(point);
            }
            Ok(points)
        }
    }
    source.deserialize_seq(List).map(Some)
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

/// Just the version, which is read first, since a newer scene may differ in any other way.
#[derive(Deserialize)]
#[serde(expecting = "a scene, which is an object")]
pub struct Versioned {
    version: u32,
}

impl Versioned {
    pub fn of(version: u32) -> Self {
        Self { version }
    }

    pub fn check(self) -> Result<(), Error> {
        require(self.version == VERSION, || match self.version {
            0 => "version must be 1".into(),
            newer => format!(
                "this is of version {newer}, and needs a newer svm-lab than this one, which reads version {VERSION}"
            ),
        })
    }
}

impl Preset {
    pub fn open(&self) -> Result<Source, Error> {
        refuse_unknown(&self.unknown, "field of a preset")?;
        let usual = Source::of(choose("preset", &self.name, &PRESETS, |preset| preset.name)?);
        let (size, noise, seed) = (
            self.size.unwrap_or(usual.size),
            self.noise.unwrap_or(usual.noise),
            self.seed.unwrap_or(usual.seed),
        );
        let source = Source { size, noise, seed, ..usual };
        source.check().map(|()| source)
    }
}

impl Scene {
    /// Checks everything, and gives the scene to work on.
    pub fn open(self) -> Result<scene::Scene, Error> {
        Versioned { version: self.version }.check()?;
        refuse_unknown(&self.unknown, "field of a scene")?;
        let mut scene = scene::Scene::default();
        let source = self.preset.as_ref().map(Preset::open).transpose()?;
        if let Some(source) = source {
            source.load_into(&mut scene)?;
        }
        scene.params = self.params.unwrap_or_default().over(&scene.params)?;
        if let Some(Axes { x, y, same_scale, unknown }) = self.axes {
            refuse_unknown(&unknown, "field of the axes")?;
            let [old_x, old_y] = scene.axes.names;
            scene.axes = scene::Axes {
                names: [x.unwrap_or(old_x), y.unwrap_or(old_y)],
                same_scale: same_scale.unwrap_or(scene.axes.same_scale),
            };
        }
        let read = |points: Vec<Point>| points.into_iter().map(Point::open).collect::<Vec<_>>();
        let mut points = self
            .points
            .map_or_else(|| source.map(|source| source.points()).unwrap_or_default(), read);
        let (training, has_tests) = (points.len(), self.test_points.is_some());
        points.extend(self.test_points.map(read).unwrap_or_default());
        let classes: Vec<svm::Label> =
            self.classes.unwrap_or_default().into_iter().map(Into::into).collect();
        require(classes.len() <= svm::MAX_CLASSES, || {
            format!("classes lists more than {}", svm::MAX_CLASSES)
        })?;
        require(
            classes.iter().enumerate().all(|(index, class)| !classes[..index].contains(class)),
            || "classes lists a label twice".into(),
        )?;
        scene.set_points(&points, classes)?;
        scene.source = source;
        std::rc::Rc::make_mut(&mut scene.points)[training..]
            .iter_mut()
            .for_each(|point| point.is_test = true);
        let holdout = self
            .holdout
            .or(has_tests.then(Holdout::default))
            .map(|Holdout { fresh, seed }| scene::Holdout { is_fresh: fresh, seed });
        if has_tests {
            scene.holdout = holdout;
        } else {
            scene.apply(scene::Edit::HoldOut(holdout))?;
        }
        require(
            scene.classes.iter().all(|class| class.number().is_none_or(f64::is_finite)),
            || "a label that is a number must be finite".into(),
        )?;
        scene.axes.names.iter().try_for_each(|name| scene::check_name(name))?;

        let view = &mut scene.view;
        if let Some(Ranges { x, y }) = self.window {
            view.window =
                scene::Window { min: DVec2::new(x[0], y[0]), max: DVec2::new(x[1], y[1]) }
                    .check()?;
        }
        if let Some(Camera { turn, tilt, zoom }) = self.camera {
            require((turn + tilt + zoom).is_finite(), || {
                "the camera's numbers must be finite".into()
            })?;
            view.camera = scene::Camera { turn, tilt, zoom }.moved(0.0, 0.0, 1.0);
        }
        view.raise = self.raise.unwrap_or(view.raise);
        require((0.0..=1.0).contains(&view.raise), || "raise must be from 0 to 1".into())?;
        view.lift =
            self.lift.map_or(Ok(view.lift), |name| choose("lift", &name, Lift::ALL, Lift::name))?;
        for (axis, name) in view.features.axes.iter_mut().zip(self.features.iter().flatten()) {
            *axis = choose("each of features", name, Feature::ALL, Feature::name)?;
        }
        view.features.weights = self.feature_weights.unwrap_or(view.features.weights);
        require(view.features.weights.iter().all(|weight| weight.abs() <= 1e6), || {
            "featureWeights must be within ±1e6".into()
        })?;
        view.line = self.line.map(|line| scene::OwnLine {
            handles: line.map(DVec2::from),
            is_revealed: self.revealed == Some(true),
        });
        require(
            self.line.iter().flatten().flatten().all(|value| value.abs() <= scene::MAX_COORDINATE),
            || "line must be within ±1e15".into(),
        )?;
        (view.snap, view.threshold) = (self.snap, self.threshold.unwrap_or(0.0));
        require(self.snap.is_none_or(|snap| snap.is_normal() && snap > 0.0), || {
            "snap must be positive".into()
        })?;
        require(view.threshold.is_finite(), || "threshold must be finite".into())?;
        view.machine = self.machine;
        view.overlays =
            choose_all("overlays", self.overlays.iter().flatten(), Overlay::ALL, Overlay::name)?;
        if let Some(names) = &self.panels {
            view.panels = choose_all("panels", names, Panel::ALL, Panel::name)?;
        }
        view.controls = self
            .controls
            .map(|names| choose_all("controls", names, Control::ALL, Control::name))
            .transpose()?;
        view.is_locked = self.locked.unwrap_or(false);
        let slide = |(index, slide): (usize, Self)| {
            slide.open().map_err(|error| error.at(format_args!("slide {}", index + 1)))
        };
        let slides =
            self.slides.into_iter().flatten().take(scene::MAX_SLIDES + 1).enumerate().map(slide);
        scene.apply(scene::Edit::Slides(slides.collect::<Result<_, _>>()?))?;
        Ok(scene)
    }

    /// `scene`, less whatever opening it would supply anyway. A preset's points are left to its name.
    pub fn compact(scene: &scene::Scene) -> Self {
        let mut document = Self::of(scene);
        if scene.source.is_some_and(|source| {
            source
                .points()
                .into_iter()
                .eq(scene.training_points().map(|point| (point.at, scene.label(point).cloned())))
        }) {
            document.points = None;
        }
        let bare = Self {
            version: VERSION,
            preset: document.preset.clone(),
            points: document.points.clone(),
            test_points: document.test_points.clone(),
            ..Self::default()
        };
        let Ok(usual) = bare.open() else { return document };
        document.params = Some(Params::differences(&scene.params, &usual.params));
        document.classes.take_if(|_| scene.classes == usual.classes);
        document
            .window
            .take_if(|_| scene.view.window == usual.view.window && scene.axes == usual.axes);
        document.axes.take_if(|_| scene.axes == usual.axes);
        document.panels.take_if(|_| scene.view.panels == usual.view.panels);
        document
    }

    /// Everything in `scene`.
    pub fn of(scene: &scene::Scene) -> Self {
        fn names<T: Copy>(items: &[T], name: fn(T) -> &'static str) -> Vec<String> {
            items.iter().map(|&item| name(item).into()).collect()
        }
        let scene::View {
            window,
            camera,
            raise,
            lift,
            features,
            line,
            snap,
            threshold,
            machine,
            overlays,
            panels,
            controls,
            is_locked,
        } = &scene.view;
        let (usual, [x, y]) = (scene::View::default(), scene.axes.names.clone());
        let point = |point: &scene::Point| {
            Point(point.at.x, point.at.y, scene.label(point).map(Into::into))
        };
        Self {
            version: VERSION,
            params: Some((&scene.params).into()),
            preset: scene.source.map(|source| Preset {
                name: source.preset.name.into(),
                size: source.is_drawn().then_some(source.size),
                noise: source.is_drawn().then_some(source.noise),
                seed: source.is_drawn().then_some(source.seed),
                unknown: Unknown::default(),
            }),
            points: Some(scene.training_points().map(point).collect()),
            test_points: scene.holdout.map(|_| scene.test_points().map(point).collect()),
            holdout: scene
                .holdout
                .map(|holdout| Holdout { fresh: holdout.is_fresh, seed: holdout.seed }),
            classes: Some(scene.classes.iter().map(Into::into).collect()),
            axes: Some(Axes {
                x: Some(x),
                y: Some(y),
                same_scale: Some(scene.axes.same_scale),
                unknown: Unknown::default(),
            }),
            window: Some(Ranges {
                x: [window.min.x, window.max.x],
                y: [window.min.y, window.max.y],
            }),
            camera: (*camera != usual.camera).then_some(Camera {
                turn: camera.turn,
                tilt: camera.tilt,
                zoom: camera.zoom,
            }),
            raise: (*raise != usual.raise).then_some(*raise),
            lift: (*lift != usual.lift).then(|| lift.name().into()),
            features: (features.axes != usual.features.axes)
                .then(|| features.axes.map(|axis| axis.name().into())),
            feature_weights: (features.weights != usual.features.weights)
                .then_some(features.weights),
            line: line.map(|line| line.handles.map(Into::into)),
            revealed: line.and_then(|line| line.is_revealed.then_some(true)),
            snap: *snap,
            threshold: (*threshold != 0.0).then_some(*threshold),
            machine: *machine,
            overlays: (!overlays.is_empty()).then(|| names(overlays, Overlay::name)),
            panels: Some(names(panels, Panel::name)),
            controls: controls.as_ref().map(|controls| names(controls, Control::name)),
            locked: is_locked.then_some(true),
            slides: (!scene.slides.is_empty())
                .then(|| scene.slides.iter().map(Self::compact).collect()),
            unknown: Unknown::default(),
        }
    }
}
