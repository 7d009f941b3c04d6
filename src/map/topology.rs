//! Which nodes are adjacent.

use super::lattice::Lattice;

/// The indices of two adjacent nodes.
pub type Edge = [usize; 2];

/// The adjacency of a map's nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topology {
    /// Adjacency follows from the coordinates.
    Lattice(Lattice),
    /// Adjacency is a list of edges, which is empty for unconnected nodes.
    Graph(Vec<Edge>),
}

impl Topology {
    /// The lattice, if this is one.
    pub fn as_lattice(&self) -> Option<Lattice> {
        match self {
            Self::Lattice(lattice) => Some(*lattice),
            Self::Graph(_) => None,
        }
    }

    /// Every edge, once.
    pub fn get_edges(&self) -> Vec<Edge> {
        match self {
            Self::Lattice(lattice) => {
                let mut edges = Vec::with_capacity(3 * lattice.size.node_count());
                for (node, coordinates) in lattice.size.iter_coordinates().enumerate() {
                    for neighbor in lattice.get_forward_neighbors(coordinates).into_iter().flatten() {
                        edges.push([node, lattice.size.get_index(neighbor)]);
                    }
                }
                edges
            }
            Self::Graph(edges) => edges.clone(),
        }
    }

    /// Whether two nodes are neighbors. On a square lattice, that includes the diagonals.
    pub fn are_neighbors(&self, a: usize, b: usize) -> bool {
        match self {
            Self::Lattice(lattice) => {
                lattice.are_neighbors(lattice.size.get_coordinates(a), lattice.size.get_coordinates(b))
            }
            Self::Graph(edges) => edges.iter().any(|&edge| edge == [a, b] || edge == [b, a]),
        }
    }
}
