//! The files in `tests/tables`, whose README states the expected results, and the sample table.

use crate::*;

/// Each file with its label column and its features.
const EXPECTED_RESULTS: &[(&str, Option<&str>, &str)] = &[
    (
        "arff-names.arff",
        Some("beach"),
        "length=[4.1, 5.3, 3.2, 6, 4.8] width=[2.2, 3, 1.9, 3.8, NaN] dry mass=[31.5, 44, 20.5, 58.5, 39]",
    ),
    ("arff-refused.arff", Some("class"), "length=[4.1, 5.3, 3.2, 6] width=[2.2, 3, 1.9, 3.8]"),
    (
        "cities.tsp",
        None,
        "column 2=[10.5, 40, 35.5, 5, 22, 61, 48.5, 14, 70.5, 66, 29.5, 80] \
         column 3=[20, 25.5, 60, 55.5, 8.5, 44, 71, 80.5, 12, 66.5, 39, 35.5]",
    ),
    (
        "class-column.csv",
        Some("class"),
        "height=[1.1, 3.47, 5.84, 2.21, 4.58, 6.95, 3.32, 5.69, 8.06, 4.43, 6.8, 9.17] \
         width=[4.2, 4.58, 4.96, 3.89, 4.27, 6.2, 3.58, 3.96, 5.89, 3.27, 5.2, 5.58]",
    ),
    (
        "codes-then-names.csv",
        Some("code"),
        "people=[5200, 18400, 960, 7300, 11800] homes=[2100, 7900, 410, 3050, 4700] shops=[48, 131, 7, 66, 92]",
    ),
    ("codes.csv", Some("grade"), "price=[120, 95, 180, 60] legroom=[31, 30, 34, 29]"),
    ("constant-column.csv", None, "length=[1, 2, 3]"),
    ("date-first.csv", Some("sky"), "rain=[0, 10.9, 0.8, 20.3] high=[12.8, 10.6, 11.7, 12.2] low=[5, 2.8, 7.2, 5.6]"),
    ("date-first.tsv", Some("sky"), "rain=[0, 10.9, 0.8, 20.3] high=[12.8, 10.6, 11.7, 12.2] low=[5, 2.8, 7.2, 5.6]"),
    (
        "dimension-line.dat",
        Some("column 4"),
        "column 1=[1.5, 2.5, 4.5, 0.5] column 2=[2.5, 1.5, 3.5, 4.5] column 3=[0.5, 0.7, 0.2, 0.9]",
    ),
    (
        "dollar-header.vec",
        None,
        "column 1=[4.1, 5.3, 3.2, 6, 4.8] column 2=[2.2, 3, 1.9, 3.8, 2.6] \
         column 3=[31.5, 44, 20.5, 58.5, 39] column 4=[1, 2, 3, 4, 5]",
    ),
    (
        "doubled-tab.txt",
        None,
        "column 1=[15.26, 14.88, 14.29, 13.84, 16.14] column 2=[14.84, 14.57, 14.09, 13.94, 14.99] \
         column 3=[0.87, 0.88, 0.9, 0.89, 0.91]",
    ),
    ("formula-after-comma.csv", Some("name"), "height=[1.5, 2.5, 4.5] width=[2.5, 1.5, 3.5]"),
    (
        "four-header-lines.csv",
        Some("column 1"),
        "apples large=[45, 80, 30, 66, 51, 72] pears small=[18, 52, 11, 40, 33, 47] \
         pears large=[7, 21, 4, 15, 12, 19]",
    ),
    (
        "group-over-names.csv",
        Some("column 2"),
        "apples=[120, 340, 95, 210] pears=[45, 80, 30, 66] plums=[18, 52, 11, 40]",
    ),
    (
        "id-and-postcode.csv",
        None,
        "age=[30, 41, 52, 63, 37, 48, 59, 33, 44, 55, 66, 40] pulse=[58, 65, 72, 79, 86, 64, 71, 78, 85, 63, 70, 77]",
    ),
    ("index-and-text.csv", Some("name"), "x=[0.5, 0.7, 0.1] y=[10, 12, 19]"),
    (
        "last-row-half-filled.csv",
        Some("title"),
        "year=[1999, 2010, 2016, 2024] minutes=[136, 148, 116, NaN] rating=[8.7, 8.8, 7.9, NaN]",
    ),
    ("last-row-looks-like-sum.csv", Some("site"), "adults=[1, 2, 3, 6] young=[2, 1, 4, 7]"),
    ("last-row-named-max.csv", Some("name"), "age=[31, 45, 28, 36] height=[168, 181, 172, 177]"),
    (
        "list-beside-decimals.csv",
        None,
        "density=[1.014, 1.985, 1.23, 1.105] length=[22, 31, 28, 25] lanes=[1.2, 2.3, 1.3, 1.2]",
    ),
    ("missing-cells.csv", None, "a=[1, 3, NaN, 5] b=[2, NaN, 4, 6] c=[5, 6, 7, 9]"),
    (
        "missing-code-9999.csv",
        Some("day"),
        "pressure=[1012, NaN, 1003, NaN, 1020, 998, 1007] temp=[12.5, 14, 17.5, NaN, 11, 19.5, 15]",
    ),
    (
        "names-comment.data",
        Some("column 4"),
        "length=[4.1, 5.3, 3.2, 6] width=[2.2, 3, 1.9, 3.8] mass=[31.5, 44, 20.5, 58.5]",
    ),
    ("no-header.tsv", None, "column 1=[5.1, 4.9, 6.3] column 2=[3.5, 3, 3.3] column 3=[1.4, 1.3, 6]"),
    ("none-is-a-category.csv", Some("coating"), "weight=[1.2, 1.9, 1.4, 2.2, 1.1, 2] volume=[30, 41, 33, 45, 29, 44]"),
    (
        "numeric-header.csv",
        Some("sample"),
        "9.51=[120.4, 131.9, 98.2, 110.5] 9.02=[88.1, 79.4, 91.6, 85.3] 8.53=[301.7, 288.3, 315.1, 295.6] \
         8.04=[45.2, 51.8, 39.9, 48.4]",
    ),
    ("one-year-header.csv", Some("country"), "2024=[12.5, 48.1, 7.9, 22.4]"),
    ("own-export.csv", None, "height=[1.5, 2.5, 4.5, 0.5] width=[2.5, 1.5, 3.5, 4.5]"),
    ("percent-header.lrn", None, "column 1=[1, 2, 3, 4] column 2=[4.1, 5.3, 3.2, 6] column 3=[2.2, 3, 1.9, 3.8]"),
    ("percent-mixed.csv", Some("share"), "score=[1, 4, 2, 9]"),
    ("real-total.csv", Some("region"), "units=[10, 20, 15, 5] revenue=[125.5, 310.25, 99.75, 64.5]"),
    ("replacement-character.csv", Some("name"), "height=[1.5, 2.5, 4.5] width=[2.5, 1.5, 3.5]"),
    ("row-named-total.csv", Some("kind"), "minutes=[4.5, 0, 7.2, 2.1, 1.2, 5.3] width=[185, 0, 230, 110, 49, 187]"),
    (
        "spaces-then-tab.txt",
        Some("column 4"),
        "column 1=[18, 15, 24, 27] column 2=[8, 6, 4, 4] column 3=[307, 350, 113, 97]",
    ),
    ("spreadsheet-export.csv", Some("Sorte"), "Länge=[1.5, 2.25, 3] Gewicht=[1200.5, 980, 1050]"),
    (
        "subtotal-in-second-column.csv",
        Some("town"),
        "picked=[120, 45, 18, 340, 80, 52] sold=[100, 40, 11, 310, 62, 50]",
    ),
    ("tabs-and-spaces-mixed.dat", Some("column 3"), "column 1=[4.1, 5.3, 3.2, 6] column 2=[2.2, 3, 1.9, 3.8]"),
    ("trailing-cells-omitted.csv", Some("remark"), "height=[1.5, 2.5, 4.5, 0.5] width=[2.5, 1.5, 3.5, 4.5]"),
    ("typed-header.tab", Some("kind"), "height=[1.5, 2.5, 4.5, 0.5] width=[2.5, 1.5, 3.5, 4.5]"),
    ("unit-suffix-mixed.csv", Some("person"), "age=[31, 45, 28, 39] years=[4, 12, 2, 9]"),
    ("wild-cell.csv", None, "x=[1, 2, 3, 4, 5, 6, 7] y=[2, 1, 4, 3, 6, 1e30, 8]"),
    ("windows-1252.csv", Some("site"), "temp \u{fffd}C=[11.2, 9.8, 18.5] rain mm=[946, 1134, 534]"),
    (
        "years-line-in-header.csv",
        Some("code"),
        "births per woman=[1.4, 1.2, 1.7, 1.5, 1.3] rooms per home=[4.2, 3.6, 5.1, 4.4, 3.9] \
         shops=[48, 131, 7, 66, 92]",
    ),
];

#[test]
fn fixtures_give_their_features_and_labels() {
    for &(name, label, features) in EXPECTED_RESULTS {
        let table = read_fixture(name);
        assert_eq!((get_label_name(&table), format_features(&table).as_str()), (label, features), "{name}");
    }
}

#[test]
fn fixtures_give_their_kinds_and_label_names() {
    assert_eq!(get_kinds(&read_fixture("constant-column.csv")), ["number", "constant"]);
    assert_eq!(get_kinds(&read_fixture("four-header-lines.csv")), ["text", "empty", "number", "number", "number"]);
    assert_eq!(get_kinds(&read_fixture("id-and-postcode.csv")), ["identifier", "postcode", "number", "number"]);
    assert_eq!(get_kinds(&read_fixture("own-export.csv"))[2..], ["map result"; 3]);
    let indexed = read_fixture("index-and-text.csv");
    assert_eq!(get_kinds(&indexed), ["row number", "text", "date", "number", "number"]);
    assert_eq!(indexed.get_labels(1).names, ["=1+1", "<b>bold</b>", "Lee, A."]);
    let coated = read_fixture("none-is-a-category.csv");
    assert_eq!(coated.get_labels(2).names, ["None", "Wax", "Oil"]);
    assert_eq!(coated.columns()[2].missing_count(), 0);
}

#[test]
fn fixtures_give_their_warnings() {
    for (name, parts) in [
        ("subtotal-in-second-column.csv", &["totals", "line 5", "line 9"][..]),
        ("percent-mixed.csv", &["“share”", "left out"]),
        ("unit-suffix-mixed.csv", &["“income”", "left out", "unit"]),
        ("dollar-header.vec", &["Skipped", "line 1", "line 4"]),
        ("percent-header.lrn", &["Skipped", "line 1", "1 more"]),
        ("wild-cell.csv", &["“y”", "outliers", "line 7"]),
    ] {
        find_warning(&read_fixture(name), parts);
    }
}

#[test]
fn missing_value_codes_are_switched_by_a_suggestion() {
    let reverted = follow_warning(&read_file("tests/tables/missing-code-9999.csv"), &["-9999", "3 cells"]);
    assert_eq!(reverted.columns()[1].values().unwrap()[..2], [1012.0, -9999.0]);

    let count_missing = |table: &Table| table.columns().iter().map(Column::missing_count).sum::<usize>();
    let text = read_file("tests/tables/missing-code.csv");
    assert_eq!(count_missing(&read_table(&text)), 0);
    assert_eq!(count_missing(&follow_warning(&text, &["-200"])), 4);
}

#[test]
fn three_decimals_are_a_question() {
    let text = read_file("tests/tables/three-decimals.csv");
    let suggestions = Table::parse(&text, &ReadOptions::default()).unwrap_err().get_suggestions();
    let labels: Vec<_> = suggestions.iter().map(|suggestion| &suggestion.label).collect();
    assert_eq!(labels, ["Decimal point: “1.250” is 1.25", "Decimal comma: “1.250” is 1250"]);
    let read = |index| format_features(&read_with_options(&text, &apply_suggestion(&suggestions[index])));
    assert_eq!(read(0), "x=[1.25, 3.5, 2.75] y=[2.125, 1.875, 4.375]");
    assert_eq!(read(1), "x=[1250, 3500, 2750] y=[2125, 1875, 4375]");
}

#[test]
fn undecodable_characters_are_reported() {
    assert!(read_fixture("windows-1252.csv").has_undecodable_characters());
    // The file's letters are the same in Windows-1252 and in Latin-1.
    let bytes = include_bytes!("../tables/windows-1252.csv");
    let table = read_table(&bytes.iter().map(|&byte| char::from(byte)).collect::<String>());
    assert_eq!((table.columns()[1].name(), table.has_undecodable_characters()), ("temp °C", false));
}

#[test]
fn the_tables_of_stored_links_keep_every_value() {
    for (path, label, features) in
        [("www/samples/penguins.csv", Some("species"), 2..6), ("tests/stored/wide.csv", None, 0..52)]
    {
        let text = read_file(path);
        let table = read_table(&text);
        assert_eq!(get_label_name(&table), label);
        assert_eq!(select_default_columns(&table).feature_columns, Vec::from_iter(features.clone()));
        for index in features {
            let cells = text.lines().skip(1).map(|line| line.split(',').nth(index).unwrap());
            let expected: Vec<_> = cells.map(|cell| cell.parse().unwrap_or(f64::NAN)).collect();
            assert_eq!(format!("{:?}", table.columns()[index].values().unwrap()), format!("{expected:?}"));
        }
    }
}
