//! The record of one real step, for explaining it.

use crate::map::Codebook;

/// One step, as recorded from the algorithm that took it.
#[derive(Clone)]
pub struct StepTrace {
    /// In the data's units.
    pub sample: Vec<f64>,
    /// The index of the best matching unit.
    pub bmu: usize,
    /// The radius that the step used.
    pub radius: f64,
    /// The rate that the step used.
    pub rate: f64,
    /// Per node: 1 at the BMU, 0 outside the neighborhood.
    pub influences: Vec<f32>,
    pub(crate) normalized_sample: Vec<f32>,
    pub(crate) previous_codebook: Codebook,
}

/// Text for a reader. The caller formats `values` and substitutes them for `{0}`, `{1}` and so on.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// The text, with placeholders.
    pub template: &'static str,
    /// One per placeholder.
    pub values: Vec<f64>,
}

/// An algorithm's description of its update of one node.
#[derive(Clone, Debug, PartialEq)]
pub struct UpdateExplanation {
    /// Completes "It reaches N nodes: …".
    pub neighborhood: Message,
    /// Completes "The node …", if the node is in the neighborhood.
    pub update: Message,
    /// Named intermediate values: for the old weights, the sample and the new weights.
    pub intermediates: Vec<(&'static str, [f64; 3])>,
}
