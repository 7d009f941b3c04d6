//! The analyses that a player keeps up to date: BMU assignments, majority labels and error curves.

use crate::common::*;
use som_grid::analysis::BmuAssignments;
use som_grid::data::Dataset;
use som_grid::player::{EnabledAnalyses, StartPosition};
use std::cell::Cell;

#[test]
fn assignments_cover_every_row() {
    let mut player = create_chain_player(&[1.0, f64::NAN, 18.0, -3.0], &[0.0, 10.0, 20.0]);
    player.enable_analyses(ASSIGNMENTS);
    run_until_idle(&mut player);
    let cached = BmuAssignments::clone(player.assignments().unwrap());
    for assignments in [cached, player.grid().compute_assignments().unwrap()] {
        assert_eq!((assignments.nodes, assignments.hit_counts), (vec![Some(0), None, Some(2), Some(0)], vec![2, 0, 1]));
        assert!(assignments.distances[1].is_nan());
        assert_close(&[0, 2, 3].map(|row| assignments.distances[row]), &[1.0, 2.0, 3.0], 1e-5);
        assert_eq!(Ok(assignments.errors), player.compute_errors());
    }
}

#[test]
fn majority_label_is_the_most_frequent_code_and_the_lowest_wins_a_tie() {
    let codes = [Some(0), Some(2), Some(2), None, None, None, Some(3), Some(1), Some(0)];
    let player = create_chain_player(&[0.0, 0.0, 0.0, 0.0, 0.0, 10.0, 20.0, 20.0, f64::NAN], &[0.0, 10.0, 20.0]);
    let assignments = player.grid().compute_assignments().unwrap();
    assert_eq!(assignments.compute_majority_labels(&codes), [Some(2), None, Some(1)]);
    assert_eq!(assignments.compute_majority_labels(&[]), [None; 3]);
}

#[test]
fn assignments_are_computed_in_batches_and_published_when_complete() {
    let mut player = create_player("");
    player.enable_analyses(ASSIGNMENTS);
    let mut progress = Vec::new();
    while player.is_busy() {
        assert!(player.assignments().is_none());
        player.run_frame(0.0, &|| false);
        progress.extend(player.get_progress());
    }
    assert!(progress.len() > 3 && progress.is_sorted_by(|a, b| a < b), "{progress:?}");
    assert_eq!(player.assignments().unwrap().hit_counts.iter().sum::<u32>(), 10_000);
}

#[test]
fn disabling_assignments_cancels_their_task() {
    let mut player = create_player("");
    player.enable_analyses(ASSIGNMENTS);
    player.run_frame(0.0, &|| false);
    player.enable_analyses(EnabledAnalyses::default());
    assert_eq!((player.is_busy(), player.get_progress()), (false, None));
}

#[test]
fn without_time_budget_both_training_and_assignments_progress() {
    let mut player = create_player("");
    player.enable_analyses(ASSIGNMENTS);
    player.start();
    for frame in 0..50 {
        player.run_frame(16.0 * f64::from(frame), &|| false);
    }
    assert_eq!(player.grid().iteration(), 50);
    assert!((25..player.version()).contains(&player.assignments_version().unwrap()));
    player.stop();
    run_until_idle(&mut player);
    assert_eq!(player.assignments_version(), Some(player.version()));
}

#[test]
fn assignments_that_take_many_frames_do_not_slow_playback() {
    let mut player = create_player("demo=table columns=40 rows=40 iterations=100000");
    let dataset = Dataset::from_flat(&generate_uniform(&mut create_rng(1), 5 * 20_000), 5).unwrap();
    player.load_rows(dataset, StartPosition::Zero).unwrap();
    player.enable_analyses(ASSIGNMENTS);
    player.start();
    for frame in 0..=940 {
        let remaining_slices = Cell::new(2);
        player.run_frame(16.0 * f64::from(frame), &|| remaining_slices.replace(remaining_slices.get() - 1) > 0);
    }
    assert!(player.grid().is_finished());
}

#[test]
fn curves_are_equal_whether_enabled_before_or_after_the_run() {
    let (mut early, mut late) = (create_player("demo=lines"), create_player("demo=lines"));
    early.enable_analyses(CURVES);
    early.start();
    for frame in 0..200 {
        early.run_frame(100.0 * f64::from(frame), &|| true);
    }
    play_to_end(&mut late);
    let version = late.version();
    late.enable_analyses(CURVES);
    assert_ne!(late.version(), version, "the weights went back to step 0");
    run_until_idle(&mut late);
    assert_eq!(early.curves(), late.curves());

    let steps: Vec<_> = late.curves().iter().map(|point| point.step).collect();
    assert_eq!(steps, (0..=10_000).step_by(200).collect::<Vec<_>>());
    let (first, last) = (late.curves()[0].errors, late.curves()[50].errors);
    assert!(first.topographic > 0.9 && last.topographic < 0.05);
    assert_close(&[last.quantization], &[late.compute_errors().unwrap().quantization], 0.002);
}

#[test]
fn curves_of_an_infinite_run_are_downsampled() {
    let mut player = create_player("");
    player.enable_analyses(CURVES);
    player.step(100_000).unwrap();
    assert!((50..=100).contains(&player.curves().len()) && player.curves().last().unwrap().step > 98_000);
}
