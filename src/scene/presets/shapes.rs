//! Made-up data, all within a few units of the origin, so that γ near 1 suits it.

use glam::{DVec2, dvec2};

use super::{Draw, Preset, Recipe};
use crate::scene::random::direction;

const TWO: &[&str] = &["A", "B"];

const fn drawn(
    [name, title]: [&'static str; 2],
    classes: &'static [&'static str],
    (size, noise): (usize, f64),
    draw: fn(Draw) -> (DVec2, usize),
) -> Preset {
    Preset { name, title, classes, recipe: Recipe::Drawn { size, noise, draw } }
}

impl Draw {
    /// −1 and 1 in turn.
    fn side(&self) -> f64 {
        if self.index.is_multiple_of(2) { -1.0 } else { 1.0 }
    }

    /// A noisy point near `place`, of two classes in turn.
    fn near(&self, place: DVec2) -> (DVec2, usize) {
        (place + self.noise * self.normal, self.index % 2)
    }

    /// A noisy point on a curve.
    fn on(&self, curve: impl Fn(f64) -> f64) -> (DVec2, usize) {
        let x = 6.0 * self.along - 3.0;
        (dvec2(x, curve(x) + self.noise * self.normal.y), 0)
    }
}

pub static BLOBS: Preset =
    drawn(["blobs", "Blobs"], TWO, (40, 0.5), |d| d.near(d.side() * dvec2(1.4, 0.9)));

pub static OVERLAPPING: Preset =
    drawn(["overlapping", "Overlapping"], TWO, (80, 0.8), |d| d.near(d.side() * dvec2(0.85, 0.5)));

pub static OUTLIER: Preset = drawn(["outlier", "Outlier"], TWO, (40, 0.4), |d| match d.index {
    1 => (dvec2(-0.75, 0.55), 1),
    _ => d.near(d.side() * dvec2(1.6, 0.6)),
});

pub static IMBALANCED: Preset = drawn(["imbalanced", "Imbalanced"], TWO, (150, 0.8), |d| {
    let is_rare = d.index % 10 == 1;
    (d.near(if is_rare { dvec2(1.0, 0.6) } else { dvec2(-0.5, -0.2) }).0, is_rare.into())
});

pub static MOONS: Preset = drawn(["moons", "Moons"], TWO, (70, 0.22), |d| {
    d.near(d.side() * (dvec2(0.8, -0.3) + dvec2(1.6, 1.9) * direction(d.along / 2.0)))
});

pub static CIRCLES: Preset = drawn(["circles", "Circles"], TWO, (80, 0.18), |d| {
    d.near((1.35 - 0.65 * d.side()) * direction(d.along))
});

pub static XOR: Preset = drawn(["xor", "XOR"], TWO, (80, 0.42), |d| {
    let across = if d.index % 4 < 2 { 1.15 } else { -1.15 };
    d.near(dvec2(across, -d.side() * across))
});

pub static SPIRALS: Preset = drawn(["spirals", "Spirals"], TWO, (160, 0.08), |d| {
    let out = libm::sqrt(0.02 + 0.98 * d.along);
    d.near(d.side() * 2.6 * out * direction(1.5 * out))
});

/// A tilted ellipse inside another, which needs x², y² and xy together.
pub static ELLIPSE: Preset = drawn(["ellipse", "Ellipse"], TWO, (90, 0.08), |d| {
    let round = (1.1 - 0.35 * d.side() + 0.2 * (d.uniform - 0.5)) * direction(d.along);
    d.near(direction(0.09).rotate(round * dvec2(1.9, 0.85)))
});

pub static CLUSTERS: Preset =
    drawn(["clusters", "Five classes"], &["A", "B", "C", "D", "E"], (100, 0.42), |d| {
        let class = d.index % 5;
        (d.near(direction(0.2 * class as f64 + 0.05) * dvec2(2.0, 1.6)).0, class)
    });

pub static LINE: Preset = drawn(["line", "Line with outliers"], &[], (40, 0.2), |d| {
    let is_outlier = d.along > 0.6 && d.index % 5 == 2;
    d.on(|x| 0.5 * x - if is_outlier { 2.2 + d.uniform } else { 0.0 })
});

pub static SINE: Preset =
    drawn(["sine", "Sine"], &[], (60, 0.18), |d| d.on(|x| 1.3 * libm::sin(1.5 * x)));

pub static SINC: Preset = drawn(["sinc", "Sinc"], &[], (80, 0.12), |d| {
    d.on(|x| if x == 0.0 { 2.0 } else { 2.0 * libm::sin(3.0 * x) / (3.0 * x) })
});

pub static STEP: Preset = drawn(["step", "Step"], &[], (60, 0.12), |d| d.on(f64::signum));

pub static INTERVAL: Preset = drawn(["interval", "On a line"], TWO, (18, 0.04), |draw| {
    let even = 2.0 * draw.along - 1.0;
    let is_outer = even.abs() > 0.45;
    let gap = if is_outer { 0.6 * even.signum() } else { 0.0 };
    (dvec2(2.0 * even + gap + draw.noise * draw.normal.x, 0.0), usize::from(is_outer))
});
