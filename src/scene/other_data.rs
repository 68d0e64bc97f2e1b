//! What goes and what stays when other data come.

use std::collections::HashSet;
use std::rc::Rc;

use glam::DVec2;

use super::presets::Source;
use super::{Control, DataView, Ids, Point, Scene};
use crate::svm::{ClassWeight, Error, Label, Task, require};

impl Scene {
    pub(super) fn clear(&mut self) {
        self.points = Rc::default();
        self.source = None;
        self.forget_old_data();
    }

    pub(super) fn choose_preset(&mut self, source: Source) -> Result<(), Error> {
        let task = self.params.task;
        self.source = None;
        source.load_into(self)?;
        self.forget_old_data();
        if !source.preset.classes.is_empty() && !task.classifies() {
            self.params.task = Task::Svc;
        }
        if !self.limits.offers(Control::Task) {
            self.keep_task(task);
        }
        Ok(())
    }

    /// What the user has no control for stays as the instructor set it.
    pub(super) fn take_table(&mut self, table: Self) {
        let old = self.params.clone();
        *self = Self {
            features: self.features.clone(),
            view: self.view.clone(),
            limits: self.limits.clone(),
            slides: self.slides.clone(),
            ..table
        };
        if !self.limits.offers(Control::Kernel) {
            self.params.kernel = old.kernel;
            self.params.shape = old.shape;
        }
        if !self.limits.offers(Control::Task) {
            self.keep_task(old.task);
        }
    }

    /// Goes back to the `task` of earlier data, if it suits these.
    pub fn keep_task(&mut self, task: Task) {
        let suits_any = self.points.is_empty() && !self.axes.is_line;
        if suits_any || task.regresses() == self.params.task.regresses() {
            self.params.task = task;
        }
    }

    fn forget_old_data(&mut self) {
        self.holdout = None;
        self.params.class_weight = ClassWeight::default();
        self.data_view = DataView { window: self.data_view.window, ..DataView::default() };
    }

    /// Whether the training points are just those that the preset gives.
    pub fn has_preset_points(&self) -> bool {
        let own = self.training_points().map(|point| (point.at, self.label(point).cloned()));
        self.source.is_some_and(|source| source.points().into_iter().eq(own))
    }

    /// The points that the user has added to a preset or has moved, or all if there is no preset.
    pub fn placed_by_hand(&self) -> Vec<Point> {
        let key = |at: DVec2| at.to_array().map(f64::to_bits);
        let drawn: HashSet<_> =
            self.source.iter().flat_map(Source::points).map(|(at, _)| key(at)).collect();
        let has_fresh_tests = self.holdout.is_some_and(|holdout| holdout.is_fresh);
        let is_drawn =
            |point: &Point| (point.is_test && has_fresh_tests) || drawn.contains(&key(point.at));
        self.points.iter().filter(|point| !is_drawn(point)).copied().collect()
    }

    pub(super) fn redraw(&mut self, source: Source, ids: &mut Ids) -> Result<(), Error> {
        let is_same = self.source.is_some_and(|old| old.preset == source.preset);
        require(is_same && source.is_drawn(), || "choose a made-up data set first".into())?;
        source.check()?;
        let class = |label: Option<Label>| self.class_in(source.preset, &label?);
        let drawn = source.points().into_iter().map(|(at, label)| (at, class(label)));
        let by_hand = self.placed_by_hand().into_iter().map(|point| (point.at, point.class));
        let points = drawn.chain(by_hand).collect();

        // A lesson names the points of a sample by their places, so the ids begin again.
        self.points = Rc::default();
        self.add(points, &mut Ids::default())?;
        self.source = Some(source);
        let holdout = self.holdout.take();
        self.hold_out(holdout, ids)?;
        if !self.points.iter().all(|point| self.data_view.window.contains(point.at)) {
            self.fit_window();
        }
        Ok(())
    }
}
