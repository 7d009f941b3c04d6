//! A finite set of normalized samples.

use super::limits::{MAX_CELLS, MAX_COLUMNS, MAX_ROWS};
use super::scaler::{Dimension, avoid_zero};
use crate::error::{Error, Result, format_number};
use crate::memory::check_available_memory;

/// The difference of two values must be finite.
const MAX_MAGNITUDE: f64 = 1e300;

/// Rows of numbers, in which NaN marks a missing cell.
#[derive(Clone)]
pub struct Dataset {
    values: Vec<f32>,
    pub(crate) dimensions: Vec<Dimension>,
    /// Whether each row has at least one value.
    has_value: Vec<bool>,
    pub(crate) has_missing_values: bool,
}

impl Dataset {
    /// Takes a row-major array.
    pub fn from_flat(values: &[f64], column_count: usize) -> Result<Self> {
        let mut builder = DatasetBuilder::for_flat(values.len(), column_count)?;
        for column in 0..column_count {
            builder.add_column(&values[column..].iter().step_by(column_count).copied().collect::<Vec<_>>())?;
        }
        builder.finish()
    }

    /// RGB triples with channels from 0 to `max`, not normalized. A triple of NaN is not a sample.
    pub(super) fn from_colors(mut values: Vec<f32>, max: f32) -> Self {
        values.iter_mut().for_each(|value| *value = avoid_zero(*value));
        let has_value = values.as_chunks::<3>().0.iter().map(|color| !color[0].is_nan()).collect();
        Self { values, dimensions: vec![Dimension::from_max(max); 3], has_value, has_missing_values: false }
    }

    /// Includes rows with no value.
    pub fn row_count(&self) -> usize {
        self.has_value.len()
    }

    /// The number of rows with no value. They are not trained on, and have no BMU.
    pub fn count_empty_rows(&self) -> usize {
        self.has_value.iter().filter(|&&has_value| !has_value).count()
    }

    #[inline]
    pub(super) fn has_value(&self, row: usize) -> bool {
        self.has_value[row]
    }

    #[inline]
    pub(super) fn get_row(&self, row: usize) -> &[f32] {
        &self.values[row * self.dimensions.len()..][..self.dimensions.len()]
    }
}

/// Builds a [`Dataset`] one column at a time, so that the work can be sliced and the input is never copied whole.
pub struct DatasetBuilder {
    dataset: Dataset,
    column_count: usize,
}

impl DatasetBuilder {
    /// Allocates `row_count` × `column_count` cells.
    pub fn new(row_count: usize, column_count: usize) -> Result<Self> {
        let cell_count = row_count.saturating_mul(column_count);
        for (count, unit, limit) in
            [(column_count, "columns", MAX_COLUMNS), (row_count, "rows", MAX_ROWS), (cell_count, "cells", MAX_CELLS)]
        {
            if count == 0 {
                return Err(Error::InvalidData(format!("there are no {unit} to train on")));
            }
            if count > limit {
                let quantity = format!("a table of {count} {unit}");
                return Err(Error::LimitExceeded { quantity, limit: format!("{limit} {unit}") });
            }
        }
        // A row also costs its flag, its sample index and its assignment.
        check_available_memory(1, cell_count * size_of::<f32>() + row_count * 24)?;
        let (values, has_value) = (vec![0.0; cell_count], vec![false; row_count]);
        Ok(Self {
            dataset: Dataset { values, dimensions: Vec::new(), has_value, has_missing_values: false },
            column_count,
        })
    }

    /// For a row-major array of `value_count` values.
    pub fn for_flat(value_count: usize, column_count: usize) -> Result<Self> {
        if !value_count.is_multiple_of(column_count) {
            return Err(Error::InvalidData(format!("{value_count} values do not make whole rows of {column_count}")));
        }
        Self::new(value_count / column_count.max(1), column_count)
    }

    /// The number of columns added so far.
    pub fn added_column_count(&self) -> usize {
        self.dataset.dimensions.len()
    }

    /// Adds the next column, with one value per row.
    pub fn add_column(&mut self, values: &[f64]) -> Result<()> {
        let (column, dataset) = (self.added_column_count(), &mut self.dataset);
        if column == self.column_count {
            return Err(Error::InvalidData(format!("all {column} columns have already been added")));
        }
        if values.len() != dataset.row_count() {
            return Err(Error::LengthMismatch { name: "column", expected: dataset.row_count(), actual: values.len() });
        }
        if let Some(row) = values.iter().position(|value| value.abs() > MAX_MAGNITUDE) {
            let value = format_number(values[row]);
            return Err(Error::InvalidData(format!("row {row}, column {column} = {value} exceeds ±1e300")));
        }
        let dimension = Dimension::fit(values);
        let rows = dataset.values.chunks_exact_mut(self.column_count).zip(&mut dataset.has_value);
        for ((row, has_value), value) in rows.zip(values) {
            row[column] = avoid_zero(((value - dimension.offset) / dimension.scale) as f32);
            dataset.has_missing_values |= value.is_nan();
            *has_value |= !value.is_nan();
        }
        dataset.dimensions.push(dimension);
        Ok(())
    }

    /// Requires every column, and at least one value.
    pub fn finish(self) -> Result<Dataset> {
        let (added, expected) = (self.added_column_count(), self.column_count);
        if added < expected {
            return Err(Error::InvalidData(format!("only {added} of {expected} columns were added")));
        }
        if !self.dataset.has_value.contains(&true) {
            return Err(Error::InvalidData("every cell is missing, so there is nothing to train on".into()));
        }
        Ok(self.dataset)
    }
}
