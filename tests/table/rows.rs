//! Detection never drops a row: the row is read, or an error names it.

use crate::*;

const ROWS: &str = "A,1,2\nB,3,1\nC,5,5\nD,9,1\nE,2,2\nF,3,3\n";

#[test]
fn years_below_distinct_names_are_a_row() {
    for head in ["food,calories,sodium\nPizza,2000,1900", "month,rent,salary\nJan,2000,2010", ",a,b\nJan,2000,2010"] {
        let text = format!("{head}\nApple,95,2\nBagel,280,430\nSoup,150,890\nSalad,120,300\n");
        for header_line in [None, Some(HeaderLine::Line(1))] {
            let table = read_with_options(&text, &ReadOptions { header_line, ..Default::default() });
            assert_eq!(table.row_count(), 5, "{head}");
        }
    }
}

#[test]
fn a_ragged_line_with_the_numbers_of_a_row_is_an_error() {
    let cities = "Paris 11.2 640\nRome 15.5 800\nOslo 6.1 760\n";
    for (text, line) in [
        (format!("name,a,b\n{ROWS}Smith, John,1,2\nDoe, Jane,7,8\n"), "Line 8 "),
        (format!("name,a,b\n{ROWS}Smith, John,,2\n"), "Line 8 "),
        (format!("name,a,b\nSmith,John,1,2\n{ROWS}"), "Line 2 "),
        (format!("name,a,b\n{ROWS}#1 Foods, Inc,5,6\n{ROWS}"), "Line 8 "),
        (format!("city temp rain\nNew York 12.5 1200\n{cities}"), "Line 2 "),
        (format!("city temp rain\nNew York City 12.5 1200\n{cities}"), "Line 2 "),
        (format!("New York 12.5 1200\n{cities}"), "Line 1 "),
    ] {
        assert_error_contains(&text, &[line, "where the table has 3", "last-data-line"]);
    }
}

#[test]
fn a_comment_with_numbers_is_skipped() {
    assert_eq!(read_table(&format!("name,a,b\n{ROWS}# was, then,5,6\n{ROWS}# end, at,5,6\n")).row_count(), 12);
}

#[test]
fn leading_rows_of_text_have_missing_cells() {
    for row in ["S1,<0.01,<0.01\n", "Ann,unknown,unknown\n", "Ann,TBD,TBD\n", "Ann,low,high\n", "\nAnn,TBD,TBD\n"] {
        for count in [1, 2] {
            let table = read_table(&format!("sample,pb,cd\n{}{ROWS}", row.repeat(count)));
            assert_eq!((table.row_count(), table.columns()[1].missing_count()), (6 + count, count), "{row}");
        }
    }
    assert_features([("x,y\n<0.1,<0.1\n1,2\n3,5\n", "x=[NaN, 1, 3] y=[NaN, 2, 5]")]);
}

#[test]
fn lines_of_units_and_types_are_skipped_and_one_suggestion_restores_all() {
    for line in [",m,kg", "-,m,kg", "Units,m,kg", "name,(m),(kg)", "string,float,float"] {
        assert_eq!(read_table(&format!("n,x,y\n{line}\n{ROWS}")).row_count(), 6, "{line}");
    }
    assert_eq!(follow_warning(&format!("n,x,y\n,m,kg\n,min,max\n{ROWS}"), &["Skipped"]).row_count(), 8);
}

#[test]
fn a_full_width_last_line_with_a_number_is_a_row() {
    assert_features([("name,a,b\nc,1,2\nd,3,1\ne,5,9\nf,2,2\n\nZed,3,\n", "a=[1, 3, 5, 2, 3] b=[2, 1, 9, 2, NaN]")]);
}

#[test]
fn last_data_line_overrides_the_footer() {
    let text = format!("n,x,y\n{ROWS}\nZed,,\nSource: a, b, c, d\n");
    assert_eq!(read_table(&text).preview().last_data_line, Some(7));
    let table = follow_warning(&text, &["Skipped", "line 9"]);
    assert_eq!((table.row_count(), table.preview().last_data_line), (7, Some(9)));
}

#[test]
fn lines_after_last_data_line_have_no_effect() {
    let text = format!("n,x,y\nA,1,2\nB,3,5\n{}{}\"unclosed\n", "1,2,3,4,5\n".repeat(9), "1;2;3;4;5;6\n".repeat(30));
    let create_options =
        |first_data_line, line| ReadOptions { first_data_line, last_data_line: Some(line), ..Default::default() };
    let table = read_with_options(&text, &create_options(None, 3));
    assert_eq!((format_features(&table).as_str(), table.warnings()), ("x=[1, 3] y=[2, 5]", &[][..]));
    let error = Table::parse("x\n1\n2\n3\n", &create_options(Some(3), 2)).unwrap_err();
    assert_eq!(error.to_string(), "last-data-line cannot be 2: it takes a line from 3 to 4");
}
