//! The lift by the user's own features, in which the model is a flat plane.

use glam::{DVec2, DVec3};

use super::embedding::{BOTTOM, Cube, Embedding, Ground};
use crate::scene::features::FeatureAxes;
use crate::scene::{Feature, Id, Lift};
use crate::svm::{Expression, Scaling};

/// From a place on the plot to its position and its f.
struct Map<'a> {
    features: &'a [Feature],
    axes: FeatureAxes,
    scaling: Option<&'a Scaling>,
    /// Empty without a model.
    w: &'a [f64],
    b: f64,
}

impl Map<'_> {
    fn is_on_axis(&self, feature: usize) -> bool {
        self.axes.contains(&Some(feature))
    }

    /// `None` where a feature has no value.
    fn lift(&self, at: DVec2) -> Option<(DVec3, f64)> {
        let mut x = at.to_array();
        if let Some(scaling) = self.scaling {
            let scaled = scaling.apply(&x[..scaling.mean.len()]);
            x[..scaled.len()].copy_from_slice(&scaled);
        }
        let mut position = DVec3::new(x[0], x[1], 0.0);
        let mut f = self.b;
        for (index, feature) in self.features.iter().enumerate() {
            let value = feature.expression().usable_at(&x)?;
            let share = self.w.get(index).map_or(0.0, |w| w * value);
            f += share;
            for axis in (0..3).filter(|&axis| self.axes[axis] == Some(index)) {
                position[axis] = value;
            }
            if self.axes[2].is_none() && !self.is_on_axis(index) {
                position.z += share;
            }
        }
        Some((position, f))
    }

    /// w along the axes, unless f depends on a feature that no axis shows.
    fn slope(&self) -> Option<DVec3> {
        let sums_the_rest = self.axes[2].is_none();
        let is_whole =
            sums_the_rest || (0..self.features.len()).all(|feature| self.is_on_axis(feature));
        if self.w.is_empty() || !is_whole {
            return None;
        }
        let mut slope = if sums_the_rest { DVec3::Z } else { DVec3::ZERO };
        for (feature, &w) in self.w.iter().enumerate() {
            if let Some(axis) = self.axes.iter().position(|&own| own == Some(feature)) {
                slope[axis] = w;
            }
        }
        Some(slope)
    }

    /// Whether an axis on the ground is the plot's own, so that the points rise straight up.
    fn is_of_plot(&self, axis: usize) -> bool {
        self.axes[axis].is_none_or(|feature| {
            *self.features[feature].expression() == Expression::Coordinate(axis)
        })
    }
}

pub fn embed(ground: &Ground) -> Embedding {
    let subject = &ground.subject;
    let scene = subject.scene;
    let features = scene.features();
    let mut axes = features.axes(scene.dimensions());
    if scene.axes.is_line {
        axes[1] = None;
    }
    // A fit that is still of other features, or of other points, says nothing of these.
    let solution = subject.solution.filter(|solution| {
        solution.params.features == scene.model_params().features
            && solution.rows.first().is_some_and(|row| row.x().len() == scene.dimensions())
    });
    let scaling = solution.and_then(|solution| solution.scaling());
    let plane = solution.and_then(|solution| solution.lead(scene)?.function.own_plane());
    let (w, b) = plane.unwrap_or((&[], 0.0));
    let scaling = scaling.as_deref();
    let map = Map { features: features.list(), axes, scaling, w, b };

    let lifted =
        scene.training_points().filter_map(|point| Some((point.id, map.lift(point.at)?.0)));
    let points: Vec<(Id, DVec3)> = lifted.collect();
    let window = ground.window();
    let mut cube = Cube::around(points.iter().map(|(_, at)| *at));
    for axis in (0..scene.dimensions()).filter(|&axis| map.is_of_plot(axis)) {
        let [low, high] = [window.min, window.max].map(|corner| {
            scaling.map_or(corner[axis], |scaling| scaling.along(axis, corner[axis]))
        });
        cube.centre[axis] = low.midpoint(high);
        cube.half[axis] = (high - low) / 2.0;
    }

    let name = |axis: usize| match axes[axis] {
        Some(feature) => features.list()[feature].title(),
        None if axis == 2 => "the other features, weighed by w".into(),
        None => scene.axes.names[axis].clone(),
    };
    Embedding {
        lift: Lift::Features,
        points: points.into_iter().map(|(id, at)| (id, cube.place(at))).collect(),
        sheet: ground.sheet(|at| match map.lift(at) {
            Some((position, f)) => (cube.place(position), f),
            // Below the box, where the sheet is cut off.
            None => ((2.0 * (at - window.centre()) / window.size()).extend(-3.0), 0.0),
        }),
        window,
        cube,
        floor: BOTTOM,
        plane: map.slope().map(|w| cube.plane(w, b)),
        names: [0, 1, 2].map(name),
    }
}
