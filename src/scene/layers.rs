//! What is drawn besides the points.

use strum::{IntoStaticStr, VariantArray};

use super::Scene;

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Layer {
    Tint,
    Street,
    Boundary,
    Margins,
    Support,
    Errors,
    Slack,
    W,
    /// Fades every point but the support vectors.
    Fade,

    /// A bracket across the street.
    Width,
    Equations,
    /// The boundary's distance from the origin.
    Offset,
    Sides,
    Perpendiculars,
    Numbers,
    /// Other lines that separate the classes.
    Fan,
    /// In the lifted view, the planes f = ±1.
    MarginPlanes,

    Axes,
    Legend,
    /// The kernel's.
    Formula,

    /// Stands for all of [`Layer::READOUTS`].
    Readouts,
    SupportCount,
    MarginWidth,
    /// Accuracy, or in regression R² and RMSE.
    Score,
    NuBounds,
    /// The formula of a linear f.
    Function,
    Time,
}

impl Layer {
    pub const READOUTS: [Self; 5] =
        [Self::SupportCount, Self::MarginWidth, Self::Score, Self::NuBounds, Self::Function];

    /// What a bare figure shows unless it is told otherwise.
    const USUAL_IN_FIGURE: [Self; 7] = [
        Self::Tint,
        Self::Street,
        Self::Boundary,
        Self::Margins,
        Self::Support,
        Self::Errors,
        Self::Axes,
    ];
    /// What the whole lab adds to those.
    const USUAL_IN_LAB: [Self; 5] =
        [Self::Slack, Self::W, Self::Legend, Self::Formula, Self::Readouts];

    /// Whether it is drawn on the canvas, and not written around it.
    pub fn is_in_picture(self) -> bool {
        !matches!(self, Self::Legend | Self::Formula | Self::Readouts | Self::Time)
            && !Self::READOUTS.contains(&self)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Tint => "Tint",
            Self::Street => "Street",
            Self::Boundary => "Boundary",
            Self::Margins => "Margins",
            Self::Support => "Support vectors",
            Self::Errors => "Errors",
            Self::Slack => "Slack",
            Self::W => "The arrow w",
            Self::Fade => "Fade the other points",
            Self::Width => "Width 2/‖w‖",
            Self::Equations => "Equations",
            Self::Offset => "Offset b/‖w‖",
            Self::Sides => "Sides",
            Self::Perpendiculars => "Perpendiculars",
            Self::Numbers => "Point numbers",
            Self::Fan => "Other separating lines",
            Self::MarginPlanes => "Margin planes in the lift",
            Self::Axes => "Axes",
            Self::Legend => "Legend",
            Self::Formula => "Kernel’s formula",
            Self::Readouts => "Readouts",
            Self::SupportCount => "Support count",
            Self::MarginWidth => "Margin width",
            Self::Score => "Training score",
            Self::NuBounds => "Bounds of ν",
            Self::Function => "Formula of f",
            Self::Time => "Refit time",
        }
    }
}

impl Scene {
    pub fn draws(&self, layer: Layer) -> bool {
        let is_listed = |layer| match &self.view.layers {
            Some(layers) => layers.contains(&layer),
            None if Layer::USUAL_IN_FIGURE.contains(&layer) => true,
            None => !self.limits.is_bare && Layer::USUAL_IN_LAB.contains(&layer),
        };
        is_listed(layer) || (Layer::READOUTS.contains(&layer) && is_listed(Layer::Readouts))
    }

    /// Every layer that is drawn, with each readout by its own name.
    pub fn layers(&self) -> Vec<Layer> {
        let single = Layer::VARIANTS.iter().copied().filter(|&layer| layer != Layer::Readouts);
        single.filter(|&layer| self.draws(layer)).collect()
    }

    pub(super) fn switch_layer(&mut self, layer: Layer, is_on: bool) {
        let switched = if layer == Layer::Readouts { &Layer::READOUTS[..] } else { &[layer] };
        let mut layers = self.layers();
        layers.retain(|other| !switched.contains(other));
        if is_on {
            layers.extend(switched);
        }
        self.view.layers = Some(layers);
    }
}
