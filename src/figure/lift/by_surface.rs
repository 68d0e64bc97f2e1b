//! The lift that raises each place to the height f(x).

use glam::{DVec2, DVec3};

use super::bumps::Bumps;
use super::embedding::{Cube, Embedding, Ground};
use crate::scene::{Id, Lift, Point, Staging};
use crate::svm::Task;

pub fn embed(ground: &Ground) -> Embedding {
    let subject = &ground.subject;
    let scene = subject.scene;
    let window = ground.window();
    let bumps = Bumps::of(subject);
    let added = scene.staging().map_or(Staging::WHOLE, |staging| staging.bumps);
    let height = |at: DVec2, f: f64| bumps.as_ref().map_or(f, |bumps| bumps.sum(added, at, f));

    let raised = |point: &Point| {
        let f =
            subject.lead().map_or(Some(0.0), |machine| Some(subject.fit_of(machine, point)?.f))?;
        window.contains(point.at).then(|| (point.id, point.at.extend(height(point.at, f)), f))
    };
    let points: Vec<(Id, DVec3, f64)> = scene.points.iter().filter_map(raised).collect();
    let tallest = points.iter().map(|(.., f)| f.abs()).fold(0.0, f64::max);
    let partial = points.iter().map(|(_, at, _)| 1.1 * at.z.abs()).fold(0.0, f64::max);
    let mut range = range_of_f(ground, tallest).max(partial);
    if scene.axes.is_line
        && let Some(bumps) = &bumps
    {
        // Beside f, the picture shows each of the bumps that it is the sum of.
        range = range.max(1.15 * bumps.tallest());
    }

    let cube =
        Cube { centre: window.centre().extend(0.0), half: (window.size() / 2.0).extend(range) };
    let f = ground.f();
    let [x, y] = scene.axes.names.clone();
    Embedding {
        lift: Lift::Surface,
        points: points.into_iter().map(|(id, at, _)| (id, cube.place(at))).collect(),
        sheet: ground.sheet(|at| {
            let height = height(at, f(at));
            (cube.place(at.extend(height)), height)
        }),
        window,
        cube,
        floor: 0.0,
        plane: subject.lead().map(|_| cube.plane(DVec3::Z, 0.0)),
        names: [x, y, "f".into()],
    }
}

/// Every point fits, and the surface may rise somewhat further before it is cut off.
fn range_of_f(ground: &Ground, tallest: f64) -> f64 {
    let window = ground.window();
    let f = ground.f();
    const PROBES: u32 = 24;
    let probe = |index: u32| {
        DVec2::new((index % PROBES).into(), (index / PROBES).into()) / f64::from(PROBES - 1)
    };
    let peak = (0..PROBES * PROBES)
        .map(|index| f(window.min + probe(index) * window.size()).abs())
        .fold(0.0, f64::max);
    match ground.subject.scene.params.task {
        Task::OneClass if peak > 0.0 => {
            1.08 * peak.min(12.0 * tallest).max(tallest).max(1e-3 * peak)
        }
        _ => 1.08 * peak.min(1.7 * tallest).max(tallest).max(1.4),
    }
}
