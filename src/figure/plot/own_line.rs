//! The separator that a student draws, and how good it is.

use glam::DVec2;

use super::guides::Plane;
use super::{Marks, legend};
use crate::figure::glyph::{self, Glyph};
use crate::figure::measure::{self, Measure};
use crate::figure::numbers::short;
use crate::figure::polygon::clipped_ring;
use crate::figure::readouts::Readout;
use crate::figure::shape::{Shape, Stroke};
use crate::figure::{Solution, Subject, Viewport};
use crate::scene::{Id, Layer, OwnLine, Scene};
use crate::svm::Standing;

pub const HANDLE_RADIUS: f64 = 8.0;

/// A line with its w, which is the student's or else the one that suits it best.
pub struct Judged {
    /// In the data's units. It is 0 where no length of w would help.
    pub w: DVec2,
    /// The direction of w, even then.
    pub facing: DVec2,
    /// The points on the wrong side.
    pub errors: Vec<Id>,
    /// 2/‖w‖. With a hard margin and the best w, that of the widest empty street around the line.
    pub width: Option<f64>,
    /// ½‖w‖² + CΣξ. `None` if a hard margin forbids this line or this w.
    pub objective: Option<f64>,
    /// The length along each axis that the kernel sees as 1.
    unit: DVec2,
}

/// A point's distance from the line as the kernel measures it, positive on its own side; and its C.
struct Term {
    id: Id,
    distance: f64,
    c: f64,
}

pub fn judge(line: OwnLine, scene: &Scene, solution: &Solution) -> Option<Judged> {
    let members = solution.members(solution.lead_role(scene)?);
    let weights = solution.weights();
    let unit = DVec2::from_array(solution.similarity()?.scaling().scale[..].try_into().ok()?);
    let normal = line.normal()?;
    // How much longer w is to the kernel than in the data's units.
    let stretch = (normal * unit).length();
    let is_hard = solution.params.is_hard_margin();

    let side = |sign: f64| {
        let facing = sign * normal;
        let term = |&(row, y): &(usize, f64)| {
            let own = &solution.rows[row];
            let distance = y * facing.dot(DVec2::from_slice(own.x()) - line.handles[0]) / stretch;
            Term { id: own.id, distance, c: solution.params.c * weights[row] }
        };
        let terms: Vec<Term> = members.iter().map(term).collect();
        let length =
            line.scale.map_or_else(|| best_length(&terms, is_hard), |scale| scale.abs() * stretch);
        Judged {
            w: facing * length / stretch,
            facing,
            errors: terms.iter().filter(|term| term.distance < 0.0).map(|term| term.id).collect(),
            width: (length > 0.0).then(|| 2.0 / length),
            objective: objective(&terms, length, is_hard),
            unit,
        }
    };
    if let Some(scale) = line.scale {
        return Some(side(scale.signum()));
    }
    let rank = |judged: &Judged| (judged.objective.unwrap_or(f64::INFINITY), judged.errors.len());
    let [one, other] = [1.0, -1.0].map(side);
    Some(if rank(&one) <= rank(&other) { one } else { other })
}

fn objective(terms: &[Term], length: f64, is_hard: bool) -> Option<f64> {
    let slack = |term: &Term| (1.0 - length * term.distance).max(0.0);
    if is_hard {
        return terms.iter().all(|term| slack(term) < 1e-9).then_some(length * length / 2.0);
    }
    Some(length * length / 2.0 + terms.iter().map(|term| term.c * slack(term)).sum::<f64>())
}

/// The ‖w‖ that minimises the objective.
fn best_length(terms: &[Term], is_hard: bool) -> f64 {
    if is_hard {
        let nearest = terms.iter().map(|term| term.distance).fold(f64::INFINITY, f64::min);
        return if nearest > 0.0 { nearest.recip() } else { 0.0 };
    }
    // The objective is convex in ‖w‖, so its slope changes sign once.
    let slope = |length: f64| {
        let violators = terms.iter().filter(|term| length * term.distance < 1.0);
        length - violators.map(|term| term.c * term.distance).sum::<f64>()
    };
    let mut low = 0.0_f64;
    let mut high = (2.0 * terms.iter().map(|term| term.c).sum::<f64>()).sqrt();
    for _ in 0..60 {
        let middle = low.midpoint(high);
        if slope(middle) > 0.0 {
            high = middle;
        } else {
            low = middle;
        }
    }
    low
}

/// Its sides, its street and its errors. `solution` counts even while the subject hides it.
pub fn draw(
    subject: &Subject,
    solution: Option<&Solution>,
    viewport: &Viewport,
    marks: &mut Marks,
) {
    let Subject { scene, palette, .. } = *subject;
    let Some(line) = scene.own_line() else { return };
    let judged = solution.and_then(|solution| judge(line, scene, solution));
    let area = viewport.area.grown(4.0);
    let plane = |w, unit| Plane::new(w, (line.handles[0], 0.0), unit);
    let part = |plane: Plane, depth: &dyn Fn(f64) -> f64, ring: &[DVec2]| {
        clipped_ring(ring, |pixel| depth(plane.f(viewport.to_data(pixel))))
    };

    if let (Some(judged), Some(solution)) = (&judged, solution) {
        if !line.is_revealed
            && scene.draws(Layer::Tint)
            && let (Some(plane), Some(role)) =
                (plane(judged.facing, judged.unit), solution.lead_role(scene))
        {
            for (sign, class) in [-1.0, 1.0].into_iter().zip(solution.sides(scene, role)) {
                let fill = palette.class(class).faded(0.12 * palette.weight);
                marks.shapes.push(Shape::polygon(
                    part(plane, &|f| sign * f, &area.corners()),
                    Some(fill),
                    None,
                ));
            }
        }
        if let Some(plane) = plane(judged.w, judged.unit) {
            if scene.draws(Layer::Street) {
                let street = part(plane, &|f| 1.0 - f, &part(plane, &|f| 1.0 + f, &area.corners()));
                marks.shapes.push(Shape::polygon(street, Some(palette.rival.faded(0.1)), None));
            }
            if scene.draws(Layer::Margins) {
                let chords =
                    [-1.0, 1.0].into_iter().filter_map(|level| plane.chord(level, viewport, area));
                marks.lines(
                    chords.map(Vec::from).collect::<Vec<_>>(),
                    Stroke::dashed(palette.rival, 1.1),
                    "your margins",
                );
            }
        }
        if scene.draws(Layer::Errors) {
            errors(subject, &judged.errors, viewport, marks);
        }
    }
    let chord =
        line.normal().and_then(|normal| plane(normal, DVec2::ONE)?.chord(0.0, viewport, area));
    marks.lines(
        Vec::from_iter(chord.map(Vec::from)),
        Stroke::solid(palette.rival, 2.4),
        "your line",
    );
}

fn errors(subject: &Subject, errors: &[Id], viewport: &Viewport, marks: &mut Marks) {
    let color = subject.palette.rival;
    let placed =
        errors.iter().filter_map(|&id| Some(viewport.to_screen(subject.scene.point(id)?.at)));
    let at: Vec<DVec2> = placed.filter(|&at| viewport.area.contains(at)).collect();
    if !at.is_empty() {
        let radius = glyph::radius(subject, viewport.area.size());
        marks.shapes.push(glyph::slashes(at, radius, color));
        marks.explain(
            legend::slashed(Glyph::plain(None), color, subject.palette),
            "on your wrong side",
        );
    }
}

/// They lie over the points, since they are what the pointer takes first.
pub fn handles(subject: &Subject, viewport: &Viewport) -> Vec<Shape> {
    let palette = subject.palette;
    let handle = |at| Shape::Circle {
        centre: viewport.to_screen(at),
        radius: HANDLE_RADIUS,
        fill: Some(palette.paper),
        stroke: Some(Stroke::solid(palette.rival, 3.0)),
    };
    subject.scene.own_line().into_iter().flat_map(|line| line.handles).map(handle).collect()
}

/// The student's numbers, each beside the optimum's once that is revealed.
pub fn readouts(line: OwnLine, subject: &Subject) -> Vec<Readout> {
    let Some(solution) = subject.solution else { return Vec::new() };
    let judged = judge(line, subject.scene, solution);
    let judged = judged.as_ref();
    let best_errors = subject.lead().map(|best| {
        let fits = best.points(solution.params.task);
        fits.filter(|fit| fit.standing == Standing::Misclassified).count() as f64
    });
    let objective = if solution.params.is_hard_margin() {
        "objective ½‖w‖²"
    } else {
        "objective ½‖w‖² + CΣξ"
    };
    let best = |name| measure::number(name, subject);
    let rows = [
        (Layer::Score, "errors", judged.map(|own| own.errors.len() as f64), best_errors),
        (
            Layer::MarginWidth,
            "margin width",
            judged.and_then(|own| own.width),
            best(Measure::MarginWidth),
        ),
        (Layer::Function, objective, judged.and_then(|own| own.objective), best(Measure::Primal)),
    ];
    let number = |value: Option<f64>| value.map_or("none".into(), |value| short(value, 3));
    let readout = |(_, label, own, best)| {
        let beside =
            if line.is_revealed { format!(" (optimum {})", number(best)) } else { String::new() };
        Readout::new(format!("Your {label}"), number(own) + &beside)
    };
    rows.into_iter().filter(|(layer, ..)| subject.scene.draws(*layer)).map(readout).collect()
}
