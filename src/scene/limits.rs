//! What an instructor lets the user do.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Control {
    Class,
    Tools,
    Data,
    Task,
    Kernel,
    C,
    Gamma,
    Degree,
    Coef0,
    Order,
    Epsilon,
    Nu,
    Weights,
    Multiclass,
    Standardize,
    Panels,
    Files,
    Lessons,
    /// The w and b of the student's own line.
    Line,
}

/// The default is no limit at all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Limits {
    /// The controls on offer. `None` is all of them, or in a bare figure none.
    pub controls: Option<Vec<Control>>,
    /// Whether the points are safe from the user.
    pub is_locked: bool,
    /// Whether the lab is a figure in prose, with nothing around it that is not asked for.
    pub is_bare: bool,
}

impl Limits {
    pub fn offers(&self, control: Control) -> bool {
        let edits_points = matches!(control, Control::Tools | Control::Data);
        !(self.is_locked && edits_points) && self.lists(control)
    }

    /// Whether the control is offered, were the points not locked.
    pub fn lists(&self, control: Control) -> bool {
        self.controls.as_ref().map_or(!self.is_bare, |offered| offered.contains(&control))
    }

    /// Allows only what both allow.
    pub fn and(&self, other: &Self) -> Self {
        let controls = match (&self.controls, &other.controls) {
            (None, None) => None,
            (Some(listed), _) | (_, Some(listed)) => Some(
                listed.iter().copied().filter(|&own| self.lists(own) && other.lists(own)).collect(),
            ),
        };
        Self {
            controls,
            is_locked: self.is_locked || other.is_locked,
            is_bare: self.is_bare || other.is_bare,
        }
    }
}
