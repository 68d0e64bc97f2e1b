//! The one transform between data and pixels.

use glam::{DVec2, dvec2};

use crate::scene::Window;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn contains(self, at: DVec2) -> bool {
        at.cmpge(self.min).all() && at.cmple(self.max).all()
    }

    pub fn corners(self) -> [DVec2; 4] {
        [self.min, dvec2(self.max.x, self.min.y), self.max, dvec2(self.min.x, self.max.y)]
    }

    /// The part of a segment that lies inside. Canvases mishandle vertices that are far outside.
    pub fn clip(self, [from, to]: [DVec2; 2]) -> Option<[DVec2; 2]> {
        let (low, high) = ((self.min - from) / (to - from), (self.max - from) / (to - from));
        let enter = low.min(high).max_element().max(0.0);
        let leave = low.max(high).min_element().min(1.0);
        (enter <= leave && (to - from).is_finite())
            .then(|| [from.lerp(to, enter), from.lerp(to, leave)])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Inside the axes, in pixels.
    pub area: Rect,
    /// Exactly what that area shows.
    pub window: Window,
}

impl Viewport {
    /// Lays out axes in a figure of this `size`. With `same_scale`, the window grows to fit.
    pub fn new(window: Window, same_scale: bool, size: DVec2) -> Self {
        let [lowest, highest] = [window.min.y, window.max.y]
            .map(|y| super::numbers::fixed(y, window.size().y / 8.0).chars().count());
        let left = 20.0 + 7.0 * lowest.max(highest).max(3) as f64;
        let min = dvec2(left.min(size.x / 3.0).round(), 4.0);
        Self::within(
            Rect { min, max: (size - dvec2(6.0, 35.0)).max(min + 10.0) },
            window,
            same_scale,
        )
    }

    pub fn within(area: Rect, window: Window, same_scale: bool) -> Self {
        let unit = (window.size() / area.size()).max_element();
        Self {
            area,
            window: if same_scale {
                Window::centred(window.centre(), unit * area.size())
            } else {
                window
            },
        }
    }

    /// The change in the data that one pixel to the right and one down make.
    pub fn per_pixel(&self) -> DVec2 {
        self.window.size() / self.area.size() * dvec2(1.0, -1.0)
    }

    pub fn to_screen(&self, at: DVec2) -> DVec2 {
        self.area.min + (at - self.top_left()) / self.per_pixel()
    }

    pub fn to_data(&self, pixel: DVec2) -> DVec2 {
        self.top_left() + (pixel - self.area.min) * self.per_pixel()
    }

    /// As [`Viewport::to_data`], without the digits that a pointer cannot mean.
    pub fn to_tidy_data(&self, pixel: DVec2) -> DVec2 {
        let at = self.to_data(pixel);
        let step = self.per_pixel().abs();
        let tidy = |value: f64, step: f64| {
            let places = (0.5 - step.log10()).ceil() as i32;
            let scale = 10f64.powi(places.abs());
            0.0 + if places > 0 {
                (value * scale).round() / scale
            } else {
                (value / scale).round() * scale
            }
        };
        dvec2(tidy(at.x, step.x), tidy(at.y, step.y))
    }

    fn top_left(&self) -> DVec2 {
        dvec2(self.window.min.x, self.window.max.y)
    }
}
