//! The color of each node.

use super::colors::{convert_to_color, convert_to_colors};
use super::input::ViewInput;
use crate::data::{Color, compute_squared_rgb_distance};

pub struct Palette {
    pub node_colors: Vec<Color>,
    /// Whether `node_colors` are exactly the picture's own colors.
    pub is_exact: bool,
}

impl Palette {
    /// Where samples are not colors, a color encodes the node's projected position.
    pub fn new(input: &ViewInput) -> Self {
        let codebook = &input.model.codebook;
        let mut node_colors: Vec<Color> = match input.source.get_channel_max() {
            Some(channel_max) => {
                codebook.collect_lanes(&|tile| convert_to_colors(&codebook.tiles[3 * tile..], channel_max))
            }
            None => {
                // Blue to orange along x, dark to light along y.
                let to_color = |[x, y]: [f32; 2]| {
                    convert_to_color([0.14 + 0.84 * x, 0.2 + 0.68 * y, 0.78 - 0.58 * x + 0.1 * y], 1.0)
                };
                input.projection.project_nodes(codebook).into_iter().map(to_color).collect()
            }
        };
        // Training leaves nodes between the colors of such a picture, and can miss a rare one.
        let exact_colors = input.source.as_picture().and_then(|picture| picture.exact_colors.as_ref());
        let exact_colors = exact_colors.filter(|colors| input.is_converged && colors.len() <= node_colors.len());
        if let Some(colors) = exact_colors {
            snap_nodes(&mut node_colors, colors);
        }
        Self { node_colors, is_exact: exact_colors.is_some() }
    }
}

/// Gives each node the nearest of `colors`, and each unused color the nearest node that has a duplicate.
fn snap_nodes(node_colors: &mut [Color], colors: &[Color]) {
    let find_nearest = |target: Color, candidates: &[Color], is_allowed: &dyn Fn(usize) -> bool| {
        let get_distance = |&index: &usize| compute_squared_rgb_distance(target, candidates[index]);
        (0..candidates.len()).filter(|&index| is_allowed(index)).min_by_key(get_distance).unwrap_or_default()
    };
    let mut assigned: Vec<usize> = node_colors.iter().map(|&color| find_nearest(color, colors, &|_| true)).collect();
    let mut node_counts = vec![0; colors.len()];
    assigned.iter().for_each(|&index| node_counts[index] += 1);
    for (index, &color) in colors.iter().enumerate() {
        if node_counts[index] == 0 {
            let node = find_nearest(color, node_colors, &|node| node_counts[assigned[node]] > 1);
            node_counts[assigned[node]] -= 1;
            (assigned[node], node_counts[index]) = (index, 1);
        }
    }
    for (node_color, index) in node_colors.iter_mut().zip(assigned) {
        node_color[..3].copy_from_slice(&colors[index][..3]);
    }
}
