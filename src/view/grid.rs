//! Each node in its color.

use super::cells::render_cells;
use super::input::ViewInput;
use super::palette::Palette;
use super::scene::Scene;

/// The `grid` view, without overlays.
pub fn render(input: &ViewInput) -> Option<Scene> {
    Some(render_cells(input, Palette::new(input).node_colors, None))
}
