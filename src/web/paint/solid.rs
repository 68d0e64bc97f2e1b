//! A solid on a WebGL2 canvas.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{
    HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlBuffer, WebGlContextAttributes,
    WebGlProgram, WebglLoseContext,
};

use super::flat::resize;
use crate::figure::lift::Solid;
use crate::figure::lift::mesh::{Mesh, VERTEX_FLOATS};

/// A mesh on the graphics card, and the program that paints it.
struct Part {
    program: WebGlProgram,
    vertices: WebGlBuffer,
    triangles: WebGlBuffer,
    mesh: Option<Rc<Mesh>>,
}

/// All of it dies with the context.
pub struct SolidPainter {
    gl: Gl,
    sheet: Part,
    plane: Part,
}

impl SolidPainter {
    /// `None` without WebGL2, or while the context is lost.
    pub fn new(canvas: &HtmlCanvasElement) -> Option<Self> {
        // The shader smooths its own lines. Without a graphics card, multisampling doubles its time.
        let options = WebGlContextAttributes::new();
        options.set_antialias(false);
        let gl: Gl =
            canvas.get_context_with_context_options("webgl2", &options).ok()??.unchecked_into();
        gl.enable(Gl::DEPTH_TEST);
        gl.enable(Gl::POLYGON_OFFSET_FILL);
        gl.enable(Gl::BLEND);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        let sheet = Part::new(&gl, include_str!("solid.frag"))?;
        let plane = Part::new(&gl, include_str!("plane.frag"))?;
        Some(Self { gl, sheet, plane })
    }

    pub fn is_lost(&self) -> bool {
        self.gl.is_context_lost()
    }

    /// Gives the context back now. A page may hold only a few, and collection can take long.
    pub fn release(self) {
        if let Ok(Some(extension)) = self.gl.get_extension("WEBGL_lose_context") {
            extension.unchecked_into::<WebglLoseContext>().lose_context();
        }
    }

    pub fn paint(
        &mut self,
        canvas: &HtmlCanvasElement,
        solid: &Solid,
        size: glam::DVec2,
        scale: f64,
    ) {
        resize(canvas, size * scale);
        let gl = self.gl.clone();
        gl.viewport(0, 0, gl.drawing_buffer_width(), gl.drawing_buffer_height());
        gl.depth_mask(true);
        gl.clear(Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT);
        if let Some(mesh) = &solid.sheet {
            let [low, high] = solid.extremes();
            let uniforms = [
                ("light", solid.projection.light().extend(0.0).as_vec4().to_array()),
                ("limits", solid.limits.extend(solid.level / scale).as_vec4().to_array()),
                (
                    "options",
                    [solid.boundary, solid.margins, solid.half, scale].map(|value| value as f32),
                ),
                ("low", low.unit()),
                ("high", high.unit()),
                ("ink", solid.palette.ink.unit()),
                ("base", solid.neutral().faded(solid.opacity).unit()),
            ];
            gl.polygon_offset(0.0, 0.0);
            gl.depth_mask(solid.opacity == 1.0);
            self.sheet.prepare(&gl, solid, &uniforms);
            self.sheet.draw(&gl, mesh);
        }
        // Where the sheet lies in a plane, it wins, rather than the two flickering.
        gl.polygon_offset(1.0, 64.0);
        gl.depth_mask(false);
        for plane in &solid.planes {
            self.plane.prepare(&gl, solid, &[("base", plane.color.unit())]);
            self.plane.draw(&gl, &Rc::new(plane.mesh(2)));
        }
    }
}

impl Part {
    fn new(gl: &Gl, fragment_shader: &str) -> Option<Self> {
        let program = gl.create_program()?;
        for (kind, source) in [
            (Gl::VERTEX_SHADER, include_str!("solid.vert")),
            (Gl::FRAGMENT_SHADER, fragment_shader),
        ] {
            let shader = gl.create_shader(kind)?;
            gl.shader_source(&shader, source);
            gl.compile_shader(&shader);
            gl.attach_shader(&program, &shader);
        }
        gl.link_program(&program);
        if gl.get_program_parameter(&program, Gl::LINK_STATUS).as_bool() != Some(true) {
            return None;
        }
        Some(Self {
            program,
            vertices: gl.create_buffer()?,
            triangles: gl.create_buffer()?,
            mesh: None,
        })
    }

    fn prepare(&self, gl: &Gl, solid: &Solid, uniforms: &[(&str, [f32; 4])]) {
        gl.use_program(Some(&self.program));
        let location = |name| gl.get_uniform_location(&self.program, name);
        let matrix = solid.projection.matrix().as_mat4().to_cols_array();
        gl.uniform_matrix4fv_with_f32_array(location("matrix").as_ref(), false, &matrix);
        for (name, value) in uniforms {
            gl.uniform4fv_with_f32_array(location(name).as_ref(), value);
        }
    }

    fn draw(&mut self, gl: &Gl, mesh: &Rc<Mesh>) {
        gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&self.vertices));
        gl.bind_buffer(Gl::ELEMENT_ARRAY_BUFFER, Some(&self.triangles));
        let old = self.mesh.replace(mesh.clone());
        if old.as_ref().is_none_or(|old| (old.columns, old.rows) != (mesh.columns, mesh.rows)) {
            let triangles = Mesh::triangles(mesh.columns, mesh.rows);
            gl.buffer_data_with_u8_array(
                Gl::ELEMENT_ARRAY_BUFFER,
                bytemuck::cast_slice(&triangles),
                Gl::STATIC_DRAW,
            );
        }
        if old.is_none_or(|old| !Rc::ptr_eq(&old, mesh)) {
            gl.buffer_data_with_u8_array(
                Gl::ARRAY_BUFFER,
                bytemuck::cast_slice(&mesh.vertices()),
                Gl::DYNAMIC_DRAW,
            );
        }
        for attribute in 0..3 {
            gl.enable_vertex_attrib_array(attribute);
            gl.vertex_attrib_pointer_with_i32(
                attribute,
                3,
                Gl::FLOAT,
                false,
                4 * VERTEX_FLOATS as i32,
                12 * attribute as i32,
            );
        }
        gl.draw_elements_with_i32(
            Gl::TRIANGLES,
            (6 * (mesh.columns - 1) * (mesh.rows - 1)) as i32,
            Gl::UNSIGNED_INT,
            0,
        );
    }
}
