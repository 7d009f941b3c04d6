//! The numeric settings, as sliders and keys present them.

use crate::grid::SomGrid;
use crate::params::{Setting, ValueType};

/// What a key steps through in each decade.
const PREFERRED_VALUES: [f64; 11] = [10.0, 12.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 60.0, 75.0, 90.0];

/// A setting's value, and its useful range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliderRange {
    /// As given, or else the default.
    pub value: f64,
    /// Whether the algorithm adapts the value as it trains.
    pub is_adaptive: bool,
    /// The slider's minimum.
    pub min: f64,
    /// The slider's maximum.
    pub max: f64,
    /// The slider's increment.
    pub step: f64,
    /// The next valid preferred value below `value`.
    pub previous: f64,
    /// The next valid preferred value above `value`.
    pub next: f64,
}

impl SliderRange {
    /// `None` if `setting` has no slider in this grid.
    pub fn new(grid: &SomGrid, setting: Setting) -> Option<Self> {
        let (size, schedule) = (grid.size(), grid.schedule());
        let side = size.columns.max(size.rows) as f64;
        let (value, min, max, step) = match setting {
            Setting::Columns => (size.columns as f64, 1.0, 100.0, 1.0),
            Setting::Rows => (size.rows as f64, 1.0, 100.0, 1.0),
            Setting::Iterations => (schedule?.iterations as f64, 100.0, 40_000.0, 100.0),
            Setting::Rate => (schedule?.rate, 0.0, 1.0, 0.01),
            Setting::Radius => (schedule?.radius, 0.0, side, 0.1),
            Setting::FinalRadius => (schedule?.final_radius, 0.0, (side / 4.0).trunc() + 1.0, 0.05),
            _ => return None,
        };
        let (mut previous, mut next) = match setting.value_type() {
            ValueType::Integer(min, max) => (min.into(), max.into()),
            ValueType::Number(min, max) => (min, max),
            _ => return None,
        };
        let mut decade = 1.0;
        while decade < 1e10 {
            for preferred in PREFERRED_VALUES {
                // Divided last, so that the result is the nearest float to its decimal.
                let candidate = preferred * decade / 1000.0;
                let candidate = if step < 1.0 { candidate } else { candidate.trunc() };
                previous = if candidate < value { previous.max(candidate) } else { previous };
                next = if candidate > value { next.min(candidate) } else { next };
            }
            decade *= 10.0;
        }
        let is_adaptive = setting == Setting::FinalRadius && schedule?.has_adaptive_min_radius;
        Some(Self { value, is_adaptive, min, max: max.max(value), step, previous, next })
    }
}
