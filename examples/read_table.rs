//! Prints how the reader interprets a UTF-8 file.
//!
//! `cargo run --example read_table -- FILE [--delimiter=tab] [--missing-values=-200,x] [--include-totals] …`

use som_grid::table::{ColumnOptions, HeaderLine, ReadOptions, Table};
use std::error::Error;
use std::process::ExitCode;

const PRINTED_VALUE_COUNT: usize = 10;
const USAGE: &str = "usage: read_table FILE [--NAME=VALUE]..., where NAME is delimiter, decimal-separator, header-line, \
                     first-data-line, last-data-line, missing-values, include-totals, train, exclude-columns, \
                     label or name-column";

fn main() -> ExitCode {
    match parse_arguments()
        .and_then(|(path, read_options, column_options)| print_table(&path, &read_options, &column_options))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn parse_arguments() -> Result<(String, ReadOptions, ColumnOptions), Box<dyn Error>> {
    let (mut path, mut read_options, mut column_options) = (None, ReadOptions::default(), ColumnOptions::default());
    for argument in std::env::args().skip(1) {
        let (name, value) = argument.split_once('=').unwrap_or((&argument, ""));
        let list = Some(value.split_terminator(',').map(str::to_owned).collect());
        match name {
            "--delimiter" => read_options.delimiter = Some(value.parse()?),
            "--decimal-separator" => read_options.decimal_separator = Some(value.parse()?),
            "--header-line" if value == "none" => read_options.header_line = Some(HeaderLine::None),
            "--header-line" => read_options.header_line = Some(HeaderLine::Line(value.parse()?)),
            "--last-data-line" => read_options.last_data_line = Some(value.parse()?),
            "--first-data-line" => read_options.first_data_line = Some(value.parse()?),
            "--missing-values" => read_options.missing_values = list,
            "--include-totals" => read_options.include_totals = Some(true),
            "--train" => column_options.train = list,
            "--exclude-columns" => column_options.exclude_columns = list,
            "--label" => column_options.label = Some(value.to_owned()),
            "--name-column" => column_options.name_column = Some(value.to_owned()),
            _ if path.is_none() && !name.starts_with("--") => path = Some(argument),
            _ => return Err(USAGE.into()),
        }
    }
    Ok((path.ok_or(USAGE)?, read_options, column_options))
}

fn print_table(path: &str, read_options: &ReadOptions, column_options: &ColumnOptions) -> Result<(), Box<dyn Error>> {
    let table = Table::parse(&String::from_utf8_lossy(&std::fs::read(path)?), read_options)?;
    let selection = table.select_columns(column_options)?;
    println!("{} rows", table.row_count());
    for (index, column) in table.columns().iter().enumerate() {
        let role = table.get_exclusion_reason(index, &selection).unwrap_or("trained on");
        print!("{}: {role}, {} missing", column.name(), column.missing_count());
        match column.values() {
            Some(values) => println!(", {:?}", &values[..values.len().min(PRINTED_VALUE_COUNT)]),
            None => println!(),
        }
    }
    for warning in table.warnings() {
        eprintln!("warning: {}", warning.message);
        for suggestion in &warning.suggestions {
            eprintln!("  {}: {} = {:?}", suggestion.label, suggestion.setting, suggestion.value);
        }
    }
    if table.has_undecodable_characters() {
        eprintln!("warning: Some characters could not be decoded as UTF-8.");
    }
    Ok(())
}
