//! The second article's mesh, and the shapes that it trains on.

use crate::common::*;
use som_grid::SomGrid;
use som_grid::analysis::find_flipped_quads;
use som_grid::data::{Drawing, Shape};
use strum::VariantArray;

fn collect_samples(settings: &str) -> Vec<[f64; 2]> {
    let mut grid = create_grid(&format!("demo=lines columns=1 rows=1 iterations=4000 {settings}"));
    (0..4000).map(|_| grid.trace_step().unwrap().sample.try_into().unwrap()).collect()
}

fn compute_fraction(points: &[[f64; 2]], predicate: impl Fn(f64, f64) -> bool) -> f64 {
    points.iter().filter(|&&[x, y]| predicate(x, y)).count() as f64 / points.len() as f64
}

fn count_flipped_quads(grid: &SomGrid) -> usize {
    find_flipped_quads(grid.model()).unwrap().len()
}

#[test]
fn random_weights_become_a_regular_mesh_on_1000_seeds() {
    let errors = (0..1000).map(|seed| {
        let grid = create_grid(&format!("demo=lines seed={seed}"));
        assert!(count_flipped_quads(&grid) > 50, "seed {seed} starts ordered");
        let mut grid = train_to_end(grid);
        assert_eq!((grid.iteration(), grid.size().node_count()), (10_000, 225));
        assert_eq!(count_flipped_quads(&grid), 0, "seed {seed} ends with flipped quads");
        grid.compute_errors().unwrap().quantization
    });
    let error = compute_median(errors);
    assert!(error <= 0.0265, "{error}");
}

#[test]
fn small_radius_leaves_flipped_quads() {
    assert!(count_flipped_quads(&train_to_end(create_grid("demo=lines radius=0.7"))) > 0);
}

#[test]
fn every_shape_lies_in_the_unit_square() {
    for &shape in Shape::VARIANTS {
        let samples = collect_samples(&format!("shape={}", <&str>::from(shape)));
        assert!(samples.as_flattened().iter().all(|value| (0.0..=1.0).contains(value)), "{shape:?}");
    }
}

#[test]
fn shapes_are_sampled_uniformly() {
    let [square, disc, ring, triangle, clusters] =
        ["square", "disc", "ring", "triangle", "clusters"].map(|shape| collect_samples(&format!("shape={shape}")));
    let compute_within = |points, radius| compute_fraction(points, |x, y| (x - 0.5).hypot(y - 0.5) < radius);
    assert_eq!([compute_within(&disc, 0.501), compute_within(&ring, 0.501)], [1.0, 1.0]);
    assert_eq!([compute_within(&ring, 0.3), compute_within(&clusters, 0.15)], [0.0, 0.0]);
    let quarters = [
        compute_fraction(&square, |x, y| x < 0.5 && y > 0.5),
        compute_within(&disc, 0.25),
        compute_fraction(&triangle, |_, y| y < 0.5),
        compute_fraction(&clusters, |x, y| x < 0.5 && y < 0.5),
    ];
    assert_close(&quarters, &[0.25; 4], 0.025);
}

#[test]
fn drawing_is_sampled_in_proportion_to_stroke_length() {
    let mut drawing = Drawing::from_point([0.1, 0.2]);
    for (point, starts_stroke) in [([0.9, 0.2], false), ([0.1, 0.8], true), ([0.3, 0.8], false)] {
        drawing.add_point(point, starts_stroke).unwrap();
    }
    let points = collect_samples(&format!("drawing={drawing}"));
    let on_long_stroke = compute_fraction(&points, |_, y| (y - 0.2).abs() < 0.05);
    let on_short_stroke = compute_fraction(&points, |x, y| x < 0.35 && y > 0.75);
    assert_close(&[on_long_stroke + on_short_stroke], &[1.0], 1e-9);
    assert_close(&[on_long_stroke], &[0.8], 0.04);
}
