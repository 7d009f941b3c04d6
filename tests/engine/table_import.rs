//! Importing a table into a grid, and exporting the results as CSV.

use crate::common::*;
use som_grid::data::Dataset;
use som_grid::grid::{CsvExport, ImportError, TableData, TableImport};
use som_grid::params::{Settings, View};
use som_grid::player::{Player, StartPosition};
use som_grid::table::ColumnOptions;
use som_grid::view::{LABEL_COLORS, Legend, Marks, Role};
use som_grid::{Error, SomGrid};
use std::sync::Arc;

const ANIMALS: &str = "kind,site,length,mass\ncat,north,1.5,4\ndog,south,2.5,30\ndog,north,3,\ndog,north,2,20\n";
const ANIMAL_VALUES: [f64; 8] = [1.5, 4.0, 2.5, 30.0, 3.0, f64::NAN, 2.0, 20.0];

fn create_import(settings: &str) -> TableImport {
    let Settings { params, read, columns, .. } = parse_settings(&format!("demo=table {settings}")).into_inner();
    TableImport::new(&params, read, columns)
}

fn import_table(settings: &str, text: &str) -> Result<TableData, ImportError> {
    let mut import = create_import(settings);
    import.push_text(text)?;
    import.finish()
}

fn load_table(settings: &str, text: &str) -> SomGrid {
    let mut grid = create_grid(&format!("demo=table {settings}"));
    grid.load_table_data(import_table(settings, text).unwrap()).unwrap();
    grid
}

fn load_into_player(settings: &str, text: &str) -> Player {
    let mut player = create_player(&format!("demo=table {settings}"));
    player.load_table_data(import_table(settings, text).unwrap(), StartPosition::Zero).unwrap();
    player.enable_analyses(ASSIGNMENTS);
    player
}

fn parse_column_options(settings: &str) -> ColumnOptions {
    parse_settings(&format!("demo=table {settings}")).into_inner().columns
}

fn reselect_columns(grid: &SomGrid, settings: &str) -> Result<TableData, ImportError> {
    TableImport::reselect(grid.params(), grid.table().unwrap(), parse_column_options(settings))?.finish()
}

/// Returns the text, whose columns are named `c0`, `c1` and so on, and its values.
fn generate_table(row_count: usize, column_count: usize) -> (String, Vec<f64>) {
    let values: Vec<_> = generate_uniform(&mut create_rng(1), row_count * column_count)
        .iter()
        .map(|value| (value * 1e4).round() / 100.0)
        .collect();
    let header: Vec<_> = (0..column_count).map(|column| format!("c{column}")).collect();
    let rows = values.chunks(column_count).map(|row| row.iter().map(f64::to_string).collect());
    (std::iter::once(header).chain(rows).map(|cells| cells.join(",") + "\n").collect(), values)
}

fn parse_csv_numbers(text: &str) -> Vec<f64> {
    text.lines().skip(1).flat_map(|line| line.split(',')).map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn loaded_text_trains_as_its_numbers_do() {
    let mut grid = create_grid("demo=table");
    grid.load_table(ANIMALS, Default::default(), Default::default()).unwrap();
    assert_eq!(grid.table().unwrap().selection.feature_columns, [2, 3]);
    assert_eq!(train_to_end(grid).get_weights(), train_to_end(create_table_grid("", &ANIMAL_VALUES, 2)).get_weights());
}

#[test]
fn import_in_chunks_and_slices_has_increasing_progress_and_the_same_result() {
    let (text, values) = generate_table(30_000, 8);
    let mut import = create_import("");
    for chunk in text.as_bytes().chunks(65_521) {
        import.push_text(str::from_utf8(chunk).unwrap()).unwrap();
    }
    let mut progress = vec![0.0];
    while progress.last() != Some(&1.0) {
        progress.push(import.advance().unwrap());
        assert!(progress.len() < 10_000);
    }
    assert!(progress.len() > 12 && progress.is_sorted(), "{progress:?}");
    assert_eq!(import.get_preview().unwrap().first_data_line, Some(2));
    assert_error_contains(import.push_text("1\n"), &["already been read"]);
    let mut grid = create_grid("demo=table");
    grid.load_table_data(import.finish().unwrap()).unwrap();
    assert_eq!(
        seek_to_step(grid, 500).get_weights(),
        seek_to_step(create_table_grid("", &values, 8), 500).get_weights()
    );
}

#[test]
fn failed_import_keeps_its_preview_and_cannot_finish() {
    let mut import = create_import("train=height");
    import.push_text(ANIMALS).unwrap();
    let error = (0..1000).find_map(|_| import.advance().err()).unwrap();
    assert!(matches!(error, ImportError::Table(_)) && error.to_string().contains("height"), "{error}");
    assert_eq!(import.get_preview().unwrap().first_data_line, Some(2));
    assert!(import.finish().is_err());
}

#[test]
fn table_that_is_too_wide_for_the_map_is_rejected_from_its_first_chunk() {
    let (text, _) = generate_table(2000, 65);
    let first_chunk = &text[..600_000];
    let error = create_import("columns=512 rows=512").push_text(first_chunk).unwrap_err();
    assert!(matches!(error, ImportError::Grid(Error::LimitExceeded { .. })), "{error}");
    assert_error_contains(Err::<(), _>(error), &["262144 nodes × 65 dimensions", "16777216"]);
    for settings in
        ["columns=512 rows=504", "columns=512 rows=512 exclude-columns=c3", "columns=512 rows=512 train=c1,c2"]
    {
        assert_eq!(create_import(settings).push_text(first_chunk), Ok(()), "{settings}");
    }
    assert_error_contains(import_table("columns=512 rows=512", &generate_table(20, 65).0), &["65 dimensions"]);
}

#[test]
fn other_demos_cannot_load_a_table() {
    let mut grid = create_grid("demo=lines");
    assert_error_contains(
        grid.load_table(ANIMALS, Default::default(), Default::default()),
        &["lines", "use demo table"],
    );
    assert_error_contains(grid.load_table_data(import_table("", ANIMALS).unwrap()), &["lines", "use demo table"]);
    assert!(grid.table().is_none());
}

#[test]
fn new_label_keeps_the_run_and_new_feature_columns_restart_it() {
    let mut grid = seek_to_step(load_table("label=kind", ANIMALS), 300);
    let weights = grid.get_weights();
    assert_eq!(grid.table().unwrap().labels.names, ["dog", "cat"]);
    grid.load_table_data(reselect_columns(&grid, "label=site").unwrap()).unwrap();
    assert_eq!(grid.table().unwrap().labels.names, ["north", "south"]);
    assert_eq!((grid.iteration(), grid.get_weights()), (300, weights));

    assert_error_contains(reselect_columns(&grid, "label=color"), &["color"]);
    grid.load_table_data(reselect_columns(&grid, "train=mass").unwrap()).unwrap();
    assert_eq!((grid.iteration(), grid.get_weights()), (0, load_table("train=mass", ANIMALS).get_weights()));
}

#[test]
fn new_label_updates_the_labels_view_without_a_replay() {
    let mut player = load_into_player("label=kind columns=3 rows=1 scale=none", ANIMALS);
    player.set_weights(&[1.5, 4.0, 2.5, 30.0, 100.0, 100.0]).unwrap();
    run_until_idle(&mut player);
    let weights = player.grid().get_weights();
    // The first node has row 0, the second has the other rows, and the third has none.
    for (label, names, codes) in [
        ("kind", &["dog", "cat"][..], [Some(1), Some(0), None]),
        ("site", &["north", "south"], [Some(0), Some(0), None]),
        ("", &[], [None; 3]),
    ] {
        let data = reselect_columns(player.grid(), &format!("label={label}")).unwrap();
        player.load_table_data(data, StartPosition::Zero).unwrap();
        assert_eq!((player.is_busy(), &player.grid().get_weights()), (false, &weights));
        assert_eq!(player.get_view_input().unwrap().get_majority_labels().unwrap(), codes);
        let scene = render_scene(&player, View::Labels, None).unwrap();
        assert_eq!(
            scene.legend,
            Some(Legend::Labels(names.iter().map(|&name| name.into()).zip(LABEL_COLORS).collect()))
        );
        for (pixel, code) in get_image(&scene).pixels.iter().zip(codes) {
            assert_eq!(LABEL_COLORS.iter().position(|color| color == pixel), code.map(|code| code as usize));
        }
    }
}

#[test]
fn more_labels_than_colors_are_written_on_their_nodes() {
    let names: Vec<_> = ('a'..='k').map(|letter| format!("item-{letter}")).collect();
    let sizes: Vec<_> = (0..11).map(|index| f64::from(index * index) + 0.5).collect();
    let rows: String = names.iter().zip(&sizes).map(|(name, size)| format!("{name},{size}\n")).collect();
    let mut player = load_into_player("label=name columns=11 rows=1", &format!("name,size\n{rows}"));
    player.set_weights(&sizes).unwrap();
    run_until_idle(&mut player);
    let scene = render_scene(&player, View::Labels, None).unwrap();
    let Marks::Texts(texts) = get_marks(&scene, Role::Names) else { panic!("the names are not text") };
    assert_eq!((texts.iter().map(|text| text.content.clone()).collect::<Vec<_>>(), &scene.legend), (names, &None));
    assert!(
        texts.iter().enumerate().all(|(node, text)| find_node_at(&player, View::Labels, text.center) == Some(node))
    );
}

#[test]
fn table_is_kept_by_new_params_and_dropped_by_other_data() {
    let mut player = load_into_player("", ANIMALS);
    player.configure(parse_settings("demo=table columns=5")).unwrap();
    assert_eq!(player.grid().table().unwrap().table.row_count(), 4);
    player.load_rows(Dataset::from_flat(&ANIMAL_VALUES, 2).unwrap(), StartPosition::Zero).unwrap();
    assert!(player.grid().table().is_none());
    assert_error_contains(CsvExport::for_weights(player.grid()), &["load a table"]);
    assert_error_contains(CsvExport::for_rows(player.grid(), Arc::default()), &["load a table"]);
}

#[test]
fn exports_come_in_batches_and_ignore_later_changes_to_the_grid() {
    let (text, values) = generate_table(8000, 3);
    let mut grid = seek_to_step(load_table("columns=100 rows=80", &text), 100);
    let assignments = Arc::new(grid.compute_assignments().unwrap());
    let get_coordinates = |node: usize| [(node % 100) as f64, (node / 100) as f64];
    let expected_rows = values.chunks(3).enumerate().flat_map(|(row, values)| {
        [values, &get_coordinates(assignments.nodes[row].unwrap() as usize), &[assignments.distances[row]]].concat()
    });
    let weights = grid.get_weights();
    let expected_weights =
        weights.chunks(3).enumerate().flat_map(|(node, weights)| [&get_coordinates(node), weights].concat());
    let exports: [(_, _, Vec<_>); 2] = [
        (
            CsvExport::for_rows(&grid, assignments.clone()),
            "c0,c1,c2,som_column,som_row,som_distance",
            expected_rows.collect(),
        ),
        (CsvExport::for_weights(&grid), "som_column,som_row,c0,c1,c2", expected_weights.collect()),
    ];
    grid.step(1000).unwrap();
    grid.load_table(ANIMALS, Default::default(), Default::default()).unwrap();

    for (export, header, expected) in exports {
        let mut export = export.unwrap();
        let (mut csv, mut progress) = (String::new(), vec![export.get_progress()]);
        while let Some(batch) = export.next() {
            csv += &batch;
            progress.push(export.get_progress());
        }
        assert!(matches!(progress[..], [0.0, _, .., 1.0]) && progress.is_sorted_by(|a, b| a < b), "{progress:?}");
        assert_eq!(csv.trim_start_matches('\u{feff}').lines().next(), Some(header));
        assert_close(&parse_csv_numbers(&csv), &expected, 1e-4);
    }
}
