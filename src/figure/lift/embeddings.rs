//! The two ways of placing points in a space where the boundary is flat.

use std::rc::Rc;

use glam::{DMat2, DVec2, DVec3, dvec2};

use super::space::{Embedding, SHEET_NODES, Unscaled};
use crate::figure::Solution;
use crate::figure::numbers::percent;
use crate::scene::{Id, Window};
use crate::svm::projection::components;
use crate::svm::{Grid, Standing, Status, Trained};

/// The principal components are those of this many of the points, spread evenly through the rest.
/// Placing a point takes a kernel value for each, so very many points get fewer.
fn landmark_count(points: usize) -> usize {
    points.min(200).min(500_000 / points.max(1))
}

/// `solution` is the linear fit to the features, which `lift` gives for any place.
pub fn by_features(
    solution: Rc<Solution>,
    lift: &dyn Fn(DVec2) -> DVec3,
    names: [&'static str; 3],
    window: Window,
) -> Embedding {
    let affine = affine(&solution);
    let points = solution.rows.iter().map(|row| (row.id, DVec3::from_slice(row.x()))).collect();
    let sheet = |_, at| (lift(at), affine.map_or(0.0, |(w, b)| w.dot(lift(at)) + b));
    Embedding::new(
        solution,
        window,
        Unscaled { points, sheet: &sheet, affine, names, is_round: false },
    )
}

/// w and b of a linear fit in three dimensions.
pub fn affine(solution: &Solution) -> Option<(DVec3, f64)> {
    let function = &solution.machines().first()?.function;
    Some((DVec3::from_slice(&function.slope()?), function.at(&[0.0; 3])))
}

/// The share of its points that a fit to hand-made features gets right.
pub fn accuracy(solution: &Solution) -> Option<f64> {
    let fits = || {
        solution
            .machines()
            .first()
            .into_iter()
            .flat_map(|machine| machine.points(solution.params.task))
    };
    let right = fits()
        .filter(|fit| fit.standing != Standing::Misclassified && (fit.f != 0.0 || fit.target < 0.0))
        .count();
    solution.model.is_some().then(|| right as f64 / fits().count() as f64)
}

pub fn features_caption(solution: &Solution) -> String {
    let outcome = match (accuracy(solution), &solution.fit.failure) {
        (Some(share), _) => format!(
            "A linear SVM trained here gets {} right. Its flat plane is the purple curve on the plot.",
            percent(share)
        ),
        (_, Some(failure)) if solution.fit.status != Status::NotSeparable => {
            failure.reason.message()
        }
        _ => "No flat plane separates the classes here.".into(),
    };
    format!("An explicit feature map, which owes nothing to the kernel. {outcome}")
}

/// Along w and two principal components. Those two are turned within their plane to lie as
/// `earlier` had them, or else as the input axes do, so that the picture never flips.
pub fn by_kernel(
    solution: &Rc<Solution>,
    machine: &Trained,
    window: Window,
    earlier: Option<&Embedding>,
) -> Option<Embedding> {
    let members: Vec<usize> =
        (0..solution.rows.len()).filter(|&row| machine.values[row].is_some()).collect();
    let count = landmark_count(members.len());
    let landmarks: Vec<usize> =
        (0..count).map(|index| members[index * members.len() / count]).collect();
    let [first, second] = components(&solution.similarity()?, &landmarks, machine)?;
    let along_f = dvec2(first.along_f, second.along_f);

    let place = |&row: &usize| {
        let own = &solution.rows[row];
        let f = machine.values[row].unwrap_or(0.0);
        (
            own.id,
            (dvec2(first.partial.at(own.x()), second.partial.at(own.x())) - along_f * f).extend(f),
        )
    };
    let mut points: Vec<(Id, DVec3)> = members.iter().map(place).collect();
    let guide = |id: Id, row: usize| match earlier {
        Some(earlier) => earlier
            .points
            .binary_search_by_key(&id, |point| point.0)
            .ok()
            .map(|index| earlier.points[index].1.truncate()),
        None => Some((DVec2::from_slice(solution.rows[row].x()) - window.centre()) / window.size()),
    };
    let turn = best_turn(
        points
            .iter()
            .zip(&members)
            .filter_map(|(&(id, at), &row)| Some((at.truncate(), guide(id, row)?)))
            .collect(),
    );
    for (_, at) in &mut points {
        *at = (turn * at.truncate()).extend(at.z);
    }

    let grid = Grid {
        x: [window.min.x, window.max.x],
        y: [window.min.y, window.max.y],
        width: SHEET_NODES,
        height: SHEET_NODES,
    };
    let [across, up, f] =
        [&first.partial, &second.partial, &machine.function].map(|function| function.field(&grid));
    let across = across.ok()?;
    let up = up.ok()?;
    let f = f.ok()?;
    let sheet = |node: usize, _| {
        ((turn * (dvec2(across[node], up[node]) - along_f * f[node])).extend(f[node]), f[node])
    };
    let unscaled = Unscaled {
        points,
        sheet: &sheet,
        affine: Some((DVec3::Z, 0.0)),
        names: ["", "", "along w"],
        is_round: true,
    };
    Some(Embedding::new(solution.clone(), window, unscaled))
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

pub fn kernel_caption(points: usize) -> String {
    let count = landmark_count(points);
    let sample =
        if points > count { format!(" (of {count} of the points)") } else { String::new() };
    format!(
        "A projection of the kernel’s feature space. Up is along w, so the margin is a flat slab; the ground spans the two leading principal components{sample} orthogonal to w. The sheet is the plot, bent."
    )
}
