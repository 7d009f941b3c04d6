//! Why a table cannot be read, or its columns selected.

use super::number::format_value;
use super::{MAX_BYTES, MAX_CELL_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_LINE_BYTES, MAX_ROWS, Suggestion};
use std::collections::TryReserveError;

/// An error that names its cause. User text in it is truncated.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message documents it and its fields")]
pub enum TableError {
    #[error("The table is larger than {} MB, which is the limit.", MAX_BYTES >> 20)]
    TooManyBytes,
    #[error("The table has more than {MAX_ROWS} rows, which is the limit.")]
    TooManyRows,
    #[error("Line {line_number} has more than {MAX_COLUMNS} columns, which is the limit.")]
    TooManyColumns { line_number: u32 },
    #[error("The table has more than {MAX_CELLS} cells, which is the limit.")]
    TooManyCells,
    #[error("Line {line_number} has a cell longer than {} KB, which is the limit.", MAX_CELL_BYTES >> 10)]
    CellTooLong { line_number: u32 },
    #[error("Line {line_number} is longer than {} MB, which is the limit.", MAX_LINE_BYTES >> 20)]
    LineTooLong { line_number: u32 },
    #[error("There is not enough memory to read the table.")]
    OutOfMemory,
    #[error("push_text cannot be called after advance.")]
    AlreadyStarted,

    #[error("This is a workbook or a zip archive. Open it in a spreadsheet and save it as CSV.")]
    Workbook,
    #[error("This is a binary file, not a table of text. If it is UTF-16 without a BOM, set encoding.")]
    Binary,
    #[error("This is {format}, not a table of separated values. Convert the table to CSV.")]
    UnsupportedFormat { format: &'static str },
    #[error("The file is empty.")]
    Empty,
    #[error("The table has no rows of data.")]
    NoRows,
    #[error("No column holds numbers that vary, so there is nothing to train on.{details}")]
    NoNumericColumns { details: String },
    #[error("Line {line_number}: the quote that opens “{text}” is not closed. Close it or remove it.")]
    UnclosedQuote { line_number: u32, text: String },
    #[error(
        "Line {line_number} (“{text}”) has {cell_count} cell{} where the table has {expected_count}. \
         {advice}, or set delimiter, header-line, first-data-line or last-data-line.",
        if *cell_count == 1 { "" } else { "s" }
    )]
    RaggedRow { line_number: u32, text: String, cell_count: usize, expected_count: usize, advice: String },
    #[error(
        "Line {line_number}: “{text}” may be {} or {}, and the file does not show which. \
         Set decimal-separator to point or comma.",
        format_value(*point_value), format_value(*comma_value)
    )]
    AmbiguousNumber { line_number: u32, text: String, point_value: f64, comma_value: f64 },

    #[error("delimiter cannot be \"{value}\": it takes tab, space or one ASCII character but a quote or a line break")]
    InvalidDelimiter { value: String },
    #[error("{setting} cannot be {line_number}: it takes {expected}")]
    InvalidLine { setting: &'static str, line_number: u32, expected: String },
    #[error("{setting} cannot be \"{name}\": it takes {expected}")]
    InvalidColumn { setting: &'static str, name: String, expected: String },
    #[error("exclude-columns leaves no column to train on")]
    AllColumnsExcluded,
}

impl TableError {
    /// The option changes that resolve the error, if any.
    pub fn get_suggestions(&self) -> Vec<Suggestion> {
        match self {
            Self::AmbiguousNumber { text, point_value, comma_value, .. } => {
                let create_suggestion = |name, value: &f64| {
                    Suggestion::new(
                        format!("Decimal {name}: “{text}” is {}", format_value(*value)),
                        "decimal-separator",
                        name,
                    )
                };
                vec![create_suggestion("point", point_value), create_suggestion("comma", comma_value)]
            }
            _ => Vec::new(),
        }
    }

    /// The line of a record that was split, but could not be interpreted.
    pub(super) fn get_line_number(&self) -> Option<u32> {
        match self {
            Self::RaggedRow { line_number, .. } | Self::AmbiguousNumber { line_number, .. } => Some(*line_number),
            _ => None,
        }
    }
}

impl From<TryReserveError> for TableError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
