//! Numbered axes and their grid, drawn by plotters on any of its backends.

use glam::DVec2;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::Color as _;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::palette::{Color, Palette};
use super::shape::FONT;
use super::{Viewport, numbers};

#[derive(Clone, Debug, PartialEq)]
pub struct Axes {
    pub viewport: Viewport,
    pub names: [String; 2],
    /// Whether an axis holds powers of ten, and is labelled with their values.
    pub is_logarithmic: [bool; 2],
    /// Points on a line have no second axis.
    pub has_y: bool,
    pub palette: &'static Palette,
}

fn plotters_color(Color { rgb: [red, green, blue], .. }: Color) -> RGBColor {
    RGBColor(red, green, blue)
}

impl Axes {
    pub fn new(viewport: Viewport, names: [&str; 2], palette: &'static Palette) -> Self {
        Self {
            viewport,
            names: names.map(Into::into),
            is_logarithmic: [false; 2],
            has_y: true,
            palette,
        }
    }

    /// Draws on a backend that has `scale` of its pixels to each of the figure's. Backends differ in
    /// how large they set a font of a given size, and `font_scale` makes up for that.
    pub fn draw<Backend: DrawingBackend>(
        &self,
        backend: Backend,
        scale: f64,
        font_scale: f64,
    ) -> Result<(), DrawingAreaErrorKind<Backend::ErrorType>> {
        let Viewport { area, window } = self.viewport;
        let root = backend.into_drawing_area();
        let size = DVec2::new(root.dim_in_pixel().0.into(), root.dim_in_pixel().1.into());
        let near = (area.min * scale).round();
        let far = (size - (area.max * scale).round()).max(DVec2::ZERO);
        // plotters gives the end of a range to the last pixel, which begins one pixel short of it.
        let pixel = window.size() / (area.size() * scale);
        let ranges = [0, 1].map(|axis| window.min[axis]..window.max[axis] - pixel[axis]);
        let mut chart = ChartBuilder::on(&root)
            .margin_top(near.y)
            .margin_right(far.x)
            .y_label_area_size(near.x)
            .x_label_area_size(far.y)
            .build_cartesian_2d(ranges[0].clone(), ranges[1].clone())?;

        let widest = [window.min.x, window.max.x]
            .map(|x| numbers::fixed(x, window.size().x / 8.0).chars().count())
            .into_iter()
            .max();
        let room = [(9.0 * widest.unwrap_or(0) as f64).max(62.0), 62.0];
        let counts = [0, 1].map(|axis| ((area.size()[axis] / room[axis]) as usize).clamp(5, 20));
        let label = |axis: usize| {
            let ticks = RangedCoordf64::from(ranges[axis].clone()).key_points(counts[axis]);
            let step = if let [first, second, ..] = ticks[..] {
                second - first
            } else {
                window.size()[axis] / 10.0
            };
            move |&value: &f64| match self.is_logarithmic[axis] {
                true if (value - value.round()).abs() > 1e-6 => String::new(),
                true => numbers::short(10f64.powf(value.round()), 1),
                false => numbers::fixed(value, numbers::rounded(step, 1)),
            }
        };
        let line = |color| plotters_color(color).stroke_width(scale.round().max(1.0) as u32);
        let text = |size: f64, color| {
            (FONT, size * scale * font_scale).into_font().color(&plotters_color(color))
        };
        let mut mesh = chart.configure_mesh();
        if !self.has_y {
            mesh.disable_y_mesh().disable_y_axis();
        }
        let labels = [label(0), label(1)];
        mesh.x_labels(counts[0])
            .y_labels(counts[1])
            .max_light_lines(0)
            .bold_line_style(line(self.palette.grid))
            .axis_style(line(self.palette.rule))
            .set_all_tick_mark_size(3.5 * scale)
            .label_style(text(11.5, self.palette.muted))
            .x_label_formatter(&labels[0])
            .y_label_formatter(&labels[1])
            .draw()?;

        let centre = (area.min + area.max) / 2.0 * scale;
        let title = text(13.0, self.palette.ink).pos(Pos::new(HPos::Center, VPos::Center));
        root.draw_text(&self.names[0], &title, (centre.x as i32, (size.y - 8.0 * scale) as i32))?;
        root.draw_text(
            if self.has_y { &self.names[1] } else { "" },
            &title.transform(FontTransform::Rotate270),
            ((8.0 * scale) as i32, centre.y as i32),
        )?;
        root.present()
    }
}
