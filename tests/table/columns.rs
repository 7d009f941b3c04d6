//! Column kinds, labels and selection.

use crate::*;

#[test]
fn dates_and_times_are_not_numbers() {
    for date in
        ["2026-03-01T10:00:00Z", "01.03.2026", "3/1/26", "1 Mar 2026", "1-Mar", "Mar-26", "10:30", "2026年3月1日"]
    {
        let table = read_table(&format!("d,x,e\n{date},1,\n{date},2,NA\n"));
        assert_eq!(get_kinds(&table), ["date", "number", "empty"], "{date}");
    }
}

#[test]
fn identifiers_are_distinguished_from_measurements() {
    let table = read_table("time,UserId,humid\n1700000000,9,3\n1700000001,4,5\n");
    assert_eq!(get_kinds(&table), ["number", "row number", "number"]);
    let table = read_table(
        "Zip Code,account_no,student,Reynolds number,tag,target\n94110,7001,1,4000,00125,0.5\n10027,5002,0,5000,00031,1.5\n",
    );
    assert_eq!(get_kinds(&table), ["postcode", "identifier", "number", "number", "identifier", "number"]);
    let rows: String = (1..=12).map(|row| format!("{row},{},{}\n", row % 5, row % 7)).collect();
    assert_eq!(get_kinds(&read_table(&format!("case,x,y\n{rows}"))), ["row number", "number", "number"]);
}

#[test]
fn labels_come_by_falling_frequency() {
    let table = read_table("name,kind,x\nAl,c,1\nBo,b,2\nCy,,3\nDi,a,4\nEd, b ,5\n");
    assert_eq!(
        select_default_columns(&table),
        ColumnSelection { feature_columns: vec![2], label_column: Some(1), name_column: Some(0) }
    );
    let labels = table.get_labels(1);
    assert_eq!(labels.names, ["b", "c", "a"]);
    assert_eq!(labels.codes, [Some(1), Some(0), None, Some(2), Some(0)]);
}

#[test]
fn a_likely_class_column_is_suggested_without_a_header() {
    let table = read_table("5.1,3.5,0\n4.9,3.0,1\n6.3,3.3,0\n5.8,2.7,1\n");
    let suggestion = &find_warning(&table, &["“column 3”", "classes"]).suggestions[0];
    assert_eq!((suggestion.setting, &suggestion.value), ("label", &SuggestedValue::Text("column 3".into())));
}

#[test]
fn options_select_columns_by_name() {
    let table = read_table("id,n,x,y,z\n1,a,1,2,3\n2,b,4,6,8\n");
    let select = |options: ColumnOptions| {
        table.select_columns(&options).map(|selection| selection.feature_columns).map_err(|error| error.to_string())
    };
    let train = |names| ColumnOptions { train: create_list(names), ..Default::default() };
    let exclude = |names| ColumnOptions { exclude_columns: create_list(names), ..Default::default() };
    let label = |name: &str| ColumnOptions { label: Some(name.into()), ..Default::default() };
    let name = |name: &str| ColumnOptions { name_column: Some(name.into()), ..Default::default() };
    assert_eq!(select(train(&[" z ", "id", "z"])), Ok(vec![4, 0]));
    assert_eq!(select(train(&[])), Ok(vec![2, 3, 4]));
    assert_eq!(select(exclude(&["y"])), Ok(vec![2, 4]));
    assert_eq!(select(label("x")), Ok(vec![3, 4]));
    assert_eq!(select(name("y")), Ok(vec![2, 4]));
    assert_eq!(select(ColumnOptions { label: Some("x".into()), ..train(&["x"]) }), Ok(vec![2]));
    assert_eq!(table.select_columns(&label("")).unwrap().label_column, None);

    assert_eq!(select(train(&["n"])).unwrap_err(), "train cannot be \"n\": it takes id, x, y, z");
    assert_eq!(select(label("w")).unwrap_err(), "label cannot be \"w\": it takes id, n, x, y, z");
    assert_eq!(select(name("w")).unwrap_err(), "name-column cannot be \"w\": it takes id, n, x, y, z");
    assert_eq!(select(exclude(&["w"])).unwrap_err(), "exclude-columns cannot be \"w\": it takes id, n, x, y, z");
    assert_eq!(select(exclude(&["x", "y", "z"])).unwrap_err(), "exclude-columns leaves no column to train on");

    let selection = table.select_columns(&ColumnOptions { label: Some("x".into()), ..exclude(&["y"]) }).unwrap();
    let reasons: Vec<_> = (0..5).map(|column| table.get_exclusion_reason(column, &selection)).collect();
    assert_eq!(reasons, [Some("row number"), Some("text"), Some("label"), Some("not chosen"), None]);
}

#[test]
fn invalid_indices_give_empty_results() {
    let table = read_table("n,x\nA,1\nB,2\n");
    assert_eq!(table.get_labels(2), Labels::default());
    assert_eq!(table.get_exclusion_reason(2, &select_default_columns(&table)), Some("not chosen"));
    for (feature_columns, map_column_count) in [(&[][..], 1), (&[2], 1), (&[1], 0)] {
        assert_eq!(table.export_weights(feature_columns, map_column_count, 0, &[0.0]), "");
    }
}

#[test]
fn the_only_numbers_are_trained_on_whatever_their_role() {
    assert_features([("n,class\nA,1\nB,2\n", "class=[1, 2]"), ("n,zip\nA,94110\nB,10027\n", "zip=[94110, 10027]")]);
    let options = ColumnOptions { label: Some("x".into()), ..Default::default() };
    assert_eq!(read_table("id,x\n1,5\n2,7\n").select_columns(&options).unwrap().feature_columns, [1]);
}
