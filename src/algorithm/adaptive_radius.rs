//! A lower bound on the radius, controlled by the topographic error.
//!
//! A sample is a topographic error if its two best nodes are not neighbors. Each error raises the bound and each other
//! sample lowers it, so the bound converges to where the error rate equals a target, whatever the data.

use super::schedule::Schedule;

/// The error rate at which the bound is stationary. The finished map has a lower one, without the noise of training.
const TARGET_ERROR_RATE: f64 = 0.07;
/// Without errors, the bound would fall by a factor of e to this power over a whole run.
const TOTAL_LOG_DECAY: f64 = 5.0;
/// The bound applies below this radius, and an error trains with at least this radius: it covers the BMU's neighbors,
/// so that one of them becomes the second BMU.
const NEIGHBOR_RADIUS: f64 = 1.0;
/// A higher bound would only blur data that has too many dimensions for a 2D lattice.
const MAX_BOUND: f64 = 1.5;

#[derive(Clone)]
pub struct AdaptiveMinRadius {
    pub min_radius: f64,
    max_bound: f64,
    growth_factor: f64,
    decay_factor: f64,
}

impl AdaptiveMinRadius {
    pub fn new(schedule: &Schedule) -> Self {
        let log_decay = TOTAL_LOG_DECAY / schedule.iterations as f64;
        Self {
            min_radius: 0.0,
            max_bound: MAX_BOUND.min(schedule.radius),
            growth_factor: libm::exp(log_decay * (1.0 - TARGET_ERROR_RATE) / TARGET_ERROR_RATE),
            decay_factor: libm::exp(-log_decay),
        }
    }

    /// The radius for a sample that is a topographic error.
    pub fn get_error_radius(schedule: &Schedule) -> f64 {
        NEIGHBOR_RADIUS.min(schedule.radius)
    }

    /// Updates the bound from one sample. Returns whether that sample must train with the error radius.
    #[inline]
    pub fn update_bound(&mut self, scheduled_radius: f64, is_topographic_error: impl FnOnce() -> bool) -> bool {
        if scheduled_radius >= NEIGHBOR_RADIUS {
            return false;
        }
        let is_error = is_topographic_error();
        // Comparisons, because `f64::min` and `f64::max` also handle NaN and are slower in wasm.
        let radius = if self.min_radius > scheduled_radius { self.min_radius } else { scheduled_radius };
        let next = radius * if is_error { self.growth_factor } else { self.decay_factor };
        self.min_radius = if next < self.max_bound { next } else { self.max_bound };
        is_error && radius < NEIGHBOR_RADIUS
    }
}
