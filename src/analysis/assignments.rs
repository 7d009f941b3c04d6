//! Each sample's BMU. On a large table this takes many frames, so it is computed in batches.

use super::metrics::{ErrorAccumulator, MapErrors};
use crate::data::Source;
use crate::map::BmuSearch;
use crate::model::Model;
use std::cmp::Reverse;

/// The BMU of every evaluation sample, for one state of the weights.
#[derive(Clone, Debug, Default)]
pub struct BmuAssignments {
    /// Per sample: the index of its BMU, or `None` for a row with no value.
    pub nodes: Vec<Option<u32>>,
    /// Per sample: the distance to its BMU in the chosen scaling, or NaN.
    pub distances: Vec<f64>,
    /// Per node: the number of samples assigned to it.
    pub hit_counts: Vec<u32>,
    /// The errors over all samples.
    pub errors: MapErrors,
}

impl BmuAssignments {
    /// Per node: the most frequent label code of its rows. The lowest code wins a tie.
    pub fn compute_majority_labels(&self, label_codes: &[Option<u32>]) -> Vec<Option<u32>> {
        let mut codes_by_node = vec![Vec::new(); self.hit_counts.len()];
        for (node, code) in self.nodes.iter().zip(label_codes) {
            if let (Some(node), Some(code)) = (node, code) {
                codes_by_node[*node as usize].push(*code);
            }
        }
        let mut counts = vec![0_u32; label_codes.iter().flatten().max().map_or(0, |&code| code as usize + 1)];
        let find_majority = |codes: Vec<u32>| {
            codes.iter().for_each(|&code| counts[code as usize] += 1);
            let majority = codes.iter().copied().min_by_key(|&code| (Reverse(counts[code as usize]), code));
            codes.iter().for_each(|&code| counts[code as usize] = 0);
            majority
        };
        codes_by_node.into_iter().map(find_majority).collect()
    }
}

/// Computes [`BmuAssignments`] on its own copy of the model, so that training can continue.
pub struct AssignmentTask {
    model: Model,
    source: Source,
    search: BmuSearch,
    accumulator: ErrorAccumulator,
    assignments: BmuAssignments,
}

impl AssignmentTask {
    pub fn new(model: &Model, source: &Source) -> Self {
        let assignments = BmuAssignments {
            nodes: Vec::with_capacity(source.evaluation_count()),
            distances: Vec::with_capacity(source.evaluation_count()),
            hit_counts: vec![0; model.size().node_count()],
            errors: MapErrors::default(),
        };
        let search = BmuSearch::new(&model.codebook);
        Self {
            model: model.clone(),
            source: source.clone(),
            search,
            accumulator: ErrorAccumulator::default(),
            assignments,
        }
    }

    /// Assigns up to `batch_size` more samples.
    pub fn process_batch(&mut self, batch_size: usize) {
        let Self { model, source, search, accumulator, assignments } = self;
        for index in (assignments.nodes.len()..source.evaluation_count()).take(batch_size) {
            let bmu = accumulator.add_evaluation_sample(model, search, source, index);
            if let Some(bmu) = bmu {
                assignments.hit_counts[bmu.node] += 1;
            }
            assignments.nodes.push(bmu.map(|bmu| bmu.node as u32));
            let distance = bmu.map_or(f32::NAN, |bmu| bmu.squared_distance.sqrt());
            assignments.distances.push(f64::from(distance) * model.scaler.distance_unit);
        }
    }

    /// From 0 to exactly 1.
    pub fn get_progress(&self) -> f64 {
        self.assignments.nodes.len() as f64 / self.source.evaluation_count() as f64
    }

    /// Assigns the remaining samples.
    pub fn finish(mut self) -> BmuAssignments {
        self.process_batch(usize::MAX);
        BmuAssignments { errors: self.accumulator.get_errors(&self.model), ..self.assignments }
    }
}
