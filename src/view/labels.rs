//! Each node's most frequent label.

use super::cells::{CellLayout, render_cells};
use super::colors::{EMPTY_COLOR, LABEL_COLORS};
use super::input::ViewInput;
use super::scene::{Layer, Legend, Marks, Role, Scene, Text};

/// More names than this are too small to read.
const MAX_NAMES: usize = 400;

/// A few labels get a legend. More share colors, so their names are written on the nodes.
pub fn render(input: &ViewInput) -> Option<Scene> {
    let (codes, names) = (input.get_majority_labels()?, input.labels.map_or(&[][..], |labels| &labels.names));
    let colors =
        codes.iter().map(|code| code.map_or(EMPTY_COLOR, |code| LABEL_COLORS[code as usize % LABEL_COLORS.len()]));
    let has_legend = names.len() <= LABEL_COLORS.len();
    let legend = has_legend.then(|| Legend::Labels(names.iter().cloned().zip(LABEL_COLORS).collect()));
    let mut scene = render_cells(input, colors.collect(), legend);
    if !has_legend {
        let (layout, cell_width) = (CellLayout::for_model(input.model), 1.0 / input.model.size().columns as f32);
        let create_text = |(node, code): (usize, &Option<u32>)| {
            let content = names[(*code)? as usize].clone();
            Some(Text {
                content,
                center: layout.get_center(node),
                font_size: 0.24 * cell_width,
                max_width: 0.98 * cell_width,
            })
        };
        let is_legible = codes.iter().flatten().count() <= MAX_NAMES;
        let texts = codes.iter().enumerate().filter(|_| is_legible).filter_map(create_text).collect();
        scene.layers.push(Layer { role: Role::Names, marks: Marks::Texts(texts) });
    }
    Some(scene)
}
