//! Conversion between node indices and coordinates.

/// A node's column and row, from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeCoordinates {
    /// From the left.
    pub column: usize,
    /// From the top.
    pub row: usize,
}

/// The row-major arrangement of the nodes. It implies adjacency only in a lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSize {
    /// Nodes per row.
    pub columns: usize,
    /// Nodes per column.
    pub rows: usize,
}

impl GridSize {
    /// `columns` × `rows`.
    pub fn node_count(self) -> usize {
        self.columns * self.rows
    }

    /// The index of the node at `coordinates`.
    pub fn get_index(self, coordinates: NodeCoordinates) -> usize {
        coordinates.row * self.columns + coordinates.column
    }

    /// The inverse of [`get_index`](Self::get_index).
    pub fn get_coordinates(self, node: usize) -> NodeCoordinates {
        NodeCoordinates { column: node % self.columns, row: node / self.columns }
    }

    /// The coordinates of every node, in index order.
    pub fn iter_coordinates(self) -> impl Iterator<Item = NodeCoordinates> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| NodeCoordinates { column, row }))
    }
}
