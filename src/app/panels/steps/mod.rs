//! SMO on the present points, to be played, stepped and scrubbed.

mod chart;

use std::any::Any;
use std::rc::Rc;

use glam::DVec2;

use super::{Activity, Input, Kind, Panel, Sight, Watch, numeral};
use crate::app::Change;
use crate::app::marks::Marks;
use crate::app::motion::Stopwatch;
use crate::figure::field::Lattice;
use crate::figure::measure::Measure;
use crate::figure::numbers::{denoised, short};
use crate::figure::shape::{Figure, Polyline, Shape, Stroke};
use crate::figure::{Solution, Viewport};
use crate::lessons::Action;
use crate::scene::{Id, PanelName, Scene};
use crate::svm::{Budget, Role, Sampler, Task, Walk};

pub static KIND: Kind = Kind {
    excuse,
    measures: &[Measure::SmoStep, Measure::SmoDone],
    ..Kind::new::<Stepping>(PanelName::Steps, "Solver steps", "SMO, one pair of points at a time")
};

/// The numbers of its charts.
pub const PAIR_BOX: usize = 0;
pub const OBJECTIVES: usize = 1;

/// The milliseconds that the first step is shown for. Later ones go by ever faster.
const FIRST_PAUSE: f64 = 900.0;
/// How much of that pause is skipped, so that Play answers soon.
const HEAD_START: f64 = 0.7;
/// The multiply-adds allowed to tracing one step's boundary.
const TRACING_WORK: usize = 6_000_000;

fn excuse(scene: &Scene) -> Option<&'static str> {
    if scene.params.task != Task::Svc {
        Some("These steps are those of C-SVC. The other tasks have other constraints on α.")
    } else if scene.params.c.is_infinite() {
        Some("With a hard margin, α has no upper bound and so no box. Choose a finite C.")
    } else {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Play,
    Pause,
    Go(usize),
}

struct Playing {
    stopwatch: Stopwatch,
    /// The part of a step that has gone by.
    part: f64,
    stop: usize,
}

#[derive(Default)]
pub struct Stepping {
    watch: Watch<(Rc<Solution>, Option<Role<usize>>)>,
    walk: Option<Walk>,
    /// The id of each of the walk's points.
    ids: Vec<Id>,
    /// The step asked for, which may lie past the end.
    wanted: usize,
    playing: Option<Playing>,
    traced: Watch<(usize, Viewport)>,
    boundary: Rc<[Polyline]>,
    alphas: Vec<f64>,
}

impl Panel for Stepping {
    fn work(&mut self, input: &Input, budget: &mut Budget) {
        let Input { scene, solution, viewport, .. } = *input;
        let role = solution.lead_role(scene);
        if self.watch.is_new((solution.clone(), role)) {
            self.restart(solution, role);
        }
        if let Some(walk) = &mut self.walk {
            walk.run(budget);
        }
        self.play_on(input.frame.now);
        if self.traced.is_new((self.step(), viewport)) {
            self.trace(&viewport);
        }
    }

    fn activity(&self) -> Activity {
        if self.walk.as_ref().is_some_and(|walk| !walk.is_finished()) {
            Activity::Toiling
        } else if self.is_playing() {
            Activity::Playing
        } else {
            Activity::Idle
        }
    }

    fn figure(&self, Sight { subject, .. }: &Sight, chart: usize, size: DVec2) -> Option<Figure> {
        let walk = self.walk.as_ref()?;
        if chart == OBJECTIVES {
            let has_primal = subject.scene.model_params().is_definite(2);
            return Some(chart::objectives(walk, self.step(), has_primal, size, subject.palette));
        }
        let [first, second] = match self.pair() {
            Some(pair) => pair.map(|id| format!("α of point {}", numeral(subject.scene, id))),
            None => ["α of one point".into(), "α of another".into()],
        };
        Some(chart::pair_box(walk, self.step(), [&first, &second], size, subject.palette))
    }

    fn obey(&mut self, command: &dyn Any) {
        match command.downcast_ref() {
            Some(Command::Play) if self.is_at_end() => self.play(0, usize::MAX),
            Some(Command::Play) => self.play(self.step(), usize::MAX),
            Some(Command::Pause) => self.go(self.step()),
            Some(&Command::Go(step)) => self.go(step),
            None => {}
        }
    }

    fn perform(&mut self, action: &Action, _: &Scene, is_calm: bool) -> Option<Change> {
        match *action {
            Action::Smo(step) if is_calm => self.go(step),
            Action::Smo(step) => self.play(0, step),
            _ => {}
        }
        None
    }

    fn mark(&self, sight: &Sight, marks: &mut Marks) {
        let color = sight.subject.palette.rival;
        let stroke = Stroke::solid(color.faded(0.6), 4.5);
        marks.outlines(std::slice::from_ref(&self.boundary), stroke, "SMO so far");
        if self.is_at_end() {
            return;
        }
        let lit = self.ids.iter().zip(&self.alphas).filter(|(_, alpha)| **alpha > 0.0);
        marks.shapes.push(Shape::Marks {
            glyph: vec![Shape::disc(DVec2::ZERO, sight.halo_radius(), color.faded(0.2))],
            reach: sight.halo_radius() + 1.0,
            at: lit.filter_map(|(&id, _)| sight.place_of(id)).collect(),
        });
        if let Some(pair) = self.pair() {
            marks.link(sight, pair);
        }
    }

    fn measure(&self, measure: Measure, _: &Scene) -> Option<f64> {
        Some(if measure == Measure::SmoDone { self.is_at_end().into() } else { self.step() as f64 })
    }
}

impl Stepping {
    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn last(&self) -> usize {
        self.walk.as_ref().map_or(0, |walk| walk.steps.len() - 1)
    }

    pub fn step(&self) -> usize {
        self.wanted.min(self.last())
    }

    fn is_at_end(&self) -> bool {
        self.wanted >= self.last() && self.walk.as_ref().is_some_and(Walk::is_finished)
    }

    fn go(&mut self, step: usize) {
        // The end stays the end, whatever the next edit does to the number of steps.
        self.wanted = if step >= self.last() { usize::MAX } else { step };
        self.playing = None;
    }

    fn play(&mut self, from: usize, stop: usize) {
        self.wanted = from;
        self.playing = Some(Playing { stopwatch: Stopwatch::default(), part: HEAD_START, stop });
    }

    fn play_on(&mut self, now: f64) {
        let Some(Playing { stopwatch, part, stop }) = &mut self.playing else { return };
        *part += stopwatch.lap(now) / FIRST_PAUSE * (1.0 + self.wanted as f64 / 2.5);
        self.wanted = self.wanted.saturating_add(*part as usize);
        *part = part.fract();
        let stop = *stop;
        if self.wanted >= stop || self.is_at_end() || self.walk.is_none() {
            self.go(stop);
        }
    }

    fn restart(&mut self, solution: &Solution, role: Option<Role<usize>>) {
        // The solution can trail the scene, and so be one that SMO does not apply to.
        let members = match role {
            Some(role) if solution.params.c.is_finite() => solution.members(role),
            _ => Vec::new(),
        };
        let weights = solution.weights();
        let rows: Vec<usize> = members.iter().map(|&(row, _)| row).collect();
        let targets: Vec<_> = members.iter().map(|&(row, y)| (y, weights[row])).collect();
        self.walk = match solution.similarity() {
            Some(all) if !rows.is_empty() => {
                Some(Walk::new(all.among(&rows), &targets, solution.params.c))
            }
            _ => None,
        };
        self.ids = rows.iter().map(|&row| solution.rows[row].id).collect();
        self.traced = Watch::default();
    }

    fn trace(&mut self, viewport: &Viewport) {
        let Some(walk) = &self.walk else {
            self.boundary = Rc::default();
            return;
        };
        let function = walk.function(self.step());
        let [finer @ .., coarsest] =
            [4.0, 7.0, 12.0, 20.0, 40.0].map(|cell| Lattice::new(viewport, cell));
        let is_cheap = |lattice: &Lattice| {
            Sampler::new(&function, &lattice.grid).cost(&function) <= TRACING_WORK
        };
        let lattice = finer.into_iter().find(is_cheap).unwrap_or(coarsest);
        let values = function.field(&lattice.grid);
        self.boundary = values.map_or(Rc::default(), |values| lattice.fill(values).level_set(0.0));
        self.alphas = walk.alphas(self.step());
    }

    fn pair(&self) -> Option<[Id; 2]> {
        Some(self.walk.as_ref()?.steps[self.step()].pair?.map(|(point, _)| self.ids[point]))
    }

    pub fn caption(&self, scene: &Scene) -> String {
        let Some(walk) = &self.walk else { return "SMO needs points of two classes.".into() };
        let state = walk.steps[self.step()];
        let Some(pair) = state.pair else {
            return "SMO starts from α = 0, and improves two α at a time. Its boundary so far is the purple one on the plot.".into();
        };
        let is_definite = scene.model_params().is_definite(2);
        let [first, second] = pair.map(|(point, _)| numeral(scene, self.ids[point]));
        let [before, after] = alphas_text(pair.map(|(_, alphas)| alphas));
        let moved = format!("points {first} and {second} take their α from {before} to {after}");
        let ending = if !self.is_at_end() {
            ""
        } else if !walk.has_converged {
            ". SMO has still not converged, and is stopped here. It needs steps in proportion to C"
        } else if is_definite {
            ". No pair can improve any more, and the boundary is the lab’s own"
        } else {
            ". No pair can improve any more. This kernel is indefinite, so the lab may have stopped elsewhere"
        };
        let so_far = if walk.is_finished() { "" } else { " so far" };
        let count = format!("Step {} of {}{so_far}", self.step(), self.last());
        let [primal, dual] = [state.primal, state.dual].map(|value| short(value, 4));
        if is_definite {
            format!("{count}: {moved}{ending}. Primal {primal}, dual {dual}.")
        } else {
            format!(
                "{count}: {moved}{ending}. Dual {dual}; without a feature space there is no primal."
            )
        }
    }
}

/// A pair's two α before a step, and after it. They come as each point's before and after.
fn alphas_text(pair: [[f64; 2]; 2]) -> [String; 2] {
    let scale = pair.into_iter().flatten().fold(0.0, f64::max);
    [0, 1].map(|when| {
        let [first, second] = pair.map(|alphas| short(denoised(alphas[when], scale), 4));
        format!("({first}, {second})")
    })
}
