//! One dimension of each node.

use super::cells::render_cells;
use super::colors::{apply_ramp, find_range};
use super::input::ViewInput;
use super::scene::Scene;
use crate::data::Color;

/// Evenly spaced colors of viridis, by Nathaniel Smith and Stéfan van der Walt (CC0).
const RAMP: &[Color] = &[
    [68, 1, 84, 255],
    [65, 68, 135, 255],
    [42, 120, 142, 255],
    [34, 168, 132, 255],
    [122, 209, 81, 255],
    [253, 231, 37, 255],
];

pub fn render(input: &ViewInput) -> Option<Scene> {
    let scaler = &input.model.scaler;
    let dimension = scaler.dimensions.get(input.dimension)?;
    let values = input.model.codebook.get_component_plane(input.dimension);
    let range = if input.source.is_table() { find_range(&values) } else { (dimension.min, dimension.max) };
    let (colors, legend) = apply_ramp(&values, range, RAMP, &|value| scaler.denormalize(input.dimension, value));
    Some(render_cells(input, colors, Some(legend)))
}
