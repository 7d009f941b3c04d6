//! Quantization error, topographic error and the U-matrix.

use crate::data::Source;
use crate::map::{Bmu, BmuSearch};
use crate::model::Model;

/// The two standard errors of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MapErrors {
    /// The mean distance from a sample to its BMU, in the chosen scaling.
    pub quantization: f64,
    /// The fraction of samples whose two best nodes are not neighbors.
    pub topographic: f64,
}

/// Weighted sums for [`MapErrors`].
#[derive(Clone, Copy, Default)]
pub(super) struct ErrorAccumulator {
    total_weight: f64,
    distance: f64,
    topographic_errors: f64,
}

impl ErrorAccumulator {
    pub fn add_sample(&mut self, model: &Model, search: &mut BmuSearch, sample: &[f32], weight: f32) -> Bmu {
        let (bmu, weight) = (search.find_bmu(&model.codebook, sample), f64::from(weight));
        self.total_weight += weight;
        self.distance += weight * f64::from(bmu.squared_distance.sqrt());
        let second = search.find_second_bmu(&model.codebook, bmu);
        if second.is_some_and(|second| !model.topology.are_neighbors(bmu.node, second.node)) {
            self.topographic_errors += weight;
        }
        bmu
    }

    /// Adds evaluation sample `index`. `None` for a row with no value.
    pub fn add_evaluation_sample(
        &mut self,
        model: &Model,
        search: &mut BmuSearch,
        source: &Source,
        index: usize,
    ) -> Option<Bmu> {
        let mut buffer = [0.0; 3];
        let sample = source.get_evaluation_sample(index, &mut buffer)?;
        Some(self.add_sample(model, search, sample, source.get_sample_weight(index)))
    }

    /// Requires at least one sample.
    pub fn get_errors(&self, model: &Model) -> MapErrors {
        MapErrors {
            quantization: model.scaler.distance_unit * self.distance / self.total_weight,
            topographic: self.topographic_errors / self.total_weight,
        }
    }
}

/// The errors on all evaluation samples.
pub fn compute_errors(model: &Model, search: &mut BmuSearch, source: &Source) -> MapErrors {
    let mut accumulator = ErrorAccumulator::default();
    for index in 0..source.evaluation_count() {
        accumulator.add_evaluation_sample(model, search, source, index);
    }
    accumulator.get_errors(model)
}

/// Each node's mean normalized distance to its adjacent nodes; 0 if it has none.
pub fn compute_u_matrix(model: &Model) -> Vec<f32> {
    let (codebook, edges) = (&model.codebook, model.topology.get_edges());
    let mut squared_lengths = vec![0.0_f32; edges.len()];
    for (dimension, feature_weight) in codebook.feature_weights.iter().enumerate() {
        let plane = codebook.get_component_plane(dimension);
        for (sum, &[a, b]) in squared_lengths.iter_mut().zip(&edges) {
            let difference = (plane[a] - plane[b]) * feature_weight;
            *sum += difference * difference;
        }
    }
    let mut totals = vec![(0.0, 0.0_f32); codebook.size.node_count()];
    for (edge, squared_length) in edges.into_iter().zip(squared_lengths) {
        for node in edge {
            let (length, degree) = &mut totals[node];
            *length += squared_length.sqrt();
            *degree += 1.0;
        }
    }
    totals.iter().map(|&(length, degree)| length / degree.max(1.0)).collect()
}
