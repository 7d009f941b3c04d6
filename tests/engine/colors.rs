//! The ten colors of the second article.

use crate::common::*;
use som_grid::SomGrid;
use som_grid::data::TEN_COLORS;

#[test]
fn every_input_color_ends_with_a_matching_node() {
    for seed in 0..200 {
        let mut grid = train_to_end(create_grid(&format!("demo=colors seed={seed}")));
        assert_eq!((grid.iteration(), grid.size().node_count()), (5000, 1600));
        for color in TEN_COLORS.map(|color| color.map(f64::from)) {
            let bmu = grid.find_bmu(&color).unwrap();
            let distance = compute_distance(&grid.model().get_node_weights(bmu), &color);
            assert!(distance <= 0.02, "seed {seed}: {color:?} is {distance} from its BMU");
        }
    }
}

#[test]
fn borders_between_colors_are_gradual() {
    let is_blended =
        |weights: &&[f64]| TEN_COLORS.iter().all(|color| compute_distance(weights, &color.map(f64::from)) > 0.1);
    for seed in 0..50 {
        let grid = train_to_end(create_grid(&format!("demo=colors seed={seed}")));
        let blended_count = grid.get_weights().chunks(3).filter(is_blended).count();
        assert!(blended_count > 1600 / 4, "seed {seed}: {blended_count} nodes lie between colors");
        // A hard border between two corners of the color cube would give at least 0.25.
        let max_distance = grid.compute_u_matrix().into_iter().fold(0.0, f64::max);
        assert!(max_distance < 0.25, "seed {seed}: {max_distance}");
    }
}

#[test]
fn initial_noise_decays_gradually_and_no_frame_flickers() {
    let compute_roughness = |grid: &SomGrid| compute_median(grid.compute_u_matrix());
    for seed in 0..3 {
        let mut player = create_player(&format!("demo=colors seed={seed}"));
        let (mut previous, initial_roughness) = (player.grid().get_weights(), compute_roughness(player.grid()));
        player.start();
        for frame in 0..900 {
            player.run_frame(f64::from(frame) * 1000.0 / 60.0, &|| true);
            let weights = player.grid().get_weights();
            let change = weights.iter().zip(&previous).map(|(a, b)| (a - b).abs()).sum::<f64>() / weights.len() as f64;
            assert!(change < 0.02, "seed {seed}: frame {frame} changes the mean channel by {change}");
            previous = weights;
            match frame {
                30 => assert!(compute_roughness(player.grid()) > 0.8 * initial_roughness, "seed {seed}"),
                360 => assert!(compute_roughness(player.grid()) < 0.2 * initial_roughness, "seed {seed}"),
                _ => {}
            }
        }
    }
}
