//! What the lifted view shows, in a sentence or two.

use super::bumps::Bumps;
use super::by_kernel::landmark_count;
use super::embedding::Embedding;
use crate::figure::Subject;
use crate::figure::numbers::{counted, short};
use crate::scene::{Lift, Stage, Staging};

pub fn caption(subject: &Subject, embedding: &Embedding) -> String {
    let divider = if subject.scene.axes.is_line { "line" } else { "plane" };
    if let Some(staging) = subject.scene.staging() {
        return of_stage(subject, embedding, staging, divider);
    }
    match embedding.lift {
        Lift::Surface => of_surface(subject, embedding, divider),
        Lift::Features => without_plane(subject, embedding, divider).unwrap_or(format!(
            "The model is a linear SVM on your features. Where its {divider} cuts the lifted plot is the boundary."
        )),
        Lift::Kernel => {
            let count = landmark_count(embedding.points.len());
            let sample = if embedding.points.len() > count { format!(", of {count} of the points") } else { String::new() };
            format!(
                "A shadow of the kernel’s feature space. Up is along w, so the boundary is a level {divider}. Across are the leading principal components{sample}."
            )
        }
    }
}

/// Why no plane is drawn, if none is.
fn without_plane(subject: &Subject, embedding: &Embedding, divider: &str) -> Option<String> {
    match subject.lead() {
        None => Some(format!("There is no model, and so no {divider}.")),
        Some(machine) if machine.is_flat => {
            Some(format!("No {divider} does better here than none at all: w = 0."))
        }
        Some(_) if embedding.plane.is_none() => Some(format!(
            "The model also uses features that are on no axis, so its {divider} cannot be drawn here."
        )),
        Some(_) => None,
    }
}

fn of_surface(subject: &Subject, embedding: &Embedding, divider: &str) -> String {
    if subject.lead().is_none() {
        return "With a model, each place is lifted to the height f(x).".into();
    }
    let bumps = Bumps::of(subject);
    if bumps.is_some() && subject.scene.axes.is_line {
        return "Each thin curve is a Gaussian, centred on a support vector. With b they add up to f, the thick curve.".into();
    }
    if let Some(bump) = bumps.as_ref().and_then(|bumps| bumps.featured(subject)) {
        let cut = if bump.height.abs() > embedding.cube.half.z { ", cut off here" } else { "" };
        return format!(
            "The green wires are this support vector’s own bump, of height {}{cut}. f is the sum of all such bumps, plus b.",
            short(bump.height, 3)
        );
    }
    format!(
        "Each place is lifted to the height f(x). The {divider} at height 0 cuts it along the boundary."
    )
}

fn of_stage(subject: &Subject, embedding: &Embedding, staging: Staging, divider: &str) -> String {
    let stage = staging.stage();
    if stage >= Stage::Gap
        && let Some(excuse) = without_plane(subject, embedding, divider)
    {
        return excuse;
    }
    let shape = if subject.scene.axes.is_line { "straight" } else { "flat" };
    let is_parted = || {
        let task = subject.scene.params.task;
        subject
            .lead()
            .is_some_and(|machine| machine.points(task).all(|fit| fit.target * fit.f > 0.0))
    };
    match stage {
        Stage::Flat if subject.scene.axes.is_line => "The points lie on a line.".into(),
        Stage::Flat => "The points lie in a flat plane.".into(),
        Stage::Tilt => "Seen from the side, there is room above that plane.".into(),
        Stage::Rise => of_rise(subject, embedding, staging),
        Stage::Gap if !subject.scene.params.task.classifies() => {
            "Seen edge-on, each point has its height f.".into()
        }
        Stage::Gap if is_parted() => "Seen edge-on, a gap opens between the classes.".into(),
        Stage::Gap => "Seen edge-on, the fit finds no clean gap between the classes.".into(),
        Stage::Plane if !subject.scene.params.task.classifies() => {
            format!("A level {divider} slides in at height 0.")
        }
        Stage::Plane if is_parted() => {
            format!("A {shape} {divider} slides in between the classes, and parts them.")
        }
        Stage::Plane => {
            format!("A {shape} {divider} slides in, and leaves some points on the wrong side.")
        }
        Stage::Cut if embedding.lift == Lift::Kernel => {
            format!("Each point is classed by its side of the {divider}.")
        }
        Stage::Cut => format!("The {divider} cuts the lifted plot where f = 0."),
        Stage::Drop => "Dropped back onto the plot, that cut is the boundary.".into(),
    }
}

fn of_rise(subject: &Subject, embedding: &Embedding, staging: Staging) -> String {
    match (embedding.lift, Bumps::of(subject)) {
        (Lift::Features, _) => format!("Each point rises to the height of {}.", embedding.names[2]),
        (Lift::Kernel, _) => "Each point moves to its place in the kernel’s feature space.".into(),
        (Lift::Surface, None) => "Each place rises to the height f(x).".into(),
        (Lift::Surface, Some(bumps)) => match bumps.featured(subject) {
            Some(bump) => format!(
                "Support vector {} of {} adds a Gaussian bump of height αy = {}.",
                staging.bumps.ceil(),
                bumps.list.len(),
                short(bump.height, 3)
            ),
            None => format!(
                "With b = {}, the {} add up to f.",
                short(bumps.b, 3),
                counted(bumps.list.len(), "bump")
            ),
        },
    }
}
