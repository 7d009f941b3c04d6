//! The first article's rule, bit for bit. vectors.json holds the results of the article's own functions.

use crate::common::*;
use rand::RngExt;
use serde_json::Value;
use som_grid::Demo;

fn load_test_vectors() -> Value {
    serde_json::from_str(include_str!("../vectors.json")).unwrap()
}

fn parse_color(hex: &str) -> [f64; 3] {
    [0, 2, 4].map(|offset| u8::from_str_radix(&hex[offset..offset + 2], 16).unwrap().into())
}

fn parse_colors(lines: &Value) -> Vec<f64> {
    lines.as_array().unwrap().iter().flat_map(|line| line.as_str().unwrap().split(' ')).flat_map(parse_color).collect()
}

fn generate_bytes(rng: &mut TestRng, count: usize, max: u8) -> Vec<f64> {
    (0..count).map(|_| rng.random_range(0..=max).into()).collect()
}

fn blend_naively(old: &[f64], sample: &[f64]) -> [f64; 3] {
    let convert_to_cmyk = |color: &[f64]| {
        let [r, g, b] = [0, 1, 2].map(|channel| color[channel] / 255.0);
        let max = r.max(g).max(b);
        if max == 0.0 { [0.0, 0.0, 0.0, 1.0] } else { [1.0 - r / max, 1.0 - g / max, 1.0 - b / max, 1.0 - max] }
    };
    let (old, sample) = (convert_to_cmyk(old), convert_to_cmyk(sample));
    let [c, m, y, k] = [0, 1, 2, 3].map(|ink| (old[ink] + 0.1 * sample[ink]) / 1.1);
    [c, m, y].map(|ink| (255.0 * (1.0 - ink) * (1.0 - k)).round())
}

#[test]
fn blends_equal_those_of_the_article() {
    let blends = parse_colors(&load_test_vectors()["blends"]);
    assert_eq!(blends.len(), 160 * 9);
    let mut grid = create_grid("columns=1 rows=1");
    for blend in blends.chunks(9) {
        grid.set_weights(&blend[..3]).unwrap();
        grid.train_on_sample(&blend[3..6]).unwrap();
        assert_eq!(grid.get_weights(), blend[6..], "{blend:?}");
        assert_eq!(blend_naively(&blend[..3], &blend[3..6]), blend[6..], "{blend:?}");
    }
}

#[test]
fn bmus_and_final_weights_equal_those_of_the_article() {
    for name in ["random", "ties", "black"] {
        let (vector, mut grid) = (&load_test_vectors()["runs"][name], create_grid(""));
        grid.set_weights(&parse_colors(&vector["start"])).unwrap();
        for step in vector["steps"].as_str().unwrap().split(' ') {
            let bmu = grid.train_on_sample(&parse_color(step)).unwrap();
            assert_eq!(format!("{},{}", bmu % 10, bmu / 10), step[7..], "{name}: {step}");
        }
        let expected = parse_colors(&vector["end"]);
        assert_eq!(grid.get_weights(), expected, "{name}");
        let rgba: Vec<u8> =
            expected.chunks(3).flat_map(|rgb| [rgb[0] as u8, rgb[1] as u8, rgb[2] as u8, 255]).collect();
        assert_eq!(grid.pixels(), rgba, "{name}");
    }
}

#[test]
fn simd_blend_equals_the_naive_blend() {
    let (mut rng, mut grid) = (create_rng(1), create_grid("columns=2 rows=2"));
    for trial in 0..500_000 {
        let max = if trial % 10 == 0 { 12 } else { 255 };
        let (old, sample) = (generate_bytes(&mut rng, 12, max), generate_bytes(&mut rng, 3, 255));
        grid.set_weights(&old).unwrap();
        grid.train_on_sample(&sample).unwrap();
        let expected: Vec<_> = old.chunks(3).flat_map(|old| blend_naively(old, &sample)).collect();
        assert_eq!(grid.get_weights(), expected, "{old:?} with {sample:?}");
    }
}

#[test]
fn at_any_size_the_last_nearest_node_is_the_bmu_and_its_window_is_clipped() {
    let mut rng = create_rng(2);
    for (columns, rows) in (1..=11).flat_map(|columns| (1..=11).map(move |rows| (columns, rows))) {
        let mut grid = create_grid(&format!("columns={columns} rows={rows}"));
        for _ in 0..20 {
            // Three levels per channel make ties frequent.
            let mut generate_levels =
                |count| generate_bytes(&mut rng, count, 2).iter().map(|level| 100.0 * level).collect::<Vec<_>>();
            let (mut weights, sample) = (generate_levels(3 * columns * rows), generate_levels(3));
            grid.set_weights(&weights).unwrap();

            let (mut bmu, mut min_distance) = (0, f64::INFINITY);
            for node in (0..columns).flat_map(|column| (0..rows).map(move |row| row * columns + column)) {
                let distance = compute_distance(&weights[3 * node..][..3], &sample);
                if distance <= min_distance {
                    (bmu, min_distance) = (node, distance);
                }
            }
            for (node, color) in weights.chunks_mut(3).enumerate() {
                if (node % columns).abs_diff(bmu % columns) <= 1 && (node / columns).abs_diff(bmu / columns) <= 1 {
                    let blend = blend_naively(color, &sample);
                    color.copy_from_slice(&blend);
                }
            }
            assert_eq!(grid.train_on_sample(&sample), Ok(bmu), "{columns}×{rows}");
            assert_eq!(grid.get_weights(), weights, "{columns}×{rows}");
        }
    }
}

#[test]
fn classic_is_the_default_and_never_finishes() {
    let mut grid = seek_to_step(create_grid(""), 100_000);
    assert_eq!((grid.params().demo, grid.size().node_count()), (Demo::Classic, 100));
    assert_error_contains(grid.train_to_end(), &["classic", "never ends"]);
    assert_eq!((grid.iteration(), grid.is_finished()), (100_000, false));
}

#[test]
fn initial_weights_and_samples_cover_every_byte() {
    let mut grid = create_grid("columns=40 rows=40");
    let initial_weights = grid.get_weights();
    let samples: Vec<_> = (0..2000).flat_map(|_| grid.trace_step().unwrap().sample).collect();
    for values in [initial_weights, samples] {
        assert!(values.iter().all(|&value| f64::from(value as u8) == value));
        assert!((0..=255).all(|byte| values.contains(&byte.into())));
    }
}

#[test]
fn sample_values_must_be_bytes() {
    for (value, text) in [(-1.0, "-1"), (256.0, "256"), (0.5, "0.5"), (f64::NAN, "NaN")] {
        assert_error_contains(create_grid("").train_on_sample(&[0.0, value, 0.0]), &["sample[1]", text, "0 to 255"]);
    }
}
