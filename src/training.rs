//! The mutable state of a run.

use crate::algorithm::{Algorithm, StepTrace};
use crate::data::{Pca, Sampler, Scaler, Source};
use crate::map::{Bmu, BmuSearch, Codebook, GridSize};
use crate::model::Model;
use crate::params::ResolvedParams;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

/// Everything that changes during a run. A clone is a snapshot: it continues with the same bits.
#[derive(Clone)]
pub struct TrainingState {
    pub(crate) model: Model,
    pub(crate) algorithm: Algorithm,
    pub(crate) search: BmuSearch,
    /// Whether a caller's samples or weights have made it differ from a replay.
    pub(crate) is_externally_modified: bool,
    sampler: Sampler,
    iteration: u64,
}

impl TrainingState {
    /// The state at step 0.
    pub(crate) fn new(params: &ResolvedParams, seed: u32) -> Self {
        let (scaler, mut sampler) = (params.scaler.clone(), Sampler::new(&params.source, seed));
        let mut codebook = Codebook::new(params.size, &scaler.feature_weights);
        codebook.has_missing_values = params.source.as_dataset().is_some_and(|dataset| dataset.has_missing_values);
        match &params.initial_pca {
            Some(pca) => initialize_from_pca(&mut codebook, pca),
            None => initialize_randomly(&mut codebook, &scaler, &mut sampler.rng),
        }
        Self {
            search: BmuSearch::new(&codebook),
            model: Model { codebook, topology: params.algorithm.as_rule().create_topology(), scaler },
            algorithm: params.algorithm.clone(),
            is_externally_modified: false,
            sampler,
            iteration: 0,
        }
    }

    /// The map at this step.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Steps taken.
    pub fn iteration(&self) -> u64 {
        self.iteration
    }

    /// Trains on the next `count` samples of `source`.
    pub(crate) fn train(&mut self, source: &Source, count: u64) {
        let Model { codebook, topology, .. } = &mut self.model;
        let rule = self.algorithm.as_rule_mut();
        for step in self.iteration..self.iteration + count {
            rule.train(codebook, topology, &mut self.search, self.sampler.draw_sample(source), step);
        }
        self.iteration += count;
    }

    pub(crate) fn train_on_sample(&mut self, normalized_sample: &[f32]) -> Bmu {
        let Model { codebook, topology, .. } = &mut self.model;
        self.iteration += 1;
        self.algorithm.as_rule_mut().train(codebook, topology, &mut self.search, normalized_sample, self.iteration - 1)
    }

    /// Trains on the next sample of `source`, and records the step.
    pub(crate) fn trace_step(&mut self, source: &Source) -> StepTrace {
        let previous_codebook = self.model.codebook.clone();
        let (_, rate) = self.algorithm.as_rule().get_radius_and_rate(self.iteration);
        let normalized_sample = self.sampler.draw_sample(source).to_vec();
        let bmu = self.train_on_sample(&normalized_sample);
        let (radius, influences) = self.algorithm.as_rule().get_last_neighborhood(&self.model.codebook, bmu);
        let sample = self.model.denormalize(normalized_sample.iter().copied()).collect();
        StepTrace { sample, bmu: bmu.node, radius, rate, influences, normalized_sample, previous_codebook }
    }
}

fn initialize_randomly(codebook: &mut Codebook, scaler: &Scaler, rng: &mut Xoshiro256PlusPlus) {
    codebook.fill_with(&mut |_, dimension| {
        let dimension = scaler.dimensions[dimension];
        if scaler.is_byte_valued {
            rng.random::<u8>().into()
        } else {
            dimension.min + rng.random::<f32>() * (dimension.max - dimension.min)
        }
    });
}

/// The first component lies along the longer side.
fn initialize_from_pca(codebook: &mut Codebook, pca: &Pca) {
    /// A uniform distribution over ±√3 has a standard deviation of 1.
    const HALF_WIDTH: f32 = 1.732;
    let (GridSize { columns, rows }, feature_weights) = (codebook.size, codebook.feature_weights.clone());
    codebook.fill_with(&mut |node, dimension| {
        let to_centered = |index: usize, length: usize| (2 * index + 1) as f32 / length as f32 - 1.0;
        let (x, y) = (to_centered(node.column, columns), to_centered(node.row, rows));
        let (first, second) = if columns >= rows { (x, y) } else { (y, x) };
        let get_loading = |component: usize| pca.deviations[component] * pca.components[component][dimension];
        pca.mean[dimension]
            + HALF_WIDTH * (first * get_loading(0) + second * get_loading(1)) / feature_weights[dimension]
    });
}
