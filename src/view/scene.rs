//! The one description of a view, which the screen, PNG and SVG all draw.

use crate::data::Color;

/// x and y, as fractions of the view's width and height, from the top left.
pub type Point = [f32; 2];

/// Everything that a view shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Width over height.
    pub aspect_ratio: f32,
    /// Whether it is drawn on a faint background, because its marks do not cover it.
    pub has_background: bool,
    /// From bottom to top.
    pub layers: Vec<Layer>,
    /// What the colors stand for.
    pub legend: Option<Legend>,
}

/// Marks of one kind and one meaning.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The meaning, which determines the style.
    pub role: Role,
    /// The marks.
    pub marks: Marks,
}

/// The marks of a layer.
#[derive(Clone, Debug, PartialEq)]
pub enum Marks {
    /// Stretched over the whole view.
    Image(Image),
    /// Filled circles.
    Circles(Vec<Circle>),
    /// Line segments.
    Lines(Vec<[Point; 2]>),
    /// Filled polygons.
    Polygons(Vec<Polygon>),
    /// Single lines of text.
    Texts(Vec<Text>),
}

/// A raster image.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// Pixels per row.
    pub width: usize,
    /// Row-major.
    pub pixels: Vec<Color>,
}

/// A filled circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// The center.
    pub center: Point,
    /// A fraction of the view's width.
    pub radius: f32,
    /// Overrides the layer's color.
    pub color: Option<Color>,
}

/// A filled polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    /// In order.
    pub vertices: Vec<Point>,
    /// The fill.
    pub color: Color,
}

/// A line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// The text. It may come from a user's file.
    pub content: String,
    /// The center.
    pub center: Point,
    /// A fraction of the view's width.
    pub font_size: f32,
    /// A fraction of the view's width. Longer text ends in an ellipsis.
    pub max_width: f32,
}

/// What the colors of a view stand for.
#[derive(Clone, Debug, PartialEq)]
pub enum Legend {
    /// A range of numbers.
    Ramp {
        /// The number at the first color.
        min: f64,
        /// The number at the last color.
        max: f64,
        /// Evenly spaced.
        colors: &'static [Color],
    },
    /// Labels and their colors.
    Labels(Vec<(String, Color)>),
}

/// What a layer's marks stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    /// One cell per node, or a picture.
    Cells,
    /// Names written on nodes.
    Names,
    /// Many samples.
    Samples,
    /// A few samples, each in its own color.
    Inputs,
    /// The edges of the mesh.
    Edges,
    /// The nodes of the mesh.
    Nodes,
    /// A chart's data.
    Curve,
    /// A chart's current step.
    Cursor,
    /// The movement of the nodes in the traced step.
    Displacements,
    /// The sample of the traced step.
    TracedSample,
    /// The influences of the traced step, by area.
    Influences,
    /// The BMU of the traced step.
    Bmu,
    /// The selected node.
    Selection,
}

/// The appearance of a layer. Its colors are legible on light and dark backgrounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// `None` for the figure's accent color.
    pub color: Option<Color>,
    /// In the renderer's line unit.
    pub line_width: f32,
    /// An outline that separates the marks from what is under them.
    pub halo: Option<Color>,
}

impl Role {
    /// The appearance of marks with this role.
    pub fn get_style(self) -> Style {
        const GRAY: Option<Color> = Some([136, 136, 136, 136]);
        const ORANGE: Option<Color> = Some([247, 103, 7, 255]);
        const WHITE: Option<Color> = Some([255; 4]);
        const BLACK: Option<Color> = Some([17, 17, 17, 255]);
        let (color, line_width, halo) = match self {
            Self::Cells | Self::Edges | Self::Nodes => (None, 1.0, None),
            Self::Names => (BLACK, 1.0, None),
            Self::Samples | Self::Cursor => (GRAY, 1.0, None),
            Self::Inputs => (GRAY, 1.0, Some([136, 136, 136, 255])),
            Self::Curve => (None, 1.8, None),
            Self::Displacements => (ORANGE, 1.5, None),
            Self::TracedSample => (Some([194, 37, 92, 255]), 1.0, WHITE),
            Self::Influences => (ORANGE, 1.0, WHITE),
            Self::Bmu => (WHITE, 2.0, BLACK),
            Self::Selection => (Some([255, 212, 59, 255]), 2.5, BLACK),
        };
        Style { color, line_width, halo }
    }
}
