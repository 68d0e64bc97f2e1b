//! Convex hulls, and their overlap.

use glam::{DVec2, dvec2};
use svm_lab::figure::plot::hulls::{convex_hull, overlap};
use svm_lab::scene::Random;
use svm_lab::svm::kernel::LINEAR;
use svm_lab::svm::{Params, Status, Svm, extent};

fn hull(points: &[[f64; 2]]) -> Vec<DVec2> {
    convex_hull(points.iter().copied().map(DVec2::from).collect())
}

fn square(corner: f64, side: f64) -> Vec<DVec2> {
    let far = corner + side;
    hull(&[[corner, corner], [far, far], [corner, far], [far, corner]])
}

fn area(ring: &[DVec2]) -> f64 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0).sum()
}

#[test]
fn a_hull_keeps_only_corners() {
    let cluttered = [[1., 1.], [2., 2.], [0., 0.], [1., 0.], [2., 0.], [0., 2.], [2., 2.]];
    assert_eq!(hull(&cluttered), [[0., 0.], [2., 0.], [2., 2.], [0., 2.]].map(DVec2::from));
    assert_eq!(hull(&[[1., 1.], [3., 3.], [2., 2.]]), [dvec2(1.0, 1.0), dvec2(3.0, 3.0)]);
    assert_eq!(hull(&[[1., 1.]; 4]), [DVec2::ONE]);
    assert!(hull(&[]).is_empty());
}

#[test]
fn an_overlap_is_what_both_hold() {
    for (other, shared) in
        [(square(1.0, 2.0), 1.0), (square(0.5, 0.5), 0.25), (square(3.0, 1.0), 0.0)]
    {
        assert_eq!(area(&overlap(&[square(0.0, 2.0), other.clone()])), shared);
        assert_eq!(area(&overlap(&[other, square(0.0, 2.0)])), shared);
    }
    let crossing = overlap(&[hull(&[[-1., 1.], [3., 1.]]), square(0.0, 2.0)]);
    let [left, right] = extent(crossing.iter().map(|at| at.x));
    assert!(left.abs() < 1e-12 && (right - 2.0).abs() < 1e-12);
    assert!(crossing.iter().all(|at| (at.y - 1.0).abs() < 1e-12));
}

#[test]
fn hulls_overlap_just_when_the_solver_finds_no_hard_margin() {
    let mut overlaps = 0;
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let sides: [Vec<DVec2>; 2] =
            [0.0, 1.5].map(|shift| (0..8).map(|_| random.normal() + shift).collect());
        let mut svm =
            Svm::new(Params { kernel: LINEAR, c: f64::INFINITY, ..Params::default() }).unwrap();
        for (side, label) in sides.iter().zip(["A", "B"]) {
            for at in side {
                svm.add(&at.to_array(), Some(label.into())).unwrap();
            }
        }
        let do_meet = !overlap(&sides.map(convex_hull)).is_empty();
        let expected = if do_meet { Status::NotSeparable } else { Status::Optimal };
        assert_eq!(svm.fit().status, expected, "seed {seed}");
        overlaps += usize::from(do_meet);
    }
    assert!((20..180).contains(&overlaps), "both outcomes are tried");
}
