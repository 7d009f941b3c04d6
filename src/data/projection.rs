//! An affine map from samples and weights into the unit square, for drawing.

use super::pca::Pca;
use super::scaler::Scaler;
use super::source::Source;
use crate::map::Codebook;

/// Enough of a table's rows to find its bounds.
const MAX_SAMPLES: usize = 1000;

#[derive(Clone)]
struct Axis {
    origin: f32,
    /// One per normalized dimension.
    coefficients: Vec<f32>,
}

/// x, then y.
#[derive(Clone)]
pub struct Projection([Axis; 2]);

impl Projection {
    pub fn new(source: &Source, scaler: &Scaler, pca: Option<&Pca>) -> Self {
        let create_axis = |origin, coefficients: &[f32]| Axis { origin, coefficients: coefficients.to_vec() };
        match (source.get_channel_max(), pca) {
            // An oblique view of the RGB cube, in which no corner hides another.
            (Some(max), _) => Self([
                create_axis(0.0, &[0.72 / max, 0.0, 0.28 / max]),
                create_axis(1.0, &[0.0, -0.78 / max, -0.22 / max]),
            ]),
            (None, Some(pca)) if source.is_table() => Self::fit(source, scaler, pca),
            (None, _) => Self([create_axis(0.0, &[1.0]), create_axis(0.0, &[0.0, 1.0])]),
        }
    }

    /// The plane of the principal components, centered, with the same scale on both axes.
    fn fit(source: &Source, scaler: &Scaler, pca: &Pca) -> Self {
        let mut projection = Self(pca.components.each_ref().map(|component| Axis {
            origin: 0.0,
            coefficients: component.iter().zip(&scaler.feature_weights).map(|(a, b)| a * b).collect(),
        }));
        let mut bounds = [(f32::MAX, f32::MIN); 2];
        for sample in source.sample_stratified(MAX_SAMPLES).chunks_exact(scaler.feature_weights.len()) {
            for ((min, max), value) in bounds.iter_mut().zip(projection.project_sample(sample)) {
                (*min, *max) = (min.min(value), max.max(value));
            }
        }
        let extent = bounds.iter().fold(1e-6, |extent, (min, max)| f32::max(extent, max - min));
        for (axis, (min, max)) in projection.0.iter_mut().zip(bounds) {
            axis.origin = 0.5 - (min + max) / 2.0 / extent;
            axis.coefficients.iter_mut().for_each(|coefficient| *coefficient /= extent);
        }
        projection
    }

    /// A missing value counts as its column's mean.
    pub fn project_sample(&self, sample: &[f32]) -> [f32; 2] {
        self.0.each_ref().map(|axis| {
            let terms = sample.iter().zip(&axis.coefficients).filter(|(value, _)| !value.is_nan());
            terms.fold(axis.origin, |sum, (value, coefficient)| sum + value * coefficient)
        })
    }

    /// One point per node.
    pub fn project_nodes(&self, codebook: &Codebook) -> Vec<[f32; 2]> {
        let [xs, ys] = self.0.each_ref().map(|axis| {
            let length = axis.coefficients.len().min(codebook.dimension_count);
            codebook.compute_dot_products(0, &axis.coefficients[..length])
        });
        xs.iter().zip(ys).map(|(x, y)| [self.0[0].origin + x, self.0[1].origin + y]).collect()
    }
}
