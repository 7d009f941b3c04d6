//! Divides the records into preamble, header, rows and footer.

use super::cell::{is_missing, is_value};
use super::format::ArffHeader;
use super::grid::{Grid, Record};
use super::header::{Profile, get_names, has_row_numbers, is_rule};
use super::scheduler::Scheduler;
use super::text::{quote_text, truncate_text};
use super::warning::LineList;
use super::{Delimiter, HeaderLine, LineRole, MAX_CELLS, MAX_ROWS, ReadOptions, Table, TableError, Warning};
use std::ops::Range;

const MAX_FOOTER_RECORDS: usize = 50;

/// Where the table is among the records of a grid.
#[derive(Default)]
pub struct Layout {
    /// The records of the header, starting with the names. Empty if there is none.
    header: Range<usize>,
    body: Range<usize>,
    /// The name of each column, as far as the file gives names.
    pub names: Option<Vec<String>>,
    pub width: usize,
    /// A row may omit trailing cells of text, down to this cell count.
    min_width: usize,
    /// Whether an option or ARFF's `@data` gives the first row, so that the lines above need no warning.
    is_start_explicit: bool,
    /// The index after the record that `last-data-line` names, or after the last record.
    end: usize,
    /// The number of numeric columns. A line with as many numbers is a row, even if it starts with `#`.
    min_number_count: usize,
}

impl Table {
    /// Finds the header and the body, and gives their records a role.
    pub(super) fn detect_layout(&mut self, arff: Option<ArffHeader>) -> Result<Layout, TableError> {
        let Self { grid, options, warnings, preview, .. } = self;
        let (given_header, given_start, end) = resolve_line_options(grid, options)?;
        let arff = arff.filter(|_| given_header.is_none());
        let given_start = given_start.or(arff.as_ref().map(|arff| grid.find_record(arff.first_data_line)));
        let profile = Profile::new(grid, given_start.or(given_header.map(|index| index + 1)).unwrap_or(0)..end);
        let is_whitespace = preview.delimiter == Delimiter::Whitespace;
        let head = profile.get_head(grid.get_sample(0));
        let head = &head[..given_start.unwrap_or(end).min(head.len())];
        let (width, min_width, is_start_explicit) = (profile.width, profile.value_width, given_start.is_some());
        let min_number_count = profile.number_column_count;
        let mut layout = Layout { width, min_width, is_start_explicit, end, min_number_count, ..Layout::default() };

        let mut start =
            head.iter().rposition(|record| is_preamble(grid, &profile, record)).map_or(0, |index| index + 1);
        let is_som_pak_header = |&index: &usize| is_whitespace && grid.get_cell(&grid.records[index], 0) == "#n";
        let mut header = given_header.or((0..start).find(is_som_pak_header));
        header = header.or_else(|| profile.find_header(head, is_whitespace).filter(|_| arff.is_none()));
        if options.header_line == Some(HeaderLine::None) {
            // The line that would have been the header is the first row.
            let is_row = |index: &usize| grid.get_width(&head[*index]) == width && !is_som_pak_header(index);
            start = header.take().filter(is_row).unwrap_or(start);
        } else if let Some(arff) = arff {
            layout.names = Some(arff.names);
        } else if let Some(index) = header.take_if(|index| is_som_pak_header(index)) {
            layout.names = Some(grid.get_cells(&grid.records[index]).skip(1).map(str::to_owned).collect());
            (layout.header, start) = (index..index + 1, start.max(index + 1));
        }

        if let Some(index) = header {
            let (record, shift) = (&grid.records[index], profile.get_shift(index));
            start = profile.find_header_end(index).min(given_start.unwrap_or(end));
            let names = [vec![String::new(); shift], get_names(grid, &grid.records[index..start])].concat();
            layout.width = (record.cell_count + shift).min(grid.max_extent);
            // If no row reaches the last name, the names cannot be trusted to be above their columns.
            let is_reached = grid.get_sample(start).iter().any(|row| row.cell_count >= names.len());
            layout.min_width = if is_reached { min_width.min(layout.width) } else { names.len() };
            (layout.names, layout.header) = (Some(names), index..start);
            let (line_number, text) = (record.line_number, quote_text(grid.get_first_text(record)));
            if shift > 0 {
                warnings.push(Warning::new(format!(
                    "The header on line {line_number} is one cell short, so the first column is read as the row names."
                )));
            } else if given_header.is_none() && profile.compute_fit(record, 0).value_count > 0 {
                let message = format!("Line {line_number} ({text}) is read as the header, though it holds numbers.");
                let label = format!("Read line {line_number} as a row");
                warnings.push(Warning::new(message).with_suggestion(label, "header-line", "none"));
            }
        }
        let start = given_start.unwrap_or(start);
        if header.is_none() && is_whitespace {
            // SOM_PAK's labels are optional.
            let has_labels = |row: &&Record| {
                !grid.get_cells(row).skip(width).any(is_value) && grid.get_cells(row).take(1).all(is_value)
            };
            layout.width = grid.get_sample(start).iter().filter(has_labels).fold(width, |max, row| max.max(row.extent));
        }
        let body_end = if options.last_data_line.is_some() { end } else { find_footer_start(grid, &profile, start) };
        layout.body = start..body_end.max(start);
        if let (None, None, Some(record)) = (&layout.names, options.header_line, grid.records.get(start)) {
            let label = format!("Use line {} as the header", record.line_number);
            let warning = Warning::new("There is no header, so the columns are numbered.".into());
            warnings.push(match given_start {
                Some(_) => warning,
                None => warning.with_suggestion(label, "header-line", &record.line_number.to_string()),
            });
        }
        grid.records[layout.header.clone()].iter_mut().for_each(|record| record.role = LineRole::Header);
        grid.records[layout.body.clone()].iter_mut().for_each(|record| record.role = LineRole::Data);
        Ok(layout)
    }

    /// Lists the rows of the body, and warns of every other line.
    pub(super) async fn select_rows(&mut self, layout: &Layout, scheduler: &mut Scheduler) -> Result<(), TableError> {
        let Self { grid, row_records, warnings, preview, .. } = self;
        // Joined files and paged reports repeat their heading. A row may equal a header of numbers by chance.
        let mut headings = grid.records[layout.header.start.saturating_sub(2)..layout.header.end].to_vec();
        headings.retain(|record| !grid.get_cells(record).all(is_value));
        let (mut skipped_lines, mut short_rows) = (LineList::default(), LineList::default());
        row_records.try_reserve_exact(layout.body.len())?;
        for index in if layout.is_start_explicit { layout.body.start } else { 0 }..layout.end {
            scheduler.add_work(2).await;
            let record = grid.records[index];
            let is_repeated = headings.iter().any(|heading| grid.get_cells(heading).eq(grid.get_cells(&record)));
            if record.role == LineRole::Data && !is_repeated && layout.check_row(grid, &record, preview.delimiter)? {
                row_records.push(index as u32);
                if record.cell_count < layout.names.as_ref().map_or(0, Vec::len) {
                    short_rows.add_record(grid, &record);
                }
            } else if layout.header.is_empty() || index != layout.header.start {
                skipped_lines.add_record(grid, &record);
                grid.records[index].role = if record.role == LineRole::Data { LineRole::Skipped } else { record.role };
            }
        }
        if let Some(mut warning) = skipped_lines.create_warning("Skipped as titles, headings, comments or footers") {
            if layout.header.len() > 1 && !layout.is_start_explicit {
                let line_number = grid.records[layout.header.start + 1].line_number.to_string();
                let label = format!("Read rows from line {line_number}");
                warning = warning.with_suggestion(label, "first-data-line", &line_number);
            }
            // Prefers a line that can be a row, since a ragged one is an error.
            let footer = grid.records.get(layout.body.end..layout.end).unwrap_or_default();
            if let Some(record) = footer.iter().rfind(|record| layout.has_row_width(record)).or(footer.first()) {
                let line_number = record.line_number.to_string();
                let label = format!("Read rows to line {line_number}");
                warning = warning.with_suggestion(label, "last-data-line", &line_number);
            }
            warnings.push(warning);
        }
        warnings.extend(short_rows.create_warning("Omitted cells at the end of a row count as missing"));
        match row_records.len() {
            0 => Err(TableError::NoRows),
            row_count if row_count > MAX_ROWS => Err(TableError::TooManyRows),
            row_count if row_count * layout.width > MAX_CELLS => Err(TableError::TooManyCells),
            _ => Ok(()),
        }
    }
}

impl Layout {
    fn has_row_width(&self, record: &Record) -> bool {
        record.extent <= self.width && record.cell_count >= self.min_width
    }

    /// Whether a record of the body is a row, rather than a comment, a rule or a heading. A ragged row is an error.
    fn check_row(&self, grid: &Grid, record: &Record, delimiter: Delimiter) -> Result<bool, TableError> {
        let text = grid.get_first_text(record);
        let has_no_values = || !grid.get_cells(record).any(is_value);
        if self.has_row_width(record) {
            let is_comment = matches!(text.as_bytes(), [b'#' | b'%'] | [b'#' | b'%', b' ', ..]) && has_no_values();
            return Ok(!(is_comment || is_rule(grid, record) && !is_missing(text)));
        }
        let is_heading = (record.extent == 1 || delimiter == Delimiter::Whitespace) && has_no_values();
        if is_heading
            || is_comment(text) && !has_row_numbers(grid, record, self.min_number_count)
            || is_rule(grid, record)
        {
            return Ok(false);
        }
        let (line_number, text, expected_count) = (record.line_number, truncate_text(text), self.width);
        let last_cell = quote_text(grid.get_cell(record, record.extent - 1));
        let (cell_count, advice) = match record.extent > self.width {
            true => (record.extent, format!("Remove {last_cell}, quote a cell that holds the delimiter")),
            false => (record.cell_count, "Add the missing cells, even if empty".to_owned()),
        };
        Err(TableError::RaggedRow { line_number, text, cell_count, expected_count, advice })
    }
}

fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%']) && !is_missing(text)
}

/// The indices of the records that `header-line` and `first-data-line` name, and the index after `last-data-line`.
fn resolve_line_options(
    grid: &Grid,
    options: &ReadOptions,
) -> Result<(Option<usize>, Option<usize>, usize), TableError> {
    let last_line = grid.records.last().ok_or(TableError::Empty)?.line_number;
    let (mut header, mut min_data_line) = (None, 1);
    if let Some(HeaderLine::Line(line_number)) = options.header_line {
        let index = grid.find_record(line_number);
        if line_number >= last_line || grid.records[index].line_number != line_number {
            let expected = format!("none, or a line that is not blank and is above the last, which is {last_line}");
            return Err(TableError::InvalidLine { setting: "header-line", line_number, expected });
        }
        (header, min_data_line) = (Some(index), line_number + 1);
    }
    for (setting, line_number) in
        [("first-data-line", options.first_data_line), ("last-data-line", options.last_data_line)]
    {
        let Some(line_number) = line_number else { continue };
        if !(min_data_line..=last_line).contains(&line_number) {
            let expected = format!("a line from {min_data_line} to {last_line}");
            return Err(TableError::InvalidLine { setting, line_number, expected });
        }
        min_data_line = line_number;
    }
    let start = options.first_data_line.map(|line_number| grid.find_record(line_number));
    Ok((header, start, grid.find_record(options.last_data_line.unwrap_or(last_line) + 1)))
}

/// Whether `record` contradicts the column types or the width, and so cannot be the first row.
fn is_preamble(grid: &Grid, profile: &Profile, record: &Record) -> bool {
    let (fit, width) = (profile.compute_fit(record, 0), grid.get_width(record));
    if profile.is_split_row(record) {
        return false;
    }
    width < profile.value_width
        || fit.name_count > 0 && (fit.value_count == 0 || width != profile.width)
        || width != profile.width && (fit.value_count == 0 || is_comment(grid.get_first_text(record)))
}

/// The index of the first of the remarks that end the file.
///
/// A name followed by missing cells is a row, unless its width, its spacing or its punctuation marks a footer.
fn find_footer_start(grid: &Grid, profile: &Profile, body_start: usize) -> usize {
    let is_double_spaced = profile.rows.get(1).is_some_and(|row| row.follows_blank_line);
    let mut footer_start = grid.records.len();
    for (index, record) in grid.records.iter().enumerate().skip(body_start + 1).rev().take(MAX_FOOTER_RECORDS) {
        let (fit, text) = (profile.compute_fit(record, 0), grid.get_first_text(record));
        let has_values = grid.get_cells(record).any(is_value);
        let is_ragged = !has_values && (record.cell_count < profile.value_width || record.extent > profile.width);
        let is_annotation = text.contains(':') || text.starts_with(['#', '%', '*', '©', '`']);
        let is_note = is_annotation && (record.extent == 1 || record.cell_count < profile.value_width)
            || record.extent == 1 && fit.name_count > 0 && profile.width > 1;
        let is_separated = record.follows_blank_line && !is_double_spaced || profile.is_prose(record);
        let is_full_row = grid.get_width(record) == profile.width && profile.is_row(record);
        if is_full_row && !(is_annotation && profile.is_prose(record))
            || has_row_numbers(grid, record, profile.number_column_count)
        {
            break;
        }
        let may_be_row =
            is_missing(text) || is_value(text) || fit.value_count > usize::from(record.extent != profile.width);
        if !may_be_row && (is_ragged || is_note || is_separated) {
            footer_start = index;
        } else if fit.value_count > 0 {
            break;
        }
    }
    footer_start
}
