//! Resolves column options to column indices.

use super::text::{join_items, truncate_text};
use super::{Column, ColumnKind, ColumnOptions, Table, TableError};

const MAX_LISTED_NAMES: usize = 20;

/// Which columns are used for what, as indices into [`Table::columns`].
#[derive(Clone, Debug, PartialEq)]
pub struct ColumnSelection {
    /// The columns to train on. Never empty.
    pub feature_columns: Vec<usize>,
    /// The column that groups the rows.
    pub label_column: Option<usize>,
    /// The column that identifies each row.
    pub name_column: Option<usize>,
}

impl Table {
    /// Resolves `options`, with the detected defaults for those that are `None`.
    pub fn select_columns(&self, options: &ColumnOptions) -> Result<ColumnSelection, TableError> {
        let find_optional_column = |setting, name: &Option<String>, default| match name.as_deref().map(str::trim) {
            None => Ok(default),
            Some("") => Ok(None),
            Some(name) => self.find_column(setting, name, |_| true).map(Some),
        };
        let label_column = find_optional_column("label", &options.label, self.default_label_column)?;
        let name_column = find_optional_column("name-column", &options.name_column, self.default_name_column)?;
        let mut is_available = vec![true; self.columns.len()];
        for name in options.exclude_columns.iter().flatten() {
            is_available[self.find_column("exclude-columns", name, |_| true)?] = false;
        }

        let mut feature_columns = Vec::new();
        if let Some(names) = options.train.as_ref().filter(|names| !names.is_empty()) {
            for name in names {
                let index = self.find_column("train", name, |column| column.values().is_some())?;
                if std::mem::take(&mut is_available[index]) {
                    feature_columns.push(index);
                }
            }
        } else {
            feature_columns = self.get_default_features([label_column, name_column]);
            feature_columns.retain(|&index| is_available[index]);
        }
        if feature_columns.is_empty() {
            return Err(TableError::AllColumnsExcluded);
        }
        Ok(ColumnSelection { feature_columns, label_column, name_column })
    }

    /// Why `column` is not trained on: `label`, `not chosen` or the name of its kind. `None` if it is trained on.
    pub fn get_exclusion_reason(&self, column: usize, selection: &ColumnSelection) -> Option<&'static str> {
        match self.columns.get(column).map_or(ColumnKind::Number, Column::kind) {
            _ if selection.feature_columns.contains(&column) => None,
            kind if kind != ColumnKind::Text && selection.label_column == Some(column) => Some("label"),
            ColumnKind::Number => Some("not chosen"),
            kind => Some(kind.into()),
        }
    }

    /// The number columns outside `reserved_columns`; failing that, the first column of numbers that vary.
    pub(super) fn get_default_features(&self, reserved_columns: [Option<usize>; 2]) -> Vec<usize> {
        let indices = 0..self.columns.len();
        let is_number = |index: &usize| self.columns[*index].kind == ColumnKind::Number;
        let is_reserved = |index: &usize| reserved_columns.contains(&Some(*index));
        let features: Vec<_> = indices.clone().filter(|index| is_number(index) && !is_reserved(index)).collect();
        if !features.is_empty() {
            return features;
        }
        let is_variable = |column: &Column| {
            column.kind != ColumnKind::Text && column.values().is_some() && column.range.0 < column.range.1
        };
        let fallbacks = indices.filter(|&index| is_variable(&self.columns[index]));
        fallbacks.min_by_key(|index| (!is_number(index), is_reserved(index))).into_iter().collect()
    }

    fn find_column(
        &self,
        setting: &'static str,
        name: &str,
        is_allowed: fn(&Column) -> bool,
    ) -> Result<usize, TableError> {
        let name = name.trim();
        self.columns.iter().position(|column| column.name == name && is_allowed(column)).ok_or_else(|| {
            let columns = self.columns.iter().filter(|column| is_allowed(column));
            let names: Vec<_> = columns.map(|column| truncate_text(&column.name)).collect();
            let expected = join_items(&names[..names.len().min(MAX_LISTED_NAMES)], names.len());
            TableError::InvalidColumn { setting, name: truncate_text(name), expected }
        })
    }
}
