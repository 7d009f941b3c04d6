//! The catalog of views and panels.

/// A way to draw a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum View {
    /// Each node in its color.
    Grid,
    /// Each node at its weights, with its edges.
    #[strum(serialize = "net")]
    Mesh,
    /// Each node's mean distance to the adjacent nodes.
    #[strum(serialize = "umatrix")]
    UMatrix,
    /// One dimension of each node.
    #[strum(serialize = "planes")]
    ComponentPlane,
    /// The number of samples that each node is the BMU of.
    Hits,
    /// Each node's most frequent label.
    Labels,
    /// The picture, in the map's colors.
    Picture,
}

/// The legend below a view. A figure reserves its space before the view is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum LegendKind {
    /// Nothing.
    #[default]
    None,
    /// A color ramp with its two end values.
    Ramp,
    /// A color per label. The view needs a table with a label column.
    Labels,
}

/// What a figure must know about a view without drawing it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ViewSpec {
    /// The caption.
    pub title: &'static str,
    /// The caption when the data is a picture, if it differs.
    pub picture_title: Option<&'static str>,
    /// The legend.
    pub legend: LegendKind,
    /// Whether it has the aspect ratio of the cells.
    pub has_cells: bool,
    /// Whether it is drawn once per dimension.
    pub is_per_dimension: bool,
    /// Whether it needs each sample's BMU.
    pub needs_assignments: bool,
    /// Whether it needs a picture.
    pub needs_picture: bool,
    /// Whether a point in it is a point of a shape's unit square.
    pub is_drawable: bool,
    /// Whether the core wasm module can draw it.
    pub is_in_core: bool,
}

impl View {
    /// The catalog entry.
    pub fn get_spec(self) -> ViewSpec {
        let base = ViewSpec::default();
        let cells = ViewSpec { has_cells: true, ..base };
        let ramp = ViewSpec { legend: LegendKind::Ramp, ..cells };
        match self {
            Self::Grid => ViewSpec { title: "Colour grid", picture_title: Some("Palette"), is_in_core: true, ..cells },
            Self::Mesh => ViewSpec { title: "Net", is_drawable: true, is_in_core: true, ..base },
            Self::UMatrix => ViewSpec { title: "U-matrix", ..ramp },
            Self::ComponentPlane => ViewSpec { title: "Planes", is_per_dimension: true, ..ramp },
            Self::Hits => ViewSpec { title: "Hits", needs_assignments: true, ..ramp },
            Self::Labels => ViewSpec { title: "Labels", legend: LegendKind::Labels, needs_assignments: true, ..cells },
            Self::Picture => ViewSpec { title: "Picture", needs_assignments: true, needs_picture: true, ..base },
        }
    }
}

/// A word of the `controls` attribute: a panel, `all` or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "docs/embedding.md describes the panels")]
pub enum Control {
    Keys,
    Timeline,
    Step,
    Parameters,
    Lattice,
    Shapes,
    Views,
    Errors,
    Inspect,
    Data,
    Share,
    All,
    None,
}
