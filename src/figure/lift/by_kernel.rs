//! A shadow of the kernel's feature space: along w, and along two principal components.

use glam::{DMat2, DVec2, DVec3, dvec2};

use super::embedding::{BOTTOM, Cube, Embedding, Ground};
use crate::scene::{Id, Lift};
use crate::svm::projection::components;

/// The principal components are those of this many of the points, spread evenly through the rest.
/// Placing a point takes a kernel value for each, so very many points get fewer.
pub fn landmark_count(points: usize) -> usize {
    points.min((80_000 / points.max(1)).clamp(40, 160))
}

pub fn embed(ground: &Ground) -> Result<Embedding, &'static str> {
    let subject = &ground.subject;
    let (solution, machine) =
        subject.solution.zip(subject.lead()).ok_or("This projection needs a model.")?;
    machine
        .norm
        .ok_or("This kernel is not positive semidefinite, so it has no feature space to show.")?;
    let members: Vec<usize> =
        (0..solution.rows.len()).filter(|&row| machine.values[row].is_some()).collect();
    let count = landmark_count(members.len());
    let landmarks: Vec<usize> =
        (0..count).map(|index| members[index * members.len() / count]).collect();
    let [first, second] = solution
        .similarity()
        .and_then(|similarity| components(&similarity, &landmarks, machine))
        .ok_or("With w = 0 there is no direction to look along.")?;

    let along_f = dvec2(first.along_f, second.along_f);
    let place = |&row: &usize| {
        let own = &solution.rows[row];
        let f = machine.values[row].unwrap_or(0.0);
        let partial = dvec2(first.partial.at(own.x()), second.partial.at(own.x()));
        (own.id, (partial - along_f * f).extend(f))
    };
    let mut points: Vec<(Id, DVec3)> = members.iter().map(place).collect();

    // The components are turned to lie as the plot's axes do, so that the picture never flips.
    let window = ground.window();
    let on_plot = |at: DVec2| 2.0 * (at - window.centre()) / window.size();
    let pair = |((_, at), &row): (&(Id, DVec3), &usize)| {
        (at.truncate(), on_plot(solution.rows[row].place()))
    };
    let turn = best_turn(points.iter().zip(&members).map(pair).collect());
    for (_, at) in &mut points {
        *at = (turn * at.truncate()).extend(at.z);
    }

    let mut cube = Cube::around(points.iter().map(|(_, at)| *at));
    cube.half = DVec2::splat(cube.half.x.max(cube.half.y)).extend(cube.half.z);
    let f = ground.f();
    Ok(Embedding {
        lift: Lift::Kernel,
        points: points.into_iter().map(|(id, at)| (id, cube.place(at))).collect(),
        // Its shadow would fold over itself and hide the points, so it stays on the floor.
        sheet: ground.sheet(|at| (on_plot(at).extend(BOTTOM), f(at))),
        window,
        cube,
        floor: BOTTOM,
        plane: Some(cube.plane(DVec3::Z, 0.0)),
        names: ["across w", "", "along w"].map(Into::into),
    })
}

/// The rotation or reflection that best takes the first of each pair to the second.
fn best_turn(pairs: Vec<(DVec2, DVec2)>) -> DMat2 {
    let mean = pairs.iter().map(|pair| pair.0).sum::<DVec2>() / pairs.len() as f64;
    let fit = |mirror: DVec2| {
        (
            pairs
                .iter()
                .map(|&(from, to)| ((from - mean) * mirror, to))
                .map(|(from, to)| dvec2(from.dot(to), from.perp_dot(to)))
                .sum::<DVec2>(),
            mirror,
        )
    };
    let plain = fit(DVec2::ONE);
    let mirrored = fit(dvec2(1.0, -1.0));
    let (agreement, mirror) = if mirrored.0.length() > plain.0.length() { mirrored } else { plain };
    let rotation = agreement.normalize_or(DVec2::X);
    DMat2::from_cols(rotation, rotation.perp()) * DMat2::from_diagonal(mirror)
}
