//! What a model looks like in a viewport, as geometry: the costly part of the plot, made by a
//! resumable job.

use std::rc::Rc;

use glam::{DVec2, dvec2};

use super::polish::{Polishing, VALUES_PER_VERTEX};
use super::regions::{Region, regions};
use crate::figure::field::{Field, Lattice};
use crate::figure::shape::Polyline;
use crate::figure::{Solution, Viewport};
use crate::svm::{Budget, Model, Sampler, Task, Trained};

/// The widest spacing of nodes, in pixels, in a final picture.
const COARSEST: f64 = 4.0;
const FINEST: f64 = 1.25;
const MOST_NODES: f64 = 250_000.0;
/// The most values that all the machines' fields may hold (32 MB).
const MOST_VALUES: f64 = 4_000_000.0;
/// Roughly the multiply-adds that tracing and tinting take for each node of each field.
const WORK_PER_NODE: usize = 25;

#[derive(Default)]
pub struct Backdrop {
    /// The field of the machine on show, or else of the first.
    pub field: Option<Rc<Field>>,
    /// f = 0, or in regression the curve.
    pub boundary: Rc<[Polyline]>,
    /// The rings around the places where f > 0.
    pub positive: Rc<[Polyline]>,
    /// f = ±1, or the edges of the tube.
    pub margins: Rc<[Polyline]>,
    /// What lies between the margins.
    pub band: Rc<[Polyline]>,
    /// If all of several machines are on show.
    pub regions: Vec<Region>,
    /// The rings around the places where f has no value.
    pub undefined: Rc<[Polyline]>,
}

impl Backdrop {
    /// The boundary, or all the regions' borders.
    pub fn outline(&self) -> Rc<[Polyline]> {
        self.boundary
            .iter()
            .chain(self.regions.iter().flat_map(|region| region.rings.iter()))
            .cloned()
            .collect()
    }
}

/// What a backdrop is of.
#[derive(Clone, PartialEq)]
pub struct Order {
    pub solution: Rc<Solution>,
    pub focus: Option<usize>,
    pub viewport: Viewport,
}

impl Order {
    fn machines(&self) -> &[Trained] {
        let all = self.solution.machines();
        self.focus.map_or(all, |index| &all[index..=index])
    }

    /// The one machine on show, unless its lines are straight and so need no polish.
    fn polished(&self) -> Option<&Trained> {
        self.focus
            .map(|index| &self.solution.machines()[index])
            .filter(|machine| machine.function.slope().is_none())
    }

    /// The spacing of nodes that misses no detail of f.
    fn final_cell(&self) -> f64 {
        let pixel = self.viewport.per_pixel().abs().to_array();
        let machines = self.machines();
        // Regions can end in thin wedges, however smooth f is.
        let coarsest = if machines.len() > 1 { COARSEST / 2.0 } else { COARSEST };
        let details =
            machines.iter().flat_map(|machine| machine.function.detail().into_iter().zip(pixel));
        let wanted = details.map(|(length, pixel)| length / pixel).fold(coarsest, f64::min);
        if self.solution.params.task.regresses() {
            return wanted.clamp(0.5, 2.0);
        }
        let nodes = MOST_NODES.min(MOST_VALUES / machines.len() as f64);
        wanted.max(FINEST).max((self.viewport.area.size().element_product() / nodes).sqrt())
    }
}

pub struct Tracing {
    order: Order,
    lattice: Lattice,
    /// Whether the result will be as fine as it need be.
    pub is_final: bool,
    samplers: Vec<Sampler>,
    fields: Vec<Field>,
    undefined: Rc<[Polyline]>,
    curve: Vec<DVec2>,
    /// The traced backdrop, and the polishing of its boundary and of its margins.
    rough: Option<(Backdrop, [Polishing; 2])>,
}

impl Tracing {
    /// The finest tracing that takes no more than about `work` multiply-adds.
    pub fn within(order: &Order, work: usize) -> Self {
        let finest = order.final_cell();
        let mut cell = finest;
        loop {
            let lattice = Lattice::new(&order.viewport, cell);
            let machines = order.machines().iter();
            let grid = lattice.grid;
            let (samplers, cost): (Vec<Sampler>, usize) = if order.solution.params.task.regresses()
            {
                (Vec::new(), machines.map(|machine| machine.function.cost() * grid.width).sum())
            } else {
                let samplers: Vec<Sampler> = machines
                    .clone()
                    .map(|machine| Sampler::new(&machine.function, &grid))
                    .collect();
                let sampling = samplers
                    .iter()
                    .zip(machines)
                    .map(|(sampler, machine)| sampler.cost(&machine.function));
                let cost = sampling.fold(
                    WORK_PER_NODE * samplers.len() * grid.width * grid.height,
                    usize::saturating_add,
                );
                (samplers, cost)
            };
            if cost <= work || cell > 40.0 {
                // Lines are seldom longer than a few times round the plot.
                let polishing = order.polished().map_or(0, |machine| {
                    3 * (grid.width + grid.height) * VALUES_PER_VERTEX * machine.function.cost()
                });
                let is_final = cell == finest && cost.saturating_add(polishing) <= work;
                return Self {
                    order: order.clone(),
                    lattice,
                    is_final,
                    samplers,
                    fields: Vec::new(),
                    undefined: Rc::default(),
                    curve: Vec::new(),
                    rough: None,
                };
            }
            cell *= (cost as f64 / work as f64).sqrt().clamp(1.15, 3.0);
        }
    }

    pub fn progress(&self) -> f64 {
        let done = self.fields.len();
        let machines = self.order.machines();
        match self.samplers.get(done) {
            _ if self.rough.is_some() => 1.0,
            Some(sampler) => {
                (done as f64 + sampler.progress(&machines[done].function)) / machines.len() as f64
            }
            None => self.curve.len() as f64 / self.lattice.grid.width as f64,
        }
    }

    pub fn run(&mut self, budget: &mut Budget) -> Option<Backdrop> {
        if self.rough.is_none() {
            let rough = self.trace(budget)?;
            if !self.is_final || self.order.polished().is_none() || !rough.undefined.is_empty() {
                return Some(rough);
            }
            let jobs = [&rough.boundary, &rough.margins].map(|lines| Polishing::new(lines));
            self.rough = Some((rough, jobs));
        }
        let machine = self.order.polished()?;
        let viewport = self.order.viewport;
        let is_curve = self.order.solution.params.task.regresses();
        let height = |pixel| {
            let at = viewport.to_data(pixel);
            if is_curve {
                at.y - machine.function.at(&[at.x])
            } else {
                machine.function.at(&at.to_array())
            }
        };
        let margin = if is_curve { machine.epsilon } else { 1.0 };
        let cost = machine.function.cost();
        let (_, [boundary, margins]) = self.rough.as_mut()?;
        let is_polished = boundary.run(&height, cost, budget)
            && margins.run(&|pixel| height(pixel).abs() - margin, cost, budget);
        if !is_polished {
            return None;
        }
        self.rough.take().map(|(rough, [boundary, margins])| Backdrop {
            boundary: boundary.done.into(),
            margins: margins.done.into(),
            ..rough
        })
    }

    fn trace(&mut self, budget: &mut Budget) -> Option<Backdrop> {
        let Order { solution, viewport, .. } = self.order.clone();
        let Some(model) = &solution.model else { return Some(Backdrop::default()) };
        let machines = self.order.machines();
        let grid = self.lattice.grid;
        if model.task.regresses() {
            while self.curve.len() < grid.width {
                if budget.is_spent() {
                    return None;
                }
                let x = grid.x[0]
                    + (grid.x[1] - grid.x[0]) * self.curve.len() as f64 / (grid.width - 1) as f64;
                self.curve.push(dvec2(x, machines[0].function.at(&[x])));
                budget.spend(machines[0].function.cost());
            }
            return Some(tube(&self.curve, machines[0].epsilon, &viewport));
        }
        while let Some(sampler) = self.samplers.get_mut(self.fields.len()) {
            let values = sampler.run(&machines[self.fields.len()].function, budget)?;
            if solution.params.features.is_some() && values.iter().any(|value| value.is_nan()) {
                let mask = values.iter().map(|value| f64::from(value.is_nan())).collect();
                self.undefined = self.lattice.fill(mask).rings(0.5).into();
            }
            self.fields.push(self.lattice.fill(values));
            if budget.is_spent() {
                return None;
            }
        }
        let traced = level_sets(model, machines, std::mem::take(&mut self.fields));
        Some(Backdrop { undefined: self.undefined.clone(), ..traced })
    }
}

fn level_sets(model: &Model, machines: &[Trained], mut fields: Vec<Field>) -> Backdrop {
    let mut backdrop = Backdrop::default();
    if let ([field], [machine]) = (&fields[..], machines) {
        backdrop.positive = field.rings(f64::MIN_POSITIVE).into();
        if !machine.is_flat {
            backdrop.boundary = field.lines(&backdrop.positive, field.flat()).into();
        }
        if !machine.is_flat && model.task != Task::OneClass {
            backdrop.band = [-1.0, 1.0].into_iter().flat_map(|level| field.rings(level)).collect();
            backdrop.margins = field.lines(&backdrop.band, field.flat()).into();
        }
    } else {
        backdrop.regions = regions(model, &fields);
    }
    Backdrop { field: Some(Rc::new(fields.swap_remove(0))), ..backdrop }
}

fn tube(curve: &[DVec2], epsilon: f64, viewport: &Viewport) -> Backdrop {
    let limits = viewport.area.grown(1e4);
    let shifted = |by: f64| -> Polyline {
        let finite = curve.iter().filter(|at| !at.is_nan());
        finite
            .map(|at| viewport.to_screen(*at + DVec2::Y * by).clamp(limits.min, limits.max))
            .collect()
    };
    let edges = [shifted(epsilon), shifted(-epsilon)];
    Backdrop {
        boundary: Rc::new([shifted(0.0)]),
        band: Rc::new([edges[0].iter().chain(edges[1].iter().rev()).copied().collect()]),
        margins: Rc::new(edges),
        ..Backdrop::default()
    }
}
