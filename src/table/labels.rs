//! Groups rows by the text of a column, and detects the label column and the name column.

use super::cell::is_missing;
use super::column::{MAX_CLASS_COUNT, count_classes, is_class_name};
use super::header::KEY_NAMES;
use super::text::{contains_word, count_distinct, quote_text, remove_formula_guards};
use super::{Column, ColumnKind, Table, Warning};
use std::cmp::Reverse;
use std::collections::HashMap;

const SAMPLE_CELLS: usize = 20_000;
/// The most distinct values in an unnamed column that is suggested as the label.
const MAX_SUGGESTED_CLASS_COUNT: usize = 10;

/// The distinct texts of a column, and which of them each row has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    /// By falling frequency; equally frequent names are in the order of the file.
    pub names: Vec<String>,
    /// For each row, an index into `names`, or `None` if the cell is missing.
    pub codes: Vec<Option<u32>>,
}

impl Table {
    /// Groups the rows by their text in a column of any kind. Empty if there is no such column.
    pub fn get_labels(&self, column: usize) -> Labels {
        let Some(column) = self.columns.get(column) else {
            return Labels::default();
        };
        let mut codes_by_name = HashMap::new();
        // The name, frequency and provisional code of each label.
        let mut entries: Vec<(&str, usize, u32)> = Vec::new();
        let mut encode_name = |name| {
            let code = *codes_by_name.entry(name).or_insert(entries.len() as u32);
            entries.extend((code as usize == entries.len()).then_some((name, 0, code)));
            entries[code as usize].1 += 1;
            code
        };
        let mut codes: Vec<_> =
            (0..self.row_count()).map(|row| self.get_label(column, row).map(&mut encode_name)).collect();
        entries.sort_unstable_by_key(|&(_, frequency, code)| (Reverse(frequency), code));
        let mut ranks = vec![0; entries.len()];
        (0..).zip(&entries).for_each(|(rank, &(_, _, code))| ranks[code as usize] = rank);
        codes.iter_mut().flatten().for_each(|code| *code = ranks[*code as usize]);
        Labels { names: entries.iter().map(|(name, ..)| remove_formula_guards(name)).collect(), codes }
    }

    fn get_label(&self, column: &Column, row: usize) -> Option<&str> {
        let text = self.grid.get_cell(self.get_record(row), column.position);
        let is_missing = match column.values() {
            Some(values) if column.kind != ColumnKind::Text => values[row].is_nan(),
            _ => is_missing(text) || self.is_missing_marker(text),
        };
        (!is_missing).then_some(text)
    }

    /// Sets the default label column and name column, from a sample of the rows.
    pub(super) fn detect_label_columns(&mut self) {
        let stride = self.row_count() * self.columns.len() / SAMPLE_CELLS + 1;
        let sample_size = self.row_count().div_ceil(stride);
        let (mut label_ranks, mut name_ranks) = (Vec::new(), Vec::new());
        for (index, column) in self.columns.iter().enumerate() {
            let is_identifier = matches!(column.kind, ColumnKind::Identifier | ColumnKind::RowNumber);
            if !is_identifier && !matches!(column.kind, ColumnKind::Text | ColumnKind::Class) {
                continue;
            }
            let labels: Vec<_> =
                (0..self.row_count()).step_by(stride).filter_map(|row| self.get_label(column, row)).collect();
            let distinct_count = count_distinct(&mut labels.iter().copied());
            let is_class = column.kind == ColumnKind::Class;
            let has_groups = is_class || distinct_count < labels.len() && distinct_count <= MAX_CLASS_COUNT;
            if !is_identifier {
                let rank =
                    [distinct_count > 1, labels.len() * 2 > sample_size, has_groups, is_class_name(&column.name)];
                label_ranks.push((rank, Reverse(index)));
            }
            if !is_class && distinct_count * 10 >= sample_size * 9 {
                name_ranks.push(([!is_identifier, contains_word(KEY_NAMES, &column.name)], Reverse(index)));
            }
        }
        self.default_label_column = label_ranks.into_iter().max().map(|(_, Reverse(index))| index);
        self.default_name_column = name_ranks.into_iter().max().map(|(_, Reverse(index))| index);
    }

    /// Points out a last or first column of a few recurring integers, in a table without names.
    pub(super) fn find_likely_class_column(&self) -> Option<Warning> {
        let is_class = |column: &&Column| {
            let values = column.values().filter(|_| column.kind == ColumnKind::Number).unwrap_or_default();
            let max_count = MAX_SUGGESTED_CLASS_COUNT.min(values.len() / 2);
            (2..=max_count).contains(&count_classes(values))
                && values.iter().take(SAMPLE_CELLS).all(|value| value.is_nan() || value.fract() == 0.0)
        };
        let [first, _, .., last] = &self.columns[..] else {
            return None;
        };
        let column = [last, first].into_iter().find(is_class)?;
        let name = quote_text(&column.name);
        let warning = Warning::new(format!("Column {name} has only a few distinct integers, so it may hold classes."));
        Some(warning.with_suggestion(format!("Use {name} as the label"), "label", &column.name))
    }
}
