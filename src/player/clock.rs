//! How many steps are due at a frame.

/// The duration of a run at its default speed.
const RUN_DURATION_MS: f64 = 15_000.0;
/// The first article takes no step within this time of the previous one.
const MIN_FRAME_INTERVAL_MS: f64 = 5.0;
/// After a stall, playback catches up by at most this much.
const MAX_FRAME_INTERVAL_MS: f64 = 250.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaybackRate {
    StepPerFrame,
    Constant {
        steps_per_second: f64,
    },
    /// The speed rises linearly from 0, because the first steps change the most.
    Accelerating {
        total_steps: f64,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    previous_time_ms: Option<f64>,
    fractional_steps: f64,
}

impl Clock {
    /// Advances to `time_ms`, and returns the number of steps due after `iteration`.
    pub fn advance(&mut self, rate: PlaybackRate, time_ms: f64, iteration: u64) -> u64 {
        let elapsed_ms = self.previous_time_ms.map(|previous| (time_ms - previous).clamp(0.0, MAX_FRAME_INTERVAL_MS));
        self.fractional_steps += match (rate, elapsed_ms) {
            (PlaybackRate::StepPerFrame, Some(..=MIN_FRAME_INTERVAL_MS)) => return 0,
            (PlaybackRate::StepPerFrame, _) => 1.0,
            (_, None) => 0.0,
            (PlaybackRate::Constant { steps_per_second }, Some(elapsed_ms)) => steps_per_second * elapsed_ms / 1000.0,
            (PlaybackRate::Accelerating { total_steps }, Some(elapsed_ms)) => {
                let position = iteration as f64 + self.fractional_steps;
                let time_fraction = (position / total_steps).sqrt() + elapsed_ms / RUN_DURATION_MS;
                (total_steps * time_fraction * time_fraction - position).max(0.0)
            }
        };
        self.previous_time_ms = Some(time_ms);
        let step_count = self.fractional_steps.trunc();
        self.fractional_steps -= step_count;
        step_count as u64
    }
}
