//! Views: functions from a read-only [`ViewInput`] to a [`Scene`]. Each is one file.

mod cells;
mod chart;
mod colors;
mod component_plane;
mod grid;
mod hits;
mod input;
mod labels;
mod mesh;
mod overlay;
mod palette;
mod picture;
mod png_export;
mod quantizer;
mod scene;
mod u_matrix;

pub use cells::{CellLayout, MAX_ASPECT_RATIO};
pub use chart::render_error_chart;
pub use colors::LABEL_COLORS;
pub use grid::render as render_grid;
pub(crate) use input::ViewCache;
pub use input::{Output, ViewInput};
pub use mesh::{convert_to_unit_square, render as render_mesh, render_shape_thumbnail};
pub(crate) use palette::Palette;
pub use png_export::PngExport;
pub use scene::{Circle, Image, Layer, Legend, Marks, Point, Polygon, Role, Scene, Style, Text};

use crate::params::View;
use input::Geometry;

type RenderFunction = fn(&ViewInput) -> Option<Scene>;

fn get_implementation(view: View) -> (RenderFunction, Geometry) {
    match view {
        View::Grid => (grid::render, cells::GEOMETRY),
        View::Mesh => (mesh::render, mesh::GEOMETRY),
        View::UMatrix => (u_matrix::render, cells::GEOMETRY),
        View::ComponentPlane => (component_plane::render, cells::GEOMETRY),
        View::Hits => (hits::render, cells::GEOMETRY),
        View::Labels => (labels::render, cells::GEOMETRY),
        View::Picture => (picture::render, picture::GEOMETRY),
    }
}

/// Draws `view`, with the traced step and the selection on top. `None` if `input` lacks something that it needs.
pub fn render_view(view: View, input: &ViewInput) -> Option<Scene> {
    let (render, geometry) = get_implementation(view);
    let selected_node = input.selected_node.filter(|&node| node < input.model.size().node_count());
    let input = &ViewInput { selected_node, ..*input };
    let mut scene = render(input)?;
    if input.trace.is_some() || input.selected_node.is_some() {
        scene.layers.extend((geometry.create_overlays)(input));
    }
    Some(scene)
}

/// The node that `view` shows at `point`, or nearest to it.
pub fn find_node(view: View, input: &ViewInput, point: Point) -> Option<usize> {
    (get_implementation(view).1.find_node)(input, point)
}
