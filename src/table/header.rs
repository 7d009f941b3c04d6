//! Infers the column types from the rows, and finds the lines that contradict them: the header.

use super::DecimalSeparator::Point;
use super::cell::{Cell, is_missing, is_number, is_value, parse_cell};
use super::extremes::compute_range;
use super::grid::{Grid, Record};
use super::number::is_digit;
use super::text::{contains_word, count_distinct};
use std::ops::Range;

/// Names of a column that identifies rows.
pub const KEY_NAMES: &str = "name title country region state city town site sample";
/// Words that mark a line of units or types.
const TYPE_WORDS: &str = "unit units string str text char character chr factor varchar object discrete nominal \
    categorical continuous numeric number float double real int integer";

#[derive(Clone, Copy, PartialEq)]
enum CellType {
    Number,
    NumberWithUnit,
    Date,
    Text,
}

/// How the cells of one record compare with the column types. Missing cells are not counted.
#[derive(Default)]
pub struct Fit {
    /// Numbers and dates in columns of their type.
    pub value_count: usize,
    /// Other cells in columns of numbers or dates.
    pub name_count: usize,
    /// Cells in columns of text.
    text_count: usize,
}

/// The column types of the first rows, against which other lines are compared.
pub struct Profile<'a> {
    grid: &'a Grid,
    /// The sampled records that hold a value and have the typical width.
    pub rows: Vec<Record>,
    pub width: usize,
    /// The cell count that reaches the last column of numbers or dates.
    pub value_width: usize,
    pub number_column_count: usize,
    column_types: Vec<CellType>,
}

fn get_cell_type(text: &str) -> Option<CellType> {
    match parse_cell(text, Point) {
        Cell::Missing => None,
        Cell::Number(number) if number.unit.is_empty() => Some(CellType::Number),
        Cell::Number(_) => Some(CellType::NumberWithUnit),
        Cell::Date => Some(CellType::Date),
        Cell::Text => Some(CellType::Text),
    }
}

impl<'a> Profile<'a> {
    /// Samples the records whose indices are in `range`.
    pub fn new(grid: &'a Grid, range: Range<usize>) -> Self {
        let sample = grid.get_sample(range.start);
        let rows = grid.find_typical_rows(&sample[..range.len().min(sample.len())], is_value);
        let find_majority_type = |position| {
            let types: Vec<_> = rows.iter().filter_map(|row| get_cell_type(grid.get_cell(row, position))).collect();
            let is_majority = |kind: &CellType| types.iter().filter(|&other| other == kind).count() * 2 > types.len();
            [CellType::Number, CellType::NumberWithUnit, CellType::Date].into_iter().find(is_majority)
        };
        let extent = rows.iter().map(|row| row.extent).max().unwrap_or(0);
        let column_types: Vec<_> =
            (0..extent).map(|position| find_majority_type(position).unwrap_or(CellType::Text)).collect();
        let value_width = column_types.iter().rposition(|&kind| kind != CellType::Text).map_or(0, |last| last + 1);
        let width = rows.first().map_or(grid.max_extent, |row| grid.get_width(row));
        let is_numeric = |kind: &&CellType| matches!(kind, CellType::Number | CellType::NumberWithUnit);
        let number_column_count = column_types.iter().filter(is_numeric).count();
        Self { grid, rows, width, value_width, number_column_count, column_types }
    }

    /// Compares `record`, moved `shift` columns to the right, with the column types.
    pub fn compute_fit(&self, record: &Record, shift: usize) -> Fit {
        let mut fit = Fit::default();
        for position in 0..record.extent {
            let cell = self.grid.get_cell(record, position);
            // Text such as `<0.1` is no name if it recurs among the numbers below.
            let is_repeated = || self.get_rows_below(record).any(|row| self.grid.get_cell(row, position) == cell);
            match (get_cell_type(cell), self.column_types.get(position + shift)) {
                (None, _) => {}
                (_, None | Some(CellType::Text)) => fit.text_count += 1,
                (Some(CellType::Number), Some(CellType::NumberWithUnit)) => fit.value_count += 1,
                (Some(cell_type), Some(&column_type)) if cell_type == column_type => fit.value_count += 1,
                _ => fit.name_count += usize::from(!is_repeated()),
            }
        }
        fit
    }

    /// The next rows, without repetitions of `record`.
    fn get_rows_below(&self, record: &Record) -> impl Iterator<Item = &Record> {
        let rows = &self.rows[self.rows.partition_point(|row| row.line_number <= record.line_number)..];
        rows.iter().take(20).filter(move |row| self.grid.get_cells(row).ne(self.grid.get_cells(record)))
    }

    pub fn is_row(&self, record: &Record) -> bool {
        matches!(self.compute_fit(record, 0), Fit { value_count: 1.., name_count: 0, .. })
    }

    /// Whether `record` is a row whose name holds the delimiter, as in `New York 12.5 1200`.
    pub fn is_split_row(&self, record: &Record) -> bool {
        record.extent > self.width
            && self.column_types.contains(&CellType::Text)
            && !is_value(self.grid.get_first_text(record))
            && self.compute_fit(record, 0).name_count > 0
            && has_row_numbers(self.grid, record, self.number_column_count)
    }

    /// Whether `record` is a comment, a line of metadata, or a sentence that was split at its commas.
    pub fn is_prose(&self, record: &Record) -> bool {
        let is_padded = |record| self.grid.get_raw_cell(record, 1).starts_with(' ');
        let text = self.grid.get_first_text(record);
        text.starts_with("# ")
            || text.ends_with(':')
            || contains_word("source title author created exported", text)
            || is_padded(record) && !self.rows.get(self.rows.len() / 2).is_some_and(is_padded)
    }

    /// The `records` down to the first full row, which may be a header of numbers. Metadata has fewer cells.
    pub fn get_head<'b>(&self, records: &'b [Record]) -> &'b [Record] {
        let count_cells = |record| self.grid.get_cells(record).count();
        let full_count = self.rows.iter().rev().take(3).map(count_cells).max().unwrap_or(0);
        let first_row = self.rows.iter().find(|row| count_cells(row) >= full_count && self.is_row(row));
        &records[..first_row.map_or(usize::MAX, |row| self.grid.find_record(row.line_number) + 1).min(records.len())]
    }

    /// The index of the line with the most names among the first `records`.
    pub fn find_header(&self, records: &[Record], is_whitespace: bool) -> Option<usize> {
        // Any sentence may have as many words as the table has columns, so between spaces the header must adjoin it.
        let is_gap = |&index: &usize| {
            let record = &records[index];
            let has_width = record.cell_count + self.get_shift(index) == self.width;
            is_whitespace
                && !has_width
                && !self.is_row(record)
                && !self.is_split_row(record)
                && !is_rule(self.grid, record)
        };
        let start = (0..records.len()).rfind(is_gap).map_or(0, |index| index + 1);
        let candidates = (start..records.len()).filter_map(|index| Some((self.rank_header(index)?, index)));
        let best = candidates.reduce(|above, below| {
            let is_better =
                below.0 > above.0 || below.0 == above.0 && self.is_better_header(&records[below.1], &records[above.1]);
            if is_better { below } else { above }
        });
        best.map(|(_, index)| index)
    }

    /// Prefers more names, then no numbers, then no prose. `None` if the record at `index` cannot be the header.
    fn rank_header(&self, index: usize) -> Option<(usize, bool, bool)> {
        let (record, shift) = (&self.grid.records[index], self.get_shift(index));
        let (fit, is_prose) = (self.compute_fit(record, shift), self.is_prose(record));
        let has_blank_corner = shift > 0 || self.grid.get_cell(record, 0).is_empty();
        let name_count = self.grid.get_cells(record).count() + usize::from(has_blank_corner);
        let is_too_short =
            name_count < self.width.min(2) || fit.value_count > 0 && record.cell_count + shift < self.value_width;
        if is_too_short || is_prose && record.extent > self.width || self.is_split_row(record) {
            return None;
        }
        let has_names = fit.name_count >= fit.value_count.clamp(1, 2) || self.rows.is_empty();
        (has_names || self.is_numeric_header(record, false)).then_some((name_count, fit.value_count == 0, !is_prose))
    }

    /// Whether `below` wins a tie with `above`: it follows a blank line, or expands codes such as `K101`.
    fn is_better_header(&self, below: &Record, above: &Record) -> bool {
        let count_codes = |record| self.grid.get_cells(record).filter(|cell| cell.ends_with(is_digit)).count();
        let is_full = self.compute_fit(below, 0).text_count > 0 && self.grid.get_cells(below).count() == self.width;
        let expands_codes = is_full && count_codes(below) == 0 && count_codes(above) > self.width.max(4) / 2;
        // A row such as `Ann,TBD,TBD` has fewer distinct cells than its header.
        (below.follows_blank_line || self.width == 1 || expands_codes)
            && count_names(self.grid, below) >= count_names(self.grid, above)
    }

    /// 1 if the header at `index` has no cell above the row names, as R writes it; otherwise 0.
    pub fn get_shift(&self, index: usize) -> usize {
        let header = &self.grid.records[index];
        let row_names = self.get_rows_below(header).filter_map(|row| self.get_number(row, 0));
        let is_one_short = header.extent + 1 == self.column_types.len() && header.extent == header.cell_count;
        let is_above_row = || self.grid.records.get(index + 1).is_some_and(|row| self.is_row(row));
        usize::from(is_one_short && header.extent > 1 && is_above_row() && row_names.is_sorted_by(|a, b| a < b))
    }

    /// The index after the last line of the header that starts at `index`: units, types, years or more names.
    pub fn find_header_end(&self, index: usize) -> usize {
        let (header, shift) = (&self.grid.records[index], self.get_shift(index));
        // A blank first name is the corner above an index, and needs no second line.
        let start = shift.max(usize::from(self.grid.get_cell(header, 0).is_empty()));
        let positions = (start..self.value_width).filter(|&position| self.column_types[position] != CellType::Text);
        let names = positions.clone().map(|position| self.grid.get_cell(header, position - shift));
        let has_distinct_names = count_distinct(&mut names.filter(|name| !name.is_empty())) == positions.count();
        let is_unit = |cell: &str| cell.starts_with(['(', '[']) || contains_word(TYPE_WORDS, cell);
        let is_placeholder =
            |cell: &str| cell.starts_with(['<', '>']) && cell.ends_with(is_digit) || contains_word("unknown tbd", cell);
        let is_continuation = |&(offset, record): &(usize, &Record)| {
            let (fit, text) = (self.compute_fit(record, 0), self.grid.get_first_text(record));
            let has_flags = offset > 0 && fit.text_count > 0 && self.grid.get_cell(record, 0).is_empty();
            // A line with a name of its own is a row, unless it marks its units or the header is incomplete.
            let is_unnamed = fit.text_count == 0 || is_unit(text);
            let has_names = !has_distinct_names || self.grid.get_cells(record).any(is_unit);
            match fit.value_count {
                _ if self.is_split_row(record)
                    || has_distinct_names && self.grid.get_cells(record).any(is_placeholder) =>
                {
                    false
                }
                0 => {
                    is_unnamed && fit.name_count > 0
                        || has_names && fit.name_count > 1
                        || has_flags
                        || is_rule(self.grid, record)
                }
                value_count => value_count > 1 && !has_distinct_names && self.is_numeric_header(record, true),
            }
        };
        index + 1 + self.grid.records[index + 1..].iter().take(8).enumerate().take_while(is_continuation).count()
    }

    fn get_number(&self, record: &Record, position: usize) -> Option<f64> {
        match parse_cell(self.grid.get_cell(record, position), Point) {
            Cell::Number(number) if number.unit.is_empty() => Some(number.value),
            _ => None,
        }
    }

    /// Whether the numbers in `record` name their columns: pandas' 0, 1, 2, years, or an axis such as wavelengths.
    fn is_numeric_header(&self, record: &Record, requires_years: bool) -> bool {
        let get_values = |position| self.get_rows_below(record).filter_map(move |row| self.get_number(row, position));
        let get_column = |position| Some((self.get_number(record, position)?, get_values(position).collect()));
        let (names, columns): (Vec<f64>, Vec<Vec<f64>>) = (0..record.extent).filter_map(get_column).unzip();
        let (values, corner) = (columns.concat(), self.grid.get_cell(record, 0));
        let has_fractions = values.iter().any(|value| value.fract() != 0.0);
        let is_year = |value: &f64| (1800.0..=2200.0).contains(value) && value.fract() == 0.0;
        let has_years =
            names.iter().all(is_year) && values.iter().filter(|value| is_year(value)).count() * 2 < values.len();
        let is_distant = |(&name, values): (&f64, &Vec<f64>)| {
            let (min, max) = compute_range(values, f64::NAN);
            values.len() > 1 && (name - max).max(min - name) > 2.0 * (max - min)
        };
        match names[..] {
            // One year may well be a value, so it needs a second signal.
            [_] => has_years && (has_fractions && self.width > 1 || contains_word(KEY_NAMES, corner)),
            _ if has_years => names.is_sorted_by(|a, b| a < b) || names.is_sorted_by(|a, b| a > b),
            _ if requires_years => false,
            [0.0, _, ..] if names.is_sorted_by(|left, right| left + 1.0 == *right) => {
                corner.is_empty() || !self.is_row(record) || names.len() > 2 && has_fractions
            }
            // The first row of a sorted table is also far from the rest, but it does not move in small, equal steps.
            [first, second, _, ..] if (second - first).abs() * 5.0 <= first.abs() => {
                names.is_sorted_by(|left, right| (0.8..1.25).contains(&((right - left) / (second - first))))
                    && names.iter().zip(&columns).all(is_distant)
            }
            _ => false,
        }
    }
}

fn count_names(grid: &Grid, record: &Record) -> usize {
    count_distinct(&mut grid.get_cells(record))
}

/// The names in the first of `records`. If some repeat, the other records qualify them, as in `apples small`.
pub fn get_names(grid: &Grid, records: &[Record]) -> Vec<String> {
    let has_duplicates = count_names(grid, &records[0]) < grid.get_cells(&records[0]).count();
    let mut sources: Vec<_> = records.iter().filter(|record| has_duplicates && count_names(grid, record) > 1).collect();
    if sources.is_empty() {
        sources.push(&records[0]);
    }
    let get_name = |position| {
        let parts = sources.iter().map(|record| grid.get_cell(record, position));
        let name = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
        // NumPy writes its header as a comment.
        match name.strip_prefix("# ") {
            Some(rest) if position == 0 && !rest.starts_with("of ") => rest.trim_ascii_start().to_owned(),
            _ => name,
        }
    };
    (0..records[0].extent).map(get_name).collect()
}

/// Whether `record` is a horizontal rule, as under a Markdown header.
pub fn is_rule(grid: &Grid, record: &Record) -> bool {
    grid.get_cells(record).all(|cell| cell.len() > 2 && cell.bytes().all(|byte| b"-:=+".contains(&byte)))
}

/// Whether `record` has `expected_count` numbers, in any positions, and is no `# ` comment. Some may be missing.
pub fn has_row_numbers(grid: &Grid, record: &Record, expected_count: usize) -> bool {
    let (mut number_count, mut missing_count) = (0, 0);
    for position in 0..record.extent {
        let cell = grid.get_cell(record, position);
        number_count += usize::from(is_number(cell));
        missing_count += usize::from(position > 0 && is_missing(cell));
    }
    let text = grid.get_first_text(record);
    let is_comment = matches!(text.trim_start_matches(['#', '%']).as_bytes(), [] | [b' ', ..]);
    // One number after a colon is metadata, as in `Source: census, March, 2024`.
    !is_comment && number_count > usize::from(text.contains(':')) && number_count + missing_count >= expected_count
}
