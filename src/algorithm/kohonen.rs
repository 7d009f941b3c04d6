//! Kohonen's online rule: `w += rate · influence · (sample − w)`.

use super::adaptive_radius::AdaptiveMinRadius;
use super::neighborhood::{GaussianNeighborhood, Window};
use super::rule::LearningRule;
use super::schedule::Schedule;
use super::trace::{Message, StepTrace, UpdateExplanation};
use crate::map::{Bmu, BmuSearch, Codebook, Lattice, Topology};
use wide::f32x4;

/// The Gaussian is recomputed when the radius has changed by this fraction.
const RADIUS_TOLERANCE: f64 = 0.005;
/// With fewer dimensions, updating a tile of zero influence costs less than testing for it.
const MIN_SKIPPING_DIMENSIONS: usize = 24;

#[derive(Clone)]
pub struct Kohonen {
    lattice: Lattice,
    schedule: Schedule,
    /// For the next step. Updated by multiplication, which saves an `exp` per step.
    scheduled_radius: f64,
    radius_decay: f64,
    adaptive_min_radius: Option<AdaptiveMinRadius>,
    /// For an ordinary sample, and for a topographic error.
    neighborhoods: [GaussianNeighborhood; 2],
    used_error_radius: bool,
}

impl Kohonen {
    pub fn new(lattice: Lattice, schedule: Schedule) -> Self {
        let radius = schedule.get_radius(0);
        Self {
            lattice,
            schedule,
            scheduled_radius: radius,
            radius_decay: schedule.get_radius(1) / radius,
            adaptive_min_radius: schedule.has_adaptive_min_radius.then(|| AdaptiveMinRadius::new(&schedule)),
            neighborhoods: [radius, AdaptiveMinRadius::get_error_radius(&schedule)]
                .map(|radius| GaussianNeighborhood::new(lattice, radius)),
            used_error_radius: false,
        }
    }

    /// For the next step, unless its sample is a topographic error.
    #[inline]
    fn get_radius(&self) -> f64 {
        match &self.adaptive_min_radius {
            Some(bound) if bound.min_radius > self.scheduled_radius => bound.min_radius,
            _ => self.scheduled_radius,
        }
    }
}

impl LearningRule for Kohonen {
    fn create_topology(&self) -> Topology {
        Topology::Lattice(self.lattice)
    }

    fn get_schedule(&self) -> Option<&Schedule> {
        Some(&self.schedule)
    }

    fn get_radius_and_rate(&self, step: u64) -> (f64, f64) {
        (self.get_radius(), self.schedule.get_rate(step))
    }

    fn train(
        &mut self,
        codebook: &mut Codebook,
        _: &mut Topology,
        search: &mut BmuSearch,
        sample: &[f32],
        step: u64,
    ) -> Bmu {
        let radius = self.get_radius();
        if (self.neighborhoods[0].radius() - radius).abs() > RADIUS_TOLERANCE * radius {
            self.neighborhoods[0].set_radius(radius);
        }
        let rate = self.schedule.get_rate(step) as f32;
        let bmu = search.find_bmu(codebook, sample);
        if let Some(bound) = &mut self.adaptive_min_radius {
            self.used_error_radius = bound.update_bound(self.scheduled_radius, || {
                let second = search.find_second_bmu(codebook, bmu);
                second.is_some_and(|second| !self.lattice.are_neighbors(bmu.coordinates, second.coordinates))
            });
        }
        if step + 1 < self.schedule.iterations {
            self.scheduled_radius *= self.radius_decay;
        }
        self.neighborhoods[usize::from(self.used_error_radius)].for_each_window(bmu.coordinates, rate, |window| {
            let tiles = &mut codebook.tiles;
            match sample.len() {
                _ if codebook.has_missing_values => update_weights::<true>(window, tiles, sample),
                2 => update_fixed_weights::<2>(window, tiles, sample),
                3 => update_fixed_weights::<3>(window, tiles, sample),
                4 => update_fixed_weights::<4>(window, tiles, sample),
                _ => update_weights::<false>(window, tiles, sample),
            }
        });
        bmu
    }

    fn get_last_neighborhood(&self, codebook: &Codebook, bmu: Bmu) -> (f64, Vec<f32>) {
        let neighborhood = &self.neighborhoods[usize::from(self.used_error_radius)];
        let mut influences = vec![f32x4::ZERO; Codebook::count_tiles(codebook.size)];
        neighborhood.for_each_window(bmu.coordinates, 1.0, |window| {
            window.for_each_tile(&mut influences, 1, |tile, influence| tile[0] = influence);
        });
        (neighborhood.radius(), codebook.collect_lanes(&|tile| influences[tile].to_array()))
    }

    fn explain_update(&self, trace: &StepTrace, node: usize) -> UpdateExplanation {
        let influence = f64::from(trace.influences[node]);
        UpdateExplanation {
            neighborhood: Message { template: "all within 3 × the radius of {0}", values: vec![trace.radius] },
            update: Message {
                template: "moves {0}% of the way to the sample: rate {1} × influence {2}",
                values: vec![100.0 * trace.rate * influence, trace.rate, influence],
            },
            intermediates: Vec::new(),
        }
    }
}

/// A constant dimension count unrolls the loop, and a copy of the sample stays in registers.
#[inline(always)]
fn update_fixed_weights<const DIMENSIONS: usize>(window: Window, tiles: &mut [f32x4], sample: &[f32]) {
    let sample: [f32; DIMENSIONS] = std::array::from_fn(|dimension| sample[dimension]);
    window.for_each_tile(tiles, DIMENSIONS, |tile, influence| update_tile::<false>(tile, &sample, influence));
}

#[inline(always)]
fn update_weights<const HAS_MISSING: bool>(window: Window, tiles: &mut [f32x4], sample: &[f32]) {
    window.for_each_tile(tiles, sample.len(), |tile, influence| {
        if sample.len() < MIN_SKIPPING_DIMENSIONS || influence.simd_gt(f32x4::ZERO).any() {
            let ((chunks, remainder), (sample_chunks, sample_remainder)) =
                (tile.as_chunks_mut::<4>(), sample.as_chunks::<4>());
            for (chunk, values) in chunks.iter_mut().zip(sample_chunks) {
                update_tile::<HAS_MISSING>(chunk, values, influence);
            }
            update_tile::<HAS_MISSING>(remainder, sample_remainder, influence);
        }
    });
}

#[inline(always)]
fn update_tile<const HAS_MISSING: bool>(tile: &mut [f32x4], sample: &[f32], influence: f32x4) {
    for (weight, &value) in tile.iter_mut().zip(sample) {
        let value = f32x4::splat(value);
        let difference = value - *weight;
        *weight += influence * if HAS_MISSING { difference & value.simd_eq(value) } else { difference };
    }
}
