//! A row is excluded only if both its name and its numbers say that it is a total.

use crate::*;

const ROWS: &str = "A,1,5\nB,2,7\nC,4,9\n";
const FEATURES: &str = "x=[1, 2, 4] y=[5, 7, 9]";

#[test]
fn a_named_sum_or_mean_whose_numbers_agree_is_excluded() {
    for total in ["Total,7,21", "Yhteensä,7,21", "Grand total,7,", "Mean,2.33,7"] {
        let text = format!("n,x,y\n{ROWS}{total}\n");
        assert_eq!(format_features(&read_table(&text)), FEATURES, "{total}");
        assert_eq!(follow_warning(&text, &["Excluded", "line 5"]).row_count(), 4, "{total}");
    }
}

#[test]
fn a_total_may_come_first_and_may_hold_a_rate() {
    assert_features([
        (format!("n,x,y\nTotal,7,21\n{ROWS}").as_str(), FEATURES),
        (&format!("n,x,y\n{ROWS}Total,7,7.5\n"), FEATURES),
        ("n,x\nA,1\nB,2\nSubtotal,3\nC,4\nD,5\nSubtotal,9\nTotal,12\n", "x=[1, 2, 4, 5]"),
        ("n,x\nSubtotal,3\nA,1\nB,2\nSubtotal,9\nC,4\nD,5\n", "x=[1, 2, 4, 5]"),
        ("n,x\nA,1\nSomme,20\nB,4\nTotal,25\n", "x=[1, 20, 4]"),
    ]);
}

#[test]
fn one_signal_gives_a_warning_and_keeps_the_row() {
    for last_row in [",7,21", "All,7,21", "Total,70,3", "Mean,30,40"] {
        let table = read_table(&format!("n,x,y\n{ROWS}{last_row}\n"));
        assert_eq!(table.row_count(), 4, "{last_row}");
        find_warning(&table, &["trained on", "line 5"]);
    }
    find_warning(&read_table("x,y\n1,5\n2,7\n4,9\n7,21\n"), &["line 5", "sum"]);
}

#[test]
fn other_statistics_are_rows() {
    for last_row in ["Max,4,9", "Count,3,3", "SD,1.5,2"] {
        assert_eq!(read_table(&format!("n,x,y\n{ROWS}{last_row}\n")).row_count(), 4, "{last_row}");
    }
}

#[test]
fn rows_below_a_closing_mean_are_pointed_out() {
    let table = read_table(&format!("n,x,y\n{ROWS}Mean,2.33,7\nSD,1.5,2\n"));
    assert_eq!(table.row_count(), 4);
    find_warning(&table, &["Below the mean", "line 6"]);
}

#[test]
fn categories_and_incomplete_rows_are_rows() {
    assert_eq!(read_table("n,x,y\nc:1,1,5\nc:2,2,7\nc:3,4,\n").row_count(), 3);
    assert_eq!(read_table("rating,x\naverage,1\ngood,5\naverage,2\n").row_count(), 3);
    assert_eq!(read_table("rating,x\npoor,1\ngood,5\naverage,3\ngood,4\n").row_count(), 4);
    assert_eq!(read_table("kind,x\nRing,1\nRing,2\nTotal,3\nTotal,7\nRing,5\nTotal,1\nTotal,2\n").row_count(), 7);
}

#[test]
fn rates_within_the_range_of_their_terms_do_not_count_against_a_sum() {
    let rows = "name,pop,density,age\nA,100,25,31\nB,200,15,45\nC,300,40,38\nD,50,22,29\n";
    for (last_row, expected_count) in [("Total,650,27,38", 4), ("Somme,250,27,38", 5), ("Total,650,70,90", 5)] {
        assert_eq!(read_table(&format!("{rows}{last_row}\n")).row_count(), expected_count, "{last_row}");
    }
    assert_eq!(read_table("n,flag,x,y\nA,0,1,5\nB,1,2,7\nC,0,4,9\nSomme,1,3,6\n").row_count(), 4);
}
