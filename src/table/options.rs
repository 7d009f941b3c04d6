//! The options that override what the reader detects.

use super::text::truncate_text;
use super::{DecimalSeparator, TableError};
use std::fmt;
use std::str::FromStr;

/// What separates the cells of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// One ASCII character other than a quote or a line break.
    Character(char),
    /// Runs of spaces and tabs.
    Whitespace,
}

impl Delimiter {
    pub(super) const COMMA: Self = Self::Character(',');
    pub(super) const SEMICOLON: Self = Self::Character(';');
    pub(super) const TAB: Self = Self::Character('\t');

    pub(super) fn to_byte(self) -> u8 {
        match self {
            Self::Character(character) => character as u8,
            Self::Whitespace => b' ',
        }
    }
}

impl FromStr for Delimiter {
    type Err = TableError;

    fn from_str(text: &str) -> Result<Self, TableError> {
        match text.as_bytes() {
            b"tab" => Ok(Self::TAB),
            b"space" | b" " => Ok(Self::Whitespace),
            &[byte] if !matches!(byte, b'"' | b'\r' | b'\n') => Ok(Self::Character(byte.into())),
            _ => Err(TableError::InvalidDelimiter { value: truncate_text(text) }),
        }
    }
}

impl fmt::Display for Delimiter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::TAB => formatter.write_str("tab"),
            Self::Whitespace => formatter.write_str("space"),
            Self::Character(character) => write!(formatter, "{character}"),
        }
    }
}

/// Where the column names are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeaderLine {
    /// No line holds them.
    None,
    /// The line with this number, counted from 1.
    Line(u32),
}

/// How to read the text. An option that is `None` is detected.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    /// What separates the cells.
    pub delimiter: Option<Delimiter>,
    /// The decimal separator of every column.
    pub decimal_separator: Option<DecimalSeparator>,
    /// The line of the column names.
    pub header_line: Option<HeaderLine>,
    /// The line number of the first row, counted from 1.
    pub first_data_line: Option<u32>,
    /// The line number of the last row, counted from 1. Later lines are skipped, and no footer is detected.
    pub last_data_line: Option<u32>,
    /// Additional missing-value markers; numbers match by value. An empty list disables automatic codes such as -9999.
    pub missing_values: Option<Vec<String>>,
    /// Whether to train on rows that are detected as totals.
    pub include_totals: Option<bool>,
}

/// Which columns to use, by name. An option that is `None` is detected.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnOptions {
    /// The columns to train on, in order. An empty list means the default.
    pub train: Option<Vec<String>>,
    /// The columns to omit from training.
    pub exclude_columns: Option<Vec<String>>,
    /// The column that groups the rows; `""` for none.
    pub label: Option<String>,
    /// The column that identifies each row; `""` for none.
    pub name_column: Option<String>,
}
