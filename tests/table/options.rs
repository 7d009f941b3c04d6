//! Options override detection.

use crate::*;

fn create_line_options(header_line: Option<HeaderLine>, first_data_line: Option<u32>) -> ReadOptions {
    ReadOptions { header_line, first_data_line, ..Default::default() }
}

#[test]
fn delimiters_parse_and_display() {
    for text in ["tab", "space", ";", "^"] {
        assert_eq!(text.parse::<Delimiter>().unwrap().to_string(), text);
    }
    for text in ["", "\"", "\n", "§", ";;"] {
        assert!(text.parse::<Delimiter>().unwrap_err().to_string().starts_with("delimiter cannot be"), "{text:?}");
    }
    let options = ReadOptions { delimiter: Some(Delimiter::Character('§')), ..Default::default() };
    assert!(matches!(Table::parse("1§2\n3§4", &options), Err(TableError::InvalidDelimiter { .. })));
}

#[test]
fn the_delimiter_wins_over_detection_and_a_sep_line() {
    let options = ReadOptions { delimiter: Some(Delimiter::Character(';')), ..Default::default() };
    assert_eq!(format_features(&read_with_options("sep=,\nx,y\n1,5\n2,25\n", &options)), "x,y=[1.5, 2.25]");
}

#[test]
fn the_decimal_separator_applies_to_every_column() {
    let options = ReadOptions { decimal_separator: Some(DecimalSeparator::Point), ..Default::default() };
    let table = read_with_options("x;y\n1.234;1,5\n2;2,5\n", &options);
    assert_eq!((format_features(&table).as_str(), get_kinds(&table)[1]), ("x=[1.234, 2]", "text"));
}

#[test]
fn line_options_set_the_header_and_the_first_row() {
    let text = "\"Unclosed title\na,b\n10,20\n1,2\n3,5\n";
    let read = |header_line, first_data_line| {
        format_features(&read_with_options(text, &create_line_options(header_line, first_data_line)))
    };
    assert_eq!(read(Some(HeaderLine::Line(3)), None), "10=[1, 3] 20=[2, 5]");
    assert_eq!(read(None, Some(4)), "a=[1, 3] b=[2, 5]");
    assert_eq!(read(Some(HeaderLine::Line(2)), Some(4)), "a=[1, 3] b=[2, 5]");
    assert_eq!(read(Some(HeaderLine::None), Some(3)), "column 1=[10, 1, 3] column 2=[20, 2, 5]");
}

#[test]
fn each_guess_about_the_header_has_a_suggestion_that_reverts_it() {
    assert_eq!(
        format_features(&follow_warning("land,2019,2020\nA,1,2\nB,3,5\n", &["Line 1", "header"])),
        "column 2=[2019, 1, 3] column 3=[2020, 2, 5]"
    );
    assert_eq!(format_features(&follow_warning("7,3\n1,2\n3,5\n", &["no header"])), "7=[1, 3] 3=[2, 5]");
    assert_eq!(
        format_features(&follow_warning("n,x,y\n,low,low\nB,1,2\nC,3,5\n", &["Skipped", "line 2"])),
        "x=[NaN, 1, 3] y=[NaN, 2, 5]"
    );
}

#[test]
fn lines_outside_the_table_are_errors() {
    let get_message = |header_line: Option<u32>, first_data_line| {
        let options = create_line_options(header_line.map(HeaderLine::Line), first_data_line);
        Table::parse("x\n\n1\n2\n", &options).unwrap_err().to_string()
    };
    for line_number in [0, 2, 4, 5, u32::MAX] {
        assert!(get_message(Some(line_number), None).starts_with(&format!("header-line cannot be {line_number}:")));
    }
    assert_eq!(get_message(None, Some(0)), "first-data-line cannot be 0: it takes a line from 1 to 4");
    assert_eq!(get_message(None, Some(5)), "first-data-line cannot be 5: it takes a line from 1 to 4");
    assert_eq!(get_message(Some(3), Some(3)), "first-data-line cannot be 3: it takes a line from 4 to 4");
}

#[test]
fn missing_values_match_text_exactly_and_numbers_by_value() {
    let options = ReadOptions { missing_values: create_list(&["-1", "unknown"]), ..Default::default() };
    let table = read_with_options("n,x\nunknown,unknown\nB,-1.0\nC,-9999\nD,1\nE,2\n", &options);
    assert_eq!(format_features(&table), "x=[NaN, NaN, NaN, 1, 2]");
    assert_eq!(table.get_labels(0).codes[..2], [None, Some(0)]);
}
