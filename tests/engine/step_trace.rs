//! The trace of one step.

use crate::common::*;
use som_grid::params::StepTarget;

#[test]
fn each_node_changes_by_the_traced_rate_and_influence() {
    for settings in ["demo=lines radius=2", "demo=colors lattice=hex wrap", "demo=table at=9000", "demo=picture"] {
        let mut player = create_player(settings);
        player.finish_seek();
        let step = player.grid().iteration();
        let [mut before, after] = [step, step + 1].map(|step| seek_to_step(create_grid(settings), step));
        player.trace_step().unwrap();
        let (grid, trace) = (player.grid(), player.trace().unwrap());
        assert_eq!(grid.get_weights(), after.get_weights(), "{settings}");
        assert_eq!(before.find_bmu(&trace.sample), Ok(trace.bmu), "{settings}");
        assert_eq!(
            (trace.influences.len(), trace.influences[trace.bmu]),
            (grid.size().node_count(), 1.0),
            "{settings}"
        );
        for (node, &influence) in trace.influences.iter().enumerate() {
            let (old_weights, explanation) = grid.explain_update(trace, node);
            assert_eq!(old_weights, before.model().get_node_weights(node));
            let fraction = trace.rate * f64::from(influence);
            let expected: Vec<_> =
                old_weights.iter().zip(&trace.sample).map(|(old, value)| old + fraction * (value - old)).collect();
            assert_close(&after.model().get_node_weights(node), &expected, 1e-4);
            assert_eq!(explanation.intermediates, []);
        }
    }
}

#[test]
fn explanation_has_the_values_computed_by_hand() {
    let mut grid = create_table_grid("columns=3 rows=1 scale=none radius=1 rate=0.5", &[10.0], 1);
    grid.set_weights(&[8.0, 4.0, 0.0]).unwrap();
    let trace = grid.trace_step().unwrap();
    assert_eq!((trace.bmu, &trace.sample[..]), (0, &[10.0][..]));
    // The Gaussian is 1, 0.60653 and 0.13534 at 0, 1 and 2 radii.
    assert_close(&grid.get_weights(), &[9.0, 5.81959, 0.67668], 1e-4);
    let (old_weights, explanation) = grid.explain_update(&trace, 1);
    assert_close(&old_weights, &[4.0], 1e-6);
    assert_close(&explanation.neighborhood.values, &[1.0], 1e-9);
    assert_close(&explanation.update.values, &[30.3265, 0.5, 0.60653], 1e-4);
}

#[test]
fn classic_explains_its_window_in_cmyk() {
    let convert_to_rgb =
        |[c, m, y, k]: [f64; 4]| [c, m, y].map(|ink| (255.0 * (1.0 - ink) * (1.0 - k)).round()).to_vec();
    let mut player = create_player("");
    for _ in 0..50 {
        let before = player.grid().model().clone();
        player.trace_step().unwrap();
        let (grid, trace) = (player.grid(), player.trace().unwrap());
        for node in 0..100_usize {
            let (old_weights, explanation) = grid.explain_update(trace, node);
            let (new_weights, inks) = (grid.model().get_node_weights(node), explanation.intermediates);
            assert_eq!(old_weights, before.get_node_weights(node));
            if (node % 10).abs_diff(trace.bmu % 10) <= 1 && (node / 10).abs_diff(trace.bmu / 10) <= 1 {
                assert_eq!(trace.influences[node], 1.0);
                assert_eq!(inks.iter().map(|ink| ink.0).collect::<Vec<_>>(), ["cyan", "magenta", "yellow", "black"]);
                let colors = [0, 1, 2].map(|color| convert_to_rgb(std::array::from_fn(|ink| inks[ink].1[color])));
                assert_eq!(colors, [old_weights, trace.sample.clone(), new_weights]);
            } else {
                assert_eq!((trace.influences[node], inks, old_weights), (0.0, vec![], new_weights));
            }
        }
    }
}

#[test]
fn tracing_pauses_and_the_trace_lasts_until_the_weights_change() {
    let mut player = create_player("demo=lines");
    player.start();
    player.trace_step().unwrap();
    run_until_idle(&mut player);
    assert_eq!((player.grid().iteration(), player.trace().is_some()), (1, true));
    player.request_seek(StepTarget::Step(0));
    assert!(player.trace().is_none());
}

#[test]
fn tracing_at_the_end_takes_the_first_step_again() {
    let mut player = create_player("demo=lines");
    play_to_end(&mut player);
    player.trace_step().unwrap();
    assert_eq!(player.grid().get_weights(), compute_weights_at("demo=lines", 1));
}
