//! From a scene to its document.

use super::{Axes, Camera, Holdout, Point, Preset, Ranges, SameScale, Scene, VERSION};
use crate::formats::Unknown;
use crate::formats::params::Params;
use crate::scene::{self, DataView, Features, Limits, Named, Staging, View};

impl Scene {
    /// `scene`, less whatever opening it would supply anyway. A preset's points are left to its name.
    pub fn compact(scene: &scene::Scene) -> Self {
        let mut document = Self::of(scene);
        if scene.has_preset_points() {
            document.points = None;
        }
        let least = Self {
            version: VERSION,
            preset: document.preset.clone(),
            points: document.points.clone(),
            test_points: document.test_points.clone(),
            bare: document.bare,
            ..Self::default()
        };
        let Ok(usual) = least.open() else { return document };
        document.params = Some(Params::differences(&scene.params, &usual.params));
        if scene.classes == usual.classes {
            document.classes = None;
        }
        if scene.axes == usual.axes {
            document.axes = None;
            if scene.data_view.window == usual.data_view.window {
                document.window = None;
            }
        }
        if scene.panels() == usual.panels() {
            document.panels = None;
        }
        document
    }

    /// Everything in `scene`.
    pub fn of(scene: &scene::Scene) -> Self {
        let View { camera, raise, lift, staging, snap, overlays, layers, main, panels: _ } =
            &scene.view;
        let DataView { window, line, threshold, probe, machine: _ } = &scene.data_view;
        let Limits { controls, is_locked, is_bare } = &scene.limits;
        let usual = View::default();
        let features = &scene.features;
        let usual_features = Features::default();
        let is_line_preset = scene.source.is_some_and(|source| source.preset.is_on_line());
        let [x, y] = scene.axes.names.clone();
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
                same_scale: Some(SameScale::Given(scene.axes.same_scale)),
                one_feature: (scene.axes.is_line || is_line_preset).then_some(scene.axes.is_line),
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
            stage: staging.map(|staging| staging.stage().name().into()),
            bumps: staging.and_then(Staging::bump_count),
            features: (features.list() != usual_features.list())
                .then(|| features.list().iter().map(|feature| feature.text().into()).collect()),
            feature_axes: features.chosen_axes(),
            feature_weights: (features.weights() != usual_features.weights())
                .then_some(features.weights()),
            line: line.map(|line| line.handles.map(Into::into)),
            line_scale: line.and_then(|line| line.scale),
            revealed: line.and_then(|line| line.is_revealed.then_some(true)),
            snap: *snap,
            threshold: (*threshold != 0.0).then_some(*threshold),
            probe: probe.map(Into::into),
            machine: scene.machine_index(),
            overlays: (!overlays.is_empty()).then(|| names(overlays)),
            panels: Some(names(scene.panels())),
            show: layers.as_deref().map(names),
            main: main.map(|main| main.name().into()),
            bare: is_bare.then_some(true),
            controls: controls.as_ref().map(|controls| names(controls)),
            locked: is_locked.then_some(true),
            slides: (!scene.slides.is_empty())
                .then(|| scene.slides.iter().map(Self::compact).collect()),
            unknown: Unknown::default(),
        }
    }
}

fn names<T: Named>(items: &[T]) -> Vec<String> {
    items.iter().map(|&item| item.name().into()).collect()
}
