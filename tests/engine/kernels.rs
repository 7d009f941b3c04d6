//! The SIMD search and update against naive loops, on seeded random maps of every kind.

use crate::common::*;
use rand::RngExt;
use som_grid::SomGrid;
use som_grid::map::{GridSize, Lattice, LatticeKind};

const ROW_COUNT: usize = 12;

/// A random table on a random lattice, with the inputs of the naive loops.
#[derive(Clone)]
struct TestCase {
    grid: SomGrid,
    settings: String,
    lattice: Lattice,
    values: Vec<f64>,
    /// The factor of each column's difference in a distance.
    feature_weights: Vec<f64>,
    has_missing_values: bool,
    rng: TestRng,
}

impl TestCase {
    fn new(seed: u64, extra_settings: &str) -> Self {
        let mut rng = create_rng(seed);
        let mut choose = |choices: &[usize]| choices[rng.random_range(0..choices.len())];
        let sides = [1, 1, 2, 3, 4, 5, 6, 7, 9, 10, 13, 18];
        let (mut columns, mut rows) = (choose(&sides), choose(&sides));
        let [is_hex, wrap, has_missing_values] = [(); 3].map(|()| choose(&[0, 0, 1]) == 1);
        if is_hex && wrap {
            (columns, rows) = (columns.max(3), rows.max(4).next_multiple_of(2));
        }
        let dimension_count = choose(&[1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 13, 31, 48, 49, 64, 101]);
        let scale = ["standard", "range", "none"][choose(&[0, 0, 0, 1, 2])];

        let mut values = generate_uniform(&mut rng, ROW_COUNT * dimension_count);
        values.iter_mut().enumerate().for_each(|(index, value)| *value *= (1 + index % dimension_count % 3) as f64);
        let compute_feature_weight = |dimension: usize| {
            let iter_column = || values[dimension..].iter().step_by(dimension_count).copied();
            let mean = iter_column().sum::<f64>() / ROW_COUNT as f64;
            match scale {
                "standard" => {
                    (ROW_COUNT as f64 / iter_column().map(|value| (value - mean).powi(2)).sum::<f64>()).sqrt()
                }
                "range" => 1.0 / (iter_column().fold(f64::MIN, f64::max) - iter_column().fold(f64::MAX, f64::min)),
                _ => 1.0,
            }
        };
        let feature_weights = (0..dimension_count).map(compute_feature_weight).collect();
        let kind = if is_hex { LatticeKind::Hex } else { LatticeKind::Square };
        let settings = format!(
            "seed={seed} columns={columns} rows={rows} lattice={} wrap={wrap} scale={scale} {extra_settings}",
            <&str>::from(kind)
        );
        let grid = create_table_grid(&settings, &values, dimension_count);
        let lattice = Lattice { size: GridSize { columns, rows }, kind, wrap };
        Self { grid, settings, lattice, values, feature_weights, has_missing_values, rng }
    }

    fn generate_sample(&mut self) -> Vec<f64> {
        let mut sample = generate_uniform(&mut self.rng, self.feature_weights.len());
        let present_dimension = self.rng.random_range(0..sample.len());
        for (dimension, value) in sample.iter_mut().enumerate() {
            if self.has_missing_values && dimension != present_dimension && self.rng.random_bool(0.3) {
                *value = f64::NAN;
            }
        }
        sample
    }

    /// Every node with its distance to `sample`, nearest first. The greatest column, then row, wins a tie.
    fn rank_nodes(&self, sample: &[f64]) -> Vec<(f64, usize)> {
        let compute_node_distance = |node| {
            let terms = self.grid.model().get_node_weights(node).into_iter().zip(sample).zip(&self.feature_weights);
            let squares = terms.map(|((weight, value), feature_weight)| ((value - weight) * feature_weight).powi(2));
            squares.filter(|square| !square.is_nan()).sum::<f64>().sqrt()
        };
        let get_tie_key = |node: usize| (node % self.lattice.size.columns, node / self.lattice.size.columns);
        let mut nodes: Vec<_> =
            (0..self.lattice.size.node_count()).map(|node| (compute_node_distance(node), node)).collect();
        nodes.sort_by(|a, b| a.0.total_cmp(&b.0).then(get_tie_key(b.1).cmp(&get_tie_key(a.1))));
        nodes
    }

    fn assert_errors_match(&mut self) {
        let max_neighbor_distance = if self.lattice.is_hex() { 1.01 } else { 1.42 };
        let (mut total_distance, mut topographic_error_count) = (0.0, 0.0);
        for row in self.values.chunks(self.feature_weights.len()) {
            let ranking = self.rank_nodes(row);
            total_distance += ranking[0].0;
            let is_topographic_error = ranking.get(1).is_some_and(|second| {
                compute_lattice_distance(self.lattice, ranking[0].1, second.1) > max_neighbor_distance
            });
            topographic_error_count += f64::from(is_topographic_error);
        }
        let errors = self.grid.compute_errors().unwrap();
        println!("{}", self.settings);
        assert_close(
            &[errors.quantization, errors.topographic],
            &[total_distance / ROW_COUNT as f64, topographic_error_count / ROW_COUNT as f64],
            1e-4,
        );
    }

    /// Kohonen's rule on every node.
    fn update_naively(&self, mut weights: Vec<f64>, sample: &[f64], bmu: usize, radius: f64, rate: f64) -> Vec<f64> {
        for (node, weights) in weights.chunks_mut(sample.len()).enumerate() {
            let radii = compute_lattice_distance(self.lattice, node, bmu) / radius;
            let influence = if radii <= 3.0 + 1e-9 { (-radii * radii / 2.0).exp() } else { 0.0 };
            for (weight, value) in weights.iter_mut().zip(sample).filter(|(_, value)| !value.is_nan()) {
                *weight += rate * influence * (value - *weight);
            }
        }
        weights
    }
}

#[test]
fn bmu_is_the_nearest_node() {
    for seed in 0..600 {
        // Half of the maps are noise, and half are smooth.
        let mut case = TestCase::new(seed, if seed % 2 == 0 { "initial=random" } else { "" });
        for _ in 0..10 {
            let sample = case.generate_sample();
            assert_eq!(case.grid.find_bmu(&sample), Ok(case.rank_nodes(&sample)[0].1), "{}", case.settings);
        }
    }
}

#[test]
fn greatest_column_then_row_wins_a_tie() {
    for seed in 0..400 {
        let mut case = TestCase::new(seed, "");
        let mut vectors = [(); 3].map(|()| generate_uniform(&mut case.rng, case.feature_weights.len()));
        // Two vectors differ only in their last dimension.
        vectors[1] = vectors[0].clone();
        *vectors[1].last_mut().unwrap() += 0.5;
        let weights: Vec<_> =
            (0..case.lattice.size.node_count()).flat_map(|_| vectors[case.rng.random_range(0..3)].clone()).collect();
        case.grid.set_weights(&weights).unwrap();
        for sample in [case.generate_sample(), case.generate_sample(), vectors[0].clone()] {
            assert_eq!(case.grid.find_bmu(&sample), Ok(case.rank_nodes(&sample)[0].1), "{}", case.settings);
        }
    }
}

#[test]
fn step_moves_each_node_by_a_gaussian_truncated_at_three_radii() {
    for seed in 0..1000 {
        // At 1 and 2, some nodes lie exactly on the cutoff.
        let radius = [0.01, 0.34, 0.5, 0.71, 1.0, 1.3, 2.0, 3.1, 40.0][seed as usize % 9];
        let mut case = TestCase::new(
            seed,
            &format!("initial=random radius={radius} final-radius={radius} rate=0.8 final-rate=0.8"),
        );
        println!("{}", case.settings);
        for _ in 0..4 {
            let (before, sample) = (case.grid.get_weights(), case.generate_sample());
            let bmu = case.grid.train_on_sample(&sample).unwrap();
            assert_close(&case.grid.get_weights(), &case.update_naively(before, &sample, bmu, radius, 0.8), 1e-5);
        }
    }
}

#[test]
fn every_step_of_a_default_run_matches_its_trace() {
    for seed in 0..100 {
        let mut case = TestCase::new(seed, "iterations=60 initial=random");
        println!("{}", case.settings);
        while !case.grid.is_finished() {
            let mut before = case.clone();
            let trace = case.grid.trace_step().unwrap();
            let ranking = before.rank_nodes(&trace.sample);
            let (bmu_distance, _) = ranking.iter().find(|(_, node)| *node == trace.bmu).unwrap();
            assert!(*bmu_distance <= ranking[0].0 + 1e-5);
            let expected =
                case.update_naively(before.grid.get_weights(), &trace.sample, trace.bmu, trace.radius, trace.rate);
            assert_close(&case.grid.get_weights(), &expected, 1e-5);
            before.grid.step(1).unwrap();
            assert_eq!(before.grid.get_weights(), case.grid.get_weights());
        }
    }
}

#[test]
fn errors_are_those_of_the_two_nearest_nodes() {
    for seed in 0..600 {
        TestCase::new(seed, if seed % 2 == 0 { "initial=random" } else { "" }).assert_errors_match();
    }
}

#[test]
fn pruning_on_wide_tables_keeps_the_two_nearest_nodes() {
    for seed in 0..600 {
        let mut case = TestCase::new(seed, "");
        let dimension_count = case.feature_weights.len();
        // Nodes lie near rows, at every scale, and differ from them in only the first or the last columns.
        let mut weights = Vec::new();
        for _ in 0..case.lattice.size.node_count() {
            let mut vector =
                case.values[case.rng.random_range(0..ROW_COUNT) * dimension_count..][..dimension_count].to_vec();
            let (split, magnitude) =
                (case.rng.random_range(0..dimension_count), 0.7f64.powi(case.rng.random_range(0..12)));
            let perturbed = if case.rng.random() { &mut vector[..=split] } else { &mut vector[split..] };
            perturbed.iter_mut().for_each(|value| *value += magnitude * case.rng.random::<f64>());
            weights.extend(vector);
        }
        case.grid.set_weights(&weights).unwrap();
        case.assert_errors_match();
    }
}
