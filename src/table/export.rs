//! Writes the results of training as CSV in the input's dialect.

use super::DecimalSeparator::{self, Comma, Point};
use super::number::{format_number, format_value, parse_number};
use super::text::{CELL_BOUNDARIES, FORMULA_GUARD, is_formula, is_space, make_unique};
use super::{ColumnKind, Delimiter, LineRole, Table};
use std::ops::Range;

impl Table {
    /// CSV text for `rows`, each followed by its BMU. The header comes with row 0.
    ///
    /// `get_bmu(row)` returns the BMU's column and row and its distance. Excluded totals are written in their position
    /// with empty `som_` cells, so that consecutive ranges hold each once. Indices past the last row are ignored.
    pub fn export_rows(&self, rows: Range<usize>, get_bmu: impl Fn(usize) -> Option<(usize, usize, f64)>) -> String {
        let rows = rows.start..rows.end.min(self.row_count());
        let columns: Vec<_> = self.columns.iter().filter(|column| column.kind != ColumnKind::MapResult).collect();
        let mut writer = CsvWriter::new(self);
        if rows.contains(&0) {
            let names = columns.iter().map(|column| column.header_name.as_ref().unwrap_or(&column.name).as_str());
            writer.write_header(names.chain(["som_column", "som_row", "som_distance"]));
        }
        // Each row is written with the totals above it, and the last also with those below.
        let get_start = |row: usize| match row {
            0 => 0,
            _ if row == self.row_count() => self.grid.records.len(),
            _ => self.row_records[row - 1] as usize + 1,
        };
        let mut cells = Vec::new();
        for row in rows {
            for record in &self.grid.records[get_start(row)..get_start(row + 1)] {
                let bmu = match record.role {
                    LineRole::Data => get_bmu(row).map(|(column, row, distance)| [column as f64, row as f64, distance]),
                    LineRole::Total => None,
                    LineRole::Header | LineRole::Skipped => continue,
                };
                let [column, row, distance] = bmu.unwrap_or([f64::NAN; 3]);
                cells.clear();
                cells.extend(columns.iter().map(|column| self.grid.get_raw_cell(record, column.position)));
                writer.write_cells(&cells);
                writer.write_number(column, 0.0);
                writer.write_number(row, 0.0);
                writer.write_number(distance, distance);
                writer.end_line();
            }
        }
        writer.text
    }

    /// CSV text for the nodes from `first_node` on, in a map of `map_column_count` columns. The header comes with node 0.
    ///
    /// `weights` holds, node by node, one value in the data's units for each of `feature_columns`.
    /// The text is empty if `feature_columns` is empty or has an invalid index, or if `map_column_count` is 0.
    pub fn export_weights(
        &self,
        feature_columns: &[usize],
        map_column_count: usize,
        first_node: usize,
        weights: &[f64],
    ) -> String {
        let columns: Vec<_> = feature_columns.iter().filter_map(|&index| self.columns.get(index)).collect();
        if columns.len() < feature_columns.len().max(1) || map_column_count == 0 {
            return String::new();
        }
        let mut writer = CsvWriter::new(self);
        if first_node == 0 && !weights.is_empty() {
            let names: Vec<_> = columns.iter().map(|column| column.name()).collect();
            let coordinate_names = ["som_column", "som_row"].map(|name| make_unique(name, &names));
            writer.write_header(coordinate_names.iter().map(String::as_str).chain(names));
        }
        for (node, vector) in (first_node..).zip(weights.chunks_exact(columns.len())) {
            writer.write_number((node % map_column_count) as f64, 0.0);
            writer.write_number((node / map_column_count) as f64, 0.0);
            for (&weight, column) in vector.iter().zip(&columns) {
                // Training is on centered values, so its error follows a column's spread, not its magnitude.
                writer.write_number(weight, column.range.1 - column.range.0);
            }
            writer.end_line();
        }
        writer.text
    }
}

/// Not `csv::Writer`, which cannot quote a cell for holding a delimiter other than its own.
struct CsvWriter {
    text: String,
    delimiter: char,
    decimal_separator: DecimalSeparator,
}

impl CsvWriter {
    /// Keeps the input's delimiter if spreadsheets know it.
    fn new(table: &Table) -> Self {
        let default_separator = if table.preview.delimiter == Delimiter::SEMICOLON { Comma } else { Point };
        let decimal_separator = table.preview.decimal_separator.unwrap_or(default_separator);
        let delimiter = match (table.preview.delimiter, decimal_separator) {
            (Delimiter::Character(delimiter @ (',' | ';' | '\t' | '|')), _) if table.columns.len() > 1 => delimiter,
            (_, Point) => ',',
            (_, Comma) => ';',
        };
        Self { text: String::new(), delimiter, decimal_separator }
    }

    /// Whether `cell` is a number without letters, which a spreadsheet does not evaluate even if it has a sign.
    fn is_number(&self, cell: &str) -> bool {
        let number = parse_number(cell.trim_matches(is_space), self.decimal_separator);
        number.is_some_and(|number| number.unit.is_empty() && number.symbol.chars().count() < 2)
    }

    /// Without the BOM, Excel does not read the file as UTF-8.
    fn write_header<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        self.text.push('\u{feff}');
        for name in names {
            self.write_cell(name, is_formula(name).then_some(FORMULA_GUARD));
        }
        self.end_line();
    }

    /// Writes `value` without the digits that an `f32` as large as `scale` cannot hold; nothing if it is not finite.
    fn write_number(&mut self, value: f64, scale: f64) {
        // Adding zero turns -0 into 0.
        let text = value.is_finite().then(|| format_number(round_to_scale(value, scale) + 0.0, self.decimal_separator));
        self.write_cell(&text.unwrap_or_default(), None);
    }

    fn write_cells(&mut self, cells: &[&str]) {
        for (index, cell) in cells.iter().enumerate() {
            let is_signed = is_formula(cell) || cell.starts_with(['\t', '\r']);
            let has_text = || !cells.iter().all(|cell| cell.is_empty() || self.is_number(cell));
            let prefix = match is_signed {
                true if !self.is_number(cell) => Some(FORMULA_GUARD),
                // A spreadsheet that splits at another delimiter gets `-1,text` as one cell, which starts like a
                // formula. A leading space prevents that, and leaves -1 a number.
                true if index == 0 && !cell.starts_with(' ') && has_text() => Some(' '),
                _ => None,
            };
            self.write_cell(cell, prefix);
        }
    }

    /// Writes `prefix` and `cell` as one cell, then a delimiter.
    fn write_cell(&mut self, cell: &str, prefix: Option<char>) {
        let is_special = |byte| byte == self.delimiter as u8 || matches!(byte, b'"' | b'\r' | b'\n' | b'\t' | b';');
        let quote = cell.bytes().any(is_special).then_some('"');
        if quote.is_none() && prefix.is_none() && !cell.bytes().any(|byte| byte == b',') {
            self.text.push_str(cell);
            return self.text.push(self.delimiter);
        }
        self.text.extend(quote.into_iter().chain(prefix));
        // A spreadsheet that splits at another delimiter meets the quotes in mid-cell, where they are literal.
        // Any part of the cell may then start a cell.
        for (index, part) in cell.split_inclusive(CELL_BOUNDARIES).enumerate() {
            self.text.extend((index > 0 && is_formula(part)).then_some(FORMULA_GUARD));
            match quote {
                Some(_) => self.text.push_str(&part.replace('"', "\"\"")),
                None => self.text.push_str(part),
            }
        }
        self.text.extend(quote);
        self.text.push(self.delimiter);
    }

    /// Replaces the last delimiter with a line break.
    fn end_line(&mut self) {
        self.text.pop();
        self.text.push_str("\r\n");
    }
}

/// Rounds to the first power of ten that is coarser than the error of an `f32` as large as `scale`.
fn round_to_scale(value: f64, scale: f64) -> f64 {
    let error = scale * 2.0 * f64::from(f32::EPSILON);
    if !error.is_normal() || error < 0.0 {
        return value;
    }
    let exponent = libm::log10(error).ceil() as i32;
    let step = 10_f64.powi(exponent);
    // Multiplying by `step` would add a rounding error, and parsing does not.
    format!("{}e{exponent}", format_value((value / step).round())).parse().unwrap_or(value)
}
