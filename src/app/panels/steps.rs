//! SMO on the present points, to be played, stepped and scrubbed.

use std::rc::Rc;

use super::{Input, Watch};
use crate::figure::Viewport;
use crate::figure::field::Lattice;
use crate::figure::numbers::short;
use crate::figure::shape::Polyline;
use crate::scene::{Id, Scene};
use crate::svm::{Budget, Sampler, Walk};

/// The milliseconds that the first step is shown for. Later ones go by ever faster.
const FIRST_PAUSE: f64 = 900.0;
/// The multiply-adds allowed to tracing one step's boundary.
const TRACING_WORK: usize = 6_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Play(bool),
    /// Plays from the start as far as this step.
    PlayTo(usize),
    Go(usize),
}

#[derive(Default)]
pub struct Stepping {
    watch: Watch<Option<usize>>,
    pub walk: Option<Walk>,
    /// The id of each of the walk's points.
    pub ids: Vec<Id>,
    /// The step asked for, which may lie past the end.
    wanted: usize,
    /// While it plays: the time of the last frame, and the part of a step that has gone by.
    playing: Option<(Option<f64>, f64)>,
    stop: Option<usize>,
    traced: Option<(usize, Viewport)>,
    pub boundary: Rc<[Polyline]>,
    pub alphas: Vec<f64>,
}

impl Stepping {
    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_playing() || self.walk.as_ref().is_some_and(|walk| !walk.is_finished())
    }

    pub fn last(&self) -> usize {
        self.walk.as_ref().map_or(0, |walk| walk.steps.len() - 1)
    }

    pub fn step(&self) -> usize {
        self.wanted.min(self.last())
    }

    pub fn is_at_end(&self) -> bool {
        self.wanted >= self.last() && self.walk.as_ref().is_some_and(Walk::is_finished)
    }

    pub fn obey(&mut self, command: Command) {
        self.wanted = match command {
            Command::Play(true) if self.is_at_end() => 0,
            Command::Play(_) => self.step(),
            Command::PlayTo(_) => 0,
            // The end stays the end, whatever the next edit does to the number of steps.
            Command::Go(step) if step >= self.last() => usize::MAX,
            Command::Go(step) => step,
        };
        self.stop = if let Command::PlayTo(step) = command { Some(step) } else { None };
        self.playing =
            (command == Command::Play(true) || self.stop.is_some()).then_some((None, 0.7));
    }

    pub fn work(
        &mut self,
        &Input { scene, solution, viewport, now, .. }: &Input,
        budget: &mut Budget,
    ) {
        if self.watch.is_new(solution, scene.view.machine) {
            let members = solution
                .lead_role(scene)
                .filter(|_| solution.params.c.is_finite())
                .map(|role| solution.members(role));
            let (members, weights) = (members.unwrap_or_default(), solution.weights());
            let (rows, targets): (Vec<usize>, Vec<(f64, f64)>) =
                members.iter().map(|&(row, y)| (row, (y, weights[row]))).unzip();
            let walk = solution
                .similarity()
                .filter(|_| !rows.is_empty())
                .map(|all| Walk::new(all.among(&rows), &targets, solution.params.c));
            (self.walk, self.ids, self.traced) =
                (walk, rows.iter().map(|&row| solution.rows[row].id).collect(), None);
        }
        self.walk.iter_mut().for_each(|walk| walk.run(budget));
        if let Some((then, part)) = &mut self.playing {
            *part += (now - then.replace(now).unwrap_or(now)).min(100.0) / FIRST_PAUSE
                * (1.0 + self.wanted as f64 / 2.5);
            (self.wanted, *part) = (self.wanted + *part as usize, part.fract());
        }
        if let Some(stop) = self.stop.filter(|&stop| self.wanted >= stop) {
            self.obey(Command::Go(stop));
        }
        if self.is_playing() && (self.is_at_end() || self.walk.is_none()) {
            self.obey(Command::Go(usize::MAX));
        }

        let (step, wanted) = (self.step(), Some((self.step(), viewport)));
        if std::mem::replace(&mut self.traced, wanted) != wanted {
            let Some(walk) = &self.walk else { return self.boundary = Rc::default() };
            let function = walk.function(step);
            let lattices = [4.0, 7.0, 12.0, 20.0, 40.0].map(|cell| Lattice::new(&viewport, cell));
            let lattice = lattices
                .iter()
                .find(|lattice| {
                    Sampler::new(&function, &lattice.grid).cost(&function) <= TRACING_WORK
                })
                .unwrap_or(&lattices[4]);
            self.boundary = function
                .field(&lattice.grid)
                .map_or(Rc::default(), |values| lattice.fill(values).level_set(0.0));
            self.alphas = walk.alphas(step);
        }
    }

    pub fn pair(&self) -> Option<[Id; 2]> {
        Some(self.walk.as_ref()?.steps[self.step()].pair?.map(|(point, _)| self.ids[point]))
    }

    pub fn caption(&self, scene: &Scene) -> String {
        let Some(walk) = &self.walk else { return "SMO needs points of two classes.".into() };
        let (step, state) = (self.step(), walk.steps[self.step()]);
        let count = format!(
            "Step {step} of {}{}",
            self.last(),
            if walk.is_finished() { "" } else { " so far" }
        );
        let is_definite = scene.params.is_definite(2);
        let news = match self.pair().map(|pair| pair.map(|id| scene.index_of(id).map_or(0, |index| index + 1))) {
            None => return "SMO starts from α = 0, and improves two α at a time. Its boundary so far is the purple one on the plot.".into(),
            _ if self.is_at_end() && !walk.has_converged => "SMO has still not converged, and is stopped here. It needs steps in proportion to C".into(),
            _ if self.is_at_end() && is_definite => "no pair can improve any more, and the boundary is the lab’s own".into(),
            _ if self.is_at_end() => "no pair can improve any more. This kernel is indefinite, so the lab may have stopped elsewhere".into(),
            Some([first, second]) => format!("points {first} and {second} slide along their segment to its best place"),
        };
        let [primal, dual] = [state.primal, state.dual].map(|value| short(value, 4));
        if is_definite {
            format!("{count}: {news}. Primal {primal}, dual {dual}.")
        } else {
            format!("{count}: {news}. Dual {dual}; without a feature space there is no primal.")
        }
    }
}
