//! How much of the lift is on show, and from where it is seen.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec2, DVec3, dvec2};

use crate::scene::{Camera, Lift, Scene, Stage, Staging};

/// A slab shows best from this much lower down than a landscape does.
const SLAB_DIP: f64 = 0.36;

/// A staged lift is wide and low, and a higher camera would have to stand far back.
const HIGHEST_STAGED_TILT: f64 = 0.42;

/// Each number runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub camera: Camera,
    pub rise: f64,
    /// How much of the box's height the picture leaves room for.
    pub room: f64,
    /// How far the plane has slid in, and how strongly it shows.
    pub slide: f64,
    pub plane: f64,
    /// How strongly the fit shows on the sheet and on the points.
    pub answer: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    Top,
    Side,
    EdgeOn,
}

fn dip(lift: Lift) -> f64 {
    if lift == Lift::Surface { 0.0 } else { SLAB_DIP }
}

/// The turn and tilt nearest to this turn from which a plane with this normal is a line.
fn edge_on(turn: f64, normal: DVec3) -> DVec2 {
    let lean = normal.x * turn.sin() - normal.y * turn.cos();
    let tilt = (-lean / normal.z).atan();
    if tilt.abs() < 0.3 {
        return dvec2(turn, tilt);
    }
    let level = normal.y.atan2(normal.x);
    dvec2(level + PI * ((turn - level) / PI).round(), 0.0)
}

impl Viewpoint {
    /// As a scene keeps it. `normal` is that of the plane, in the box.
    pub fn camera(self, scene: &Scene, normal: DVec3) -> Camera {
        let turn = scene.view.camera.turn;
        let angles = match self {
            Self::Top => dvec2(2.0 * PI * (turn / (2.0 * PI)).round(), FRAC_PI_2),
            Self::Side => dvec2(FRAC_PI_2 * (turn / FRAC_PI_2).round(), 0.0),
            Self::EdgeOn => edge_on(turn, normal),
        };
        Camera { turn: angles.x, tilt: angles.y + dip(scene.view.lift), zoom: 1.0 }
    }
}

impl Pose {
    pub fn new(scene: &Scene, normal: DVec3) -> Self {
        let view = &scene.view;
        let mut camera = Camera { tilt: view.camera.tilt - dip(view.lift), ..view.camera };
        let mut pose = Self {
            camera,
            rise: view.raise,
            room: view.raise,
            slide: 1.0,
            plane: view.raise.powi(3),
            answer: 1.0,
        };
        if let Some(staging) = scene.staging() {
            // The user's own turning is added to the stage's.
            let usual = dvec2(Camera::default().turn, Camera::default().tilt - dip(view.lift));
            let change =
                staged_angles(staging, usual.with_y(usual.y.min(HIGHEST_STAGED_TILT)), normal)
                    - usual;
            camera.turn += change.x;
            camera.tilt += change.y;
            let dropped = staging.into_stage(Stage::Drop);
            pose = Self {
                camera,
                rise: staging.into_stage(Stage::Rise) - dropped,
                room: staging.into_stage(Stage::Tilt) - dropped,
                slide: staging.into_stage(Stage::Plane),
                plane: (1.0 - dropped).powi(3),
                answer: staging.into_stage(Stage::Cut),
            };
        }
        pose.camera.tilt = pose.camera.tilt.clamp(-FRAC_PI_2, FRAC_PI_2);
        pose
    }
}

fn staged_angles(staging: Staging, usual: DVec2, normal: DVec3) -> DVec2 {
    let top = dvec2(0.0, FRAC_PI_2);
    let moves = [
        (Stage::Tilt, usual),
        (Stage::Gap, edge_on(usual.x, normal)),
        (Stage::Cut, usual),
        (Stage::Drop, top),
    ];
    moves
        .into_iter()
        .fold(top, |angles, (stage, next)| angles.lerp(next, staging.into_stage(stage)))
}
