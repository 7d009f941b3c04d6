//! A table that is ready to train on.

use crate::data::Dataset;
use crate::table::{ColumnSelection, Labels, Table};
use std::sync::Arc;

/// A table, a selection of its columns, and their values. [`TableImport`](super::TableImport) creates it.
pub struct TableData {
    /// The table as it was read.
    pub table: Arc<Table>,
    /// The feature columns and the label column.
    pub selection: ColumnSelection,
    /// The feature columns, normalized.
    pub dataset: Arc<Dataset>,
    /// The label column. Empty if there is none.
    pub labels: Labels,
}
