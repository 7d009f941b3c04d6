//! The decay of the rate and the radius, and the end of a run.

use crate::common::*;
use som_grid::Error;

#[test]
fn rate_decays_linearly_and_radius_geometrically() {
    let mut grid = create_grid("demo=lines iterations=2001 rate=0.8 final-rate=0.2 radius=8 final-radius=0.5");
    for step in 0..=2000 {
        let progress = f64::from(step) / 2000.0;
        let (radius, rate) = (8.0 / 16f64.powf(progress), 0.8 - 0.6 * progress);
        assert_close(&<[f64; 2]>::from(grid.get_radius_and_rate()), &[radius, rate], 1e-9);
        let trace = grid.trace_step().unwrap();
        assert_close(&[trace.radius], &[radius], 0.005 * radius);
        assert_close(&[trace.rate], &[rate], 1e-9);
    }
    assert_close(&<[f64; 2]>::from(grid.get_radius_and_rate()), &[0.5, 0.2], 1e-9);
}

#[test]
fn only_the_last_step_has_a_rate_of_0() {
    for (_, settings) in iter_demos("iterations=200").filter(|(demo, _)| demo.is_finite()) {
        assert_eq!(compute_weights_at(&settings, 199), compute_weights_at(&settings, 200));
        assert_ne!(compute_weights_at(&settings, 198), compute_weights_at(&settings, 199));
    }
}

#[test]
fn finished_run_takes_no_more_steps() {
    let mut grid = train_to_end(create_grid("demo=lines iterations=50 final-rate=0.5"));
    let weights = grid.get_weights();
    grid.step(10).unwrap();
    grid.train_to_end().unwrap();
    assert_eq!(grid.train_on_sample(&[0.5, 0.5]), Err(Error::Finished { iterations: 50 }));
    assert_eq!(grid.trace_step().err(), Some(Error::Finished { iterations: 50 }));
    assert_eq!((grid.iteration(), grid.is_finished(), grid.get_weights()), (50, true, weights));
    assert!(!grid.is_externally_modified());
}

#[test]
fn step_counts_above_the_limit_are_rejected() {
    let (mut grid, mut player) = (create_grid("demo=lines iterations=50"), create_player("demo=lines iterations=50"));
    for count in [100_000_001, u64::MAX] {
        for result in [grid.step(count), grid.seek(count), player.step(count), player.seek(count)] {
            assert_error_contains(result, &[&count.to_string(), "0 to 100000000"]);
        }
    }
    assert_eq!((grid.iteration(), player.grid().iteration(), player.target_step()), (0, 0, 0));
    grid.step(100_000_000).unwrap();
    player.seek(100_000_000).unwrap();
    assert_eq!((grid.iteration(), player.grid().iteration()), (50, 50));
}

#[test]
fn radius_of_0_updates_only_the_bmu() {
    for demo in ["lines", "table"] {
        let mut grid = create_grid(&format!("demo={demo} radius=0 iterations=100"));
        while !grid.is_finished() {
            let trace = grid.trace_step().unwrap();
            let nonzero: Vec<_> = (0..).zip(trace.influences).filter(|&(_, influence)| influence != 0.0).collect();
            assert_eq!(nonzero, [(trace.bmu, 1.0)]);
        }
    }
}

#[test]
fn extreme_schedules_keep_the_weights_within_the_data() {
    for settings in
        ["iterations=1", "iterations=2", "rate=0", "rate=1 final-rate=1", "radius=512", "radius=0 final-radius=512"]
    {
        let weights = train_to_end(create_grid(&format!("demo=lines {settings}"))).get_weights();
        assert!(weights.iter().all(|weight| (0.0..=1.0).contains(weight)), "{settings}");
    }
}

#[test]
fn weights_that_converge_to_0_never_become_subnormal() {
    let mut lines = create_grid("demo=lines rate=0.5 final-rate=0.5 radius=50 final-radius=50");
    let mut colors = create_grid("demo=colors rate=0.5");
    let mut table = create_table_grid("initial=random", &[0.0, -1.0, 0.0, 0.0, 0.0, 1.0], 2);
    for _ in 0..50 {
        for _ in 0..10 {
            lines.train_on_sample(&[0.0, 0.0]).unwrap();
        }
        colors.step(100).unwrap();
        table.step(200).unwrap();
        for model in [lines.model(), colors.model(), table.model()] {
            let mut weights = (0..model.size().node_count()).flat_map(|node| model.get_normalized_weights(node));
            assert!(!weights.any(f32::is_subnormal));
        }
    }
    assert!(lines.get_weights().iter().all(|&weight| weight == 0.0));
}
