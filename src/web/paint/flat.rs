//! Shapes on a 2-D canvas, in device pixels.

use glam::DVec2;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, CanvasWindingRule, HtmlCanvasElement, ImageData};

use crate::figure::axes::Axes;
use crate::figure::crowd::{Crowd, TILE};
use crate::figure::palette::Color;
use crate::figure::shape::{Anchor, FONT, Figure, Polyline, Shape, Stroke, Tint};
use crate::web::ui::window;

/// More marks than this in a row are drawn as a [`Crowd`].
const MOST_DRAWN_MARKS: usize = 60;

pub fn new_canvas(size: DVec2) -> HtmlCanvasElement {
    let canvas =
        window().document().unwrap_throw().create_element("canvas").unwrap_throw().unchecked_into();
    resize(&canvas, size);
    canvas
}

/// Resizing clears a canvas even when nothing changes, so it is done only when something does.
pub fn resize(canvas: &HtmlCanvasElement, size: DVec2) {
    let [width, height] = size.round().to_array().map(|length| length.max(1.0) as u32);
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
}

fn context(canvas: &HtmlCanvasElement) -> CanvasRenderingContext2d {
    canvas
        .get_context("2d")
        .ok()
        .flatten()
        .expect_throw("this browser has no 2-D canvas")
        .unchecked_into()
}

fn put_pixels(context: &CanvasRenderingContext2d, bytes: &[u8], width: usize, corner: DVec2) {
    let image = ImageData::new_with_u8_clamped_array(Clamped(bytes), width as u32).unwrap_throw();
    let _ = context.put_image_data(&image, corner.x, corner.y);
}

pub struct Painter {
    pub canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    /// Device pixels to each of the figure's.
    scale: f64,
    /// plotters is slow to lay out text, so the axes are kept as a picture.
    axes: Option<((Axes, DVec2), HtmlCanvasElement)>,
    crowd: Option<(Crowd, HtmlCanvasElement)>,
    raster: Option<HtmlCanvasElement>,
}

impl Painter {
    pub fn new(canvas: HtmlCanvasElement) -> Self {
        Self::at_scale(canvas, 1.0)
    }

    pub fn at_scale(canvas: HtmlCanvasElement, scale: f64) -> Self {
        Self { context: context(&canvas), canvas, scale, axes: None, crowd: None, raster: None }
    }

    /// Drops the pictures that it keeps from one frame to the next.
    pub fn forget(&mut self) {
        *self = Self::at_scale(self.canvas.clone(), self.scale);
    }

    /// Paints `behind`, then the figure, apart from its solid.
    pub fn paint(&mut self, figure: &Figure, behind: &[Shape], scale: f64) {
        if scale != self.scale {
            self.scale = scale;
            self.forget();
        }
        resize(&self.canvas, figure.size * scale);
        let context = self.context.clone();
        context.clear_rect(0.0, 0.0, self.canvas.width().into(), self.canvas.height().into());
        context.save();
        if let Some(axes) = &figure.axes {
            let _ = context.draw_image_with_html_canvas_element(
                self.axes_picture(axes, figure.size),
                0.0,
                0.0,
            );
        }
        self.begin();
        if let Some(axes) = &figure.axes {
            self.trace(&[axes.viewport.area.corners().into()], true);
            context.clip();
        }
        self.shapes(behind);
        let marks = |shape: &Shape| if let Shape::Marks { at, .. } = shape { at.len() } else { 0 };
        for run in figure.shapes.chunk_by(|a, b| marks(a) > 0 && marks(b) > 0) {
            if run.iter().map(marks).sum::<usize>() > MOST_DRAWN_MARKS {
                self.crowd(run);
            } else {
                self.shapes(run);
            }
        }
        context.restore();
    }

    /// Paints over what is there, with no clipping.
    pub fn add(&mut self, shapes: &[Shape]) {
        self.context.save();
        self.begin();
        self.shapes(shapes);
        self.context.restore();
    }

    pub fn add_picture(&self, picture: &HtmlCanvasElement) {
        let _ = self.context.draw_image_with_html_canvas_element(picture, 0.0, 0.0);
    }

    fn begin(&self) {
        let _ = self.context.scale(self.scale, self.scale);
        self.context.set_line_cap("round");
        self.context.set_line_join("round");
    }

    fn axes_picture(&mut self, axes: &Axes, size: DVec2) -> &HtmlCanvasElement {
        let key = (axes.clone(), size);
        let (drawn, picture) = self.axes.take().unzip();
        let picture = picture.unwrap_or_else(|| new_canvas(DVec2::ONE));
        if drawn.as_ref() != Some(&key) {
            resize(&picture, size * self.scale);
            context(&picture).clear_rect(-1.0, -1.0, 1e5, 1e5);
            // plotters-canvas strokes a level or upright line on the pixel before the one it is given.
            let _ = context(&picture).set_transform(1.0, 0.0, 0.0, 1.0, 1.0, 1.0);
            let backend = CanvasBackend::with_canvas_object(picture.clone())
                .expect_throw("this browser has no 2-D canvas");
            axes.draw(backend, self.scale, 1.0).ok().expect_throw("the axes could not be drawn");
        }
        &self.axes.insert((key, picture)).1
    }

    fn trace(&self, lines: &[Polyline], is_closed: bool) {
        self.context.begin_path();
        for (first, rest) in lines.iter().filter_map(|line| line.split_first()) {
            self.context.move_to(first.x, first.y);
            for at in rest {
                self.context.line_to(at.x, at.y);
            }
            if is_closed {
                self.context.close_path();
            }
        }
    }

    fn finish(&self, fill: Option<Color>, stroke: Option<Stroke>) {
        let context = &self.context;
        if let Some(color) = fill {
            context.set_fill_style_str(&color.to_string());
            context.fill_with_canvas_winding_rule(CanvasWindingRule::Evenodd);
        }
        if let Some(Stroke { color, width, dash }) = stroke {
            context.set_stroke_style_str(&color.to_string());
            context.set_line_width(width);
            let _ = context.set_line_dash(
                &dash.into_iter().flatten().map(JsValue::from_f64).collect::<js_sys::Array>(),
            );
            context.stroke();
        }
    }

    fn shapes(&mut self, shapes: &[Shape]) {
        for shape in shapes {
            match shape {
                Shape::Lines { lines, stroke } => {
                    self.trace(lines, false);
                    self.finish(None, Some(*stroke));
                }
                Shape::Area { rings, fill, stroke } => {
                    self.trace(rings, stroke.is_some());
                    self.finish(*fill, *stroke);
                }
                Shape::Clipped { rings, shapes } => {
                    self.context.save();
                    self.trace(rings, false);
                    self.context.clip_with_canvas_winding_rule(CanvasWindingRule::Evenodd);
                    self.shapes(shapes);
                    self.context.restore();
                }
                Shape::Turned { at, angle, shapes } => {
                    self.context.save();
                    let _ = self.context.translate(at.x, at.y).and(self.context.rotate(*angle));
                    self.shapes(shapes);
                    self.context.restore();
                }
                Shape::Circle { centre, radius, fill, stroke } => {
                    self.context.begin_path();
                    let _ =
                        self.context.arc(centre.x, centre.y, *radius, 0.0, std::f64::consts::TAU);
                    self.finish(*fill, *stroke);
                }
                Shape::Text { at, text, anchor, size, color, halo } => {
                    self.text(*at, text, *anchor, *size, [*color, *halo])
                }
                Shape::Marks { glyph, at, .. } => self.marks(glyph, at),
                Shape::Tint(tint) => self.tint(tint),
            }
        }
    }

    fn text(&self, at: DVec2, text: &str, anchor: Anchor, size: f64, [color, halo]: [Color; 2]) {
        let context = &self.context;
        context.set_font(&format!("{size}px {FONT}"));
        context.set_text_baseline("middle");
        context.set_text_align(match anchor {
            Anchor::Start => "left",
            Anchor::Middle => "center",
            Anchor::End => "right",
        });
        context.begin_path();
        self.finish(Some(color), Some(Stroke::solid(halo, 3.0)));
        let _ = context.stroke_text(text, at.x, at.y).and(context.fill_text(text, at.x, at.y));
    }

    fn marks(&mut self, glyph: &[Shape], places: &[DVec2]) {
        for at in places {
            self.context.save();
            let _ = self.context.translate(at.x, at.y);
            self.shapes(glyph);
            self.context.restore();
        }
    }

    fn crowd(&mut self, run: &[Shape]) {
        let size = DVec2::new(self.canvas.width().into(), self.canvas.height().into());
        let format = (size, self.scale);
        if self.crowd.as_ref().is_some_and(|(crowd, _)| crowd.format != format) {
            self.crowd = None;
        }
        let (crowd, picture) =
            self.crowd.get_or_insert_with(|| (Crowd::new(format), new_canvas(size)));
        let tiles = context(picture);
        crowd.show(run, &mut |corner, bytes| put_pixels(&tiles, bytes, TILE, corner.as_dvec2()));
        self.context.save();
        let _ = self.context.reset_transform();
        let _ = self.context.draw_image_with_html_canvas_element(picture, 0.0, 0.0);
        self.context.restore();
    }

    /// One pixel for each node, which the browser then stretches smoothly.
    fn tint(&mut self, tint: &Tint) {
        let field = &tint.field;
        let mut pixels = Vec::with_capacity(field.values.len());
        for row in field.values.chunks(field.width).rev() {
            pixels.extend(row.iter().map(|&value| {
                let Color { rgb: [red, green, blue], alpha } = tint.color(value);
                [red, green, blue, alpha]
            }));
        }
        let raster = self.raster.get_or_insert_with(|| new_canvas(DVec2::ONE));
        resize(raster, DVec2::new(field.width as f64, field.height as f64));
        put_pixels(&context(raster), pixels.as_flattened(), field.width, DVec2::ZERO);
        self.context
            .set_image_smoothing_enabled(!tint.is_crisp || field.step().x * self.scale < 2.0);
        let cell = field.step().abs();
        let corner = field.bounds.min - cell / 2.0;
        let size = field.bounds.size() + cell;
        let _ = self.context.draw_image_with_html_canvas_element_and_dw_and_dh(
            raster, corner.x, corner.y, size.x, size.y,
        );
    }
}
