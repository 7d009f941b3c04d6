//! Which nodes are adjacent.

use crate::common::*;
use som_grid::map::{GridSize, Lattice, LatticeKind, Topology};

/// Every valid lattice of up to 8 × 8 nodes.
fn iter_lattices() -> impl Iterator<Item = Lattice> {
    let lattices = (0..8 * 8 * 4).map(|index| Lattice {
        size: GridSize { columns: index % 8 + 1, rows: index / 8 % 8 + 1 },
        kind: [LatticeKind::Square, LatticeKind::Hex][index / 64 % 2],
        wrap: index / 128 == 1,
    });
    lattices.filter(|lattice| {
        let GridSize { columns, rows } = lattice.size;
        !(lattice.is_hex() && lattice.wrap) || (columns >= 3 && rows >= 4 && rows % 2 == 0)
    })
}

/// The other end of each edge of `node`, sorted.
fn find_adjacent_nodes(lattice: Lattice, node: usize) -> Vec<usize> {
    let edges = Topology::Lattice(lattice).get_edges().into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
    let mut nodes: Vec<_> = edges.filter(|edge| edge[0] == node).map(|edge| edge[1]).collect();
    nodes.sort_unstable();
    nodes
}

fn find_nodes_within(lattice: Lattice, node: usize, max_distance: f64) -> Vec<usize> {
    let is_within = |&other: &usize| other != node && compute_lattice_distance(lattice, node, other) <= max_distance;
    (0..lattice.size.node_count()).filter(is_within).collect()
}

#[test]
fn nodes_one_cell_apart_share_exactly_one_edge() {
    for lattice in iter_lattices() {
        for node in 0..lattice.size.node_count() {
            assert_eq!(
                find_adjacent_nodes(lattice, node),
                find_nodes_within(lattice, node, 1.01),
                "{node} of {lattice:?}"
            );
        }
    }
}

#[test]
fn neighbors_share_a_side_or_a_corner() {
    for lattice in iter_lattices() {
        let (topology, node_count) = (Topology::Lattice(lattice), lattice.size.node_count());
        for node in 0..node_count {
            let neighbors: Vec<_> =
                (0..node_count).filter(|&other| other != node && topology.are_neighbors(node, other)).collect();
            assert_eq!(neighbors, find_nodes_within(lattice, node, 1.42), "{node} of {lattice:?}");
        }
    }
}

#[test]
fn every_node_of_a_wrapped_hex_lattice_has_six_edges() {
    for lattice in iter_lattices().filter(|lattice| lattice.is_hex() && lattice.wrap) {
        assert!(
            (0..lattice.size.node_count()).all(|node| find_adjacent_nodes(lattice, node).len() == 6),
            "{lattice:?}"
        );
    }
}

#[test]
fn graph_neighbors_are_exactly_its_edges_in_either_direction() {
    let graph = Topology::Graph(vec![[0, 3], [2, 1], [3, 2]]);
    assert_eq!((graph.as_lattice(), graph.get_edges()), (None, vec![[0, 3], [2, 1], [3, 2]]));
    let neighbors =
        [0, 1, 2, 3, 4].map(|node| (0..5).filter(|&other| graph.are_neighbors(node, other)).collect::<Vec<_>>());
    assert_eq!(neighbors, [vec![3], vec![2], vec![1, 3], vec![0, 2], vec![]]);
    assert!(!Topology::Graph(Vec::new()).are_neighbors(0, 1));
}
