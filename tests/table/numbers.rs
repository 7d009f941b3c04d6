//! Number spellings, units, missing values and ambiguity.

use crate::*;

#[test]
fn numbers_are_read_in_any_spelling() {
    let spellings = [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234,5", 1234.5),
        ("1\u{a0}234", 1234.0),
        ("1'234.5", 1234.5),
        ("12,34,567", 1_234_567.0),
        ("1.234.567", 1_234_567.0),
        ("0,123", 0.123),
        ("1234.567", 1234.567),
        ("12.3%", 0.123),
        ("-$1,200.50", -1200.5),
        ("$-3", -3.0),
        ("3,5 €", 3.5),
        ("CHF 12", 12.0),
        ("R$ 1,5", 1.5),
        ("−2.5", -2.5),
        ("($2.5)", -2.5),
        ("$ (2.5)", -2.5),
        ("2.5-", -2.5),
        ("+.5", 0.5),
        ("5.", 5.0),
        ("1,5E+03", 1500.0),
        ("1.234e-2", 0.01234),
        ("１２．５", 12.5),
        ("٣٫٥", 3.5),
        ("1000000000.25", 1e9 + 0.25),
        ("12 kg", 12.0),
        ("3kg", 3.0),
        ("Rs.5", 5.0),
        ("(2,5) €", -2.5),
        ("(5%)", -0.05),
        ("120-", -120.0),
    ];
    for (spelling, value) in spellings {
        let table = read_table(&format!("n\tx\nA\t0\nB\t{spelling}\nC\t{spelling}\n"));
        assert_eq!(table.columns()[1].values().unwrap(), [0.0, value, value], "{spelling}");
    }
}

#[test]
fn a_unit_is_stripped_only_if_the_whole_column_agrees() {
    for cells in [["12 kg", "3kg", "4"], ["$1", "€2", "$3"], ["1 kg", "2 g", "3 kg"], ["5%", "6%", "0.07"]] {
        let table = read_table(&format!("x,y\n{},1\n{},2\n{},4\n", cells[0], cells[1], cells[2]));
        assert_eq!(format_features(&table), "y=[1, 2, 4]", "{cells:?}");
        find_warning(&table, &["“x”", "left out", "unit", "line 2"]);
    }
    find_warning(&read_table("n,x\nA,12 kg\nB,3kg\n"), &["“x”", "“kg”"]);
    find_warning(&read_table("n,x\nA,12%\nB,3%\n"), &["“x”", "fractions"]);
}

#[test]
fn missing_cells_are_never_zero_and_their_rows_are_kept() {
    for marker in ["", "NA", "n/a", "NaN", "null", "None", "-", "?", "#N/A", "#DIV/0!", "#NAME?", "\\N"] {
        let table = read_table(&format!("n,x\nA,{marker}\nB,1\nC,2\nD,{marker}\n"));
        assert_eq!(format_features(&table), "x=[NaN, 1, 2, NaN]", "{marker}");
        assert_eq!(table.warnings(), [], "{marker}");
    }
    assert_features([("x,y\n#N/A,#N/A\n1,2\n3,5\nNA,NA\n", "x=[NaN, 1, 3, NaN] y=[NaN, 2, 5, NaN]")]);
}

#[test]
fn a_code_among_similar_values_is_a_number() {
    assert_features([("x\n-999\n-950\n-400\n20\n", "x=[-999, -950, -400, 20]"), ("x\n-99\n5\n6\n", "x=[-99, 5, 6]")]);
    assert_eq!(read_table("x\n-1\n1\n-1\n1\n").warnings(), []);
}

#[test]
fn text_among_numbers_is_named() {
    for text in ["about 5", "5k", "$5", "<0.1", "inf", "1e999", "1.2.3", "12,34,5", "(5", "1-2", "2-"] {
        let table = read_table(&format!("n;x\nA;{text}\nB;1\nC;2\nD;4\n"));
        assert_eq!(format_features(&table), "x=[NaN, 1, 2, 4]", "{text}");
        find_warning(&table, &["“x”", "line 2", text]);
    }
    let mixed = read_table("x,y\n1,1\n2,a\n3,2\n4,b\n5,3\n6,c\n7,4\n");
    assert_eq!(get_kinds(&mixed), ["number", "text"]);
    find_warning(&mixed, &["“y”", "left out", "line 3"]);
}

#[test]
fn three_digits_after_a_separator_need_evidence() {
    assert_features([
        ("x,y\n1.234,5.678\n2,3\n", "x=[1.234, 2] y=[5.678, 3]"),
        ("x;y\n1.234;0.5\n2;3\n", "x=[1.234, 2] y=[0.5, 3]"),
        ("x\ty\n1.234\t0,5\n2\t3\n", "x=[1234, 2] y=[0.5, 3]"),
        ("x,y\n\"1,234\",\"0,5\"\n2,3\n", "x=[1.234, 2] y=[0.5, 3]"),
        ("x;y\n1.234;0,5\n2.5;3,5\n", "x=[1.234, 2.5] y=[0.5, 3.5]"),
    ]);
    let text = "x,y\n\"1,234\",5\n2,3\n";
    assert_eq!(format_features(&read_table(text)), "x=[1234, 2] y=[5, 3]");
    assert_eq!(format_features(&follow_warning(text, &["thousands", "1,234", "line 2"])), "x=[1.234, 2] y=[5, 3]");
    assert_error_contains("x;y\n2;3\n1.234;5\n", &["Line 3", "“1.234”", "decimal-separator"]);
    assert_error_contains("x\ty\n1,234\t5\n2,345\t3\n", &["Line 2", "“1,234” may be 1234 or 1.234"]);
    for text in [
        "x\ty\n1.234\t5\n980\t3\n",
        "x\ty\n1.234\t5\n12.500\t3\n250.000\t4\n",
        "x\n1.234\n2.345\n",
        "x,y\n1.234,\"0,5\"\n980,3\n",
    ] {
        assert_error_contains(text, &["Line 2", "“1.234” may be 1.234 or 1234"]);
    }
}

#[test]
fn one_digit_with_a_trailing_minus_is_negative_if_its_column_has_the_format() {
    let text = "n;a;b\nx;2-;1\ny;13-;5\nz;7;2\nw;45;3\nv;120;1\nu;33;2\n";
    assert_features([(text, "a=[-2, -13, 7, 45, 120, 33] b=[1, 5, 2, 3, 1, 2]")]);
}

#[test]
fn a_number_that_contradicts_decimal_separator_suggests_the_other_value() {
    let options = ReadOptions { decimal_separator: Some(DecimalSeparator::Comma), ..Default::default() };
    for text in ["x;y\n1.5;1\n2;2\n3;4\n", "x;y\n1.5;1\n2.5;2\n3.5;4\n"] {
        let table = read_with_options(text, &options);
        let warning = find_warning(&table, &["“x”", "decimal-separator set to comma", "line 2"]);
        assert_eq!(apply_suggestion(&warning.suggestions[0]).decimal_separator, Some(DecimalSeparator::Point));
    }
}
