//! The errors and the U-matrix, against values computed by hand and against MiniSom.

use crate::common::*;
use som_grid::SomGrid;
use som_grid::analysis::find_flipped_quads;

/// A mesh whose nodes have the weights `get_position(column, row)`.
fn create_mesh(settings: &str, get_position: impl Fn(f64, f64) -> [f64; 2]) -> SomGrid {
    let mut grid = create_grid(&format!("demo=lines {settings}"));
    let positions = grid.size().iter_coordinates().flat_map(|node| get_position(node.column as f64, node.row as f64));
    grid.set_weights(&positions.collect::<Vec<_>>()).unwrap();
    grid
}

#[test]
fn u_matrix_of_a_unit_lattice_is_1_including_the_corners() {
    assert_close(&create_mesh("columns=3 rows=3", |x, y| [x, y]).compute_u_matrix(), &[1.0; 9], 1e-6);
    let hexagons = create_mesh("columns=4 rows=3 lattice=hex", |x, y| [x + y % 2.0 / 2.0, y * 0.75f64.sqrt()]);
    assert_close(&hexagons.compute_u_matrix(), &[1.0; 12], 1e-6);
}

#[test]
fn u_matrix_includes_wrapped_edges() {
    let compute_u_matrix = |settings| create_mesh(settings, |x, _| [x * x, 0.0]).compute_u_matrix();
    assert_close(&compute_u_matrix("columns=4 rows=1"), &[1.0, 2.0, 4.0, 5.0], 1e-6);
    assert_close(&compute_u_matrix("columns=4 rows=1 wrap"), &[5.0, 2.0, 4.0, 7.0], 1e-6);
    assert_eq!(create_mesh("columns=1 rows=1 wrap", |_, _| [0.5, 0.5]).compute_u_matrix(), [0.0]);
}

#[test]
fn unordered_chain_has_the_errors_computed_by_hand() {
    for (wrap, topographic) in [(false, 0.5), (true, 0.0)] {
        let mut grid = create_table_grid(&format!("columns=3 rows=1 scale=none wrap={wrap}"), &[0.4, 1.6], 1);
        grid.set_weights(&[0.0, 2.0, 1.0]).unwrap();
        let errors = grid.compute_errors().unwrap();
        assert_close(&[errors.quantization, errors.topographic], &[0.4, topographic], 1e-6);
    }
}

#[test]
fn distances_are_in_the_chosen_scaling() {
    // The standard deviation is 10, and the range is 20.
    for (scale, unit) in [("none", 1.0), ("standard", 10.0), ("range", 20.0)] {
        let mut grid = create_table_grid(&format!("columns=2 rows=1 scale={scale}"), &[0.0, 20.0], 1);
        grid.set_weights(&[2.0, 16.0]).unwrap();
        assert_close(&[grid.compute_errors().unwrap().quantization], &[3.0 / unit], 1e-5);
        assert_close(&grid.compute_u_matrix(), &[14.0 / unit; 2], 1e-5);
    }
}

#[test]
fn regular_mesh_has_the_quantization_error_of_its_square_cells() {
    let errors = create_mesh("", |x, y| [(x + 0.5) / 15.0, (y + 0.5) / 15.0]).compute_errors().unwrap();
    let mean_distance_to_center = (2f64.sqrt() + 1f64.asinh()) / 6.0;
    assert_close(&[errors.quantization, errors.topographic], &[mean_distance_to_center / 15.0, 0.0], 3e-4);
}

#[test]
fn flipped_quads_are_counted_in_every_row() {
    let count_flipped_quads = |get_position: fn(f64, f64) -> [f64; 2]| {
        find_flipped_quads(create_mesh("columns=6 rows=3", get_position).model()).unwrap().len()
    };
    assert_eq!(count_flipped_quads(|x, y| [x, y]), 0);
    assert_eq!(count_flipped_quads(|x, y| [-x, y]), 0);
    assert_eq!(count_flipped_quads(|x, y| [(x - 2.0).abs(), y]), 4);
}

#[test]
fn metrics_equal_those_of_minisom_on_the_same_weights() {
    for (name, lattice, column_count) in [("iris", "hex", 4), ("wine", "square", 13)] {
        let reference = load_minisom_map(name);
        let values = flatten_numbers(&reference["table"]);
        let settings = format!("columns={} rows={} lattice={lattice}", reference["columns"], reference["rows"]);
        let mut grid = create_table_grid(&settings, &values, column_count);
        grid.set_weights(&flatten_numbers(&reference["weights"])).unwrap();

        let bmus: Vec<_> = values.chunks(column_count).map(|row| grid.find_bmu(row).unwrap() as f64).collect();
        assert_eq!(bmus, flatten_numbers(&reference["winners"]));
        let errors = grid.compute_errors().unwrap();
        assert_close(&[errors.quantization], &flatten_numbers(&reference["quantization"]), 1e-5);
        assert_close(&[errors.topographic], &flatten_numbers(&reference["topographic"]), 1e-9);
        // MiniSom scales its U-matrix to a maximum of 1 and, on a square lattice, includes the diagonals.
        if lattice == "hex" {
            let max = grid.compute_u_matrix().into_iter().fold(0.0, f64::max);
            let scaled: Vec<_> = grid.compute_u_matrix().iter().map(|distance| distance / max).collect();
            assert_close(&scaled, &flatten_numbers(&reference["distances"]), 1e-5);
        }
    }
}
