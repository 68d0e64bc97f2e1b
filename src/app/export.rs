//! What can be taken out of the lab.

use super::App;
use crate::figure::plot::{self, sheet::Sheet};
use crate::figure::{Solution, Subject, describe};
use crate::formats::code::{self, Recipe};
use crate::formats::table::{Cell, write_csv, write_libsvm};
use crate::scene::{Point, Scene};
use crate::svm::{Error, Label, Model, Trained};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Scene,
    Csv,
    Libsvm,
    Python,
    R,
    Svg,
    Png,
    LiftPng,
    Html,
}

pub struct About {
    /// As `lab.export` takes it.
    pub name: &'static str,
    pub title: &'static str,
    pub file: &'static str,
    pub media_type: &'static str,
}

impl Format {
    pub const ALL: [Self; 9] = [
        Self::Scene,
        Self::Csv,
        Self::Libsvm,
        Self::Python,
        Self::R,
        Self::Svg,
        Self::Png,
        Self::LiftPng,
        Self::Html,
    ];

    pub fn about(self) -> About {
        let [name, title, file, media_type] = match self {
            Self::Scene => ["scene", "Scene (JSON)", "scene.json", "application/json"],
            Self::Csv => ["csv", "Table with α, ξ and f (CSV)", "points.csv", "text/csv"],
            Self::Libsvm => ["libsvm", "LIBSVM data", "points.libsvm", "text/plain"],
            Self::Python => ["sklearn", "Python script", "svm_model.py", "text/x-python"],
            Self::R => ["r", "R script", "svm_model.R", "text/plain"],
            Self::Svg => ["svg", "Plot (SVG)", "plot.svg", "image/svg+xml"],
            Self::Png => ["png", "Plot (PNG)", "plot.png", "image/png"],
            Self::LiftPng => ["lift-png", "Lifted view (PNG)", "lift.png", "image/png"],
            Self::Html => ["html", "Offline lab (HTML)", "svm-lab.html", "text/html"],
        };
        About { name, title, file, media_type }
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
        Sheet::new(&subject, self.plot(&subject), self.legend(), describe::scene(&subject))
    }

    pub fn csv(&self) -> String {
        let (scene, solution) = (&self.scene, self.subject().solution);
        let machines = solution.map_or(&[][..], Solution::machines);
        let has_labels = scene.points.iter().any(|point| point.class.is_some());
        let mut header: Vec<String> =
            scene.axes.names.iter().cloned().chain(has_labels.then(|| "class".into())).collect();
        for machine in machines {
            let whose = solution
                .filter(|_| machines.len() > 1)
                .map_or(String::new(), |solution| format!(" {}", solution.name(machine.role)));
            header.extend(["alpha", "xi", "f"].map(|name| format!("{name}{whose}")));
        }
        let row = |point: &Point| {
            let label = match scene.label(point) {
                Some(Label::Number(number)) => Cell::Number(*number),
                Some(Label::Text(text)) => Cell::Text(text.to_string()),
                None => Cell::Empty,
            };
            let x = &point.at.to_array()[..if scene.params.task.regresses() { 1 } else { 2 }];
            let cells = |machine: &Trained| match self.subject().fit_of(machine, point) {
                Some(fit) => [fit.alpha, fit.slack, fit.f].map(Cell::Number),
                None => [
                    Cell::Empty,
                    Cell::Empty,
                    machine.function.value(x).map_or(Cell::Empty, Cell::Number),
                ],
            };
            point
                .at
                .to_array()
                .map(Cell::Number)
                .into_iter()
                .chain(has_labels.then_some(label))
                .chain(machines.iter().flat_map(cells))
                .collect()
        };
        write_csv(
            &header.iter().map(String::as_str).collect::<Vec<_>>(),
            scene.points.iter().map(row),
        )
    }

    pub fn script(&self, write: fn(&Recipe, &Model) -> String) -> Result<String, Error> {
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
        let [x, y] = &self.scene.axes.names;
        let (features, target): (&[&str], &str) =
            if model.task.regresses() { (&[x], y) } else { (&[x, y], "class") };
        Ok(write(&Recipe { params: &solution.params, features, target, rows: &rows }, model))
    }

    /// The formats that are text, and need no browser to make.
    pub fn text(&self, format: Format) -> Option<Result<String, Error>> {
        Some(match format {
            Format::Csv => Ok(self.csv()),
            Format::Libsvm => Ok(libsvm(&self.scene)),
            Format::Python => self.script(code::python),
            Format::R => self.script(code::r),
            Format::Svg => Ok(self.sheet().svg()),
            Format::Scene | Format::Png | Format::LiftPng | Format::Html => return None,
        })
    }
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
    let number = |label: &Label| match (
        label.number().filter(|_| !has_text),
        labels.partition_point(|other| *other < label) as f64,
    ) {
        (Some(number), _) => number,
        (None, rank) if labels.len() == 2 => 2.0 * rank - 1.0,
        (None, rank) => rank + 1.0,
    };
    write_libsvm(rows.iter().map(|row| (row.label.as_ref().map_or(1.0, number), row.x().to_vec())))
}
