//! Each node's mean distance to its adjacent nodes.

use super::cells::render_cells;
use super::colors::{apply_ramp, find_range};
use super::input::ViewInput;
use super::scene::Scene;
use crate::analysis::compute_u_matrix;
use crate::data::Color;

/// Dark for a large distance, so that the borders between clusters stand out.
const RAMP: &[Color] =
    &[[244, 241, 232, 255], [172, 203, 205, 255], [98, 149, 180, 255], [62, 88, 140, 255], [42, 38, 82, 255]];

pub fn render(input: &ViewInput) -> Option<Scene> {
    let distances = compute_u_matrix(input.model);
    let (min, max) = find_range(&distances);
    // In many dimensions no two nodes are close, so a ramp from 0 would have no contrast.
    let min = if input.source.is_table() { min } else { 0.0 };
    let unit = input.model.scaler.distance_unit;
    let (colors, legend) = apply_ramp(&distances, (min, max), RAMP, &|distance| f64::from(distance) * unit);
    Some(render_cells(input, colors, Some(legend)))
}
