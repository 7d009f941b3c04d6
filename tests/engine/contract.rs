//! The invariant of every demo and view: a run is a pure function of its settings, its data, its seed and its step.

use crate::common::*;
use som_grid::params::{LegendKind, Requirement, View};
use som_grid::player::{EnabledAnalyses, Player};
use som_grid::view::{Legend, Marks, Output, Scene};
use som_grid::{Model, SomGrid};
use strum::VariantArray;

/// Every coordinate and size of the scene's marks.
fn collect_geometry(scene: &Scene) -> Vec<f32> {
    let collect_layer = |marks: &Marks| match marks {
        Marks::Image(image) => vec![image.pixels.len() as f32 / image.width as f32],
        Marks::Circles(circles) => {
            circles.iter().flat_map(|circle| [circle.center[0], circle.center[1], circle.radius]).collect()
        }
        Marks::Lines(lines) => lines.as_flattened().as_flattened().to_vec(),
        Marks::Polygons(polygons) => polygons.iter().flat_map(|polygon| polygon.vertices.concat()).collect(),
        Marks::Texts(texts) => texts.iter().flat_map(|text| [text.center[0], text.center[1], text.font_size]).collect(),
    };
    scene.layers.iter().flat_map(|layer| collect_layer(&layer.marks)).collect()
}

fn get_weight_bits(model: &Model) -> Vec<u32> {
    (0..model.size().node_count()).flat_map(|node| model.get_normalized_weights(node)).map(f32::to_bits).collect()
}

#[test]
fn steps_add_up_however_they_are_split() {
    for (_, settings) in iter_demos("") {
        let mut grid = create_grid(&settings);
        for count in [1, 0, 2, 997, 3000] {
            grid.step(count).unwrap();
        }
        assert_eq!((grid.iteration(), grid.get_weights()), (4000, compute_weights_at(&settings, 4000)));
    }
}

#[test]
fn seeking_in_either_direction_is_a_replay() {
    for (_, settings) in iter_demos("") {
        let (mut grid, mut player) = (create_grid(&settings), create_player(&settings));
        for step in [4500, 20, 21, 0, 4900, 4899] {
            let mut expected = create_grid(&settings);
            expected.step(step).unwrap();
            grid.seek(step).unwrap();
            player.seek(step).unwrap();
            assert_eq!((grid.iteration(), grid.get_weights()), (step, expected.get_weights()));
            assert_eq!((player.grid().iteration(), player.grid().get_weights()), (step, expected.get_weights()));
        }
    }
}

#[test]
fn clone_is_independent_and_continues_with_the_same_bits() {
    // Step 4,321 is part-way through an epoch, and the adaptive radius is active by step 9,000.
    for (_, settings) in iter_demos("") {
        for step in [0, 4321, 9000] {
            let mut original = seek_to_step(create_grid(&settings), step);
            // A clone that replayed from its seed would lose this change.
            original.set_weights(&create_grid(&format!("{settings} seed=1")).get_weights()).unwrap();
            let (mut clone, snapshot) = (original.clone(), original.state().clone());
            let (iteration, bits) = (original.iteration(), get_weight_bits(original.model()));
            original.step(500).unwrap();
            assert_eq!((snapshot.iteration(), get_weight_bits(snapshot.model())), (iteration, bits.clone()));
            assert_eq!((clone.iteration(), get_weight_bits(clone.model())), (iteration, bits));
            clone.step(500).unwrap();
            assert_eq!(clone.iteration(), original.iteration());
            assert_eq!(get_weight_bits(clone.model()), get_weight_bits(original.model()));
        }
    }
}

#[test]
fn replay_discards_external_samples_and_weights() {
    for (_, settings) in iter_demos("") {
        let [mut with_sample, mut with_weights] = [(); 2].map(|()| seek_to_step(create_grid(&settings), 10));
        let ones = vec![1.0; with_weights.get_weights().len()];
        with_sample.train_on_sample(&ones[..with_sample.dimension_count()]).unwrap();
        with_weights.set_weights(&ones).unwrap();
        assert_eq!((with_sample.iteration(), with_weights.iteration()), (11, 10));
        assert_close(&with_weights.get_weights(), &ones, 1e-6);
        for modified in [with_sample, with_weights] {
            assert!(modified.is_externally_modified());
            assert_ne!(modified.get_weights(), compute_weights_at(&settings, modified.iteration()));
            assert_eq!(seek_to_step(modified, 50).get_weights(), compute_weights_at(&settings, 50));
        }
    }
}

#[test]
fn reset_uses_the_fallback_seed_only_if_the_params_have_none() {
    for (_, settings) in iter_demos("") {
        let mut seeded = seek_to_step(create_grid(&format!("{settings} seed=3")), 99);
        let mut unseeded = seek_to_step(create_grid(&settings), 99);
        let expected = seeded.get_weights();
        assert_ne!(unseeded.get_weights(), expected);
        seeded.reset_with_fallback_seed(4);
        unseeded.reset_with_fallback_seed(3);
        for mut grid in [seeded, unseeded] {
            assert_eq!((grid.seed(), grid.iteration()), (3, 0));
            grid.step(5).unwrap();
            grid.reset();
            assert_eq!((grid.seed(), grid.iteration()), (3, 0));
            assert_eq!(seek_to_step(grid, 99).get_weights(), expected);
        }
        assert_eq!(SomGrid::new(parse_params(&settings)).unwrap().seed(), 0);
    }
}

#[test]
fn analyses_views_and_traces_do_not_change_the_run() {
    for (_, settings) in iter_demos("") {
        let mut player = create_player(&settings);
        player.enable_analyses(EnabledAnalyses { assignments: true, curves: true });
        for _ in 0..10 {
            player.step(479).unwrap();
            player.trace_step().unwrap();
            run_until_idle(&mut player);
            player.compute_errors().unwrap();
            player.find_bmu(&vec![1.0; player.grid().dimension_count()]).unwrap();
            for &view in View::VARIANTS {
                render_scene(&player, view, Some(0));
                find_node_at(&player, view, [0.5, 0.5]);
            }
        }
        assert_eq!(player.grid().get_weights(), compute_weights_at(&settings, 4800));
    }
}

#[test]
fn every_supported_view_yields_a_scene_that_matches_its_spec() {
    for (demo, settings) in iter_demos("") {
        assert!(demo.get_preset().views.iter().all(|&view| demo.supports_view(view)));
        let lattices = if demo.satisfies(Requirement::AnyLattice) { &["square", "hex"][..] } else { &["square"] };
        for lattice in lattices {
            let mut player = create_player(&format!("{settings} lattice={lattice}"));
            player.step(500).unwrap();
            let views = View::VARIANTS.iter().copied().filter(|&view| demo.supports_view(view));
            for view in views.clone() {
                assert_eq!(render_scene(&player, view, None).is_none(), view.get_spec().needs_assignments, "{view:?}");
            }
            player.enable_analyses(ASSIGNMENTS);
            run_until_idle(&mut player);
            for view in views {
                for output in [Output::Raster(300), Output::Vector(300)] {
                    println!("{lattice} {view:?} {output:?}");
                    let scene = render_for_output(&player, view, None, output).unwrap();
                    let geometry = collect_geometry(&scene);
                    assert!(!geometry.is_empty() && geometry.iter().all(|value| value.is_finite()));
                    assert!(scene.aspect_ratio > 0.0 && scene.aspect_ratio.is_finite());
                    let legend = match scene.legend {
                        None => LegendKind::None,
                        Some(Legend::Ramp { .. }) => LegendKind::Ramp,
                        Some(Legend::Labels(_)) => LegendKind::Labels,
                    };
                    assert_eq!(legend, view.get_spec().legend);
                    let node = find_node_at(&player, view, [0.5, 0.5]).unwrap();
                    assert_ne!(render_for_output(&player, view, Some(node), output).unwrap(), scene, "no selection");
                }
            }
        }
    }
}

#[test]
fn every_view_is_supported_by_a_demo() {
    for &view in View::VARIANTS {
        assert!(iter_demos("").any(|(demo, _)| demo.supports_view(view)), "{view:?}");
    }
}

#[test]
fn every_size_trains_and_renders() {
    for (columns, rows) in [(1, 1), (2, 1), (1, 2), (11, 7), (7, 11), (512, 1), (1, 512), (512, 512)] {
        for (_, settings) in iter_demos(&format!("columns={columns} rows={rows}")) {
            let mut player = create_player(&settings);
            let initial_weights = player.grid().get_weights();
            player.step(5).unwrap();
            player.trace_step().unwrap();
            let (grid, node_count) = (player.grid(), columns * rows);
            let weights = grid.get_weights();
            assert_eq!(weights.len(), node_count * grid.dimension_count());
            assert!(weights != initial_weights && weights.iter().all(|weight| weight.is_finite()));
            assert_eq!(grid.pixels().len(), 4 * node_count);
            for &view in View::VARIANTS.iter().filter(|view| !view.get_spec().needs_assignments) {
                let scene = render_scene(&player, view, Some(node_count - 1)).unwrap();
                assert!(collect_geometry(&scene).iter().all(|value| value.is_finite()), "{view:?}");
                if view.get_spec().has_cells {
                    let image = get_image(&scene);
                    assert_eq!((image.width, image.pixels.len()), (columns, node_count), "{view:?}");
                }
            }
        }
    }
}

#[test]
fn node_index_is_row_major_in_weights_bmus_pixels_and_views() {
    for (columns, rows) in [(11, 7), (7, 11)] {
        for (_, settings) in iter_demos(&format!("columns={columns} rows={rows}")) {
            let mut player = create_player(&settings);
            let (dimension_count, node) = (player.grid().dimension_count(), 2 * columns + 5);
            let mut weights = vec![0.0; columns * rows * dimension_count];
            weights[node * dimension_count] = 1.0;
            player.set_weights(&weights).unwrap();
            assert_eq!(player.find_bmu(&weights[node * dimension_count..][..dimension_count]), Ok(node));
            assert_close(&player.grid().model().get_node_weights(node)[..1], &[1.0], 1e-6);
            let pixels = player.grid().pixels();
            let differing: Vec<_> =
                (0..columns * rows).filter(|index| pixels[4 * index..][..4] != pixels[..4]).collect();
            assert_eq!(differing, [node]);
            assert_eq!(find_node_at(&player, View::Grid, [5.5 / columns as f32, 2.5 / rows as f32]), Some(node));
        }
    }
}

#[test]
fn invalid_samples_and_weights_are_rejected_and_change_nothing() {
    for (_, settings) in iter_demos("") {
        let mut grid = seek_to_step(create_grid(&settings), 10);
        let (dimension_count, mut weights) = (grid.dimension_count(), grid.get_weights());
        assert_error_contains(
            grid.train_on_sample(&[1.0; 9]),
            &["`sample`", &format!("{dimension_count} values, got 9")],
        );
        assert_error_contains(grid.set_weights(&weights[1..]), &["`weights`", &weights.len().to_string()]);
        for value in [f64::NAN, f64::INFINITY, 1e200] {
            assert_error_contains(grid.train_on_sample(&vec![value; dimension_count]), &["`sample"]);
            assert_error_contains(grid.find_bmu(&vec![value; dimension_count]), &["`sample"]);
            weights[5] = value;
            assert_error_contains(grid.set_weights(&weights), &["`weights[5]`"]);
        }
        grid.step(10).unwrap();
        assert_eq!(grid.get_weights(), compute_weights_at(&settings, 20));
    }
}

#[test]
fn calls_that_need_data_fail_until_it_is_loaded() {
    for (demo, settings) in iter_demos("at=5").filter(|(demo, _)| demo.satisfies(Requirement::File)) {
        let mut player = Player::new(parse_settings(&settings), 1).unwrap();
        let substrings = &[&*format!("load a {} first", <&str>::from(demo.get_preset().input))];
        assert_error_contains(player.step(1), substrings);
        assert_error_contains(player.seek(1), substrings);
        assert_error_contains(player.trace_step(), substrings);
        assert_error_contains(player.compute_errors(), substrings);
        assert_error_contains(player.train_on_sample(&[1.0]), substrings);
        assert_error_contains(player.find_bmu(&[1.0]), substrings);
        assert_error_contains(player.set_weights(&[]), substrings);
        assert_error_contains(player.grid().clone().train_to_end(), substrings);
        assert_error_contains(player.grid().compute_assignments(), substrings);
        player.start();
        run_until_idle(&mut player);
        let grid = player.grid();
        assert_eq!((grid.dimension_count(), grid.get_weights(), grid.iteration()), (0, vec![], 0));
        assert!(player.get_view_input().is_none());
    }
}
