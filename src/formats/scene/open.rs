//! From the document to a scene to work on.

use glam::DVec2;

use super::{Axes, Camera, Holdout, Point, Preset, Ranges, Scene, Versioned};
use crate::formats::{choose, choose_all, refuse_unknown};
use crate::scene::presets::{PRESETS, Source};
use crate::scene::{self, Control, Feature, Lift, Overlay, Panel};
use crate::svm::{self, Error, require};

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
    pub fn open(mut self) -> Result<scene::Scene, Error> {
        Versioned { version: self.version }.check()?;
        refuse_unknown(&self.unknown, "field of a scene")?;
        let mut scene = scene::Scene::default();
        self.open_content(&mut scene)?;
        self.open_view(&mut scene.view)?;
        let slide = |(index, slide): (usize, Self)| {
            slide.open().map_err(|error| error.at(format_args!("slide {}", index + 1)))
        };
        let slides =
            self.slides.into_iter().flatten().take(scene::MAX_SLIDES + 1).enumerate().map(slide);
        scene.apply(scene::Edit::Slides(slides.collect::<Result<_, _>>()?))?;
        Ok(scene)
    }

    /// The parameters, the axes and the points.
    fn open_content(&mut self, scene: &mut scene::Scene) -> Result<(), Error> {
        let source = self.preset.as_ref().map(Preset::open).transpose()?;
        if let Some(source) = source {
            source.load_into(scene)?;
        }
        scene.params = self.params.take().unwrap_or_default().over(&scene.params)?;
        if let Some(Axes { x, y, same_scale, unknown }) = self.axes.take() {
            refuse_unknown(&unknown, "field of the axes")?;
            let [old_x, old_y] = scene.axes.names.clone();
            scene.axes = scene::Axes {
                names: [x.unwrap_or(old_x), y.unwrap_or(old_y)],
                same_scale: same_scale.unwrap_or(scene.axes.same_scale),
            };
        }
        let read = |points: Vec<Point>| points.into_iter().map(Point::open).collect::<Vec<_>>();
        let mut points = self
            .points
            .take()
            .map_or_else(|| source.map(|source| source.points()).unwrap_or_default(), read);
        let (training, has_tests) = (points.len(), self.test_points.is_some());
        points.extend(self.test_points.take().map(read).unwrap_or_default());
        let classes: Vec<svm::Label> =
            self.classes.take().unwrap_or_default().into_iter().map(Into::into).collect();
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
            .take()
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
        scene.axes.names.iter().try_for_each(|name| scene::check_name(name))
    }

    fn open_view(&mut self, view: &mut scene::View) -> Result<(), Error> {
        if let Some(Ranges { x, y }) = self.window.take() {
            view.window =
                scene::Window { min: DVec2::new(x[0], y[0]), max: DVec2::new(x[1], y[1]) }
                    .check()?;
        }
        if let Some(Camera { turn, tilt, zoom }) = self.camera.take() {
            require((turn + tilt + zoom).is_finite(), || {
                "the camera's numbers must be finite".into()
            })?;
            view.camera = scene::Camera { turn, tilt, zoom }.moved(0.0, 0.0, 1.0);
        }
        view.raise = self.raise.unwrap_or(view.raise);
        require((0.0..=1.0).contains(&view.raise), || "raise must be from 0 to 1".into())?;
        view.lift = self
            .lift
            .take()
            .map_or(Ok(view.lift), |name| choose("lift", &name, Lift::ALL, Lift::name))?;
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
            .take()
            .map(|names| choose_all("controls", names, Control::ALL, Control::name))
            .transpose()?;
        view.is_locked = self.locked.unwrap_or(false);
        Ok(())
    }
}
