//! Training on rows of numbers.

use crate::common::*;
use som_grid::data::limits::{MAX_CELLS, MAX_COLUMNS, MAX_ROWS};
use som_grid::data::{Dataset, DatasetBuilder};
use som_grid::map::GridSize;

const NAN: f64 = f64::NAN;

#[test]
fn missing_cells_are_never_read_as_0() {
    let mut values: Vec<_> = generate_uniform(&mut create_rng(1), 300).iter().map(|value| 100.0 + value).collect();
    values.iter_mut().step_by(4).for_each(|value| *value = NAN);
    for settings in ["", "initial=random", "scale=none", "scale=range"] {
        let weights = train_to_end(create_table_grid(settings, &values, 3)).get_weights();
        assert!(weights.iter().all(|weight| (99.9..101.1).contains(weight)), "{settings}");
    }
}

#[test]
fn bmu_search_and_update_skip_missing_values() {
    let mut grid = create_table_grid("columns=2 rows=1", &[0.0, 0.0, 10.0, 10.0], 2);
    grid.set_weights(&[0.0, 5.0, 1.0, 100.0]).unwrap();
    assert_eq!(grid.train_on_sample(&[0.6, NAN]), Ok(1));
    assert_close(&[grid.get_weights()[1], grid.get_weights()[3]], &[5.0, 100.0], 1e-4);
    assert_error_contains(grid.find_bmu(&[NAN, NAN]), &["at least one value"]);
}

#[test]
fn every_nonempty_row_is_sampled_once_per_epoch() {
    let mut grid = create_table_grid("", &[1.0, 2.0, NAN, 3.0, 4.0, 5.0], 1);
    let mut epochs = [(); 20].map(|()| [(); 5].map(|()| grid.trace_step().unwrap().sample[0].round() as u8));
    assert!(epochs.iter().any(|epoch| *epoch != epochs[0]));
    epochs.iter_mut().for_each(|epoch| epoch.sort());
    assert_eq!(epochs, [[1, 2, 3, 4, 5]; 20]);
}

#[test]
fn offset_or_unit_costs_no_precision() {
    // Multiples of 1/1024 stay exact when 1e9 is added.
    let values: Vec<_> =
        generate_uniform(&mut create_rng(2), 200).iter().map(|value| (value * 2048.0).round() / 1024.0 - 1.0).collect();
    for scale in ["standard", "range", "none"] {
        let compute_weights = |values: &[f64]| {
            train_to_end(create_table_grid(&format!("scale={scale} iterations=300"), values, 2)).get_weights()
        };
        for (offset, unit) in [(1e9, 1.0), (0.0, 2f64.powi(900)), (0.0, 2f64.powi(-900))] {
            let transformed = compute_weights(&values.iter().map(|value| offset + unit * value).collect::<Vec<_>>());
            let restored: Vec<_> = transformed.iter().map(|weight| (weight - offset) / unit).collect();
            assert_close(&restored, &compute_weights(&values), 1e-5);
        }
    }
}

#[test]
fn single_column_gets_a_sorted_chain() {
    let grid = train_to_end(create_table_grid("", &generate_uniform(&mut create_rng(3), 500), 1));
    let weights = grid.get_weights();
    assert_eq!(grid.size(), GridSize { columns: 40, rows: 1 });
    assert!(weights.is_sorted() && weights[0] < 0.05 && weights[39] > 0.95, "{weights:?}");
}

#[test]
fn with_more_nodes_than_rows_each_row_gets_a_node() {
    for row_count in [1, 2, 3, 9] {
        let values = generate_uniform(&mut create_rng(4), 3 * row_count);
        let errors = train_to_end(create_table_grid("columns=12 rows=12", &values, 3)).compute_errors().unwrap();
        assert!(errors.quantization < 1e-3, "{row_count} rows: {errors:?}");
    }
}

#[test]
fn constant_column_stays_constant_and_adds_no_error() {
    let values: Vec<_> = generate_uniform(&mut create_rng(5), 50).into_iter().flat_map(|value| [value, 42.0]).collect();
    for settings in ["", "initial=random", "scale=range", "scale=none"] {
        let mut grid = train_to_end(create_table_grid(settings, &values, 2));
        assert!(grid.get_weights().chunks(2).all(|weights| weights[1] == 42.0), "{settings}");
        assert!(grid.compute_errors().unwrap().quantization < 0.05, "{settings}");
    }
}

#[test]
fn initial_weights_span_the_principal_components_with_the_first_on_the_longer_side() {
    // Standard deviations of 3, 1 and 0.1 along (1, 1, 0), (1, −1, 0) and (0, 0, 1), around (5, 5, 5).
    let create_corner = |index: u8| {
        let [a, b, c] = [(1, 3.0), (2, 1.0), (4, 0.1)].map(|(bit, size)| if index & bit == 0 { size } else { -size });
        [5.0 + (a + b) / 2f64.sqrt(), 5.0 + (a - b) / 2f64.sqrt(), 5.0 + c]
    };
    let values: Vec<_> = (0..8).flat_map(create_corner).collect();
    // Node 7 is the center of both maps.
    for (size, long_side_neighbor, short_side_neighbor) in [("columns=5 rows=3", 8, 12), ("columns=3 rows=5", 10, 8)] {
        let grid = create_table_grid(&format!("scale=none {size}"), &values, 3);
        assert_close(&grid.model().get_node_weights(7), &[5.0; 3], 1e-5);
        // A uniform distribution with a standard deviation of σ is 2√3 σ wide.
        for (neighbor, deviation, side, sign) in
            [(long_side_neighbor, 3.0, 5.0, 1.0), (short_side_neighbor, 1.0, 3.0, -1.0)]
        {
            let offset: Vec<_> = grid.model().get_node_weights(neighbor).iter().map(|weight| weight - 5.0).collect();
            let expected = (12f64.sqrt() * deviation / side / 2f64.sqrt()).copysign(offset[0]);
            assert_close(&offset, &[expected, sign * expected, 0.0], 1e-3);
        }
    }
}

#[test]
fn default_size_grows_with_the_row_count_and_is_valid_for_a_wrapped_hex_lattice() {
    for (row_count, expected) in [(1, 16.0), (100, 100.0), (2500, 500.0), (100_000, 1600.0)] {
        let grid = create_table_grid("lattice=hex wrap", &generate_uniform(&mut create_rng(6), 2 * row_count), 2);
        assert_close(&[grid.size().node_count() as f64], &[expected], 0.05 * expected);
    }
}

#[test]
fn error_for_invalid_rows_names_the_cause() {
    assert_error_contains(Dataset::from_flat(&[1.0; 7], 2), &["7 values", "rows of 2"]);
    assert_error_contains(Dataset::from_flat(&[1.0], 0), &["rows of 0"]);
    assert_error_contains(Dataset::from_flat(&[], 2), &["no rows"]);
    assert_error_contains(Dataset::from_flat(&[1.0, 2.0, f64::INFINITY, 4.0], 2), &["row 1, column 0"]);
    assert_error_contains(Dataset::from_flat(&[NAN; 4], 2), &["every cell is missing"]);
    assert_error_contains(DatasetBuilder::new(2, 1).unwrap().add_column(&[1.0]), &["2 values, got 1"]);
    assert_error_contains(DatasetBuilder::new(2, 2).unwrap().finish(), &["0 of 2 columns"]);
    let dataset = Dataset::from_flat(&[1.0], 1).unwrap();
    assert_error_contains(create_grid("demo=lines").load_rows(dataset), &["lines", "use demo table"]);
}

#[test]
fn limits_are_exact_and_named() {
    assert!(DatasetBuilder::new(MAX_ROWS, 1).is_ok() && DatasetBuilder::new(1, MAX_COLUMNS).is_ok());
    assert_error_contains(DatasetBuilder::new(MAX_ROWS + 1, 1), &["rows", "limit of 1000000"]);
    assert_error_contains(DatasetBuilder::new(1, MAX_COLUMNS + 1), &["columns", "limit of 1000"]);
    assert_error_contains(DatasetBuilder::new(MAX_ROWS, MAX_COLUMNS), &["cells", &MAX_CELLS.to_string()]);
    let mut grid = create_table_grid("columns=512 rows=512", &[1.0; 64], 64);
    assert_error_contains(grid.load_rows(Dataset::from_flat(&[1.0; 65], 65).unwrap()), &["65 dimensions", "16777216"]);
}

#[test]
fn failed_load_keeps_the_run() {
    let settings = "demo=table columns=200 rows=100";
    let mut grid = seek_to_step(create_grid(settings), 50);
    assert_error_contains(grid.load_rows(Dataset::from_flat(&[1.0; 1000], 1000).unwrap()), &["1000 dimensions"]);
    assert_error_contains(grid.load_picture(create_picture(1, &[[255; 4]])), &["use demo picture"]);
    assert!(grid.load_table("", Default::default(), Default::default()).is_err());
    assert_eq!((grid.iteration(), grid.get_weights()), (50, compute_weights_at(settings, 50)));
}
