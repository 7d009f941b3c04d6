//! Marks for the traced step and the selected node.

use super::input::ViewInput;
use super::scene::{Circle, Layer, Marks, Point, Role};

/// More marks than this cannot be distinguished.
pub const MAX_MARKS: usize = 4096;

/// Circles whose area shows the influence, then outlines of the BMU and the selection.
///
/// `outline` is a polygon around the origin, and `max_radius` is the radius for an influence of 1.
pub fn mark_nodes(
    input: &ViewInput,
    get_center: &dyn Fn(usize) -> Point,
    outline: &[Point],
    max_radius: f32,
) -> Vec<Layer> {
    let (size, mut layers) = (input.model.size(), Vec::new());
    if let Some(trace) = input.trace {
        let stride = size.node_count().div_ceil(MAX_MARKS).isqrt();
        let mut circles = Vec::new();
        for (node, (coordinates, &influence)) in size.iter_coordinates().zip(&trace.influences).enumerate() {
            if influence > 0.0 && coordinates.column % stride == 0 && coordinates.row % stride == 0 {
                let radius = max_radius * stride as f32 * influence.sqrt();
                circles.push(Circle { center: get_center(node), radius, color: None });
            }
        }
        layers.push(Layer { role: Role::Influences, marks: Marks::Circles(circles) });
    }
    for (role, node) in [(Role::Bmu, input.trace.map(|trace| trace.bmu)), (Role::Selection, input.selected_node)] {
        let Some([x, y]) = node.map(get_center) else { continue };
        let get_vertex = |index: usize| [x + outline[index % outline.len()][0], y + outline[index % outline.len()][1]];
        let lines = (0..outline.len()).map(|index| [get_vertex(index), get_vertex(index + 1)]);
        layers.push(Layer { role, marks: Marks::Lines(lines.collect()) });
    }
    layers
}
