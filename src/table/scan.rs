//! Parses the cells of each column, and decides whether `1.234` and `1,234` hold decimals or thousands.

use super::DecimalSeparator::{self, Comma, Point};
use super::cell::{Cell, is_none_word, parse_cell};
use super::number::{Evidence, format_value, parse_number};
use super::scheduler::Scheduler;
use super::text::{quote_text, truncate_text};
use super::warning::LineList;
use super::{Delimiter, Table, TableError, Warning};

const BLOCK_ROWS: usize = 32;

/// The cells of one column, as parsed in one format.
#[derive(Default)]
pub struct ColumnScan {
    /// The column's index in each record.
    pub position: usize,
    pub has_decimal_comma: bool,
    /// Whether a number with a unit or a symbol is text.
    pub rejects_affixes: bool,
    /// One value for each row; NaN where there is no number.
    pub values: Vec<f64>,
    pub number_count: usize,
    /// Cells that are neither numbers nor missing.
    pub text_cells: LineList,
    /// How many of those are dates, and how many are numbers with a unit or a symbol.
    pub date_count: usize,
    pub affixed_count: usize,
    /// How many of those are numbers that contradict `decimal-separator`.
    pub other_separator_count: usize,
    /// Whether a number such as `13-` occurs, which shows that `2-` is a number too. Kept between scans.
    pub has_trailing_minus: bool,
    /// Cells such as `None`, which are not missing in a text column.
    pub none_count: usize,
    /// Whether an integer of five or more digits starts with a zero.
    pub has_zero_padding: bool,
    /// The symbol and the unit of the first number.
    pub affix: Option<(String, String)>,
    pub has_mixed_affixes: bool,
    /// Indexed by [`DecimalSeparator`]: whether a number proves it, and the first row where it is ambiguous.
    is_proven: [bool; 2],
    ambiguous_rows: [Option<usize>; 2],
    ambiguous_count: usize,
}

impl ColumnScan {
    pub fn new(position: usize, has_decimal_comma: bool) -> Self {
        Self { position, has_decimal_comma, ..Self::default() }
    }

    /// Whether at least half of the cells that are not missing are numbers.
    pub fn is_numeric(&self) -> bool {
        self.number_count >= self.text_cells.count.max(1)
    }

    fn add_cell(&mut self, table: &Table, line_number: u32, text: &str) -> Option<f64> {
        let is_allowed = |evidence| match (evidence, table.options.decimal_separator) {
            (Evidence::Proves(proven), Some(given)) => proven == given,
            _ => true,
        };
        let padded_text = match *text.as_bytes() {
            [digit, b'-'] if self.has_trailing_minus && digit.is_ascii_digit() => &format!("0{text}"),
            _ => text,
        };
        let number = match parse_cell(padded_text, if self.has_decimal_comma { Comma } else { Point }) {
            _ if table.is_missing_marker(text) => return None,
            Cell::Number(number) if table.missing_numbers.contains(&number.value) => return None,
            Cell::Number(number) if is_allowed(number.evidence) && !(self.rejects_affixes && number.has_affix()) => {
                number
            }
            Cell::Missing => {
                self.none_count += usize::from(is_none_word(text));
                return None;
            }
            cell => {
                self.date_count += usize::from(matches!(cell, Cell::Date));
                self.other_separator_count +=
                    usize::from(matches!(&cell, Cell::Number(number) if !is_allowed(number.evidence)));
                self.affixed_count += usize::from(matches!(cell, Cell::Number(number) if number.has_affix()));
                self.text_cells.add_line(line_number, text);
                return None;
            }
        };
        self.number_count += 1;
        self.has_trailing_minus |= text.ends_with('-');
        match number.evidence {
            Evidence::None => self.has_zero_padding |= text.len() > 4 && text.starts_with('0'),
            Evidence::Proves(separator) => self.is_proven[separator as usize] = true,
            Evidence::Ambiguous(separator) => {
                self.ambiguous_count += 1;
                self.ambiguous_rows[separator as usize].get_or_insert(self.values.len());
            }
        }
        match &self.affix {
            // Zero is the same in every unit.
            _ if !number.has_affix() && number.value == 0.0 => {}
            Some((symbol, unit)) if !number.has_affix() => self.has_mixed_affixes |= symbol.len() + unit.len() > 0,
            Some((symbol, unit)) => self.has_mixed_affixes |= symbol != number.symbol || unit != number.unit,
            None => self.affix = Some((number.symbol.to_owned(), number.unit.to_owned())),
        }
        Some(number.value)
    }
}

fn get_proven_separator([proves_point, proves_comma]: [bool; 2]) -> Option<DecimalSeparator> {
    (proves_point != proves_comma).then_some(if proves_point { Point } else { Comma })
}

impl Table {
    /// Parses every row of the columns of `scans`, and replaces the results of an earlier scan.
    pub(super) async fn scan_columns(
        &self,
        scans: &mut [ColumnScan],
        scheduler: &mut Scheduler,
    ) -> Result<(), TableError> {
        for scan in scans.iter_mut() {
            let ColumnScan { position, has_decimal_comma, rejects_affixes, has_trailing_minus, .. } = *scan;
            *scan = ColumnScan { rejects_affixes, has_trailing_minus, ..ColumnScan::new(position, has_decimal_comma) };
            scan.values.try_reserve_exact(self.row_count())?;
        }
        // Blocks of rows keep both the text and each column's values in the cache.
        for (block, records) in self.row_records.chunks(BLOCK_ROWS).enumerate() {
            scheduler.set_progress(35..90, block * BLOCK_ROWS, self.row_count());
            scheduler.add_work(BLOCK_ROWS * scans.len()).await;
            for scan in scans.iter_mut() {
                for record in records.iter().map(|&index| &self.grid.records[index as usize]) {
                    let value = scan.add_cell(self, record.line_number, self.grid.get_cell(record, scan.position));
                    scan.values.push(value.unwrap_or(f64::NAN));
                }
            }
        }
        Ok(())
    }

    /// Sets the decimal separator of the table and of each column, and repeats the scans that used the wrong one.
    pub(super) async fn resolve_decimal_separators(
        &mut self,
        scans: &mut [ColumnScan],
        scheduler: &mut Scheduler,
    ) -> Result<(), TableError> {
        let is_comma_delimited = self.preview.delimiter == Delimiter::COMMA && scans.len() > 1;
        let is_proven = [0, 1].map(|index| scans.iter().any(|scan| scan.is_numeric() && scan.is_proven[index]));
        let file_separator = get_proven_separator(is_proven);
        self.preview.decimal_separator = file_separator;
        if is_proven == [true; 2] {
            let warning = Warning::new("Both the point and the comma are read as decimal separators.".into());
            let warning = warning.with_suggestion("Only the point".into(), "decimal-separator", "point");
            self.warnings.push(warning.with_suggestion("Only the comma".into(), "decimal-separator", "comma"));
        }
        let mut assumption = None;
        for scan in scans.iter_mut().filter(|scan| scan.is_numeric()) {
            let (row, written_separator) = match scan.ambiguous_rows {
                [_, Some(row)] => (row, Comma),
                [Some(row), _] => (row, Point),
                _ => continue,
            };
            let record = self.get_record(row);
            let (line_number, text) = (record.line_number, self.grid.get_cell(record, scan.position));
            let get_value = |separator| parse_number(text, separator).map_or(f64::NAN, |number| number.value);
            let own_separator = get_proven_separator(scan.is_proven);
            let is_uniform = scan.ambiguous_count == scan.number_count;
            let separator = own_separator.or(match (is_comma_delimited, written_separator) {
                // A list such as "1,2" in another column looks like a decimal comma, and is weaker evidence.
                (true, Point) => (file_separator != Some(Comma) || is_uniform).then_some(Point),
                (true, Comma) if !is_proven[Comma as usize] => Some(Point),
                _ => file_separator,
            });
            let separator = separator.ok_or_else(|| {
                let (point_value, comma_value) = (get_value(Point), get_value(Comma));
                TableError::AmbiguousNumber { line_number, text: truncate_text(text), point_value, comma_value }
            })?;
            let other = if separator == Point { Comma } else { Point };
            if own_separator.is_none() && (separator != written_separator || file_separator == Some(other)) {
                let role = if separator == written_separator { "decimal" } else { "thousands" };
                let [value, other_value] = [separator, other].map(|separator| format_value(get_value(separator)));
                let (text, name) = (quote_text(text), <&str>::from(other));
                let message = format!("{text} on line {line_number} is read as {value}, with a {role} separator.");
                let label = format!("Decimal {name}: {text} is {other_value}");
                assumption.get_or_insert(Warning::new(message).with_suggestion(label, "decimal-separator", name));
            }
            if is_proven == [false; 2] {
                self.preview.decimal_separator = Some(separator);
            }
            if scan.has_decimal_comma != (separator == Comma) {
                scan.has_decimal_comma = separator == Comma;
                self.scan_columns(std::slice::from_mut(scan), scheduler).await?;
            }
        }
        self.warnings.extend(assumption);
        Ok(())
    }
}
