//! Bad input, limits, and reading in slices.

use crate::*;

fn get_error(text: &str) -> TableError {
    Table::parse(text, &ReadOptions::default()).map(|table| table.row_count()).unwrap_err()
}

/// Advances a reader until it fails.
fn create_failed_reader(text: &str) -> TableReader {
    let mut reader = TableReader::new(ReadOptions::default());
    reader.push_text(text).unwrap();
    while let Ok(progress) = reader.advance() {
        assert!(progress < 1.0, "{text:?} was read");
    }
    reader
}

#[test]
fn malformed_tables_and_other_formats_are_rejected_with_the_cause() {
    assert_error_contains("n,x\nA,1\n\"B,2\nC,3\n", &["Line 3", "\"B,2", "not closed"]);
    assert_error_contains("n,x\rA,1\r\"B,2\r\"C\",3\r", &["Line 3", "not closed"]);
    assert_error_contains("x,y\n1,2\n3,4,5\n6,7\n", &["Line 3", "3 cells", "“5”"]);
    assert_error_contains("x,y,z\n1,2,3\n4,5\n", &["Line 3", "2 cells"]);
    assert_error_contains("x,y\n1,2\n3\n6,7\n", &["Line 3", "1 cell where"]);
    assert_error_contains("x,y\n1,5,2,5\n3,5,4,5\n", &["Line 2", "4 cells"]);
    assert_error_contains("n,x,y\n1,2\n3,4\n", &["Line 2", "2 cells"]);
    assert_error_contains("", &["empty"]);
    assert_error_contains(" \n,,\n", &["empty"]);
    assert_error_contains("x,y\n", &["no rows"]);
    assert_error_contains("@relation r\n@attribute x real\n@data\n", &["no rows"]);
    assert_error_contains("n,x\nA,7\nB,7\n", &["nothing to train on", "constant"]);
    assert_error_contains("PK\u{3}\u{4}\u{14}\0", &["workbook", "save it as CSV"]);
    assert_error_contains(&String::from_utf8_lossy(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0"), &["workbook"]);
    assert_error_contains(&String::from_utf8_lossy(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0"), &["binary"]);
    assert_error_contains("[\n  {\"x\": 1, \"y\": 2}\n]", &["JSON"]);
    assert_error_contains("<!doctype html>\n<p>1,2", &["HTML"]);
}

#[test]
fn a_preview_outlives_an_error() {
    let get_last_line =
        |text: &str| create_failed_reader(text).get_preview().map(|preview| preview.lines.last().unwrap().line_number);
    assert_eq!(get_last_line(&format!("x,y\n{}3,4,5\n6,7\n", "1,2\n".repeat(50))), Some(52));
    assert_eq!(get_last_line("x;y\n1.234;5\n2;3\n"), Some(3));
    assert_eq!(get_last_line("n,x\nA,1\n\"B,2\nC,3\n"), Some(2));
    assert_eq!(get_last_line("[{\"x\": 1}]"), None);
}

#[test]
fn limits_are_exact_and_named() {
    let rows = "1\n2\n".repeat(MAX_ROWS / 2);
    assert_eq!(read_table(&format!("x\n{rows}")).row_count(), MAX_ROWS);
    assert_error_contains(&format!("x\n{rows}3\n"), &["1000000 rows"]);

    let create_wide_table = |column_count| ["x,", "1,", "2,"].map(|cell| cell.repeat(column_count)).join("\n");
    assert_eq!(read_table(&create_wide_table(MAX_COLUMNS)).columns()[999].name(), "x (1000)");
    assert_error_contains(&create_wide_table(MAX_COLUMNS + 1), &["1000 columns"]);

    let create_long_name = |length| format!("{},y\n1,2\n3,4\n", "x".repeat(length));
    assert_eq!(read_table(&create_long_name(MAX_CELL_BYTES)).columns()[0].name().len(), MAX_CELL_BYTES);
    assert_error_contains(&create_long_name(MAX_CELL_BYTES + 1), &["Line 1", "cell longer than 128 KB"]);
    assert_eq!(get_error(&create_long_name(2 * MAX_LINE_BYTES)), TableError::CellTooLong { line_number: 1 });
    let long_line = format!("{},", "x".repeat(MAX_CELL_BYTES)).repeat(9);
    assert_error_contains(&format!("x,y\n1,2\n{long_line}"), &["Line 3", "longer than 1 MB"]);

    let sparse_rows = "1\n".repeat(MAX_CELLS / MAX_COLUMNS);
    let text = format!("{}\n1{}\n{sparse_rows}", "x,".repeat(MAX_COLUMNS), ",a".repeat(MAX_COLUMNS - 1));
    let options = ReadOptions { delimiter: Some(Delimiter::Character(',')), ..Default::default() };
    assert_eq!(Table::parse(&text, &options).err(), Some(TableError::TooManyCells));

    let mut reader = TableReader::new(ReadOptions::default());
    reader.push_text("x\n1\n2\n").unwrap();
    assert!(reader.push_text(&" ".repeat(MAX_BYTES)).unwrap_err().to_string().contains("100 MB"));
    assert_eq!(reader.advance(), Err(TableError::TooManyBytes));
}

#[test]
fn messages_are_bounded() {
    let text = "é".repeat(5000);
    for table in
        [format!("n,x\nA,1\n\"{text}"), format!("x,y\n1,2\n{text},3,{text}\n4,5"), format!("{text},x\n{text},1\n")]
    {
        assert!(get_error(&table).to_string().chars().count() < 400);
    }
    let create_line = |cell: &str| format!("{cell},").repeat(50);
    let table = read_table(&[&text, "1", "2", &text[2..], "3"].map(create_line).join("\n"));
    assert_eq!(table.warnings().len(), 20);
    assert!(table.warnings().iter().all(|warning| warning.message.chars().count() < 400));
    let error =
        table.select_columns(&ColumnOptions { label: Some(format!("a{text}")), ..Default::default() }).unwrap_err();
    assert!(error.to_string().ends_with("and 30 more") && error.to_string().chars().count() < 1500);
}

#[test]
fn reading_goes_in_slices_with_rising_progress() {
    let mut reader = TableReader::new(ReadOptions::default());
    reader.push_text("x;y\r\n").unwrap();
    for row in 0..50_000 {
        reader.push_text(&format!("1.{:03};{row}.5\r\n", row % 1000)).unwrap();
    }
    let mut progress = vec![reader.advance().unwrap()];
    assert_eq!(reader.push_text("1;2\n"), Err(TableError::AlreadyStarted));
    while progress.last() != Some(&1.0) {
        progress.push(reader.advance().unwrap());
    }
    assert!(progress.len() > 25 && progress.is_sorted(), "{progress:?}");
    let table = reader.finish().unwrap();
    assert_eq!(
        (table.columns()[0].values().unwrap()[49_999], table.get_row(49_999).unwrap().line_number),
        (1.999, 50_001)
    );
}
