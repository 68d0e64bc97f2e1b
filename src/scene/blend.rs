//! The scenes on the way from one to another.

use std::rc::Rc;

use super::{Camera, Point, Scene, Window};

/// Larger scenes change at once, since refitting them at every frame would stutter.
const MOST_MOVING_POINTS: usize = 2000;

impl Scene {
    /// `share` of the way from this scene to `to`. What cannot change by degrees is as in `to`.
    pub fn blended(&self, to: &Self, share: f64) -> Self {
        let mut scene = to.clone();
        if share >= 1.0 || to.points.len() > MOST_MOVING_POINTS || self.axes != to.axes {
            return scene;
        }
        let mix = |from: f64, to: f64| if from == to { to } else { from + share * (to - from) };
        let by_ratio = |from: f64, to: f64| {
            if from == to { to } else { mix(from.min(1e6).ln(), to.min(1e6).ln()).exp() }
        };
        if self.points != to.points {
            let moved = |point: &Point| Point {
                at: self
                    .point(point.id)
                    .map_or(point.at, |old| point.at + (1.0 - share) * (old.at - point.at)),
                ..*point
            };
            scene.points = Rc::new(to.points.iter().map(moved).collect());
        }
        let (old, params) = (&self.params, &mut scene.params);
        params.c = by_ratio(old.c, params.c);
        params.shape.gamma = by_ratio(old.shape.gamma, params.shape.gamma);
        (params.nu, params.epsilon) = (mix(old.nu, params.nu), mix(old.epsilon, params.epsilon));

        let (old, view) = (&self.view, &mut scene.view);
        let window = Window {
            min: old.window.min.lerp(view.window.min, share),
            max: old.window.max.lerp(view.window.max, share),
        };
        view.window =
            window.check().ok().filter(|_| old.window != view.window).unwrap_or(view.window);
        view.camera = Camera {
            turn: mix(old.camera.turn, view.camera.turn),
            tilt: mix(old.camera.tilt, view.camera.tilt),
            zoom: mix(old.camera.zoom, view.camera.zoom),
        };
        (view.raise, view.threshold) =
            (mix(old.raise, view.raise), mix(old.threshold, view.threshold));
        if let Some((old, line)) = old.line.zip(view.line.as_mut()) {
            line.handles = [0, 1].map(|end| old.handles[end].lerp(line.handles[end], share));
        }
        scene
    }
}
