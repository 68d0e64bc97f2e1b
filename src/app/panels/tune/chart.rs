//! Cross-validated error over C and γ.

use glam::{DVec2, dvec2};

use super::ALONG_C;
use crate::figure::chart::Chart;
use crate::figure::palette::{Color, Palette};
use crate::figure::shape::{Figure, Shape, Stroke};
use crate::figure::{Rect, numbers};
use crate::svm::{Errors, Params, extent};

/// The values along each axis.
pub const STEPS: usize = 15;
/// The powers of ten of the first C and γ, and the steps between them.
const FIRST: DVec2 = dvec2(-2.0, -2.8);
const STEP: DVec2 = dvec2(0.5, 0.4);

/// C, on axis 0, or γ at this index.
pub fn value(axis: usize, index: usize) -> f64 {
    numbers::rounded(10f64.powf(FIRST[axis] + STEP[axis] * index as f64), 2)
}

fn nearest_cell(powers: DVec2) -> [usize; 2] {
    ((powers - FIRST) / STEP).round().to_array().map(|index| (index as usize).min(STEPS - 1))
}

fn powers(params: &Params) -> DVec2 {
    dvec2(params.c.log10(), params.shape.gamma.log10())
}

/// The indices of C and γ nearest to the present ones. Without γ there is only row 0.
pub fn present_cell(params: &Params) -> [usize; 2] {
    let [c, gamma] = nearest_cell(powers(params));
    [c, if params.uses("gamma") { gamma } else { 0 }]
}

/// Differences matter most near the best, so the scale is stretched there.
fn shade(error: f64, [least, deepest]: [f64; 2], palette: &Palette) -> Color {
    let share = if deepest > least { (error - least) / (deepest - least) } else { 0.0 };
    palette.paper.mixed(palette.alert, 0.04 + 0.7 * share.min(1.0).sqrt())
}

pub fn error_text(error: f64, params: &Params) -> String {
    if params.task.regresses() { numbers::short(error, 3) } else { numbers::percent(error) }
}

#[derive(Clone, Default)]
pub struct Map {
    /// By γ: each C's errors once they are known, and whether they are of the present points.
    pub rows: [Option<(Vec<Option<Errors>>, bool)>; STEPS],
}

impl Map {
    pub fn errors(&self, [c, gamma]: [usize; 2]) -> Option<Errors> {
        self.rows[gamma].as_ref()?.0[c]
    }

    fn cells() -> impl Iterator<Item = [usize; 2]> {
        (0..STEPS * STEPS).map(|cell| [cell / STEPS, cell % STEPS])
    }

    /// The cell with the least validation error; among equals, the one with the least C, then γ.
    pub fn best(&self) -> Option<([usize; 2], Errors)> {
        Self::cells().filter_map(|cell| Some((cell, self.errors(cell)?))).reduce(|best, next| {
            if next.1.validation < best.1.validation - 1e-12 { next } else { best }
        })
    }

    /// The least validation error, and the one from which all are as deep as can be.
    fn scale(&self) -> [f64; 2] {
        let [least, most] =
            extent(Self::cells().filter_map(|cell| Some(self.errors(cell)?.validation)));
        // Errors that differ only by rounding must not be spread over all the shades.
        let spread = numbers::denoised(most - least, most);
        [least, (least + spread).min(9.0 * least + 0.2)]
    }

    /// Errors whose shades are evenly spaced, with those shades.
    pub fn key(&self, palette: &Palette) -> Vec<(f64, Color)> {
        let scale @ [least, deepest] = self.scale();
        let errors = (0..4).map(|step| least + (deepest - least) * (f64::from(step) / 3.0).powi(2));
        let count = if deepest > least { 4 } else { 0 };
        errors.take(count).map(|error| (error, shade(error, scale, palette))).collect()
    }

    fn range(axis: usize) -> [f64; 2] {
        [-0.5, STEPS as f64 - 0.5].map(|index| FIRST[axis] + STEP[axis] * index)
    }

    fn heat_chart(size: DVec2, palette: &'static Palette) -> Chart {
        let mut chart = Chart::new(Self::range(0), Self::range(1), ["C", "γ"], size, palette);
        chart.axes.is_logarithmic = [true; 2];
        chart
    }

    pub fn cell_at(size: DVec2, pixel: DVec2, palette: &'static Palette) -> Option<[usize; 2]> {
        let viewport = Self::heat_chart(size, palette).axes.viewport;
        viewport.area.contains(pixel).then(|| nearest_cell(viewport.to_data(pixel)))
    }

    pub fn heat(&self, params: &Params, size: DVec2, palette: &'static Palette) -> Figure {
        let mut chart = Self::heat_chart(size, palette);
        let scale = self.scale();
        let centre = |[c, gamma]: [usize; 2]| FIRST + STEP * dvec2(c as f64, gamma as f64);
        for cell in Self::cells() {
            let Some((_, is_current)) = &self.rows[cell[1]] else { continue };
            let corners = Rect { min: centre(cell) - STEP / 2.0, max: centre(cell) + STEP / 2.0 }
                .corners()
                .map(|corner| chart.at(corner).round());
            chart.shapes.push(match self.errors(cell) {
                Some(errors) => {
                    let color = shade(errors.validation, scale, palette);
                    // An outdated cell turns grey, since a paler one would claim a lower error.
                    let color = if *is_current { color } else { color.mixed(palette.rule, 0.45) };
                    Shape::polygon(corners, Some(color), None)
                }
                None => Shape::line([corners[0], corners[2]], Stroke::solid(palette.muted, 0.8)),
            });
        }
        if let Some((cell, _)) = self.best() {
            chart.shapes.push(Shape::Circle {
                centre: chart.at(centre(cell)),
                radius: 3.5,
                fill: Some(palette.ink),
                stroke: Some(Stroke::solid(palette.paper, 1.0)),
            });
        }
        let here = chart.at(powers(params).clamp(centre([0; 2]), centre([STEPS - 1; 2])));
        let radius = (chart.axes.viewport.area.size().min_element() / 24.0).clamp(5.0, 8.0);
        chart.shapes.extend([
            Shape::ring(here, radius, Stroke::solid(palette.paper, 0.6 * radius)),
            Shape::ring(here, radius, Stroke::solid(palette.rival, 0.33 * radius)),
        ]);
        chart.figure()
    }

    fn slice_chart(
        axis: usize,
        top: f64,
        name: &str,
        size: DVec2,
        palette: &'static Palette,
    ) -> Chart {
        let mut chart = Chart::new(
            Self::range(axis),
            [-0.03 * top, top],
            [if axis == ALONG_C { "C" } else { "γ" }, name],
            size,
            palette,
        );
        chart.axes.is_logarithmic[0] = true;
        chart
    }

    /// The index of C or γ under a pixel of its slice.
    pub fn index_at(
        &self,
        axis: usize,
        params: &Params,
        size: DVec2,
        pixel: DVec2,
        palette: &'static Palette,
    ) -> usize {
        let viewport = self.slice(axis, params, size, palette).axes.map(|axes| axes.viewport);
        viewport.map_or(0, |viewport| nearest_cell(DVec2::splat(viewport.to_data(pixel).x))[axis])
    }

    /// Both errors along C or γ, through the cell nearest the present settings.
    pub fn slice(
        &self,
        axis: usize,
        params: &Params,
        size: DVec2,
        palette: &'static Palette,
    ) -> Figure {
        let (scale, name) =
            if params.task.regresses() { (1.0, "RMSE") } else { (100.0, "error, %") };
        let along = |index: usize| {
            let mut cell = present_cell(params);
            cell[axis] = index;
            Some((FIRST[axis] + STEP[axis] * index as f64, self.errors(cell)?))
        };
        let known: Vec<(f64, Errors)> = (0..STEPS).filter_map(along).collect();
        let [least, most] = extent(known.iter().map(|(_, errors)| scale * errors.validation));
        let top = if params.task.regresses() { most.min(8.0 * least) } else { most };
        let top = if top > 0.0 { 1.15 * top } else { 10.0 };
        let validation = Stroke::solid(palette.alert, 2.4);
        let training = Stroke::dashed(palette.ink, 1.3);
        let mut chart = Self::slice_chart(axis, top, name, size, palette)
            .with_key(&[("validation", validation), ("training", training)]);
        chart.upright(powers(params)[axis], Stroke::solid(palette.rival.faded(0.6), 1.5));
        chart.line(known.iter().map(|(x, errors)| [*x, scale * errors.validation]), validation);
        chart.line(known.iter().map(|(x, errors)| [*x, scale * errors.training]), training);
        chart.figure()
    }
}
