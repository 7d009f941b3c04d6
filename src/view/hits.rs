//! The number of samples assigned to each node.

use super::cells::render_cells;
use super::colors::{EMPTY_COLOR, apply_ramp, find_range};
use super::input::ViewInput;
use super::scene::Scene;
use crate::data::Color;

const RAMP: &[Color] = &[[253, 226, 180, 255], [247, 165, 89, 255], [219, 92, 54, 255], [143, 32, 52, 255]];

pub fn render(input: &ViewInput) -> Option<Scene> {
    let counts: Vec<f32> = input.assignments?.hit_counts.iter().map(|&count| count as f32).collect();
    let (mut colors, legend) = apply_ramp(&counts, (1.0, find_range(&counts).1), RAMP, &f64::from);
    colors.iter_mut().zip(counts).filter(|&(_, count)| count == 0.0).for_each(|(color, _)| *color = EMPTY_COLOR);
    Some(render_cells(input, colors, Some(legend)))
}
