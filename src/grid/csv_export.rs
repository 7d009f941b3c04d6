//! A trained table as CSV, in batches.

use super::facade::SomGrid;
use super::table_data::TableData;
use crate::analysis::BmuAssignments;
use crate::error::{Error, Result};
use crate::map::GridSize;
use crate::memory::check_available_memory;
use std::sync::Arc;

/// A few milliseconds of work.
const CELLS_PER_BATCH: usize = 20_000;

/// An iterator whose items, concatenated, are a CSV file. Later changes to the grid do not affect it.
pub struct CsvExport {
    data: Arc<TableData>,
    size: GridSize,
    content: Content,
    next_record: usize,
}

enum Content {
    Rows(Arc<BmuAssignments>),
    Weights(Vec<f64>),
}

impl CsvExport {
    /// The table's rows, each with its BMU from `assignments`, which must be of `grid`.
    pub fn for_rows(grid: &SomGrid, assignments: Arc<BmuAssignments>) -> Result<Self> {
        let (expected, actual) = (grid.source().evaluation_count(), assignments.nodes.len());
        let export = Self::new(grid, Content::Rows(assignments))?;
        if actual != expected {
            return Err(Error::LengthMismatch { name: "assignments", expected, actual });
        }
        Ok(export)
    }

    /// The nodes' weights.
    pub fn for_weights(grid: &SomGrid) -> Result<Self> {
        check_available_memory(1, grid.size().node_count() * grid.dimension_count() * size_of::<f64>())?;
        Self::new(grid, Content::Weights(grid.get_weights()))
    }

    fn new(grid: &SomGrid, content: Content) -> Result<Self> {
        let data = grid.table().ok_or(Error::NotLoaded { input: "table" })?.clone();
        Ok(Self { data, size: grid.size(), content, next_record: 0 })
    }

    /// From 0 to 1.
    pub fn get_progress(&self) -> f64 {
        self.next_record as f64 / self.get_shape().0 as f64
    }

    /// The number of records, and of cells in each.
    fn get_shape(&self) -> (usize, usize) {
        match self.content {
            Content::Rows(_) => (self.data.table.row_count(), self.data.table.columns().len()),
            Content::Weights(_) => (self.size.node_count(), self.data.selection.feature_columns.len()),
        }
    }
}

impl Iterator for CsvExport {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let (record_count, width) = self.get_shape();
        let records = self.next_record..record_count.min(self.next_record + CELLS_PER_BATCH.div_ceil(width + 3));
        self.next_record = records.end;
        let TableData { table, selection, .. } = &*self.data;
        (!records.is_empty()).then(|| match &self.content {
            Content::Rows(assignments) => table.export_rows(records, |row| {
                let coordinates = self.size.get_coordinates(assignments.nodes[row]? as usize);
                Some((coordinates.column, coordinates.row, assignments.distances[row]))
            }),
            Content::Weights(weights) => {
                let weights = &weights[records.start * width..records.end * width];
                table.export_weights(&selection.feature_columns, self.size.columns, records.start, weights)
            }
        })
    }
}
