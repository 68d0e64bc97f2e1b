//! From a scene to its document.

use super::{Axes, Camera, Holdout, Point, Preset, Ranges, Scene, VERSION};
use crate::formats::Unknown;
use crate::formats::params::Params;
use crate::scene::{self, Control, Overlay, Panel};

impl Scene {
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
