//! The range of a column, and the extremes that are missing-value codes.

use super::number::format_value;
use super::{SuggestedValue, Suggestion, Warning};

/// The smallest and the largest of the values that are neither NaN nor `excluded`.
pub fn compute_range(values: &[f64], excluded: f64) -> (f64, f64) {
    let values = values.iter().filter(|&&value| value != excluded);
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(min, max), &value| (min.min(value), max.max(value)))
}

/// Whether `value` is like 999 or -9999.9, with at least `min_length` nines before the point.
pub fn is_all_nines(value: f64, min_length: usize) -> bool {
    let text = format_value(value.abs());
    text.bytes().all(|byte| byte == b'9' || byte == b'.') && text.find('.').unwrap_or(text.len()) >= min_length
}

/// Whether `extreme` is farther from the other values than they are from each other.
pub fn is_isolated(values: &[f64], extreme: f64) -> bool {
    let (min, max) = compute_range(values, extreme);
    min < max && (min - extreme).max(extreme - max) > max - min
}

pub fn is_repeated(values: &[f64], value: f64) -> bool {
    values.iter().filter(|&&other| other == value).nth(1).is_some()
}

/// A minimum such as -999 or -9999 that is far from the other values, or recurs as the only negative one.
pub fn find_missing_code(values: &[f64]) -> Option<f64> {
    let min = Some(compute_range(values, f64::NAN).0).filter(|&min| min < 0.0 && is_all_nines(min, 3))?;
    let is_only_negative = (0.0..f64::INFINITY).contains(&compute_range(values, min).0);
    (is_isolated(values, min) || is_only_negative && is_repeated(values, min)).then_some(min)
}

pub fn create_code_warning(message: String, label: String, markers: Vec<String>) -> Warning {
    let suggestion = Suggestion { label, setting: "missing-values", value: SuggestedValue::List(markers) };
    Warning { message, suggestions: vec![suggestion] }
}
