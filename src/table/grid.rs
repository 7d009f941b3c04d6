//! Splits text into records of cells, before they have any meaning.

use super::text::{LINE_BREAKS, split_lines, trim_cell, truncate_text};
use super::{Delimiter, MAX_CELL_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_LINE_BYTES, MAX_ROWS, TableError};
use csv_core::ReadFieldResult;
use std::ops::Range;

/// How a line is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum LineRole {
    /// Names, units or types of the columns.
    Header,
    /// A row that is trained on.
    Data,
    /// A row that is excluded as a total.
    Total,
    /// A title, a comment or a footer.
    Skipped,
}

/// One line of cells, or several lines if a quoted cell holds line breaks. Never blank.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    first_cell: u32,
    pub line_number: u32,
    /// The number of cells, including trailing blank ones.
    pub cell_count: usize,
    /// The number of cells up to the last that is not blank. Only these are stored.
    pub extent: usize,
    pub follows_blank_line: bool,
    pub role: LineRole,
}

#[derive(Debug, Default)]
pub struct Grid {
    pub records: Vec<Record>,
    pub max_extent: usize,
    /// Every cell, unquoted and concatenated.
    text: String,
    cell_ends: Vec<u32>,
}

impl Grid {
    /// The index of the first record that starts on or after `line_number`.
    pub fn find_record(&self, line_number: u32) -> usize {
        self.records.partition_point(|record| record.line_number < line_number)
    }

    /// The records from `start` on that hold about 10,000 cells, and at least ten if there are ten.
    pub fn get_sample(&self, start: usize) -> &[Record] {
        let records = &self.records[start..];
        let length = records.partition_point(|record| record.first_cell - records[0].first_cell < 10_000);
        &records[..length.max(10).min(records.len())]
    }

    /// The cell count of `record`, without trailing columns that are blank throughout the file.
    pub fn get_width(&self, record: &Record) -> usize {
        record.cell_count.min(self.max_extent)
    }

    /// The records that have the width with the most values, so that short lines of metadata cannot outvote rows.
    pub fn find_typical_rows(&self, records: &[Record], is_value: fn(&str) -> bool) -> Vec<Record> {
        let (mut value_counts, mut width, mut rows) = (vec![0; self.max_extent + 1], 0, records.to_vec());
        rows.retain(|row| {
            let value_count = self.get_cells(row).filter(|cell| is_value(cell)).count();
            value_counts[self.get_width(row)] += value_count;
            if value_counts[self.get_width(row)] > value_counts[width] {
                width = self.get_width(row);
            }
            value_count > 0
        });
        rows.retain(|row| self.get_width(row) == width);
        rows
    }

    /// A cell as typed; empty past the end of the record.
    pub fn get_raw_cell(&self, record: &Record, position: usize) -> &str {
        if position >= record.extent {
            return "";
        }
        let index = record.first_cell as usize + position;
        &self.text[self.get_cell_start(index)..self.cell_ends[index] as usize]
    }

    /// The trimmed cell. Not inlined, like the other helpers that have dozens of callers.
    #[inline(never)]
    pub fn get_cell(&self, record: &Record, position: usize) -> &str {
        trim_cell(self.get_raw_cell(record, position))
    }

    /// The trimmed cells that are not blank.
    pub fn get_cells<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = &'a str> {
        (0..record.extent).map(|position| self.get_cell(record, position)).filter(|cell| !cell.is_empty())
    }

    pub fn get_first_text<'a>(&'a self, record: &'a Record) -> &'a str {
        self.get_cells(record).next().unwrap_or_default()
    }

    fn get_cell_start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |previous| self.cell_ends[previous] as usize)
    }
}

/// Fills a [`Grid`]. It goes cell by cell, because CSV parsers accept an unclosed quote but no spaces before a quote.
pub struct Splitter<'a> {
    pub grid: Grid,
    pub remaining_text: &'a str,
    /// Outside these lines, an unclosed quote is ordinary text and surplus columns are dropped.
    pub strict_lines: Range<u32>,
    delimiter: Delimiter,
    quote: char,
    parser: csv_core::Reader,
    cell_buffer: Vec<u8>,
    line_number: u32,
    follows_blank_line: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a str, delimiter: Delimiter, quote: char) -> Self {
        let mut builder = csv_core::ReaderBuilder::new();
        // Only ARFF has single quotes, and it escapes them with a backslash.
        builder.delimiter(delimiter.to_byte()).quote(quote as u8).escape((quote == '\'').then_some(b'\\'));
        Self {
            grid: Grid::default(),
            remaining_text: text,
            strict_lines: 0..0,
            delimiter,
            quote,
            parser: builder.build(),
            cell_buffer: vec![0; text.len().min(MAX_CELL_BYTES) + 2],
            line_number: 1,
            follows_blank_line: false,
        }
    }

    /// Splits the records that start in the next `byte_count` bytes. On an error, the records above it are kept.
    pub fn split_slice(&mut self, byte_count: usize) -> Result<(), TableError> {
        let end_length = self.remaining_text.len().saturating_sub(byte_count);
        // The cells are never longer than the text, so this allocates only once.
        self.grid.text.try_reserve_exact(self.remaining_text.len())?;
        while self.remaining_text.len() > end_length {
            let text = self.remaining_text;
            let window = &text[..text.floor_char_boundary(MAX_LINE_BYTES + 4)];
            let length = match self.delimiter {
                Delimiter::Whitespace => {
                    self.split_record(&split_lines(window).next().unwrap_or(window).replace('\t', " "))?
                }
                Delimiter::Character(_) => self.split_record(window)?,
            };
            self.remaining_text = &text[length..];
        }
        Ok(())
    }

    /// Appends the first record of `text` unless it is blank, and returns its length with its line break.
    fn split_record(&mut self, text: &str) -> Result<usize, TableError> {
        let (line_number, first_cell) = (self.line_number, self.grid.cell_ends.len());
        let (mut rest, mut cell_count, mut extent) = (text, 0, 0);
        self.grid.cell_ends.try_reserve(MAX_COLUMNS)?;
        loop {
            let cell_start = self.grid.text.len();
            rest = self.copy_cell(rest)?;
            cell_count += 1;
            let cell = &self.grid.text[cell_start..];
            if cell.len() > MAX_CELL_BYTES {
                return Err(TableError::CellTooLong { line_number });
            } else if cell_count <= MAX_COLUMNS {
                self.grid.cell_ends.push(self.grid.text.len() as u32);
                extent = if trim_cell(cell).is_empty() { extent } else { cell_count };
            } else if self.strict_lines.contains(&line_number) && !trim_cell(cell).is_empty() {
                return Err(TableError::TooManyColumns { line_number });
            }
            if rest.as_bytes().first() != Some(&self.delimiter.to_byte()) {
                break;
            }
            rest = &rest[1..];
        }
        let Self { grid, follows_blank_line, .. } = self;
        grid.cell_ends.truncate(first_cell + extent);
        grid.text.truncate(grid.get_cell_start(first_cell + extent));
        grid.max_extent = grid.max_extent.max(extent);
        // The exact limits apply to rows; these allow for titles, repeated headers and totals.
        if text.len() - rest.len() > MAX_LINE_BYTES {
            return Err(TableError::LineTooLong { line_number });
        } else if grid.records.len() > MAX_ROWS + MAX_ROWS / 10 {
            return Err(TableError::TooManyRows);
        } else if grid.cell_ends.len() > MAX_CELLS + 100 * MAX_COLUMNS {
            return Err(TableError::TooManyCells);
        }
        let follows_blank_line = std::mem::replace(follows_blank_line, extent == 0);
        if extent > 0 {
            let (first_cell, role) = (first_cell as u32, LineRole::Skipped);
            let cell_count = if self.delimiter == Delimiter::Whitespace { extent } else { cell_count };
            grid.records.try_reserve(1)?;
            grid.records.push(Record { first_cell, line_number, cell_count, extent, follows_blank_line, role });
        }
        self.line_number += 1;
        Ok(text.len() - rest.len() + split_lines(rest).next().map_or(0, str::len))
    }

    /// Appends the first cell of `text` to the grid's text, and returns the text after it.
    fn copy_cell<'b>(&mut self, text: &'b str) -> Result<&'b str, TableError> {
        let unpadded = text.trim_start_matches(' ');
        let text = if self.delimiter == Delimiter::Whitespace { unpadded } else { text };
        if unpadded.starts_with(self.quote)
            && let Some(length) = self.copy_quoted_cell(unpadded)?
        {
            return Ok(&unpadded[length..]);
        }
        let length = text.bytes().position(|byte| byte == self.delimiter.to_byte() || matches!(byte, b'\r' | b'\n'));
        let (cell, rest) = text.split_at(length.unwrap_or(text.len()));
        self.grid.text.push_str(cell);
        Ok(rest)
    }

    /// Appends the cell that opens `text` with a quote, and returns its length. `None` if the quote is ordinary text.
    fn copy_quoted_cell(&mut self, text: &str) -> Result<Option<usize>, TableError> {
        self.parser.reset();
        let (result, read_count, written_count) = self.parser.read_field(text.as_bytes(), &mut self.cell_buffer);
        let length = read_count - usize::from(matches!(result, ReadFieldResult::Field { .. }));
        let source = text.get(..length).filter(|_| result != ReadFieldResult::OutputFull).unwrap_or_default();
        let quoted = source.trim_ascii_end();
        let quote_count = quoted.bytes().filter(|&byte| byte == self.quote as u8).count();
        if quote_count > 1 && quoted.ends_with(self.quote) && (quote_count % 2 == 0 || self.quote == '\'') {
            let cell = &self.cell_buffer[..written_count - (length - quoted.len())];
            self.grid.text.push_str(str::from_utf8(cell).map_err(|_| TableError::Binary)?);
            self.line_number += split_lines(quoted).count() as u32 - 1;
            return Ok(Some(length));
        } else if quote_count > 1 && !source.contains(LINE_BREAKS) {
            // The quotes are part of the text, as in `"Big" Jim`.
            self.grid.text.push_str(source);
            return Ok(Some(length));
        } else if !self.strict_lines.contains(&self.line_number) || matches!(self.delimiter.to_byte(), b'\t' | b' ') {
            // Files delimited by tabs or spaces often do not use quoting at all.
            return Ok(None);
        }
        let (line_number, line) = (self.line_number, text.split(LINE_BREAKS).next().unwrap_or_default());
        Err(match line.len() > MAX_CELL_BYTES {
            true => TableError::CellTooLong { line_number },
            false => TableError::UnclosedQuote { line_number, text: truncate_text(line) },
        })
    }
}
