//! Reads delimited text into a table, and exports results as CSV.
//!
//! ```
//! use som_grid::table::{ColumnOptions, ReadOptions, Table};
//!
//! let table = Table::parse("Sorte;Länge\nA;1,5\nB;2,25\n", &ReadOptions::default())?;
//! let selection = table.select_columns(&ColumnOptions::default())?;
//! let column = &table.columns()[selection.feature_columns[0]];
//! assert_eq!((column.name(), column.values()), ("Länge", Some(&[1.5, 2.25][..])));
//! # Ok::<(), som_grid::table::TableError>(())
//! ```
//!
//! `reader` detects the `format` and the `delimiter`, splits the text into a `grid`, finds its `header` and `layout`,
//! runs a `scan` of each `column`, and excludes the `totals`.

mod anomalies;
mod cell;
mod column;
mod delimiter;
mod error;
mod export;
mod extremes;
mod format;
mod grid;
mod header;
mod labels;
mod layout;
mod number;
mod options;
mod preview;
mod reader;
mod scan;
mod scheduler;
mod selection;
mod suggestion;
mod text;
mod totals;
mod warning;

pub use crate::data::limits::{MAX_CELLS, MAX_COLUMNS, MAX_ROWS};
pub use column::{Column, ColumnKind};
pub use error::TableError;
pub use grid::LineRole;
pub use labels::Labels;
pub use number::DecimalSeparator;
pub use options::{ColumnOptions, Delimiter, HeaderLine, ReadOptions};
pub use preview::{Preview, PreviewLine};
pub use reader::TableReader;
pub use selection::ColumnSelection;
pub use suggestion::{SuggestedValue, Suggestion};
pub use warning::Warning;

use grid::{Grid, Record};

/// The maximum length of the text, in UTF-8 bytes.
pub const MAX_BYTES: usize = 100 << 20;
/// The maximum length of a cell, in UTF-8 bytes.
pub const MAX_CELL_BYTES: usize = 128 << 10;
/// The maximum length of a line, in UTF-8 bytes. It bounds the work of one [`TableReader::advance`].
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// A table with at least one row, and at least one column of numbers that vary.
#[derive(Debug)]
pub struct Table {
    grid: Grid,
    options: ReadOptions,
    /// The markers of `options.missing_values` that are numbers.
    missing_numbers: Vec<f64>,
    /// The rows, as ascending indices into the grid's records.
    row_records: Vec<u32>,
    columns: Vec<Column>,
    default_label_column: Option<usize>,
    default_name_column: Option<usize>,
    warnings: Vec<Warning>,
    preview: Preview,
    has_undecodable_characters: bool,
}

/// One row as it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    /// The line on which the row starts, counted from 1.
    pub line_number: u32,
    /// One cell for each column.
    pub cells: Vec<&'a str>,
}

impl Table {
    /// Reads `text` in one call. A [`TableReader`] does the same in slices.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Self, TableError> {
        let mut reader = TableReader::new(options.clone());
        reader.push_text(text)?;
        reader.finish()
    }

    /// The number of rows that are trained on. Excluded totals are neither counted nor indexed.
    pub fn row_count(&self) -> usize {
        self.row_records.len()
    }

    /// Every column that has a name or a cell.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// What was assumed, skipped or found suspicious.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// How the lines were interpreted.
    pub fn preview(&self) -> &Preview {
        &self.preview
    }

    /// Whether the text holds U+FFFD, which suggests that it was decoded with the wrong encoding.
    pub fn has_undecodable_characters(&self) -> bool {
        self.has_undecodable_characters
    }

    /// The row at `index`, counted from 0.
    pub fn get_row(&self, index: usize) -> Option<Row<'_>> {
        let record = (index < self.row_count()).then(|| self.get_record(index))?;
        let cells = self.columns.iter().map(|column| self.grid.get_raw_cell(record, column.position)).collect();
        Some(Row { line_number: record.line_number, cells })
    }

    /// A table of which only the cells are known.
    fn new(grid: Grid, delimiter: Delimiter, options: ReadOptions, has_undecodable_characters: bool) -> Self {
        let (decimal_separator, header_line) = (options.decimal_separator, HeaderLine::None);
        let parse_marker = |marker: &String| {
            let number = number::parse_number(marker.trim(), decimal_separator.unwrap_or(DecimalSeparator::Point))?;
            number.unit.is_empty().then_some(number.value)
        };
        Self {
            grid,
            missing_numbers: options.missing_values.iter().flatten().filter_map(parse_marker).collect(),
            options,
            row_records: Vec::new(),
            columns: Vec::new(),
            default_label_column: None,
            default_name_column: None,
            warnings: Vec::new(),
            preview: Preview {
                delimiter,
                decimal_separator,
                header_line,
                first_data_line: None,
                last_data_line: None,
                lines: Vec::new(),
            },
            has_undecodable_characters,
        }
    }

    fn is_missing_marker(&self, text: &str) -> bool {
        self.options.missing_values.iter().flatten().any(|marker| marker.trim() == text)
    }

    fn get_record(&self, row: usize) -> &Record {
        &self.grid.records[self.row_records[row] as usize]
    }
}
