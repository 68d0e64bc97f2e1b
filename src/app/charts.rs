//! What pointer and keys do on the panels' charts.

use glam::DVec2;

use super::{App, Event, Pane};
use crate::figure::charts::roc;
use crate::figure::charts::tune::{Map, STEPS, present_cell, value};
use crate::figure::numbers::rounded;
use crate::scene::{Control, Edit, Id};

impl App {
    /// A press or a drag at this pixel.
    pub(super) fn pick(&mut self, pane: Pane, at: DVec2) -> Option<()> {
        (self.extras?.pick)(self, pane, at)
    }

    pub(super) fn pick_on_chart(&mut self, pane: Pane, at: DVec2) -> Option<()> {
        let (size, palette) = (self.size(pane), self.palette);
        match pane {
            Pane::Gram => self.link(self.gram_pair(at)?),
            Pane::Roc => {
                let (curve, _) = self.panels.test.as_ref()?.report.roc.as_ref()?;
                self.update(Event::Threshold(rounded(
                    roc::threshold_near(curve, at, size, palette)?,
                    5,
                )));
            }
            Pane::Map => self.go_to(Map::cell_at(size, at, palette)?.map(Some)),
            Pane::Slice(axis) => {
                let index = self.panels.tune.as_ref()?.map.index_at(
                    axis,
                    &self.scene.params,
                    size,
                    at,
                    palette,
                );
                self.go_to([0, 1].map(|own| (own == axis).then_some(index)));
            }
            _ => {}
        }
        Some(())
    }

    /// An arrow key, which moves by one cell.
    pub(super) fn nudge(&mut self, pane: Pane, step: DVec2) -> Option<()> {
        let moved = |index: usize, by: f64, count: usize| {
            index.saturating_add_signed(by as isize).min(count - 1)
        };
        let [c, gamma] = present_cell(&self.scene.params);
        match pane {
            Pane::Gram => {
                let gram = self.panels.gram.as_ref()?;
                let (ids, [row, column]) =
                    (&gram.matrix.as_ref()?.ids, gram.cell().unwrap_or_default());
                self.link(
                    [moved(row, step.y, ids.len()), moved(column, step.x, ids.len())]
                        .map(|index| ids[index]),
                );
            }
            Pane::Map => {
                self.go_to([moved(c, step.x, STEPS), moved(gamma, -step.y, STEPS)].map(Some))
            }
            Pane::Slice(0) => self.go_to([Some(moved(c, step.x, STEPS)), None]),
            Pane::Slice(_) => self.go_to([None, Some(moved(gamma, step.x, STEPS))]),
            _ => {}
        }
        Some(())
    }

    pub(super) fn link(&mut self, pair: [Id; 2]) {
        self.selected = Some(pair[0]);
        self.panels.gram.iter_mut().for_each(|gram| gram.pair = Some(pair));
    }

    /// Takes C and γ to these indices of the map, as far as they are on offer.
    fn go_to(&mut self, [c, gamma]: [Option<usize>; 2]) {
        let (view, mut params) = (&self.scene.view, self.scene.params.clone());
        params.c = c.filter(|_| view.offers(Control::C)).map_or(params.c, |index| value(0, index));
        params.shape.gamma = gamma
            .filter(|_| view.offers(Control::Gamma))
            .map_or(params.shape.gamma, |index| value(1, index));
        self.edit(Edit::Params(params));
    }
}
