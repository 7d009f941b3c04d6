//! Whether a map is reported as ordered, folded or discontinuous.

use crate::common::*;
use som_grid::analysis::{TopologyStatus, find_flipped_quads};
use som_grid::data::Shape;
use som_grid::player::Player;
use strum::VariantArray;

fn compute_status(mut player: Player) -> TopologyStatus {
    player.enable_analyses(ASSIGNMENTS);
    run_until_idle(&mut player);
    player.get_topology_status().unwrap()
}

fn is_folded(settings: &str) -> bool {
    matches!(compute_status(create_player(&format!("demo=lines at=end {settings}"))), TopologyStatus::Folded { .. })
}

fn count_folded(settings: &str, seed_count: u32) -> usize {
    (0..seed_count).filter(|seed| is_folded(&format!("{settings} seed={seed}"))).count()
}

#[test]
fn status_describes_the_state_of_the_map() {
    assert_eq!(create_player("demo=lines").get_topology_status(), None);
    assert_eq!(compute_status(create_player("demo=lines")), TopologyStatus::Untrained);
    assert_eq!(compute_status(create_player("demo=lines at=end")), TopologyStatus::Ordered);
    assert!(is_folded("radius=0.7"));
    assert_eq!(compute_status(create_player("demo=picture at=end radius=0")), TopologyStatus::Discontinuous);
}

/// A mesh of two rows, whose columns are at `xs`.
fn create_strip(xs: &[f64]) -> Player {
    let mut player = create_player(&format!("demo=lines rows=2 columns={}", xs.len()));
    let weights: Vec<_> = [0.25, 0.75].iter().flat_map(|&y| xs.iter().flat_map(move |&x| [x, y])).collect();
    player.set_weights(&weights).unwrap();
    player
}

#[test]
fn mesh_is_folded_when_over_1_5_percent_of_its_area_is_flipped() {
    assert_eq!(compute_status(create_strip(&[0.0, 0.986, 0.972])), TopologyStatus::Ordered);
    assert_eq!(compute_status(create_strip(&[0.0, 0.984, 0.968])), TopologyStatus::Folded { quad_count: 1 });
    // The flipped orientation is the one with less area, even if it has more quads.
    assert_eq!(compute_status(create_strip(&[0.0, 1.0, 0.9, 0.8])), TopologyStatus::Folded { quad_count: 2 });
}

#[test]
fn flipped_quads_are_listed_by_their_corners() {
    let find_in_strip = |xs| find_flipped_quads(create_strip(xs).grid().model());
    assert_eq!(find_in_strip(&[0.0, 0.5, 1.0]), Some(vec![]));
    assert_eq!(find_in_strip(&[1.0, 0.5, 0.0]), Some(vec![]));
    assert_eq!(find_in_strip(&[0.5, 0.5, 0.5]), Some(vec![]));
    assert_eq!(find_in_strip(&[0.0, 1.0, 0.9]), Some(vec![[1, 2, 5, 4]]));
    assert_eq!(find_in_strip(&[0.1, 0.0, 1.0]), Some(vec![[0, 1, 4, 3]]));
    for settings in ["demo=lines rows=1", "demo=lines wrap", "demo=colors"] {
        assert_eq!(find_flipped_quads(create_grid(settings).model()), None, "{settings}");
    }
}

fn assert_rarely_folded(shapes: &[&str], seed_count: u32) {
    for shape in shapes {
        for lattice in ["square", "hex"] {
            let count = count_folded(&format!("shape={shape} lattice={lattice}"), seed_count);
            assert!(60 * count <= seed_count as usize, "{shape}, {lattice}: {count} of {seed_count} are folded");
        }
    }
}

#[test]
fn at_most_1_in_60_default_rings_is_folded() {
    assert_rarely_folded(&["ring"], 180);
}

#[test]
fn at_most_1_in_60_default_spirals_is_folded() {
    assert_rarely_folded(&["spiral"], 180);
}

#[test]
fn at_most_1_in_60_default_meshes_of_other_shapes_is_folded() {
    assert_rarely_folded(&["square", "disc", "triangle", "clusters"], 60);
}

#[test]
fn twisted_meshes_are_folded() {
    // The first is twisted through its center. In the others, only a corner or a small region is.
    for (shape, seed) in [("square", 4), ("square", 45), ("ring", 50), ("spiral", 51), ("clusters", 35)] {
        assert!(is_folded(&format!("shape={shape} seed={seed} radius=2 final-radius=0.7")), "{shape}, seed {seed}");
    }
}

#[test]
fn small_radius_folds_every_shape() {
    for &shape in Shape::VARIANTS {
        for lattice in ["square", "hex"] {
            let settings = format!("shape={} lattice={lattice} radius=0.7", <&str>::from(shape));
            assert_eq!(count_folded(&settings, 5), 5, "{settings}");
        }
    }
}
