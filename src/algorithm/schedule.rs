//! The decay of the rate and the radius over a run.

/// A geometric decay cannot start at 0 or reach it. At this radius, only the BMU moves.
const MIN_RADIUS: f64 = 0.001;

/// The rate decays linearly, and the radius geometrically.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    /// Steps in the run.
    pub iterations: u64,
    /// The rate at the first step.
    pub rate: f64,
    /// The rate at the last step.
    pub final_rate: f64,
    /// The Gaussian's σ at the first step, in cells.
    pub radius: f64,
    /// The Gaussian's σ at the last step, in cells.
    pub final_radius: f64,
    /// Whether the topographic error sets a lower bound on the radius.
    pub has_adaptive_min_radius: bool,
}

impl Schedule {
    /// 0 at the first step, 1 at the last.
    #[inline]
    fn get_progress(&self, step: u64) -> f64 {
        if step + 1 >= self.iterations { 1.0 } else { step as f64 / (self.iterations - 1) as f64 }
    }

    /// The rate at `step`, counted from 0.
    #[inline]
    pub fn get_rate(&self, step: u64) -> f64 {
        self.final_rate + (self.rate - self.final_rate) * (1.0 - self.get_progress(step))
    }

    /// The radius at `step`, counted from 0.
    pub fn get_radius(&self, step: u64) -> f64 {
        let (first, last) = (self.radius.max(MIN_RADIUS), self.final_radius.max(MIN_RADIUS));
        // libm gives the same bits on every platform; the standard library need not.
        first * libm::exp(libm::log(last / first) * self.get_progress(step))
    }
}
