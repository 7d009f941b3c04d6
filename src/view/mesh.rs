//! The nodes plotted at their weights, with their edges, over the samples.

use super::colors::convert_to_color;
use super::input::{Geometry, ViewInput};
use super::overlay::{MAX_MARKS, mark_nodes};
use super::palette::Palette;
use super::scene::{Circle, Layer, Marks, Point, Role, Scene};
use crate::data::{Distribution, Drawing, Shape, Source};
use crate::map::{Codebook, Edge, GridSize, Lattice, Topology};

/// Around the unit square, so that marks on its edge are not clipped.
const MARGIN: f32 = 0.03;
/// A denser mesh would be a solid area, so a larger lattice is drawn with this many rows and columns.
const MAX_DRAWN_SIDE: usize = 64;
const MAX_SAMPLES: usize = 1200;
/// Up to this many samples are drawn large.
const MAX_LARGE_SAMPLES: usize = 19;

pub(super) const GEOMETRY: Geometry = Geometry { find_node, create_overlays };

/// The `net` view, without overlays.
pub fn render(input: &ViewInput) -> Option<Scene> {
    let points = project_nodes(input, &input.model.codebook);
    let (nodes, edges) = select_drawn_nodes(input.model.topology(), points.len());
    let colors = input.source.get_channel_max().map(|_| Palette::new(input).node_colors);
    let radius = (0.11 / (nodes.len() as f32).sqrt()).min(0.009) * if colors.is_some() { 1.8 } else { 1.0 };
    let create_circle =
        |&node: &usize| Circle { center: points[node], radius, color: colors.as_ref().map(|colors| colors[node]) };
    let create_samples = || create_sample_layer(input);
    let layers = vec![
        input.cache.map_or_else(create_samples, |cache| cache.sample_layer.get_or_init(create_samples).clone()),
        Layer {
            role: Role::Edges,
            marks: Marks::Lines(edges.iter().map(|edge| edge.map(|end| points[nodes[end]])).collect()),
        },
        Layer { role: Role::Nodes, marks: Marks::Circles(nodes.iter().map(create_circle).collect()) },
    ];
    Some(Scene { aspect_ratio: 1.0, has_background: true, layers, legend: None })
}

fn create_sample_layer(input: &ViewInput) -> Layer {
    let (samples, dimension_count) = (input.source.sample_stratified(MAX_SAMPLES), input.model.dimension_count());
    let (role, radius) = if samples.len() <= MAX_LARGE_SAMPLES * dimension_count {
        (Role::Inputs, 0.024)
    } else {
        (Role::Samples, 0.005)
    };
    let create_circle = |sample: &[f32]| Circle {
        center: add_margin(input.projection.project_sample(sample)),
        radius,
        color: input.source.get_channel_max().map(|max| convert_to_color([sample[0], sample[1], sample[2]], max)),
    };
    Layer { role, marks: Marks::Circles(samples.chunks_exact(dimension_count).map(create_circle).collect()) }
}

/// A shape's samples, drawn large enough for a button.
pub fn render_shape_thumbnail(shape: Shape, drawing: Option<&Drawing>) -> Scene {
    let samples = Source::Distribution(Distribution::new(shape, drawing)).sample_stratified(400);
    let circles =
        samples.as_chunks().0.iter().map(|&point| Circle { center: add_margin(point), radius: 0.022, color: None });
    let layers = vec![Layer { role: Role::Samples, marks: Marks::Circles(circles.collect()) }];
    Scene { aspect_ratio: 1.0, has_background: false, layers, legend: None }
}

/// Converts a point of the view to the coordinates of a [`Drawing`].
pub fn convert_to_unit_square(point: Point) -> Point {
    point.map(|value| (value - MARGIN) / (1.0 - 2.0 * MARGIN))
}

fn add_margin(point: Point) -> Point {
    point.map(|value| MARGIN + value * (1.0 - 2.0 * MARGIN))
}

fn project_nodes(input: &ViewInput, codebook: &Codebook) -> Vec<Point> {
    input.projection.project_nodes(codebook).into_iter().map(add_margin).collect()
}

/// The nodes to draw, and the edges between them as indices into that list.
fn select_drawn_nodes(topology: &Topology, node_count: usize) -> (Vec<usize>, Vec<Edge>) {
    let Some(lattice) = topology.as_lattice().filter(|_| node_count > MAX_DRAWN_SIDE * MAX_DRAWN_SIDE) else {
        return ((0..node_count).collect(), topology.get_edges());
    };
    let GridSize { columns, rows } = lattice.size;
    let size = GridSize { columns: columns.min(MAX_DRAWN_SIDE), rows: rows.min(MAX_DRAWN_SIDE) };
    let rescale = |index: usize, drawn_length: usize, length: usize| index * (length - 1) / (drawn_length - 1).max(1);
    let nodes = size
        .iter_coordinates()
        .map(|node| rescale(node.row, size.rows, rows) * columns + rescale(node.column, size.columns, columns));
    (nodes.collect(), Topology::Lattice(Lattice { size, ..lattice }).get_edges())
}

fn find_node(input: &ViewInput, [x, y]: Point) -> Option<usize> {
    let points = project_nodes(input, &input.model.codebook);
    let distances = points.iter().map(|point| (point[0] - x).powi(2) + (point[1] - y).powi(2));
    distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node)
}

fn create_overlays(input: &ViewInput) -> Vec<Layer> {
    const DIAMOND: &[Point] = &[[0.0, -0.025], [0.025, 0.0], [0.0, 0.025], [-0.025, 0.0]];
    let points = project_nodes(input, &input.model.codebook);
    let mut layers = mark_nodes(input, &|node| points[node], DIAMOND, 0.011);
    if let Some(trace) = input.trace {
        if points.len() <= MAX_MARKS {
            let pairs = project_nodes(input, &trace.previous_codebook).into_iter().zip(points);
            let lines = pairs.filter(|(start, end)| start != end).map(Into::into).collect();
            layers.push(Layer { role: Role::Displacements, marks: Marks::Lines(lines) });
        }
        let center = add_margin(input.projection.project_sample(&trace.normalized_sample));
        layers.push(Layer {
            role: Role::TracedSample,
            marks: Marks::Circles(vec![Circle { center, radius: 0.016, color: None }]),
        });
    }
    layers
}
