//! The squares or hexagons that stand for nodes.

use super::input::{Geometry, Output, ViewInput};
use super::overlay::mark_nodes;
use super::scene::{Image, Layer, Legend, Marks, Point, Polygon, Role, Scene};
use crate::data::Color;
use crate::map::{GridSize, HEX_ROW_SPACING, Lattice, LatticeKind, NodeCoordinates};
use crate::model::Model;

/// Past this ratio, cells stretch, so that a long chain stays visible.
pub const MAX_ASPECT_RATIO: f32 = 12.0;
const ROW_SPACING: f32 = HEX_ROW_SPACING as f32;
/// From a hexagon's center to its top vertex.
const CIRCUMRADIUS: f32 = 0.5 / ROW_SPACING;
/// More cells than this become an image in vector output too.
const MAX_POLYGONS: usize = 10_000;
/// Bounds the memory of an image of hexagons.
const MAX_IMAGE_SIDE: f32 = 4096.0;

pub(super) const GEOMETRY: Geometry = Geometry {
    find_node: |input, point| Some(CellLayout::for_model(input.model).find_node(point)),
    create_overlays: |input| {
        let layout = CellLayout::for_model(input.model);
        mark_nodes(input, &|node| layout.get_center(node), &layout.get_outline(), 0.45 * layout.get_inradius())
    },
};

/// A scene of one cell per node.
pub(super) fn render_cells(input: &ViewInput, colors: Vec<Color>, legend: Option<Legend>) -> Scene {
    let layout = CellLayout::for_model(input.model);
    let marks = match input.output {
        Output::Vector(_) if colors.len() <= MAX_POLYGONS => Marks::Polygons(layout.create_polygons(&colors)),
        Output::Raster(width) | Output::Vector(width) if layout.0.is_hex() => {
            Marks::Image(layout.rasterize_hexagons(&colors, width))
        }
        Output::Raster(_) | Output::Vector(_) => Marks::Image(Image { width: layout.0.size.columns, pixels: colors }),
    };
    let layers = vec![Layer { role: Role::Cells, marks }];
    Scene { aspect_ratio: layout.get_aspect_ratio(), has_background: false, layers, legend }
}

/// The positions of a map's cells in a view.
#[derive(Clone, Copy)]
pub struct CellLayout(Lattice);

impl CellLayout {
    /// Without a lattice, the cells are squares in index order.
    pub fn for_model(model: &Model) -> Self {
        Self(model.topology.as_lattice().unwrap_or(Lattice {
            size: model.size(),
            kind: LatticeKind::Square,
            wrap: false,
        }))
    }

    /// Width over height.
    pub fn get_aspect_ratio(self) -> f32 {
        let [width, height] = self.get_extent();
        (width / height).clamp(1.0 / MAX_ASPECT_RATIO, MAX_ASPECT_RATIO)
    }

    /// The center of a node's cell.
    pub fn get_center(self, node: usize) -> Point {
        let [x, y] = self.get_center_in_cells(self.0.size.get_coordinates(node));
        let [width, height] = self.get_extent();
        [x / width, y / height]
    }

    /// Width and height, in cells.
    fn get_extent(self) -> Point {
        let (columns, rows) = (self.0.size.columns as f32, self.0.size.rows as f32);
        if self.0.is_hex() {
            [columns + if rows > 1.0 { 0.5 } else { 0.0 }, rows * ROW_SPACING + CIRCUMRADIUS / 2.0]
        } else {
            [columns, rows]
        }
    }

    /// The radius of the largest circle in a cell, as a fraction of the view's width.
    fn get_inradius(self) -> f32 {
        let [width, height] = self.get_extent();
        0.5 / width.max(height * self.get_aspect_ratio())
    }

    fn get_center_in_cells(self, node: NodeCoordinates) -> Point {
        let y = if self.0.is_hex() { CIRCUMRADIUS + node.row as f32 * ROW_SPACING } else { node.row as f32 + 0.5 };
        [(self.0.get_half_cell_offset(node) + 1) as f32 / 2.0, y]
    }

    /// A cell's vertices, relative to its center.
    fn get_outline(self) -> Vec<Point> {
        const SQUARE: &[Point] = &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
        const HALF: f32 = CIRCUMRADIUS / 2.0;
        const HEXAGON: &[Point] =
            &[[0.0, -CIRCUMRADIUS], [0.5, -HALF], [0.5, HALF], [0.0, CIRCUMRADIUS], [-0.5, HALF], [-0.5, -HALF]];
        let [width, height] = self.get_extent();
        if self.0.is_hex() { HEXAGON } else { SQUARE }.iter().map(|[x, y]| [x / width, y / height]).collect()
    }

    fn find_node(self, [x, y]: Point) -> usize {
        let ([width, height], size) = (self.get_extent(), self.0.size);
        let (x, y) = (x * width, y * height);
        let find_in_row = |row: usize| {
            let row = row.min(size.rows - 1);
            let shift = self.0.get_half_cell_offset(NodeCoordinates { column: 0, row }) as f32 / 2.0;
            let node = NodeCoordinates { column: ((x - shift) as usize).min(size.columns - 1), row };
            let [center_x, center_y] = self.get_center_in_cells(node);
            ((center_x - x).powi(2) + (center_y - y).powi(2), size.get_index(node))
        };
        let row = if self.0.is_hex() { y / ROW_SPACING } else { y } as usize;
        let (upper, lower) = (find_in_row(row.saturating_sub(1)), find_in_row(row));
        if upper.0 < lower.0 { upper.1 } else { lower.1 }
    }

    fn create_polygons(self, colors: &[Color]) -> Vec<Polygon> {
        let outline = self.get_outline();
        let create_polygon = |(node, &color)| {
            let [x, y] = self.get_center(node);
            Polygon { vertices: outline.iter().map(|[dx, dy]| [x + dx, y + dy]).collect(), color }
        };
        colors.iter().enumerate().map(create_polygon).collect()
    }

    fn rasterize_hexagons(self, colors: &[Color], width: usize) -> Image {
        let (GridSize { columns, rows }, aspect_ratio) = (self.0.size, self.get_aspect_ratio());
        let width = width.min((MAX_IMAGE_SIDE * aspect_ratio.min(1.0)) as usize).max(1);
        let height = ((width as f32 / aspect_ratio) as usize).max(1);
        let [width_in_cells, height_in_cells] = self.get_extent();
        let scale = width as f32 / width_in_cells;
        let mut pixels = vec![[0; 4]; width * height];
        for (y, scanline) in pixels.chunks_exact_mut(width).enumerate() {
            let y = (y as f32 + 0.5) * height_in_cells / height as f32;
            let row = (y / ROW_SPACING) as usize;
            // Where two rows interlock, one hexagon widens as the other narrows.
            let half_width = ((y - row as f32 * ROW_SPACING) / CIRCUMRADIUS).min(0.5);
            // The upper row is slightly wider, so that rounding leaves no pixel uncovered.
            for (row, half_width) in [(row.wrapping_sub(1), 0.501 - half_width), (row, half_width)] {
                if row >= rows || half_width < 0.002 {
                    continue;
                }
                let [first_center, _] = self.get_center_in_cells(NodeCoordinates { column: 0, row });
                for (column, color) in colors[row * columns..][..columns].iter().enumerate() {
                    let to_pixel =
                        |offset: f32| (((first_center + column as f32 + offset) * scale + 0.5) as usize).min(width);
                    scanline[to_pixel(-half_width)..to_pixel(half_width)].fill(*color);
                }
            }
        }
        Image { width, pixels }
    }
}
