//! The first two principal components of the samples.

use super::scaler::Scaler;
use super::source::Source;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use wide::f32x4;

/// Enough for initialization and for a projection.
const MAX_SAMPLES: usize = 500;
const ITERATIONS: usize = 12;

#[derive(Clone)]
pub struct Pca {
    /// Normalized.
    pub mean: Vec<f32>,
    /// Unit vectors, after the feature weights are applied.
    pub components: [Vec<f32>; 2],
    /// The standard deviation along each component.
    pub deviations: [f32; 2],
}

impl Pca {
    /// Power iteration without a covariance matrix, so that time is linear in the dimension count.
    pub fn fit(source: &Source, scaler: &Scaler) -> Self {
        let dimension_count = scaler.feature_weights.len();
        let samples = source.sample_stratified(MAX_SAMPLES);
        let sample_count = samples.len() / dimension_count;
        // Centered, in groups of four samples with one vector per dimension. A missing value stays 0.
        let mut groups = vec![f32x4::ZERO; sample_count.div_ceil(4) * dimension_count];
        let mut mean = vec![0.0; dimension_count];
        for (dimension, (mean, feature_weight)) in mean.iter_mut().zip(&scaler.feature_weights).enumerate() {
            let values = (0..sample_count).map(|sample| (sample, samples[sample * dimension_count + dimension]));
            let present = values.filter(|(_, value)| !value.is_nan());
            let (sum, count) = present.clone().fold((0.0, 0.0), |(sum, count), (_, value)| (sum + value, count + 1.0));
            *mean = sum / f32::max(count, 1.0);
            for (sample, value) in present {
                groups[sample / 4 * dimension_count + dimension].as_mut_array()[sample % 4] =
                    (value - *mean) * feature_weight;
            }
        }

        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let components = [vec![0.0; dimension_count], vec![0.0; dimension_count]];
        let mut pca = Self { mean, components, deviations: [0.0; 2] };
        for index in 0..dimension_count.min(2) {
            // Every lane holds the same component.
            let mut component: Vec<_> = (0..dimension_count).map(|_| f32x4::splat(rng.random())).collect();
            for _ in 0..ITERATIONS {
                let mut next = vec![f32x4::ZERO; dimension_count];
                for group in groups.chunks_exact(dimension_count) {
                    add_scaled(&mut next, compute_dot_product(group, &component), group);
                }
                for lanes in &mut next {
                    // Not `reduce_add`, whose order of additions depends on the platform.
                    let [a, b, c, d] = lanes.to_array();
                    *lanes = f32x4::splat((a + b + c + d) / sample_count.max(1) as f32);
                }
                let variance = compute_dot_product(&next, &next).as_array()[0].sqrt();
                pca.deviations[index] = variance.sqrt();
                component.fill(f32x4::ZERO);
                add_scaled(&mut component, f32x4::splat(if variance > 0.0 { 1.0 / variance } else { 0.0 }), &next);
            }
            // Deflation.
            for group in groups.chunks_exact_mut(dimension_count) {
                add_scaled(group, -compute_dot_product(group, &component), &component);
            }
            pca.components[index] = component.iter().map(|lanes| lanes.as_array()[0]).collect();
        }
        pca
    }
}

fn compute_dot_product(a: &[f32x4], b: &[f32x4]) -> f32x4 {
    a.iter().zip(b).fold(f32x4::ZERO, |sum, (&a, &b)| sum + a * b)
}

fn add_scaled(target: &mut [f32x4], factor: f32x4, vector: &[f32x4]) {
    for (target, &value) in target.iter_mut().zip(vector) {
        *target += factor * value;
    }
}
