//! The interface of a learning rule.

use super::schedule::Schedule;
use super::trace::{StepTrace, UpdateExplanation};
use crate::map::{Bmu, BmuSearch, Codebook, Topology};

pub trait LearningRule {
    /// The topology at step 0.
    fn create_topology(&self) -> Topology;

    /// `None` for a rule that never finishes.
    fn get_schedule(&self) -> Option<&Schedule>;

    /// The radius and the rate of `step`, which is the next one.
    fn get_radius_and_rate(&self, step: u64) -> (f64, f64);

    /// Trains on one normalized sample. `step` counts up from 0 without gaps.
    fn train(
        &mut self,
        codebook: &mut Codebook,
        topology: &mut Topology,
        search: &mut BmuSearch,
        sample: &[f32],
        step: u64,
    ) -> Bmu;

    /// The radius that the last step used, and its influence on each node.
    fn get_last_neighborhood(&self, codebook: &Codebook, bmu: Bmu) -> (f64, Vec<f32>);

    /// Describes what the traced step did to `node`.
    fn explain_update(&self, trace: &StepTrace, node: usize) -> UpdateExplanation;
}
