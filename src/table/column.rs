//! A column, and the rules that decide its kind.

use super::DecimalSeparator::Comma;
use super::extremes::{compute_range, create_code_warning, find_missing_code};
use super::layout::Layout;
use super::number::format_value;
use super::scan::ColumnScan;
use super::scheduler::Scheduler;
use super::text::{contains_word, make_unique, quote_text, remove_formula_guards};
use super::{Delimiter, Table, TableError, Warning};

const INDEX_NAMES: &str =
    "# № no no. nr nr. num index idx key row rowid rownames row.names row_number obs unnamed:_0 ...1";
/// Things that are numbered rather than measured.
const ENTITY_WORDS: &str = "patient subject participant respondent customer client account employee student user \
    member invoice order serial phone code key isbn sku ssn";
const POSTCODE_WORDS: &str = "zip zipcode postcode postal plz fips";
const CLASS_WORDS: &str = "label class species group category type target cluster variety outcome";
const EXPORTED_NAMES: &str = "som_column som_row som_distance som_cluster";
const MAX_WARNINGS: usize = 20;
/// The most distinct values that a column of classes has.
pub const MAX_CLASS_COUNT: usize = 30;

/// What a column holds. Only [`Number`](Self::Number) is trained on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ColumnKind {
    /// Numbers that vary.
    Number,
    /// Words, or too many of them among numbers.
    Text,
    /// Dates or times of day.
    Date,
    /// The same number throughout.
    Constant,
    /// An index, or integers named like `id`.
    #[strum(serialize = "row number")]
    RowNumber,
    /// Only missing cells.
    Empty,
    /// Integers that identify something, such as a patient.
    Identifier,
    /// Postal codes.
    Postcode,
    /// A few distinct integers, named like a class or a target.
    Class,
    /// A `som_` column of an earlier export.
    #[strum(serialize = "map result")]
    MapResult,
}

/// One column of a [`Table`](super::Table).
#[derive(Debug)]
pub struct Column {
    pub(super) name: String,
    /// The name as the header has it, which may be blank or repeated.
    pub(super) header_name: Option<String>,
    pub(super) kind: ColumnKind,
    /// The index in each record, where there may also be columns with neither name nor cells.
    pub(super) position: usize,
    /// The smallest and the largest value.
    pub(super) range: (f64, f64),
    missing_count: usize,
    values: Option<Vec<f64>>,
}

impl Column {
    /// The name in the header, made unique; `column 3` or the like if there is none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the column holds.
    pub fn kind(&self) -> ColumnKind {
        self.kind
    }

    /// One value for each row, NaN where missing. `None` if the column cannot be trained on.
    pub fn values(&self) -> Option<&[f64]> {
        self.values.as_deref()
    }

    /// The number of missing cells. In a column with values, this includes cells that are not numbers.
    pub fn missing_count(&self) -> usize {
        self.missing_count
    }
}

impl Table {
    /// Parses and classifies the columns, which completes the table.
    pub(super) async fn read_columns(&mut self, layout: &Layout, scheduler: &mut Scheduler) -> Result<(), TableError> {
        // Starting with the likelier decimal separator saves a second scan.
        let (separator, is_semicolon) =
            (self.options.decimal_separator, self.preview.delimiter == Delimiter::SEMICOLON);
        let has_decimal_comma = separator.map_or(is_semicolon, |separator| separator == Comma);
        let mut scans: Vec<_> =
            (0..layout.width).map(|position| ColumnScan::new(position, has_decimal_comma)).collect();
        self.scan_columns(&mut scans, scheduler).await?;
        if separator.is_none() {
            self.resolve_decimal_separators(&mut scans, scheduler).await?;
        }
        if self.options.include_totals != Some(true) && self.exclude_totals(&scans, scheduler).await? {
            self.scan_columns(&mut scans, scheduler).await?;
        }

        let allows_codes = self.options.missing_values.as_ref().is_none_or(|markers| !markers.is_empty());
        // Each missing-value code with its number of cells.
        let mut codes: Vec<(f64, usize)> = Vec::new();
        let first_warning = self.warnings.len();
        for mut scan in scans {
            scheduler.set_progress(90..99, scan.position, layout.width);
            if scan.has_mixed_affixes || scan.has_trailing_minus && scan.text_cells.count > 0 {
                scan.rejects_affixes = scan.has_mixed_affixes;
                self.scan_columns(std::slice::from_mut(&mut scan), scheduler).await?;
            }
            if let Some(code) = find_missing_code(&scan.values).filter(|_| allows_codes && scan.is_numeric()) {
                let cell_count = scan.values.iter().filter(|&&value| value == code).count();
                let cells = scan.values.iter_mut().filter(|value| **value == code);
                cells.for_each(|value| *value = f64::NAN);
                scan.number_count -= cell_count;
                match codes.iter_mut().find(|(other, _)| *other == code) {
                    Some((_, total_count)) => *total_count += cell_count,
                    None => codes.push((code, cell_count)),
                }
            }
            scheduler.add_work(self.row_count() / 4 + self.columns.len()).await;
            self.add_column(scan, layout.names.as_deref());
        }
        for (code, cell_count) in codes {
            let (code, plural) = (format_value(code), if cell_count == 1 { "" } else { "s" });
            let message = format!("{code} is read as a missing-value code in {cell_count} cell{plural}.");
            let warning = create_code_warning(message, format!("Read {code} as a number"), Vec::new());
            self.warnings.insert(first_warning, warning);
        }
        self.finish_columns(layout)
    }

    fn add_column(&mut self, scan: ColumnScan, names: Option<&[String]>) {
        let position = scan.position;
        let header_name = names.map(|names| remove_formula_guards(names.get(position).map_or("", String::as_str)));
        let name = match header_name.as_deref() {
            None | Some("") if scan.number_count + scan.text_cells.count == 0 => return,
            None | Some("") => format!("column {}", self.columns.len() + 1),
            Some(name) => name.to_owned(),
        };
        let name = make_unique(&name, &self.columns.iter().map(Column::name).collect::<Vec<_>>());
        let range = compute_range(&scan.values, f64::NAN);
        let kind = classify_column(header_name.as_deref(), &scan, range);
        self.warnings.extend(describe_cells(&quote_text(&name), kind, &scan).into_iter().flatten());
        let text_count = match kind {
            _ if scan.is_numeric() => 0,
            ColumnKind::Text => scan.text_cells.count + scan.none_count,
            _ => scan.text_cells.count,
        };
        let missing_count = self.row_count() - scan.number_count - text_count;
        let values = scan.is_numeric().then_some(scan.values);
        let column = Column { name, header_name, kind, position, range, missing_count, values };
        if kind == ColumnKind::Number && self.warnings.len() <= MAX_WARNINGS {
            self.warnings.extend(self.find_anomaly(&column));
        }
        self.columns.push(column);
    }

    /// Applies the rules that need every column.
    fn finish_columns(&mut self, layout: &Layout) -> Result<(), TableError> {
        let number_column_count = self.columns.iter().filter(|column| column.kind == ColumnKind::Number).count();
        if let Some(first) = self.columns.first_mut().filter(|first| first.kind == ColumnKind::Number)
            && let Some(values @ [0.0 | 1.0, ..]) = first.values()
            && values.len() >= 10
            && values.is_sorted_by(|above, below| above + 1.0 == *below)
            && number_column_count > 2
        {
            first.kind = ColumnKind::RowNumber;
        }
        if self.get_default_features([None; 2]).is_empty() {
            let record = self.get_record(0);
            let describe_column = |column: &Column| {
                let (name, cell) = (quote_text(&column.name), quote_text(self.grid.get_cell(record, column.position)));
                format!(" Column {name}: {} (line {} has {cell}).", <&str>::from(column.kind), record.line_number)
            };
            let messages = self.warnings.iter().take(4).map(|warning| format!(" {}", warning.message));
            let details = self.columns.iter().take(4).map(describe_column).chain(messages).collect();
            return Err(TableError::NoNumericColumns { details });
        }
        self.detect_label_columns();
        if layout.names.is_none() {
            self.warnings.extend(self.find_likely_class_column());
        }
        if self.warnings.len() > MAX_WARNINGS {
            self.warnings.truncate(MAX_WARNINGS - 1);
            self.warnings.push(Warning::new("Further warnings are omitted.".into()));
        }
        Ok(())
    }
}

fn classify_column(header_name: Option<&str>, scan: &ColumnScan, (min, max): (f64, f64)) -> ColumnKind {
    let (number_count, text_count) = (scan.number_count, scan.text_cells.count);
    let get_numbers = || scan.values.iter().filter(|value| !value.is_nan());
    let is_increasing = || get_numbers().is_sorted_by(|above, below| above < below);
    let name = header_name.unwrap_or_default();
    let is_index_name =
        contains_word(INDEX_NAMES, &name.replace(' ', "_")) || header_name == Some("") && scan.position == 0;
    // `customer_no` and `zip code` are named by their first word.
    let (qualifier, last_word) = split_last_word(name);
    let qualifier = split_last_word(qualifier).1;
    let noun = if contains_word("no nr num number", last_word) { qualifier } else { last_word };
    let is_postcode = contains_word(POSTCODE_WORDS, if contains_word("code", noun) { qualifier } else { noun });
    if contains_word(EXPORTED_NAMES, name.split(' ').next().unwrap_or(name)) {
        ColumnKind::MapResult
    } else if number_count + text_count == 0 {
        ColumnKind::Empty
    } else if scan.date_count * 2 > number_count + text_count {
        ColumnKind::Date
    } else if !scan.is_numeric()
        || text_count > (number_count / 4).max(2)
        || scan.affixed_count > (number_count / 4).max(1)
    {
        ColumnKind::Text
    } else if min == max {
        ColumnKind::Constant
    } else if get_numbers().any(|value| value.fract() != 0.0) {
        ColumnKind::Number
    } else if contains_word("id", noun) || is_index_name && is_increasing() {
        ColumnKind::RowNumber
    } else if is_postcode {
        ColumnKind::Postcode
    } else if scan.has_zero_padding || contains_word(ENTITY_WORDS, noun) && (min >= 1000.0 || is_increasing()) {
        ColumnKind::Identifier
    } else if is_class_name(name) && count_classes(&scan.values) <= MAX_CLASS_COUNT {
        ColumnKind::Class
    } else {
        ColumnKind::Number
    }
}

/// Splits `customer_id`, `customer id` and `CustomerId` alike.
fn split_last_word(name: &str) -> (&str, &str) {
    let name = name.trim_end_matches([' ', '_', '.', '-']);
    let is_boundary =
        |[left, right]: &[u8; 2]| b" _.-".contains(left) || left.is_ascii_lowercase() && right.is_ascii_uppercase();
    name.split_at(name.as_bytes().array_windows().rposition(is_boundary).map_or(0, |index| index + 1))
}

pub fn is_class_name(name: &str) -> bool {
    contains_word(CLASS_WORDS, split_last_word(name).1)
}

/// The number of distinct values in a sample, counted up to one more than [`MAX_CLASS_COUNT`].
pub fn count_classes(values: &[f64]) -> usize {
    let mut distinct = Vec::new();
    for value in values.iter().step_by(values.len() / 2000 + 1).filter(|value| !value.is_nan()) {
        if distinct.len() <= MAX_CLASS_COUNT && !distinct.contains(value) {
            distinct.push(*value);
        }
    }
    distinct.len()
}

/// The warnings about a column's text, and about its unit.
fn describe_cells(name: &str, kind: ColumnKind, scan: &ColumnScan) -> [Option<Warning>; 2] {
    let (cells, is_text) = (&scan.text_cells, kind == ColumnKind::Text);
    let (given, other) = if scan.has_decimal_comma { ("comma", "point") } else { ("point", "comma") };
    let has_other_separator = scan.other_separator_count > if scan.is_numeric() { 0 } else { cells.count / 2 };
    let text_message = if has_other_separator {
        let result = if is_text { "exclude it from training" } else { "count as missing" };
        Some(format!("In column {name}, cells that are not numbers with decimal-separator set to {given} {result}"))
    } else if is_text && scan.affixed_count * 2 > cells.count {
        Some(format!("Column {name} is left out because its numbers differ in unit or symbol"))
    } else if is_text && scan.number_count * 3 >= cells.count {
        Some(format!("Column {name} is left out because it mixes numbers with text"))
    } else {
        scan.is_numeric().then(|| format!("In column {name}, cells that are not plain numbers count as missing"))
    };
    let unit_message = match scan.affix.as_ref().filter(|_| scan.is_numeric()) {
        Some((symbol, _)) if symbol == "%" => {
            Some(format!("In column {name}, percentages are read as fractions: 50% is 0.5."))
        }
        Some((_, unit)) if !unit.is_empty() => {
            Some(format!("Column {name} is read as numbers in the unit {}.", quote_text(unit)))
        }
        _ => None,
    };
    let mut text_warning = text_message.and_then(|message| cells.create_warning(&message));
    if has_other_separator {
        let label = format!("Decimal {other}");
        text_warning = text_warning.map(|warning| warning.with_suggestion(label, "decimal-separator", other));
    }
    [text_warning, unit_message.map(Warning::new)]
}
