//! From the document to a scene to work on.

use std::rc::Rc;

use glam::{DVec2, dvec2};

use super::{Axes, Camera, Holdout, Point, Preset, Ranges, SameScale, Scene};
use crate::formats::json::check_version;
use crate::formats::{all_named, choose, main_named, named, refuse_unknown};
use crate::scene::presets::{PRESETS, Source};
use crate::scene::{self, Edit, Features, Ids, Limits, Look, OwnLine, Stage, Staging, Window};
use crate::svm::{self, Error, require};

impl Preset {
    pub fn open(&self) -> Result<Source, Error> {
        refuse_unknown(&self.unknown, "field of a preset")?;
        let usual = Source::of(choose("preset", &self.name, &PRESETS, |preset| preset.name)?);
        let source = Source {
            size: self.size.unwrap_or(usual.size),
            noise: self.noise.unwrap_or(usual.noise),
            seed: self.seed.unwrap_or(usual.seed),
            ..usual
        };
        source.check().map(|()| source)
    }
}

impl From<Holdout> for scene::Holdout {
    fn from(Holdout { fresh, seed }: Holdout) -> Self {
        Self { is_fresh: fresh, seed }
    }
}

impl Scene {
    /// Checks everything, and gives the scene to work on.
    pub fn open(mut self) -> Result<scene::Scene, Error> {
        check_version(self.version)?;
        refuse_unknown(&self.unknown, "field of a scene")?;
        let mut scene = scene::Scene::default();
        if let Some(preset) = &self.preset {
            preset.open()?.load_into(&mut scene)?;
        }
        scene.params = self.params.take().unwrap_or_default().over(&scene.params)?;
        if let Some(is_line) = self.axes.as_ref().and_then(|axes| axes.one_feature) {
            scene.axes.is_line = is_line;
        }
        scene.check_task()?;
        scene.features = self.open_features()?;
        self.open_points(&mut scene)?;
        self.open_axes(&mut scene)?;
        self.open_test_points(&mut scene)?;
        self.open_data_view(&mut scene)?;
        self.open_view(&mut scene)?;
        scene.limits = Limits {
            controls: self.controls.map(|names| all_named("controls", names)).transpose()?,
            is_locked: self.locked.unwrap_or(false),
            is_bare: self.bare.unwrap_or(false),
        };
        let slide = |(index, slide): (usize, Self)| {
            slide.open().map_err(|error| error.at(format_args!("slide {}", index + 1)))
        };
        let slides = self.slides.into_iter().flatten().take(scene::MAX_SLIDES + 1);
        scene.set_slides(slides.enumerate().map(slide).collect::<Result<_, _>>()?)?;
        Ok(scene)
    }

    /// Unlike a typed one, a saved feature may lack a value at a point that has moved since.
    fn open_features(&self) -> Result<Features, Error> {
        let mut features = Features::default();
        if let Some(weights) = self.feature_weights {
            features =
                features.with_weights(weights).map_err(|error| error.at("featureWeights"))?;
        }
        if let Some(texts) = &self.features {
            features = features.with_texts(texts).map_err(|error| error.at("features"))?;
        }
        if let Some(axes) = self.feature_axes {
            features = features.with_axes(axes).map_err(|error| error.at("featureAxes"))?;
        }
        Ok(features)
    }

    fn open_points(&mut self, scene: &mut scene::Scene) -> Result<(), Error> {
        let source = scene.source;
        let mut points = match self.points.take() {
            Some(points) => points.into_iter().map(Point::open).collect(),
            None => source.map(|source| source.points()).unwrap_or_default(),
        };
        let training = points.len();
        points.extend(self.test_points.iter().flatten().cloned().map(Point::open));

        let classes: Vec<svm::Label> =
            self.classes.take().unwrap_or_default().into_iter().map(Into::into).collect();
        require(classes.len() <= svm::MAX_CLASSES, || {
            format!("classes lists more than {}", svm::MAX_CLASSES)
        })?;
        let is_new = |(index, class)| !classes[..index].contains(class);
        require(classes.iter().enumerate().all(is_new), || "classes lists a label twice".into())?;
        scene.set_points(&points, classes)?;
        scene.source = source;
        for point in &mut Rc::make_mut(&mut scene.points)[training..] {
            point.is_test = true;
        }
        Ok(())
    }

    fn open_axes(&mut self, scene: &mut scene::Scene) -> Result<(), Error> {
        let Some(Axes { x, y, same_scale, unknown, .. }) = self.axes.take() else { return Ok(()) };
        refuse_unknown(&unknown, "field of the axes")?;
        for (own, name) in scene.axes.names.iter_mut().zip([x, y]) {
            if let Some(name) = name {
                scene::check_name(&name)?;
                *own = name;
            }
        }
        match same_scale {
            Some(SameScale::Given(is_same)) => scene.axes.same_scale = is_same,
            Some(SameScale::Word(word)) => {
                choose("sameScale, as a word,", &word, &["auto"], |name| name)?;
                scene.choose_scale();
            }
            None => {}
        }
        scene.fit_window();
        Ok(())
    }

    fn open_test_points(&mut self, scene: &mut scene::Scene) -> Result<(), Error> {
        if self.test_points.is_none() {
            return scene.hold_out(self.holdout.take().map(Into::into), &mut Ids::default());
        }
        scene.holdout = Some(self.holdout.take().unwrap_or_default().into());
        Ok(())
    }

    fn open_data_view(&self, scene: &mut scene::Scene) -> Result<(), Error> {
        if let Some(Ranges { x, y }) = self.window {
            scene.look(Look::Window(Window { min: dvec2(x[0], y[0]), max: dvec2(x[1], y[1]) }))?;
        }
        let is_revealed = self.revealed.unwrap_or(false);
        let line = self.line.map(|line| OwnLine {
            handles: line.map(DVec2::from),
            scale: self.line_scale,
            is_revealed,
        });
        scene.apply(Edit::Line(line))?;
        scene.look(Look::Threshold(self.threshold.unwrap_or(0.0)))?;
        scene.look(Look::Probe(self.probe.map(DVec2::from)))?;
        scene.look(Look::Machine(self.machine))
    }

    fn open_view(&self, scene: &mut scene::Scene) -> Result<(), Error> {
        if let Some(Camera { turn, tilt, zoom }) = self.camera {
            scene.look(Look::Camera(scene::Camera { turn, tilt, zoom }))?;
        }
        if let Some(height) = self.raise {
            scene.look(Look::Raise(height))?;
        }
        if let Some(name) = &self.lift {
            scene.view.lift = named("lift", name)?;
        }
        let stage = self.stage.as_ref().map(|name| named("stage", name)).transpose()?;
        scene.view.staging = match (stage, self.bumps) {
            (Some(Stage::Rise), Some(count)) => Some(Staging::of_bumps(count)),
            (_, Some(_)) => return Err(Error("bumps goes only with the stage rise".into())),
            (stage, None) => stage.map(Staging::at),
        };
        scene.look(Look::Snap(self.snap))?;
        scene.view.overlays = all_named("overlays", self.overlays.iter().flatten())?;
        scene.view.layers = self.show.as_ref().map(|names| all_named("show", names)).transpose()?;
        scene.view.panels =
            self.panels.as_ref().map(|names| all_named("panels", names)).transpose()?;
        if let Some(name) = &self.main {
            scene.view.main = main_named(name)?;
        }
        Ok(())
    }
}
