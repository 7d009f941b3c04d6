//! Delimiters, headers, preambles and footers.

use crate::*;

#[test]
fn every_layout_gives_the_clean_result() {
    let layouts = [
        "n,x,y\nA,1.5,20\nB,4,7",
        "\u{feff}n;x;y\rA;1,5;20\rB;4;7\r",
        "n\tx\ty\r\nA\t1,5\t20\nB\t4\t7\r\n",
        "| n | x | y |\n|---|:--:|--:|\n| A | 1.5 | 20 |\n| B | 4 | 7 |\n",
        "n   x   y\nA 1.5  20\nB   4   7\n",
        "sep=^\nn^x^y\nA^1.5^20\nB^4^7\n",
        "\"sep=;\"\nn;x;y\nA;1.5;20\nB;4;7\n",
        "n, x, y\n\"A, a\", \"1.5\" , 20\n \"B\nb\", 4, 7\n",
        "n,x,y,\nA,1.5,20,\n   \n,,,\nB,4,7\n",
        ",,,,\n,n,x,,y\n,A,1.5,,20\n,B,4,,7\n",
        "Report, March, 2026\nn,x,y\nA,1.5,20\nB,4,7\n",
        "One, two, three, four\nAgain, more\nn;x;y\nA;1,5;20\nB;4;7\n",
        "# Exported: 2026-01-01\n# a, b\nn,x,y\nA,1.5,20\n# pause\nB,4,7\n",
        "Samples;2;\nDate;01.03.2026;\n;;\nn;x;y\nA;1,5;20\nB;4;7\n",
        "Details,Values,\nn,x,y\n,m,kg\nA,1.5,20\nB,4,7\n",
        "Title\nn,x,y\nA,1.5,20\nTitle\nn,x,y\nB,4,7\n",
        "```csv\nn,x,y\nA,1.5,20\nB,4,7\n```\n",
        "n,x,y\nA,1.5,20\nA Total,1.5,20\nB,4,7\nTOTAL:,5.5,27\nMean,2.75,13.5\n",
        "n,x,y\nA,1.5,20\nB,4,7\nSource: a survey,,\n(2 rows)\n",
        "\"x\",\"y\"\n\"1\",1.5,20\n\"2\",4,7\n",
        "x\ty\nA\t1.5\t20\nB\t4\t7\n",
        "# x,y\n1.5,20\n4,7\n",
        "Source,NOAA\nx,y\n1.5,20\n4,7\n",
        "n,x,y\nA,1.5,20\nB,4,7\nTotal sales,5.5,27\n",
        "n,x,y\nA,1.5,20\nB,4,7\nSource: census, 2024,\n",
        "n,x,y\nA,1.5,20\nB,4,7\n\nGenerated,2024\n",
        "Report, March\nx,y\n1.5,20\n4,7\n",
        "Site,North\nSamples,2\n\nx,y\n1.5,20\n4,7\n",
        "n,x,y\nGroup one\nA,1.5,20\n-----,---,---\nB,4,7\n",
        "A title of three\n\nn x y\n-------\nA 1.5 20\n# a pause\nB 4 7\nEnd of the report\n",
        "2 variables are below\nModel: y of x\n2 rows\n\nx y\n1.5 20\n4 7\n",
        "x y\n1,5 20\n4,0 7\n",
        "n\tx\ty\n\"A\t1.5\t20\nB\t4\t7\n",
        "From \"A study\nof things\". Vol 2\n\nx y\n1.5 20\n4 7\n",
        "n\tx\ty\nArea 51\t1.5\t20\nArea 52\t4\t7\n",
        "d,x,y\n2024-01-01 10:00,1.5,20\n2024-01-01 11:00,4,7\n",
        "d;x;y\nJan 1, 2024;1,5;20\nJan 2, 2024;4;7\n",
        "n x y\n\"A a\" 1.5 20\n\"\" 4 7\n",
        "@relation r\n@attribute n string\n@attribute x real\n@attribute y real\n@data\n'a\\'s, b', 1.5, 20\n% it's\nc,4,7\n",
    ];
    assert_features(layouts.map(|text| (text, "x=[1.5, 4] y=[20, 7]")));
}

#[test]
fn headers_are_distinguished_from_rows() {
    assert_features([
        ("land,2019,2020\nA,1,2\nB,3,5\n", "2019=[1, 3] 2020=[2, 5]"),
        ("2019,2020\n1,2\n3,5\n", "2019=[1, 3] 2020=[2, 5]"),
        ("1990,2000\n1995,2005\n", "column 1=[1990, 1995] column 2=[2000, 2005]"),
        (",0,1\n0,5,6\n1,7,9\n", "0=[5, 7] 1=[6, 9]"),
        ("n,400,410,420\nA,1,2,3\nB,4,5,7\n", "400=[1, 4] 410=[2, 5] 420=[3, 7]"),
        ("n,2026-01,2026-02\nA,1,2\nB,3,5\n", "2026-01=[1, 3] 2026-02=[2, 5]"),
        ("10m,20m\n1,2\n3,5\n", "10m=[1, 3] 20m=[2, 5]"),
        ("# a b\n1.5 20\n4 7\n", "column 1=[1.5, 4] column 2=[20, 7]"),
        ("1,2\n3,5\n", "column 1=[1, 3] column 2=[2, 5]"),
        ("A,NA\nB,2\nC,3\n", "column 2=[NaN, 2, 3]"),
        ("Title,\n1,2\n3,5\n", "column 1=[1, 3] column 2=[2, 5]"),
        ("1,5;2,5\n3,5;4,5\n", "column 1=[1.5, 3.5] column 2=[2.5, 4.5]"),
        ("x,,x\n1,2,3\n4,6,8\n", "x=[1, 4] column 2=[2, 6] x (2)=[3, 8]"),
        ("n,Na\nA,1\nB,2\n", "Na=[1, 2]"),
        ("#,長さ\n1,5\n2,7\n", "長さ=[5, 7]"),
        ("x\n1\n2\n3\n", "x=[1, 2, 3]"),
        ("Title\nx\n1,5\n2,25\n", "x=[1.5, 2.25]"),
        ("x\n1,200.5\n980\n", "x=[1200.5, 980]"),
        ("x\n1 200\n13 400\n", "x=[1200, 13400]"),
        ("id\n1\n2\n3\n", "id=[1, 2, 3]"),
        (",Births,Births\nland,2019,2020\nA,1,2\nB,3,5\n", "2019=[1, 3] 2020=[2, 5]"),
        ("n,x,x\n,m,kg\nA,1,2\nB,3,5\n", "x m=[1, 3] x kg=[2, 5]"),
        ("Site: 4\n\n1\tArea 51\n3\tArea 52\n", "column 1=[1, 3]"),
        ("Report 2024\n\n100,200\n300,500\n", "column 1=[100, 300] column 2=[200, 500]"),
        ("x y\n1 200\n13 400\n", "x=[1, 13] y=[200, 400]"),
        ("2,3,red\n1,2,3,0\n4,6,8,1\n", "column 1=[1, 4] column 2=[2, 6] column 3=[3, 8] column 4=[0, 1]"),
    ]);
}

#[test]
fn an_unusual_first_row_is_a_row() {
    assert_features([
        ("A,2000\nB,50\nC,70\n", "column 2=[2000, 50, 70]"),
        (
            "A,900,500,30\nB,4,5,6\nC,5,6,8\nD,6,4,7\n",
            "column 2=[900, 4, 5, 6] column 3=[500, 5, 6, 4] column 4=[30, 6, 8, 7]",
        ),
        ("n,x,y\nA,<1,<1\nB,2,3\nC,<1,4\nD,5,6\n", "x=[NaN, 2, NaN, 5] y=[NaN, 3, 4, 6]"),
        ("A,1,\nB,?!,\nC,2,x\nD,3,\nE,4,\nF,5,\n", "column 2=[1, NaN, 2, 3, 4, 5]"),
        ("0,1,2\n0.5,4,5\n0,1,2\n", "0=[0.5, 0] 1=[4, 1] 2=[5, 2]"),
    ]);
}

#[test]
fn a_short_last_line_with_a_number_is_a_footer_only_after_a_blank_line_or_with_a_colon() {
    for (footer, line) in [("\nRows,2", "line 5"), ("Rows:,2", "line 4")] {
        let table = read_table(&format!("n,x,y\nA,1.5,20\nB,4,7\n{footer}\n"));
        assert_eq!(format_features(&table), "x=[1.5, 4] y=[20, 7]");
        find_warning(&table, &["Skipped", line]);
    }
    let error = Table::parse("n,x,y\nA,1.5,20\nB,4,7\nC,5\n", &Default::default()).unwrap_err();
    assert!(matches!(error, TableError::RaggedRow { line_number: 4, .. }), "{error}");
}

#[test]
fn som_pak_labels_are_optional() {
    let table = read_table("2\n1.5 20\n4 7 north\n5 8\n6 9\n");
    assert_eq!(format_features(&table), "column 1=[1.5, 4, 5, 6] column 2=[20, 7, 8, 9]");
    assert_eq!(table.get_labels(2).codes, [None, Some(0), None, None]);
}

#[test]
fn rows_keep_their_line_numbers_and_their_text() {
    let table = read_table("n,x\r\r\"a\r\nb\",1\r\"Big\" Jim, 2\n\n5\" disk,3");
    let rows: Vec<_> = (0..4).map(|index| table.get_row(index).map(|row| (row.line_number, row.cells))).collect();
    let expected = [(3, vec!["a\r\nb", "1"]), (5, vec!["\"Big\" Jim", " 2"]), (7, vec!["5\" disk", "3"])];
    assert_eq!(rows, [&expected.map(Some)[..], &[None]].concat());
}

#[test]
fn the_preview_is_bounded_and_shows_every_role() {
    let (title, wide_comment) = ("t".repeat(500), "#,".repeat(100));
    let text = format!("{title}\nn,x\n{}{wide_comment}\nTotal,300\nSource: us\n", "A,1\nB,2\n".repeat(100));
    let table = read_table(&text);
    let Preview { delimiter, header_line, first_data_line, lines, .. } = table.preview();
    assert_eq!((*delimiter, *header_line, *first_data_line), (Delimiter::Character(','), HeaderLine::Line(2), Some(3)));
    let roles: Vec<(u32, &str)> = lines.iter().map(|line| (line.line_number, line.role.into())).collect();
    assert_eq!(roles[..3], [(1, "skipped"), (2, "header"), (3, "data")]);
    assert_eq!(roles[14..], [(15, "data"), (203, "skipped"), (204, "total"), (205, "skipped")]);
    assert_eq!((lines[0].cells[0].chars().count(), lines[15].cells.len()), (61, 30));
}
