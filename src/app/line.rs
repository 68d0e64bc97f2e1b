//! The student's own line, as an equation.

use glam::{DVec2, dvec2};

use super::{App, Change};
use crate::figure::numbers::rounded;
use crate::figure::plot::own_line::judge;
use crate::scene::{Edit, Lift, Look, OwnLine};
use crate::svm::kernel::LINEAR;
use crate::svm::{Error, Params, Task, require};

/// Typing one number keeps the others to this many digits, which drops the rounding of the handles.
const KEPT_DIGITS: usize = 10;

impl App {
    /// The line is compared with the linear C-SVC of one pair, so that becomes the model on show.
    pub(super) fn start_own_line(&mut self) -> Result<(), Error> {
        let params = Params { task: Task::Svc, kernel: LINEAR, ..self.scene().params.clone() };
        let window = self.viewport().window;
        let reach = window.size() * dvec2(0.3, 0.075);
        let line = OwnLine::through([window.centre() - reach, window.centre() + reach]);
        require(!self.scene().axes.is_line, || {
            "a line of your own needs points in the plane".into()
        })?;
        self.change(Change::Commit)?;
        self.change(Change::Edit(Edit::Line(Some(line))))?;
        // Within the step, so that Undo brings the own features back as the model.
        if self.scene().view.lift == Lift::Features {
            self.change(Change::Look(Look::Lift(Lift::Surface)))?;
        }
        self.change(Change::Edit(Edit::Params(params)))?;
        if self.scene().machines().len() > 1 && self.scene().machine_index().is_none() {
            self.change(Change::Look(Look::Machine(Some(0))))?;
        }
        self.change(Change::Commit)
    }

    /// w₁, w₂ and b. Where no length of w suits the line, w has length 1.
    pub fn line_equation(&self) -> Option<[f64; 3]> {
        let line = self.scene().own_line()?;
        let w = match self.solution().and_then(|solution| judge(line, self.scene(), solution)) {
            Some(judged) if judged.w == DVec2::ZERO => judged.facing,
            Some(judged) => judged.w,
            None => line.normal()? * line.scale.unwrap_or(1.0),
        };
        let b = -w.dot(line.handles[0]);
        let noise = 1e-12 * w.length();
        let tidy = |value: f64, noise: f64| {
            if value.abs() <= noise { 0.0 } else { rounded(value, KEPT_DIGITS) }
        };
        Some([tidy(w.x, noise), tidy(w.y, noise), tidy(b, noise * line.handles[0].length())])
    }

    /// The edit that gives the line's w₁, w₂ or b this value.
    pub fn line_with_term(&self, index: usize, value: f64) -> Result<Edit, Error> {
        let (line, mut terms) =
            self.scene().own_line().zip(self.line_equation()).ok_or_else(no_line)?;
        terms[index] = value;
        let [w1, w2, b] = terms;
        Ok(Edit::Line(Some(line.with_equation(dvec2(w1, w2), b, self.viewport().window)?)))
    }

    /// The edit that scales w and b together, so that w has this length.
    pub fn line_with_length(&self, length: f64) -> Result<Edit, Error> {
        let (line, [w1, w2, _]) =
            self.scene().own_line().zip(self.line_equation()).ok_or_else(no_line)?;
        let side = line.normal().ok_or_else(no_line)?.dot(dvec2(w1, w2));
        Ok(Edit::Line(Some(OwnLine { scale: Some(length.copysign(side)), ..line })))
    }
}

fn no_line() -> Error {
    Error("there is no line of your own".into())
}
