//! An error over the course of a run.

use super::scene::{Layer, Marks, Role, Scene};
use crate::analysis::{CurvePoint, MapErrors};

/// Plots `get_error` from 0 to its maximum over `step_count` steps, with a cursor at `current_step`.
pub fn render_error_chart(
    points: &[CurvePoint],
    get_error: fn(MapErrors) -> f64,
    step_count: u64,
    current_step: u64,
) -> Scene {
    let max = points.iter().map(|point| get_error(point.errors)).fold(1e-9, f64::max);
    let to_x = |step: u64| step as f32 / step_count as f32;
    let to_point = |point: CurvePoint| [to_x(point.step), (0.95 - 0.9 * get_error(point.errors) / max) as f32];
    let layers = vec![
        Layer { role: Role::Cursor, marks: Marks::Lines(vec![[[to_x(current_step), 0.0], [to_x(current_step), 1.0]]]) },
        Layer {
            role: Role::Curve,
            marks: Marks::Lines(points.array_windows().map(|pair| pair.map(to_point)).collect()),
        },
    ];
    Scene { aspect_ratio: 4.0, has_background: true, layers, legend: None }
}
