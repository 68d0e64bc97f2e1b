//! What a click, a drag or a stroke does to the plot, whether it comes from a pointer or from keys.

use glam::DVec2;

use crate::app::{App, Change, Pane};
use crate::figure::Subject;
use crate::figure::numbers::rounded;
use crate::figure::plot::own_line::HANDLE_RADIUS;
use crate::scene::{Edit, Id, Look, Random};

pub const BRUSH_RADIUS: f64 = 22.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::VariantArray)]
pub enum Tool {
    /// A click adds or selects a point; a drag moves a point or the view.
    #[default]
    Point,
    Spray,
    Relabel,
    Erase,
}

/// What can be dragged on the plot besides the points.
#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    /// One end of the student's line.
    Line(usize),
    Probe,
}

impl App {
    /// Whether a finger that lands here has something to do, and so must not scroll the page.
    pub fn holds_finger(&self, at: DVec2) -> bool {
        let can_drag = !self.scene().limits.is_locked && self.hit(Pane::Plot, at, true).is_some();
        self.tool() != Tool::Point || can_drag || self.handle_at(at, true).is_some()
    }

    /// The place in the data, on the grid if there is one, that is as near a pixel as the plot reaches.
    fn aim(&self, pixel: DVec2) -> DVec2 {
        let viewport = self.viewport();
        let at = viewport.to_tidy_data(pixel.clamp(viewport.area.min, viewport.area.max));
        let snapped = |snap: f64| at.map(|value| rounded((value / snap).round() * snap, 14) + 0.0);
        self.scene().view.snap.map_or(at, snapped)
    }

    pub(super) fn move_to(&mut self, id: Id, pixel: DVec2) {
        self.attempt(Change::Edit(Edit::Move(id, self.aim(pixel))));
    }

    /// Each that is on the plot, with its place.
    pub(super) fn handles(&self) -> Vec<(Handle, DVec2)> {
        let scene = self.scene();
        let ends = scene.own_line().into_iter().flat_map(|line| line.handles).enumerate();
        let probe = scene.data_view.probe.map(|at| (Handle::Probe, at));
        ends.map(|(end, at)| (Handle::Line(end), at)).chain(probe).collect()
    }

    pub(super) fn handle_at(&self, pixel: DVec2, is_coarse: bool) -> Option<Handle> {
        let reach = if is_coarse { 24.0 } else { HANDLE_RADIUS + 4.0 };
        let is_near = |at: DVec2| self.viewport().to_screen(at).distance(pixel) <= reach;
        self.handles().into_iter().find(|&(_, at)| is_near(at)).map(|(handle, _)| handle)
    }

    pub(super) fn move_handle(&mut self, handle: Handle, pixel: DVec2) {
        let to = self.aim(pixel);
        match (handle, self.scene().own_line()) {
            (Handle::Probe, _) => self.attempt(Change::Look(Look::Probe(Some(to)))),
            (Handle::Line(end), Some(mut line)) if line.handles[1 - end] != to => {
                line.handles[end] = to;
                self.attempt(Change::Edit(Edit::Line(Some(line))));
            }
            _ => {}
        }
    }

    /// A place near the middle of the plot that is clear of the points.
    pub fn free_place(&self) -> DVec2 {
        let viewport = self.viewport();
        let area = viewport.area;
        let clearance = |pixel: &DVec2| {
            let distances = self
                .scene()
                .points
                .iter()
                .map(|point| viewport.to_screen(point.at).distance(*pixel));
            distances.fold(60.0, f64::min)
        };
        let shares = [0.25, 0.75, 0.38, 0.62, 0.5];
        let places = shares
            .into_iter()
            .flat_map(|x| shares.map(|y| area.min + area.size() * DVec2::new(x, y)));
        self.aim(places.max_by(|a, b| clearance(a).total_cmp(&clearance(b))).unwrap_or(area.min))
    }

    /// The finest spacing of 1, 0.5 or 0.25 times a power of ten that leaves room to aim.
    pub fn usual_snap(&self) -> f64 {
        let least = 24.0 * self.viewport().per_pixel().abs().max_element();
        let power = 10f64.powf(least.log10().ceil());
        let snap = [0.25, 0.5].into_iter().map(|share| share * power).find(|&snap| snap >= least);
        rounded(snap.unwrap_or(power), 2)
    }

    /// `held` is the point under the pointer.
    pub(super) fn click(&mut self, pane: Pane, at: DVec2, held: Option<Id>) {
        if pane == Pane::Plot
            && self.is_carrying()
            && let Some(id) = self.hand.carried.take()
        {
            return self.move_to(id, at);
        }
        let selected = self.document.selected();
        self.attempt(Change::Select(if held == selected { None } else { held }));
        if held.is_none() && pane == Pane::Plot && !self.scene().limits.is_locked {
            self.add([at]);
        }
        self.pick(pane, at);
    }

    /// Lets a panel choose something at this pixel of its chart.
    pub(super) fn pick(&mut self, pane: Pane, at: DVec2) {
        let Some((name, spot)) = self.spot(pane, at) else { return };
        let subject = Subject::new(self.document.scene(), None, self.palette());
        if let Some(change) =
            self.panels.named_mut(name).and_then(|panel| panel.pick(&subject, spot))
        {
            self.attempt(change);
        }
    }

    fn add(&mut self, pixels: impl IntoIterator<Item = DVec2>) {
        let area = self.viewport().area;
        let class = self.scene().params.task.classifies().then_some(self.document.class());
        let inside = pixels.into_iter().filter(|&pixel| area.contains(pixel));
        let added = inside.map(|pixel| (self.aim(pixel), class)).collect();
        self.attempt(Change::Edit(Edit::Add(added)));
    }

    /// Uses the tool along a stroke, spraying `count` points if it is the spray.
    pub(super) fn brush(&mut self, from: DVec2, to: DVec2, count: usize) {
        let viewport = self.viewport();
        let is_covered = |at: DVec2| {
            let share = (at - from).dot(to - from) / from.distance_squared(to).max(1e-9);
            let nearest = from.lerp(to, share.clamp(0.0, 1.0));
            viewport.area.contains(at) && at.distance(nearest) <= BRUSH_RADIUS
        };
        let points = self.scene().points.clone();
        let covered = points.iter().filter(|point| is_covered(viewport.to_screen(point.at)));
        let covered = covered.map(|point| point.id);
        match self.tool() {
            Tool::Erase => self.attempt(Change::Edit(Edit::Remove(covered.collect()))),
            Tool::Relabel => {
                self.attempt(Change::Edit(Edit::Relabel(covered.collect(), self.document.class())))
            }
            Tool::Spray => {
                let mut random = Random::new(points.len() as u32);
                let sprayed = |_| {
                    let centre = from.lerp(to, random.uniform());
                    centre
                        + (random.normal() * BRUSH_RADIUS / 1.8)
                            .clamp_length_max(1.4 * BRUSH_RADIUS)
                };
                self.add((0..count).map(sprayed));
            }
            Tool::Point => {}
        }
    }
}
