//! The table reader, on files as people save them.

mod columns;
mod errors;
mod export;
mod fixtures;
mod layout;
mod numbers;
mod options;
mod properties;
mod rows;
mod totals;

use som_grid::table::*;

fn read_table(text: &str) -> Table {
    read_with_options(text, &ReadOptions::default())
}

fn read_with_options(text: &str, options: &ReadOptions) -> Table {
    Table::parse(text, options).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// The text of a file, by its path from the root of the project.
fn read_file(path: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()).into_owned()
}

fn read_fixture(name: &str) -> Table {
    read_table(&read_file(&format!("tests/tables/{name}")))
}

fn create_list(items: &[&str]) -> Option<Vec<String>> {
    Some(items.iter().map(|&item| item.to_owned()).collect())
}

fn select_default_columns(table: &Table) -> ColumnSelection {
    table.select_columns(&ColumnOptions::default()).unwrap()
}

/// The default features as text, since NaN is not equal to itself.
fn format_features(table: &Table) -> String {
    let columns = select_default_columns(table).feature_columns.into_iter().map(|index| &table.columns()[index]);
    let texts: Vec<_> = columns.map(|column| format!("{}={:?}", column.name(), column.values().unwrap())).collect();
    texts.join(" ").replace(".0,", ",").replace(".0]", "]")
}

fn get_kinds(table: &Table) -> Vec<&'static str> {
    table.columns().iter().map(|column| column.kind().into()).collect()
}

fn get_label_name(table: &Table) -> Option<&str> {
    select_default_columns(table).label_column.map(|index| table.columns()[index].name())
}

#[track_caller]
fn find_warning<'a>(table: &'a Table, parts: &[&str]) -> &'a Warning {
    let warning = table.warnings().iter().find(|warning| parts.iter().all(|part| warning.message.contains(part)));
    warning.unwrap_or_else(|| panic!("{parts:?} not in {:?}", table.warnings()))
}

/// The options that a click on `suggestion` sets.
fn apply_suggestion(suggestion: &Suggestion) -> ReadOptions {
    let mut options = ReadOptions::default();
    match (suggestion.setting, &suggestion.value) {
        ("decimal-separator", SuggestedValue::Text(value)) => options.decimal_separator = Some(value.parse().unwrap()),
        ("header-line", SuggestedValue::Text(value)) if value == "none" => options.header_line = Some(HeaderLine::None),
        ("header-line", SuggestedValue::Text(value)) => {
            options.header_line = Some(HeaderLine::Line(value.parse().unwrap()))
        }
        ("first-data-line", SuggestedValue::Text(value)) => options.first_data_line = Some(value.parse().unwrap()),
        ("last-data-line", SuggestedValue::Text(value)) => options.last_data_line = Some(value.parse().unwrap()),
        ("include-totals", SuggestedValue::Text(value)) => options.include_totals = Some(value.is_empty()),
        ("missing-values", SuggestedValue::List(values)) => options.missing_values = Some(values.clone()),
        _ => panic!("{suggestion:?} is not a read option"),
    }
    options
}

/// Reads `text` again with the suggestion of the warning that contains `parts`.
#[track_caller]
fn follow_warning(text: &str, parts: &[&str]) -> Table {
    read_with_options(text, &apply_suggestion(&find_warning(&read_table(text), parts).suggestions[0]))
}

#[track_caller]
fn assert_error_contains(text: &str, parts: &[&str]) {
    let result = Table::parse(text, &ReadOptions::default());
    let message = result.map(|table| format_features(&table)).unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} not in {message:?}");
}

/// Reports every case that fails, not only the first.
#[track_caller]
fn assert_features<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let mut failures = String::new();
    for (text, expected) in cases {
        let result = Table::parse(text, &ReadOptions::default());
        let actual = result.map_or_else(|error| error.to_string(), |table| format_features(&table));
        if actual != expected {
            failures += &format!("\n{text:?} gave {actual}");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
