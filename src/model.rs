//! A map apart from its training.

use crate::data::Scaler;
use crate::error::{Error, Result, format_number};
use crate::map::{Codebook, GridSize, Topology};

/// The weights of a map, their adjacency, and their relation to the data's units.
#[derive(Clone)]
pub struct Model {
    pub(crate) codebook: Codebook,
    pub(crate) topology: Topology,
    pub(crate) scaler: Scaler,
}

impl Model {
    /// Columns and rows.
    pub fn size(&self) -> GridSize {
        self.codebook.size
    }

    /// The adjacency of the nodes.
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// Values per node.
    pub fn dimension_count(&self) -> usize {
        self.codebook.dimension_count
    }

    /// One node's weights, in the data's units. Panics if there is no such node.
    pub fn get_node_weights(&self, node: usize) -> Vec<f64> {
        self.denormalize(self.get_normalized_weights(node).into_iter()).collect()
    }

    /// One node's weights as they are trained: z-scores, for a table. Panics if there is no such node.
    pub fn get_normalized_weights(&self, node: usize) -> Vec<f32> {
        assert!(node < self.size().node_count(), "`node` is out of range");
        self.codebook.get_vector(self.size().get_coordinates(node)).collect()
    }

    /// The data's maximum minus its minimum per dimension, in its units.
    pub fn get_data_ranges(&self) -> Vec<f64> {
        self.scaler
            .dimensions
            .iter()
            .map(|dimension| f64::from(dimension.max - dimension.min) * dimension.scale)
            .collect()
    }

    pub(crate) fn get_weights(&self) -> Vec<f64> {
        let mut weights = Vec::with_capacity(self.size().node_count() * self.dimension_count());
        for node in self.size().iter_coordinates() {
            weights.extend(self.denormalize(self.codebook.get_vector(node)));
        }
        weights
    }

    pub(crate) fn set_weights(&mut self, weights: &[f64]) -> Result<()> {
        let mut normalized = self.normalize("weights", weights, self.size().node_count(), false)?.into_iter();
        self.codebook.fill_with(&mut |_, _| normalized.next().unwrap_or_default());
        Ok(())
    }

    /// Validates and normalizes a caller's sample, and selects the kernels for missing values if it has any.
    pub(crate) fn prepare_sample(&mut self, sample: &[f64], allows_missing: bool) -> Result<Vec<f32>> {
        let normalized = self.normalize("sample", sample, 1, allows_missing)?;
        if normalized.iter().all(|value| value.is_nan()) {
            return Err(Error::InvalidData("`sample` needs at least one value that is not missing".into()));
        }
        self.codebook.has_missing_values |= normalized.iter().any(|value| value.is_nan());
        Ok(normalized)
    }

    /// Converts one vector to the data's units.
    pub(crate) fn denormalize(&self, vector: impl Iterator<Item = f32>) -> impl Iterator<Item = f64> {
        vector.enumerate().map(|(dimension, value)| self.scaler.denormalize(dimension, value))
    }

    fn normalize(
        &self,
        name: &'static str,
        values: &[f64],
        vector_count: usize,
        allows_missing: bool,
    ) -> Result<Vec<f32>> {
        let expected = vector_count * self.dimension_count();
        if values.len() != expected {
            return Err(Error::LengthMismatch { name, expected, actual: values.len() });
        }
        let mut normalized = Vec::with_capacity(expected);
        for (index, &value) in values.iter().enumerate() {
            normalized.push(match self.scaler.normalize(index % self.dimension_count(), value) {
                Ok(value) => value,
                Err(_) if allows_missing && value.is_nan() => f32::NAN,
                Err(problem) => {
                    return Err(Error::InvalidElement { name, index, value: format_number(value), problem });
                }
            });
        }
        Ok(normalized)
    }
}
