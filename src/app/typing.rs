//! Labels and points that the user types or pastes.

use glam::DVec2;

use crate::formats::attributes::number;
use crate::formats::table::{Choice, Table};
use crate::scene::{Edit, Scene};
use crate::svm::{Error, Label};

/// A number, if it reads as one and the other labels are numbers too.
pub fn label(scene: &Scene, text: &str) -> Option<Label> {
    let text = text.trim();
    if text.is_empty() {
        return None;
    }
    let mut labels = scene.points.iter().filter_map(|point| scene.label(point));
    let are_numbers = labels.all(|label| label.number().is_some());
    Some(match number("", text) {
        Ok(number) if are_numbers && number.is_finite() => number.into(),
        _ => text.into(),
    })
}

/// A new point. With no class typed, a classifier's point gets the `usual` one.
pub fn typed_point(scene: &Scene, [x, y, class]: [&str; 3], usual: usize) -> Result<Edit, Error> {
    let y = if scene.axes.is_line { 0.0 } else { number(&scene.axes.names[1], y)? };
    let at = DVec2::new(number(&scene.axes.names[0], x)?, y);
    let usual = scene.params.task.classifies().then(|| scene.classes[usual].clone());
    Ok(Edit::Append(vec![(at, label(scene, class).or(usual))]))
}

/// More points, from rows of x, y and perhaps a class; and which rows were left out.
pub fn pasted_points(table: &Table) -> Result<(Edit, Option<String>), Error> {
    let width = table.columns.len();
    let choice = if width <= 3 && table.can_be_axis(0) && table.can_be_axis(1) {
        Choice { x: 0, y: 1, class: (width == 3).then_some(2) }
    } else {
        table.guess()?
    };
    let picked = table.pick(choice)?;
    let points = picked.points.into_iter().map(|(at, label)| (at.into(), label));
    Ok((Edit::Append(points.collect()), picked.left_out))
}
