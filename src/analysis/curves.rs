//! Both errors over the course of a run.

use super::metrics::{ErrorAccumulator, MapErrors};
use crate::data::Source;
use crate::map::BmuSearch;
use crate::model::Model;

const TARGET_POINT_COUNT: u64 = 50;
/// Weight comparisons per point, which determine its sample count.
const COMPARISON_BUDGET: usize = 1 << 20;

/// The errors at one step, on 30 to 400 samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurvePoint {
    /// Steps taken.
    pub step: u64,
    /// The errors at that step.
    pub errors: MapErrors,
}

pub struct ErrorCurves {
    pub points: Vec<CurvePoint>,
    /// Steps between two points. It doubles when a run outlasts its expected length.
    interval: u64,
    samples: Vec<f32>,
    search: BmuSearch,
}

impl ErrorCurves {
    pub fn new(model: &Model, source: &Source, expected_steps: u64) -> Self {
        let sample_count = (COMPARISON_BUDGET / (model.size().node_count() * model.dimension_count())).clamp(30, 400);
        Self {
            points: Vec::new(),
            interval: expected_steps.div_ceil(TARGET_POINT_COUNT),
            samples: source.sample_stratified(sample_count),
            search: BmuSearch::new(&model.codebook),
        }
    }

    /// Adds a point if `step` is new, and is the last step or a multiple of the interval.
    pub fn record_step(&mut self, model: &Model, step: u64, is_last_step: bool) {
        if (is_last_step || step.is_multiple_of(self.interval))
            && self.points.last().is_none_or(|last| last.step < step)
        {
            let mut accumulator = ErrorAccumulator::default();
            for sample in self.samples.chunks_exact(model.dimension_count()) {
                accumulator.add_sample(model, &mut self.search, sample, 1.0);
            }
            self.points.push(CurvePoint { step, errors: accumulator.get_errors(model) });
        }
        if self.points.len() as u64 > 2 * TARGET_POINT_COUNT {
            self.interval *= 2;
            self.points.retain(|point| point.step.is_multiple_of(self.interval));
        }
    }

    /// The first step after `step` at which a point is due.
    pub fn get_next_step(&self, step: u64) -> u64 {
        (step / self.interval + 1) * self.interval
    }
}
