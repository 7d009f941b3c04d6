//! The quality of a table's map on default settings.

use crate::common::*;
use som_grid::analysis::MapErrors;

/// The median of each error over five seeds.
fn compute_median_errors(settings: &str, values: &[f64], column_count: usize) -> MapErrors {
    let errors = [1, 2, 3, 4, 5].map(|seed| {
        train_to_end(create_table_grid(&format!("seed={seed} {settings}"), values, column_count))
            .compute_errors()
            .unwrap()
    });
    MapErrors {
        quantization: compute_median(errors.map(|errors| errors.quantization)),
        topographic: compute_median(errors.map(|errors| errors.topographic)),
    }
}

#[test]
fn iris_and_wine_match_the_best_tuned_reference() {
    for (name, column_count, reference_error) in [("iris", 4, 0.170), ("wine", 13, 1.39)] {
        for settings in ["columns=10 rows=10 iterations=10000", ""] {
            let errors =
                compute_median_errors(settings, &flatten_numbers(&load_minisom_map(name)["table"]), column_count);
            assert!(
                errors.quantization <= reference_error && errors.topographic <= 0.05,
                "{name} {settings}: {errors:?}"
            );
        }
    }
}

#[test]
fn adaptive_radius_keeps_the_topology_that_a_small_final_radius_loses() {
    for column_count in [3, 8, 30] {
        let noise = generate_uniform(&mut create_rng(1), 600 * column_count);
        let [adaptive, fixed] =
            ["", "final-radius=0.1"].map(|settings| compute_median_errors(settings, &noise, column_count).topographic);
        assert!(adaptive <= 0.05 && fixed > 0.1, "{column_count} columns: {adaptive} and {fixed}");
    }
}

#[test]
fn adaptive_radius_adds_little_quantization_error_on_planar_data() {
    let points = generate_uniform(&mut create_rng(2), 4000);
    let plane: Vec<_> = points.as_chunks().0.iter().flat_map(|&[x, y]| [x, y, x + y]).collect();
    let [adaptive, fixed] =
        ["", "final-radius=0.1"].map(|settings| compute_median_errors(settings, &plane, 3).quantization);
    assert!(adaptive < 1.05 * fixed, "{adaptive} and {fixed}");
}
