//! Warns of values far from the rest of their column.

use super::extremes::{create_code_warning, is_all_nines, is_isolated, is_repeated};
use super::number::format_value;
use super::text::quote_text;
use super::warning::LineList;
use super::{Column, Table, Warning};

const SAMPLE_SIZE: usize = 64;
/// An outlier lies this many times the spread of the other values beyond them.
const OUTLIER_DISTANCE: f64 = 50.0;

impl Table {
    /// Warns of a recurring extreme such as -200 or 999, or else of outliers.
    pub(super) fn find_anomaly(&self, column: &Column) -> Option<Warning> {
        let (values, name, (min, max)) = (column.values()?, quote_text(&column.name), column.range);
        let candidates = [(min < 0.0).then_some(min), is_all_nines(max, 2).then_some(max)];
        if let Some(code) =
            candidates.into_iter().flatten().find(|&code| is_repeated(values, code) && is_isolated(values, code))
        {
            let code = format_value(code);
            let message =
                format!("{code} recurs far from the other values of column {name}, so it may be a missing-value code.");
            let label = format!("Read {code} as missing");
            let is_reported =
                self.warnings.iter().flat_map(|warning| &warning.suggestions).any(|old| old.label == label);
            let markers = self.options.missing_values.iter().flatten().cloned().chain([code]).collect();
            return (!is_reported).then(|| create_code_warning(message, label, markers));
        }

        let mut sample = Vec::new();
        let stride = (values.len() - column.missing_count()) / SAMPLE_SIZE + 1;
        for &value in values.iter().filter(|value| !value.is_nan()).step_by(stride) {
            sample.insert(sample.partition_point(|&other| other < value), value);
        }
        let (last, trimmed_count) = (sample.len().checked_sub(4)? + 3, (sample.len() / 10).max(1));
        let (low, high) = (sample[trimmed_count], sample[last - trimmed_count]);
        // Among few values the middle ones may be close by chance, so the opposite extreme counts too.
        let (min, max) = if sample.len() < 10 { (min, max) } else { (low, high) };
        // Rare flags and counts among equal values are not outliers.
        let get_margin =
            |spread: f64| OUTLIER_DISTANCE * if spread > 0.0 { spread } else { OUTLIER_DISTANCE * (low.abs() + 1.0) };
        let (lower_bound, upper_bound) = (low - get_margin(max - low), high + get_margin(high - min));
        let mut lines = LineList::default();
        for row in (0..values.len()).filter(|&row| values[row] < lower_bound || values[row] > upper_bound) {
            let record = self.get_record(row);
            lines.add_line(record.line_number, self.grid.get_cell(record, column.position));
        }
        lines.create_warning(&format!("Column {name} has outliers that dominate its scale"))
    }
}
