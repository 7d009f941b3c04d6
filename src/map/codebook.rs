//! Weight vectors, laid out for SIMD.

use super::size::{GridSize, NodeCoordinates};
use wide::f32x4;

/// Tiles that the search processes at a time.
pub const BLOCK_TILES: usize = 4;

/// Every node's weights, in tiles of 2×2 nodes with one SIMD vector per dimension.
///
/// A square window covers fewer tiles than it would strips of four, and a tile holds one even and one odd row, so the
/// same kernels serve hex lattices. Padding lanes hold NaN, which no update changes and no search selects.
#[derive(Clone)]
pub struct Codebook {
    pub size: GridSize,
    pub dimension_count: usize,
    /// The factor of each dimension's difference in a distance.
    pub feature_weights: Vec<f32>,
    pub(super) has_feature_weights: bool,
    /// Whether a sample may contain NaN for a missing value, which selects slower kernels.
    pub has_missing_values: bool,
    pub tiles: Vec<f32x4>,
}

impl Codebook {
    pub fn new(size: GridSize, feature_weights: &[f32]) -> Self {
        Self {
            size,
            dimension_count: feature_weights.len(),
            feature_weights: feature_weights.to_vec(),
            has_feature_weights: feature_weights.iter().any(|&weight| weight != 1.0),
            has_missing_values: false,
            tiles: vec![f32x4::splat(f32::NAN); Self::count_tiles(size) * feature_weights.len()],
        }
    }

    /// Includes the padding of the last block.
    pub fn count_tiles(size: GridSize) -> usize {
        (size.columns.div_ceil(2) * size.rows.div_ceil(2)).next_multiple_of(BLOCK_TILES)
    }

    pub fn compute_byte_size(size: GridSize, dimension_count: usize) -> usize {
        Self::count_tiles(size) * dimension_count * size_of::<f32x4>()
    }

    #[inline]
    pub fn tiles_per_row(&self) -> usize {
        self.size.columns.div_ceil(2)
    }

    #[inline]
    pub(super) fn get_tile_and_lane(&self, node: NodeCoordinates) -> (usize, usize) {
        (node.row / 2 * self.tiles_per_row() + node.column / 2, node.row % 2 * 2 + node.column % 2)
    }

    #[inline]
    pub fn get_vector(&self, node: NodeCoordinates) -> impl Iterator<Item = f32> {
        let (tile, lane) = self.get_tile_and_lane(node);
        self.tiles[tile * self.dimension_count..][..self.dimension_count]
            .iter()
            .map(move |lanes| lanes.as_array()[lane])
    }

    /// Sets every weight to `get_value(node, dimension)`, in index order.
    pub fn fill_with(&mut self, get_value: &mut dyn FnMut(NodeCoordinates, usize) -> f32) {
        for node in self.size.iter_coordinates() {
            let (tile, lane) = self.get_tile_and_lane(node);
            let vectors = &mut self.tiles[tile * self.dimension_count..][..self.dimension_count];
            for (dimension, lanes) in vectors.iter_mut().enumerate() {
                lanes.as_mut_array()[lane] = get_value(node, dimension);
            }
        }
    }

    /// For each node, the dot product of `coefficients` and its weights from `first_dimension` on.
    pub fn compute_dot_products(&self, first_dimension: usize, coefficients: &[f32]) -> Vec<f32> {
        self.collect_lanes(&|tile| {
            let vectors = self.tiles[tile * self.dimension_count + first_dimension..].iter();
            vectors.zip(coefficients).fold(f32x4::ZERO, |sum, (&lanes, &factor)| sum + lanes * factor).to_array()
        })
    }

    /// One dimension of every node.
    pub fn get_component_plane(&self, dimension: usize) -> Vec<f32> {
        self.compute_dot_products(dimension, &[1.0])
    }

    /// Converts four values per tile to one value per node, in index order.
    pub fn collect_lanes<T: Copy + Default>(&self, get_lanes: &dyn Fn(usize) -> [T; 4]) -> Vec<T> {
        let GridSize { columns, rows } = self.size;
        let tiles_per_row = self.tiles_per_row();
        let mut values = Vec::with_capacity(columns * rows);
        let mut pairs = vec![[T::default(); 2]; 2 * tiles_per_row];
        let (upper, lower) = pairs.split_at_mut(tiles_per_row);
        for tile_row in 0..rows.div_ceil(2) {
            for (tile, (upper, lower)) in upper.iter_mut().zip(&mut *lower).enumerate() {
                let [a, b, c, d] = get_lanes(tile_row * tiles_per_row + tile);
                (*upper, *lower) = ([a, b], [c, d]);
            }
            for row in [&upper, &lower].into_iter().take(rows - 2 * tile_row) {
                values.extend_from_slice(&row.as_flattened()[..columns]);
            }
        }
        values
    }
}
