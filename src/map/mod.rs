//! The nodes of a map: their weights, their adjacency, and the search for the best matching unit (BMU).
//!
//! A node is an index into a codebook, in row-major order.

mod codebook;
mod lattice;
mod search;
mod size;
mod topology;

pub(crate) use codebook::Codebook;
pub use lattice::{HEX_ROW_SPACING, Lattice, LatticeKind};
pub(crate) use search::{Bmu, BmuSearch};
pub use size::{GridSize, NodeCoordinates};
pub use topology::{Edge, Topology};
