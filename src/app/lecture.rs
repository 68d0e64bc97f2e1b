//! What moves by itself in a lecture: the way from one scene to the next, and a slider's sweep.

use std::rc::Rc;

use super::sliders::Quantity;
use super::{App, Event, Glide, eased};
use crate::scene::{Edit, Scene};

/// How long a sweep takes from one end of its slider to the other.
const SWEEP_MILLISECONDS: f64 = 9000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Enters or leaves lecture mode.
    Present(bool),
    /// Adds the scene to the sequence, after the slide on show.
    Save,
    Remove,
    Next,
    Previous,
    /// Starts a sweep, or stops it.
    Sweep(Quantity),
}

pub struct Journey {
    from: Scene,
    to: Scene,
    glide: Option<Glide>,
}

pub struct Sweep {
    pub quantity: Quantity,
    /// From 0 to 1 along the slider, and on to 2 on the way back.
    phase: f64,
    then: Option<f64>,
}

impl App {
    pub(super) fn follow_cue(&mut self, cue: Cue) {
        let was_sweeping = self.sweep.as_ref().map(|sweep| sweep.quantity);
        self.commit();
        let mut slides = self.scene.slides.to_vec();
        match cue {
            Cue::Present(is_on) => self.is_lecturing = is_on,
            Cue::Save => {
                let place = self.slide.map_or(slides.len(), |index| index + 1);
                slides.insert(place, Scene { slides: Rc::default(), ..self.scene.clone() });
                self.update(Event::Edit(Edit::Slides(slides)));
                self.slide = Some(place);
            }
            Cue::Remove => {
                let Some(index) = self.slide.take() else { return };
                slides.remove(index);
                self.update(Event::Edit(Edit::Slides(slides)));
            }
            Cue::Next | Cue::Previous => {
                let index = self.slide.map_or(0, |index| {
                    if cue == Cue::Next { index + 1 } else { index.saturating_sub(1) }
                });
                let Some(slide) = slides.get(index).filter(|_| Some(index) != self.slide) else {
                    return;
                };
                self.travel_to(Scene { slides: self.scene.slides.clone(), ..slide.clone() });
                self.slide = Some(index);
            }
            Cue::Sweep(quantity) => {
                self.sweep = (Some(quantity) != was_sweeping).then(|| {
                    let track = quantity.track(&self.scene);
                    Sweep {
                        quantity,
                        phase: (quantity.position(&self.scene) - track.min)
                            / (track.max - track.min),
                        then: None,
                    }
                });
            }
        }
    }

    /// Changes the scene by degrees, as one step to undo.
    pub(super) fn travel_to(&mut self, to: Scene) {
        self.journey =
            Some(Journey { from: self.scene.clone(), to, glide: Some(Glide::default()) });
    }

    /// Ends whatever is moving by itself. A journey jumps to its end.
    pub(super) fn arrive(&mut self) {
        self.sweep = None;
        if let Some(Journey { to, .. }) = self.journey.take() {
            self.edit(Edit::Replace(Box::new(to)));
        }
    }

    pub(super) fn move_on(&mut self, now: f64) {
        if let Some(Journey { from, to, glide }) = &mut self.journey {
            let share = if from == to { 1.0 } else { eased(glide, now, self.is_calm) };
            let scene = Box::new(from.blended(to, share));
            if share < 1.0 { self.edit(Edit::Replace(scene)) } else { self.commit() }
        }
        // On a large scene it waits for each fit, or none would be seen.
        if let Some(Sweep { quantity, phase, then }) =
            self.sweep.as_mut().filter(|_| !self.fitting.is_busy(&self.scene))
        {
            *phase = (*phase
                + (now - then.replace(now).unwrap_or(now)).min(100.0) / SWEEP_MILLISECONDS)
                % 2.0;
            let (quantity, share, track) =
                (*quantity, 1.0 - (1.0 - *phase).abs(), quantity.track(&self.scene));
            let edit = quantity.value(&self.scene).and_then(|_| {
                quantity
                    .slid_to(&self.scene, track.min + share * (track.max.floor() - track.min))
                    .ok()
            });
            match edit {
                Some(edit) => self.edit(edit),
                None => self.commit(),
            }
        }
    }
}
