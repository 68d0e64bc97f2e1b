//! Naming, adding and removing classes.

use std::rc::Rc;

use super::presets::Preset;
use super::{Scene, check_name};
use crate::svm::{ClassWeight, Error, Label, MAX_CLASSES, Role, require};

impl Scene {
    /// A name for one more class, of the kind that the others have.
    pub fn unused_label(&self) -> Label {
        let is_numbered = self.classes.first().is_some_and(|class| class.number().is_some());
        let named = |index: u8| {
            if is_numbered {
                Label::from(f64::from(index))
            } else {
                Label::from(char::from(b'A' + index).to_string().as_str())
            }
        };
        (0..=MAX_CLASSES as u8)
            .map(named)
            .find(|label| !self.classes.contains(label))
            .unwrap_or_else(|| "other".into())
    }

    pub fn check_class(&self, class: usize) -> Result<(), Error> {
        require(class < self.classes.len(), || "there is no such class".into())
    }

    pub(super) fn add_class(&mut self, label: Label) -> Result<(), Error> {
        require(self.classes.len() < MAX_CLASSES, || {
            format!("a scene holds at most {MAX_CLASSES} classes")
        })?;
        self.classes.push(label);
        Ok(())
    }

    fn class_named(&self, label: &Label) -> Option<usize> {
        self.classes.iter().position(|class| class.to_string() == label.to_string())
    }

    /// The class with this label. A new label takes the place of a class that has no points.
    pub(super) fn class_for(&mut self, label: Label) -> Result<usize, Error> {
        if let Some(known) = self.class_named(&label) {
            return Ok(known);
        }
        check_name(&label.to_string())?;
        // Blue is the first class's colour, which would be a cruel one for a class called red.
        let is_warm = ["red", "orange"].contains(&label.to_string().to_ascii_lowercase().as_str());
        let mut places = [if is_warm { 1 } else { 0 }].into_iter().chain(0..self.classes.len());
        let is_empty = |&class: &usize| self.points.iter().all(|point| point.class != Some(class));
        let Some(place) = places.find(is_empty) else {
            self.add_class(label)?;
            return Ok(self.classes.len() - 1);
        };
        self.classes[place] = label;
        Ok(place)
    }

    /// The class of a preset's point, though the user may have renamed it.
    pub(super) fn class_in(&self, preset: &Preset, label: &Label) -> Option<usize> {
        let usual = preset.classes.iter().position(|&name| *label == name.into());
        self.class_named(label).or(usual.filter(|&class| class < self.classes.len()))
    }

    pub(super) fn rename_class(&mut self, class: usize, label: Label) -> Result<(), Error> {
        self.check_class(class)?;
        check_name(&label.to_string())?;
        require(self.class_named(&label).is_none_or(|named| named == class), || {
            format!("there is a class {label} already")
        })?;
        let old = std::mem::replace(&mut self.classes[class], label.clone());
        if let ClassWeight::Given(weights) = &mut self.params.class_weight {
            let weight =
                weights.iter().find(|(name, _)| old.is_named(name)).map(|(_, &weight)| weight);
            weights.retain(|name, _| !old.is_named(name) && !label.is_named(name));
            weights.extend(weight.map(|weight| (label.to_string(), weight)));
        }
        // A new name can change which class of a pair comes first.
        if let Some(shown) = self.data_view.machine.take() {
            let shown = shown.map(|own| if *own == old { label.clone() } else { own.clone() });
            let has_same_sides = |machine: &Role<Label>| {
                *machine == shown
                    || matches!(machine, Role::Pair { earlier, later }
                        if shown == Role::Pair { earlier: later.clone(), later: earlier.clone() })
            };
            self.data_view.machine = self.machines().into_iter().find(has_same_sides);
        }
        Ok(())
    }

    /// Its points go with it.
    pub(super) fn remove_class(&mut self, class: usize) -> Result<(), Error> {
        self.check_class(class)?;
        require(self.classes.len() > 2, || "a scene has at least two classes".into())?;
        let old = self.classes.remove(class);
        if let ClassWeight::Given(weights) = &mut self.params.class_weight {
            weights.retain(|name, _| !old.is_named(name));
        }
        // Another sample would bring the class back.
        self.source.take_if(|source| source.is_drawn() && class < source.preset.classes.len());
        let points = Rc::make_mut(&mut self.points);
        points.retain(|point| point.class != Some(class));
        for own in points.iter_mut().filter_map(|point| point.class.as_mut()) {
            if *own > class {
                *own -= 1;
            }
        }
        Ok(())
    }
}
