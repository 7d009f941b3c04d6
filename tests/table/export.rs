//! The Rows and Weights exports.

use crate::*;

/// The cells that a spreadsheet would evaluate if it split `text` at commas, semicolons or tabs.
pub fn find_formulas(text: &str) -> Vec<String> {
    let mut formulas = Vec::new();
    for delimiter in *b",;\t" {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        for record in reader.records() {
            let is_formula = |cell: &&str| {
                // A signed number is harmless, and so are several that were not split.
                let has_text = cell.contains(|character: char| {
                    character.is_alphabetic() && !"eE".contains(character) && !character.is_numeric()
                        || "=@".contains(character)
                });
                cell.trim_start_matches(' ').starts_with(['=', '@', '＝', '＠'])
                    || cell.starts_with(['+', '-', '＋', '－']) && has_text
            };
            formulas.extend(record.unwrap().iter().filter(is_formula).map(str::to_owned));
        }
    }
    formulas
}

fn export_all_rows(table: &Table) -> String {
    table.export_rows(0..table.row_count(), |row| Some((row, 0, 0.5)))
}

#[test]
fn rows_keep_the_dialect_and_guard_text() {
    let table = read_table("Title\n@n;x\n=1+1;-1,5\n\"a;\"\"b\"\"\";-\n -x;2\n");
    let bmus = [Some((0, 1, f64::from(0.1_f32))), None, Some((2, 3, 1.234))];
    let text = table.export_rows(0..2, |row| bmus[row]) + &table.export_rows(2..9, |row| bmus[row]);
    let lines = [
        "\u{feff}'@n;x;som_column;som_row;som_distance",
        "'=1+1;-1,5;0;1;0,1",
        "\"a;\"\"b\"\"\";'-;;;",
        "' -x;2;2;3;1,2340",
        "",
    ];
    assert_eq!(text, lines.join("\r\n"));
    assert_eq!(read_table(&text).get_labels(0).names, ["=1+1", "a;\"b\"", "-x"]);
}

#[test]
fn no_delimiter_exposes_a_formula() {
    for text in
        [&read_file("tests/tables/formula-after-comma.csv"), "x,n\n-1,cmd|' /C calc'!A0\n2,\"a;=1\t@b\n+c;\"\"=d\"\n"]
    {
        assert_ne!(find_formulas(text), [""; 0]);
        let table = read_table(text);
        let export = export_all_rows(&table);
        assert_eq!(find_formulas(&export), [""; 0], "{export:?}");
        let (copy, label) = (read_table(&export), select_default_columns(&table).label_column.unwrap());
        assert_eq!(
            (format_features(&copy), copy.get_labels(label)),
            (format_features(&table), table.get_labels(label))
        );
    }
}

#[test]
fn each_total_is_exported_once_in_its_position() {
    let table = read_table("n,x\nTotal,12\nA,1\nB,2\nSum,3\nC,4\nD,5\nSum,9\n");
    let expected = "\u{feff}n,x,som_column,som_row,som_distance\nTotal,12,,,\nA,1,0,0,0.5\nB,2,1,0,0.5\nSum,3,,,\nC,4,2,0,0.5\nD,5,3,0,0.5\nSum,9,,,\n";
    for split in 0..=4 {
        let batches = [0..split, split..4].map(|rows| table.export_rows(rows, |row| Some((row, 0, 0.5))));
        assert_eq!(batches.concat(), expected.replace('\n', "\r\n"), "split at {split}");
    }
}

#[test]
fn a_new_export_replaces_the_som_columns() {
    let export = export_all_rows(&read_fixture("own-export.csv"));
    assert!(
        export.starts_with("\u{feff}height,width,som_column,som_row,som_distance\r\n1.5,2.5,0,0,0.5\r\n"),
        "{export}"
    );
}

#[test]
fn weights_are_rounded_to_the_precision_of_f32() {
    let table = read_table("big,small\n999999999,0.0001\n1000000001,0.0009\n");
    let weights = [1e9 + f64::from(0.3_f32), f64::from(0.0007_f32), 1e9 - 1.0, -1e-20];
    let text = table.export_weights(&[0, 1], 2, 0, &weights) + &table.export_weights(&[0, 1], 2, 2, &weights[..2]);
    assert_eq!(
        text,
        "\u{feff}som_column,som_row,big,small\r\n0,0,1000000000.3,0.0007\r\n1,0,999999999,0\r\n0,1,1000000000.3,0.0007\r\n"
    );
}

#[test]
fn stored_exports_read_back_and_are_written_the_same() {
    let source = read_fixture("spreadsheet-export.csv");
    let get_value = |table: &Table, column: usize, row: usize| table.columns()[column].values().unwrap()[row];

    let text = read_file("tests/stored/rows.csv");
    let rows = read_table(&text);
    assert_eq!(format_features(&rows), format_features(&source));
    let get_bmu =
        |row| Some((get_value(&rows, 3, row) as usize, get_value(&rows, 4, row) as usize, get_value(&rows, 5, row)));
    assert_eq!(source.export_rows(0..3, get_bmu), text);

    let text = read_file("tests/stored/weights.csv");
    let nodes = read_table(&text);
    let weights: Vec<_> =
        (0..nodes.row_count()).flat_map(|row| [2, 3].map(|column| get_value(&nodes, column, row))).collect();
    assert_eq!(weights[6..8], [1.875057, 1090.2333]);
    assert_eq!(source.export_weights(&[1, 2], 4, 0, &weights), text);
}
