//! The picture, in the map's colors.

use super::input::{Geometry, ViewInput};
use super::palette::Palette;
use super::scene::{Image, Layer, Marks, Point, Role, Scene};
use crate::data::Color;

pub const GEOMETRY: Geometry = Geometry { find_node, create_overlays: |_| Vec::new() };

/// With a node selected, pixels of other colors fade.
pub fn render(input: &ViewInput) -> Option<Scene> {
    let (picture, palette) = (input.source.as_picture()?, Palette::new(input));
    let selected_color = input.selected_node.map(|node| palette.node_colors[node]);
    let repaint_pixel = |(&pixel, &node): (&Color, &Option<u32>)| {
        let Some(node) = node else { return [0; 4] };
        let color @ [red, green, blue, _] = get_pixel_color(&palette, pixel, node);
        [
            red,
            green,
            blue,
            if selected_color.is_some_and(|selected| selected != color) { pixel[3] / 4 } else { pixel[3] },
        ]
    };
    let pixels: Vec<Color> = picture.pixels.iter().zip(&input.assignments?.nodes).map(repaint_pixel).collect();
    let aspect_ratio = picture.width as f32 / (pixels.len() / picture.width) as f32;
    let layers = vec![Layer { role: Role::Cells, marks: Marks::Image(Image { width: picture.width, pixels }) }];
    Some(Scene { aspect_ratio, has_background: false, layers, legend: None })
}

fn get_pixel_color(palette: &Palette, [red, green, blue, _]: Color, bmu: u32) -> Color {
    if palette.is_exact { [red, green, blue, 255] } else { palette.node_colors[bmu as usize] }
}

fn find_node(input: &ViewInput, [x, y]: Point) -> Option<usize> {
    let picture = input.source.as_picture()?;
    let to_index = |fraction: f32, length: usize| ((fraction * length as f32) as usize).min(length - 1);
    let index = to_index(y, picture.pixels.len() / picture.width) * picture.width + to_index(x, picture.width);
    let (bmu, palette) = (input.assignments?.nodes.get(index).copied()??, Palette::new(input));
    // In an exact palette, a rare color's node need not be its BMU.
    let color = get_pixel_color(&palette, picture.pixels[index], bmu);
    std::iter::once(bmu as usize).chain(0..palette.node_colors.len()).find(|&node| palette.node_colors[node] == color)
}
