//! Square and hexagonal lattices.

use super::size::{GridSize, NodeCoordinates};

/// The distance between two rows of hexagons whose centers are 1 apart.
pub const HEX_ROW_SPACING: f64 = 0.866_025_403_784_438_6;

/// The shape of a lattice's cells.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum LatticeKind {
    /// Four adjacent nodes.
    #[default]
    Square,
    /// Six adjacent nodes: odd rows are shifted half a cell to the right.
    Hex,
}

/// A fixed, regular topology.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    /// Columns and rows.
    pub size: GridSize,
    /// Square or hexagonal.
    pub kind: LatticeKind,
    /// Whether opposite edges are joined.
    pub wrap: bool,
}

impl Lattice {
    /// Whether the cells are hexagons.
    pub fn is_hex(&self) -> bool {
        self.kind == LatticeKind::Hex
    }

    /// A node's distance from the left edge, in half cells.
    #[inline]
    pub(crate) fn get_half_cell_offset(&self, node: NodeCoordinates) -> usize {
        2 * node.column + (usize::from(self.is_hex()) & node.row)
    }

    /// The adjacent nodes to the right and below. Over all nodes, this gives each edge once.
    pub(super) fn get_forward_neighbors(&self, node: NodeCoordinates) -> [Option<NodeCoordinates>; 3] {
        let (NodeCoordinates { column, row }, GridSize { columns, rows }) = (node, self.size);
        // On an axis of length 2, wrapping would duplicate the edge.
        let is_wrapped = |length: usize| self.wrap && length > 2;
        let get_next = |index: usize, length: usize| {
            if index + 1 < length { Some(index + 1) } else { is_wrapped(length).then_some(0) }
        };
        let right = get_next(column, columns);
        let left = column.checked_sub(1).or(is_wrapped(columns).then_some(columns - 1));
        let below = get_next(row, rows);
        let diagonal = if row % 2 == 1 { right } else { left }.filter(|_| self.is_hex());
        let combine = |column: Option<usize>, row: Option<usize>| Some(NodeCoordinates { column: column?, row: row? });
        [combine(right, Some(row)), combine(Some(column), below), combine(diagonal, below)]
    }

    /// Whether two cells share a side or a corner: 8 do on a square lattice, 6 on a hex lattice.
    pub fn are_neighbors(&self, a: NodeCoordinates, b: NodeCoordinates) -> bool {
        let get_distance = |a: usize, b: usize, period: usize| {
            let distance = a.abs_diff(b);
            if self.wrap { distance.min(period - distance) } else { distance }
        };
        get_distance(a.row, b.row, self.size.rows) <= 1
            && get_distance(self.get_half_cell_offset(a), self.get_half_cell_offset(b), 2 * self.size.columns) <= 2
    }
}
