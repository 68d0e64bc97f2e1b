//! The scenes on the way from one to another.

use std::ops::{Mul, Sub};
use std::rc::Rc;

use super::{DataView, Scene, View};
use crate::svm::Params;

/// Larger scenes change at once, since refitting them at every frame would stutter.
const MOST_MOVING_POINTS: usize = 2000;

impl Scene {
    /// `share` of the way from this scene to `to`. What cannot change by degrees is as in `to`.
    pub fn blended(&self, to: &Self, share: f64) -> Self {
        let mut scene = to.clone();
        let blend = Blend(share);
        blend.view(&self.view, &mut scene.view);
        if self.axes == to.axes && to.points.len() <= MOST_MOVING_POINTS {
            blend.points(self, &mut scene);
            blend.params(&self.params, &mut scene.params);
            blend.data_view(&self.data_view, &mut scene.data_view);
        }
        scene
    }
}

/// Takes each part back towards its `old` self, leaving this share of the change.
struct Blend(f64);

impl Blend {
    fn mix<T: PartialEq + Copy + Sub<Output = T> + Mul<f64, Output = T>>(
        &self,
        old: T,
        new: &mut T,
    ) {
        if old != *new {
            *new = *new - (*new - old) * (1.0 - self.0);
        }
    }

    fn by_ratio(&self, old: f64, new: &mut f64) {
        if old != *new {
            let mut logarithm = new.min(1e6).ln();
            self.mix(old.min(1e6).ln(), &mut logarithm);
            *new = logarithm.exp();
        }
    }

    fn points(&self, old: &Scene, scene: &mut Scene) {
        if old.points == scene.points {
            return;
        }
        for point in Rc::make_mut(&mut scene.points) {
            if let Some(old) = old.point(point.id) {
                self.mix(old.at, &mut point.at);
            }
        }
    }

    fn params(&self, old: &Params, params: &mut Params) {
        self.by_ratio(old.c, &mut params.c);
        self.by_ratio(old.shape.gamma, &mut params.shape.gamma);
        self.mix(old.nu, &mut params.nu);
        self.mix(old.epsilon, &mut params.epsilon);
    }

    fn view(&self, old: &View, view: &mut View) {
        self.mix(old.camera.turn, &mut view.camera.turn);
        self.mix(old.camera.tilt, &mut view.camera.tilt);
        self.mix(old.camera.zoom, &mut view.camera.zoom);
        self.mix(old.raise, &mut view.raise);
        if let (Some(old), Some(staging)) = (old.staging, &mut view.staging) {
            self.mix(old.progress, &mut staging.progress);
            self.mix(old.bumps, &mut staging.bumps);
        }
    }

    fn data_view(&self, old: &DataView, view: &mut DataView) {
        let mut window = view.window;
        self.mix(old.window.min, &mut window.min);
        self.mix(old.window.max, &mut window.max);
        view.window = window.check().unwrap_or(view.window);
        self.mix(old.threshold, &mut view.threshold);
        if let (Some(old), Some(line)) = (old.line, &mut view.line) {
            if let (Some(old), Some(scale)) = (old.scale, &mut line.scale)
                && old * *scale > 0.0
            {
                self.mix(old, scale);
            }
            for (old, handle) in old.handles.into_iter().zip(&mut line.handles) {
                self.mix(old, handle);
            }
        }
    }
}
