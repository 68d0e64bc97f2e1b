//! What can be taken out of the lab.

use strum::{IntoStaticStr, VariantArray};

use super::panels::PANELS;
use super::{App, Pane};
use crate::figure::plot::{self, sheet::Sheet};
use crate::figure::{Solution, Subject, describe};
use crate::formats::code::{self, Recipe};
use crate::formats::scene;
use crate::formats::table::{Cell, write_csv, write_libsvm};
use crate::scene::{Point, Scene};
use crate::svm::{Error, Label, Model, Trained};

/// Their names are as `lab.export` takes them.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    Scene,
    Csv,
    Libsvm,
    #[strum(serialize = "sklearn")]
    Python,
    R,
    Svg,
    Png,
    LiftPng,
    Html,
}

pub struct About {
    pub title: &'static str,
    pub file: &'static str,
    pub media_type: &'static str,
}

impl Format {
    pub fn about(self) -> About {
        let [title, file, media_type] = match self {
            Self::Scene => ["Scene (JSON)", "scene.json", "application/json"],
            Self::Csv => ["Table with α, ξ and f (CSV)", "points.csv", "text/csv"],
            Self::Libsvm => ["LIBSVM data", "points.libsvm", "text/plain"],
            Self::Python => ["Python script", "svm_model.py", "text/x-python"],
            Self::R => ["R script", "svm_model.R", "text/plain"],
            Self::Svg => ["Plot (SVG)", "plot.svg", "image/svg+xml"],
            Self::Png => ["Plot (PNG)", "plot.png", "image/png"],
            Self::LiftPng => ["Lifted view (PNG)", "lift.png", "image/png"],
            Self::Html => ["Offline lab (HTML)", "svm-lab.html", "text/html"],
        };
        About { title, file, media_type }
    }
}

/// These all describe the latest finished fit, so wait until the app is still.
impl App {
    /// The plot as it stands, with its legend and without the pointer's marks.
    pub fn sheet(&self) -> Sheet {
        let subject = Subject {
            hovered: None,
            selected: plot::similar_to(&self.subject()).map(|point| point.id),
            ..self.subject()
        };
        let plotted = self.plot(&subject);
        let legend = self.legend_of(&plotted, true);
        Sheet::new(&subject, plotted.figure, legend, describe::scene(&subject))
    }

    /// The picture that a format is of.
    pub fn poster(&self, format: Format) -> Result<Sheet, Error> {
        let Some(kind) = PANELS.iter().find(|kind| kind.poster == Some(format)) else {
            return Ok(self.sheet());
        };
        if let Some(excuse) = (kind.excuse)(self.scene()) {
            return Err(Error(excuse.into()));
        }
        let figure = self.figure(Pane::Chart(kind.name, 0));
        let paper = self.palette().paper;
        Ok(Sheet { size: figure.size, figure, legend: Vec::new(), paper, title: String::new() })
    }

    fn csv(&self) -> String {
        let subject = self.subject();
        let scene = subject.scene;
        let machines = subject.solution.map_or(&[][..], Solution::machines);
        let has_labels = scene.points.iter().any(|point| point.class.is_some());
        let coordinates = if scene.axes.is_line { 1 } else { 2 };
        let mut header = scene.axes.names[..coordinates].to_vec();
        if has_labels {
            header.push("class".into());
        }
        for machine in machines {
            let whose = match subject.solution {
                Some(solution) if machines.len() > 1 => format!(" {}", solution.name(machine.role)),
                _ => String::new(),
            };
            header.extend(["alpha", "xi", "f"].map(|name| format!("{name}{whose}")));
        }
        let row = |point: &Point| {
            let mut cells = Vec::from(point.at.to_array().map(Cell::Number));
            cells.truncate(coordinates);
            if has_labels {
                cells.push(match scene.label(point) {
                    Some(Label::Number(number)) => Cell::Number(*number),
                    Some(Label::Text(text)) => Cell::Text(text.to_string()),
                    None => Cell::Empty,
                });
            }
            cells.extend(machines.iter().flat_map(|machine| fit_cells(&subject, machine, point)));
            cells
        };
        let header: Vec<&str> = header.iter().map(String::as_str).collect();
        write_csv(&header, scene.points.iter().map(row))
    }

    fn script(&self, write: fn(&Recipe, &Model) -> String) -> Result<String, Error> {
        let solution =
            self.subject().solution.ok_or_else(|| Error("there is no model yet".into()))?;
        let reason = || {
            solution.fit.failure.as_ref().map_or(String::new(), |failure| failure.reason.message())
        };
        let model = solution
            .model
            .as_ref()
            .ok_or_else(|| Error(format!("There is no model to export. {}", reason())))?;
        let rows: Vec<_> =
            solution.rows.iter().map(|row| (row.x().to_vec(), row.label.clone())).collect();
        let [x, y] = &self.scene().axes.names;
        let features = &[x.as_str(), y][..model.scaling.mean.len()];
        let target = if model.task.regresses() { y } else { "class" };
        Ok(write(&Recipe { params: &solution.params, features, target, rows: &rows }, model))
    }

    /// The formats that are text, and need no browser to make.
    pub fn text(&self, format: Format) -> Option<Result<String, Error>> {
        Some(match format {
            Format::Scene => Ok(scene::readable(self.document.scene())),
            Format::Csv => Ok(self.csv()),
            Format::Libsvm => Ok(libsvm(self.scene())),
            Format::Python => self.script(code::python),
            Format::R => self.script(code::r),
            Format::Svg => Ok(self.sheet().svg()),
            Format::Png | Format::LiftPng | Format::Html => return None,
        })
    }
}

/// α, ξ and f. A point that the machine leaves out has only f.
fn fit_cells(subject: &Subject, machine: &Trained, point: &Point) -> [Cell; 3] {
    if let Some(fit) = subject.fit_of(machine, point) {
        return [fit.alpha, fit.slack, fit.f].map(Cell::Number);
    }
    let x = &point.at.to_array()[..machine.function.dimensions()];
    [Cell::Empty, Cell::Empty, machine.function.value(x).map_or(Cell::Empty, Cell::Number)]
}

/// LIBSVM's labels are numbers, so text ones become −1 and 1, or 1, 2, 3, …, in sorted order.
fn libsvm(scene: &Scene) -> String {
    let rows = scene.training_rows();
    let mut labels: Vec<&Label> = scene
        .classes
        .iter()
        .filter(|&class| rows.iter().any(|row| row.label.as_ref() == Some(class)))
        .collect();
    labels.sort();
    let has_text = labels.iter().any(|label| label.number().is_none());
    let number = |label: &Label| {
        let rank = labels.partition_point(|other| *other < label) as f64;
        match label.number() {
            Some(number) if !has_text => number,
            _ if labels.len() == 2 => 2.0 * rank - 1.0,
            _ => rank + 1.0,
        }
    };
    write_libsvm(rows.iter().map(|row| (row.label.as_ref().map_or(1.0, number), row.x().to_vec())))
}
