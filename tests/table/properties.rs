//! Seeded property tests.

use crate::export::find_formulas;
use crate::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::Cell;

fn create_runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })
}

/// Text that means something to the reader or to a spreadsheet.
const FRAGMENTS: &[&str] = &[
    ",",
    ";",
    "\t",
    "|",
    " ",
    "\n",
    "\r",
    "\"",
    "\"\"",
    ".",
    "-",
    "−",
    "+",
    "(",
    ")",
    "%",
    "$",
    "€",
    "e",
    "e308",
    "#",
    "# ",
    "#n",
    "'",
    "=",
    "＝",
    "@",
    "\u{feff}",
    "\u{a0}",
    "\0",
    "sep=",
    "Total",
    "mean",
    "NA",
    "x",
    "é",
    "kg",
    "2019",
    "2020",
    "0",
    "234",
    "1.234",
    "1,234",
    "-9999",
    "１",
    "2026-03-01",
    "---",
    "id",
    "@attribute a",
    "\n@data\n",
];

/// Rows of small integers, in which some cells are replaced by fragments and arbitrary characters.
fn generate_damaged_table() -> impl Strategy<Value = String> {
    let fragment =
        prop_oneof![20 => select(FRAGMENTS).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    let cell = prop_oneof![2 => (-9..30).prop_map(|value: i32| value.to_string()), 1 => vec(fragment, 0..4).prop_map(|parts| parts.concat())];
    (vec(cell, 0..30), 1..5_usize, select(&[",", ";", "\t", "|", " ", ""]))
        .prop_map(|(cells, width, delimiter)| cells.chunks_exact(width).map(|row| row.join(delimiter) + "\n").collect())
}

fn generate_options() -> impl Strategy<Value = ReadOptions> {
    let header_line = (0..6_u32).prop_map(|line| if line == 5 { HeaderLine::None } else { HeaderLine::Line(line) });
    let delimiter = select(&[Delimiter::Whitespace, Delimiter::Character(','), Delimiter::Character('\'')]);
    let separator = select(&[DecimalSeparator::Point, DecimalSeparator::Comma]);
    use proptest::option::weighted;
    (
        weighted(0.1, delimiter),
        weighted(0.1, separator),
        weighted(0.1, header_line),
        weighted(0.1, 0..6_u32),
        weighted(0.1, 0..9_u32),
    )
        .prop_map(|(delimiter, decimal_separator, header_line, first_data_line, last_data_line)| ReadOptions {
            delimiter,
            decimal_separator,
            header_line,
            first_data_line,
            last_data_line,
            ..Default::default()
        })
}

#[test]
fn any_text_gives_a_consistent_table_or_an_error() {
    let (case_count, table_count) = (20_000, Cell::new(0));
    let result = create_runner(case_count).run(&(generate_damaged_table(), generate_options()), |(text, options)| {
        let mut reader = TableReader::new(options);
        reader.push_text(&text).unwrap();
        while reader.advance().is_ok_and(|progress| progress < 1.0) {}
        let preview = reader.get_preview();
        let Ok(table) = reader.finish() else {
            return Ok(());
        };
        table_count.set(table_count.get() + 1);
        prop_assert_eq!(preview.as_ref(), Some(table.preview()));
        let row_count = table.row_count();
        for (index, column) in table.columns().iter().enumerate() {
            prop_assert_eq!(table.get_labels(index).codes.len(), row_count);
            if let Some(values) = column.values() {
                prop_assert_eq!(
                    values.iter().filter(|value| value.is_finite()).count() + column.missing_count(),
                    row_count
                );
            }
        }
        prop_assert!(
            (0..row_count)
                .map(|row| table.get_row(row).unwrap().line_number)
                .is_sorted_by(|above, below| above < below)
        );

        let feature = select_default_columns(&table).feature_columns[0];
        let weights = table.export_weights(&[feature], 3, 0, table.columns()[feature].values().unwrap());
        for export in [table.export_rows(0..row_count, |_| Some((1, 2, 1.5))), weights] {
            prop_assert_eq!(find_formulas(&export), [""; 0], "{:?}", export);
        }
        Ok(())
    });
    result.unwrap();
    assert!(table_count.get() > case_count / 10, "only {} texts were tables", table_count.get());
}

#[derive(Clone, Debug)]
struct Dialect {
    delimiter: &'static str,
    /// The decimal separator and the thousands separator.
    separators: (&'static str, &'static str),
    minus: &'static str,
    currency: &'static str,
    missing: &'static str,
    line_end: &'static str,
    preamble: &'static str,
    quotes_all: bool,
}

prop_compose! {
    fn generate_dialect()(
        delimiter in select(&[",", ";", "\t", "|"]),
        separators in select(&[(".", ""), (".", ","), (".", "'"), (".", " "), (",", ""), (",", "."), (",", " "), (",", "\u{a0}")]),
        minus in select(&["-", "−"]),
        currency in select(&["", "", " €"]),
        missing in select(&["", "NA", "-", "#N/A"]),
        line_end in select(&["\n", "\r\n", "\r"]),
        preamble in select(&["", "\u{feff}", "Results, 2026; draft\n\n", "# comment\n"]),
        quotes_all in any::<bool>(),
    ) -> Dialect {
        Dialect { delimiter, separators, minus, currency, missing, line_end, preamble, quotes_all }
    }
}

impl Dialect {
    fn format_cents(&self, cents: Option<i32>) -> String {
        let Some(cents) = cents else {
            return self.missing.to_owned();
        };
        let (integer, fraction, (decimal, thousands)) = (cents.abs() / 100, cents.abs() % 100, self.separators);
        let sign = if cents < 0 { self.minus } else { "" };
        let integer = if integer < 1000 {
            integer.to_string()
        } else {
            format!("{}{thousands}{:03}", integer / 1000, integer % 1000)
        };
        let fraction = if fraction > 0 { format!("{decimal}{fraction:02}") } else { String::new() };
        format!("{sign}{integer}{fraction}{}", self.currency)
    }

    fn format_line(&self, cells: impl Iterator<Item = String>) -> String {
        let quote_cell = |cell: String| {
            let needs_quotes = self.quotes_all || cell.contains(self.delimiter) || cell.contains(['"', '\n']);
            if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
        };
        cells.map(quote_cell).collect::<Vec<_>>().join(self.delimiter) + self.line_end
    }
}

#[test]
fn every_dialect_and_its_export_read_back_the_same() {
    let name =
        select(&["Ann", "Lee, A.", "a;b|c", "5\" disk", "two\nlines", "=SUM(A1)", "-x", "a,=b;@c\t+d", "＝x", "猫"]);
    let cents = (-99_999..99_999, select(&[1, 100])).prop_map(|(value, scale)| value * scale);
    let rows = vec((name, vec(proptest::option::weighted(0.8, cents), 4)), 2..12);
    let result = create_runner(3000).run(&(generate_dialect(), 1..5_usize, rows), |(dialect, width, mut rows)| {
        // The first two rows prove the decimal separator, and keep each column from being constant.
        for (fraction, (_, cents)) in (10..12).zip(&mut rows) {
            cents.iter_mut().for_each(|cents| *cents = Some(cents.unwrap_or(0) / 100 * 100 + fraction));
        }
        let names: Vec<_> = (0..=width).map(|column| format!("größe {column}")).collect();
        let mut text = dialect.preamble.to_owned() + &dialect.format_line(names.iter().cloned());
        for (name, cents) in &rows {
            let numbers = cents[..width].iter().map(|&cents| dialect.format_cents(cents));
            text += &dialect.format_line(std::iter::once(name.to_string()).chain(numbers));
        }

        let export = read_table(&text).export_rows(0..rows.len(), |_| Some((1, 2, 1.234)));
        prop_assert_eq!(find_formulas(&export), [""; 0]);
        prop_assert_eq!(read_table(&export).columns()[width + 3].values().unwrap().to_vec(), vec![1.234; rows.len()]);
        for text in [text, export] {
            let table = read_table(&text);
            prop_assert_eq!(table.row_count(), rows.len(), "{:?}", text);
            prop_assert!(table.columns()[..=width].iter().map(Column::name).eq(&names), "{:?}", text);
            let labels = table.get_labels(0);
            for (row, (name, cents)) in rows.iter().enumerate() {
                prop_assert_eq!(&labels.names[labels.codes[row].unwrap() as usize], name, "{:?}", text);
                for (column, cents) in table.columns()[1..=width].iter().zip(cents) {
                    let value = Some(column.values().unwrap()[row]).filter(|value| !value.is_nan());
                    prop_assert_eq!(value, cents.map(|cents| f64::from(cents) / 100.0), "{:?}", text);
                }
            }
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn formatted_numbers_are_rounded_once() {
    let result =
        create_runner(1000).run(&(any::<u64>(), 0..60, 1..100, -30..30), |(bits, shift, fraction, exponent)| {
            let integer = bits >> shift;
            let table = read_table(&format!("x;y\n0;0\n{integer},{fraction}e{exponent};{integer},{fraction} %\n"));
            for (column, exponent) in table.columns().iter().zip([exponent, -2]) {
                prop_assert_eq!(
                    column.values().unwrap()[1],
                    format!("{integer}.{fraction}e{exponent}").parse::<f64>().unwrap()
                );
            }
            Ok(())
        });
    result.unwrap();
}
