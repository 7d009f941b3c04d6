//! The exact search for a sample's best matching unit.

use super::codebook::{BLOCK_TILES, Codebook};
use super::size::NodeCoordinates;
use wide::bytemuck::cast;
use wide::{f32x4, u32x4};

/// Dimensions to accumulate between two checks of a block against the bound.
const STAGE_DIMENSIONS: usize = 16;
/// With fewer dimensions, the checks cost more than they save.
const MIN_PRUNING_DIMENSIONS: usize = 48;

/// A search result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bmu {
    pub node: usize,
    /// The coordinates of `node`. The search has them, and they save the update a division.
    pub coordinates: NodeCoordinates,
    pub squared_distance: f32,
}

/// Squared distances to one block of tiles, as bit patterns, which order as the floats do, with NaN last.
#[derive(Clone, Copy, Default)]
struct Block {
    distances: [u32x4; BLOCK_TILES],
    min: u32x4,
}

impl Block {
    #[inline(always)]
    fn new(distances: [u32x4; BLOCK_TILES]) -> Self {
        let [a, b, c, d] = distances;
        Self { distances, min: a.min(b).min(c.min(d)) }
    }
}

/// Scratch space for searches in codebooks of one size.
#[derive(Clone)]
pub struct BmuSearch {
    blocks: Vec<Block>,
    /// `column << 16 | row`. The greatest rank wins a tie, as in the first article.
    ranks: Vec<[u32x4; BLOCK_TILES]>,
}

impl BmuSearch {
    pub fn new(codebook: &Codebook) -> Self {
        let block_count = Codebook::count_tiles(codebook.size) / BLOCK_TILES;
        let mut ranks = vec![[u32x4::splat(0); BLOCK_TILES]; block_count];
        let tiles_per_row = codebook.tiles_per_row();
        for (tile, rank) in ranks.as_flattened_mut().iter_mut().enumerate() {
            let top_left = ((tile % tiles_per_row) << 17 | (tile / tiles_per_row) << 1) as u32;
            *rank = u32x4::splat(top_left) + u32x4::from_array([0, 1 << 16, 1, 1 << 16 | 1]);
        }
        Self { blocks: vec![Block::default(); block_count], ranks }
    }

    /// NaN in `sample` marks a missing value, which adds nothing to a distance.
    pub fn find_bmu(&mut self, codebook: &Codebook, sample: &[f32]) -> Bmu {
        let min = match sample.len() {
            _ if codebook.has_feature_weights || codebook.has_missing_values => {
                self.compute_pruned_distances::<true>(codebook, sample)
            }
            2 => self.compute_fixed_distances::<2>(codebook, sample),
            3 => self.compute_fixed_distances::<3>(codebook, sample),
            4 => self.compute_fixed_distances::<4>(codebook, sample),
            _ => self.compute_pruned_distances::<false>(codebook, sample),
        };
        self.select_nearest(codebook, min)
    }

    /// The runner-up to `bmu`, which must be the last result of [`find_bmu`](Self::find_bmu). `None` with one node.
    pub fn find_second_bmu(&mut self, codebook: &Codebook, bmu: Bmu) -> Option<Bmu> {
        let (tile, lane) = codebook.get_tile_and_lane(bmu.coordinates);
        let block = &mut self.blocks[tile / BLOCK_TILES];
        block.distances[tile % BLOCK_TILES] |= u32x4::from_array([0, 1, 2, 3]).simd_eq(u32x4::splat(lane as u32));
        *block = Block::new(block.distances);
        let min = self.blocks.iter().fold(u32x4::splat(u32::MAX), |min, block| min.min(block.min));
        (codebook.size.node_count() > 1).then(|| self.select_nearest(codebook, min))
    }

    /// A constant dimension count unrolls the loop, and a copy of the sample stays in registers.
    #[inline(always)]
    fn compute_fixed_distances<const DIMENSIONS: usize>(&mut self, codebook: &Codebook, sample: &[f32]) -> u32x4 {
        let sample: [f32; DIMENSIONS] = std::array::from_fn(|dimension| sample[dimension]);
        self.compute_distances::<false>(codebook, &sample, DIMENSIONS)
    }

    /// Stores each distance over the first `prefix.len()` dimensions, and returns the minimum per lane.
    #[inline(always)]
    fn compute_distances<const WEIGHTED: bool>(
        &mut self,
        codebook: &Codebook,
        prefix: &[f32],
        dimension_count: usize,
    ) -> u32x4 {
        let feature_weights = &codebook.feature_weights[..prefix.len()];
        let mut min = u32x4::splat(u32::MAX);
        let mut remaining = &codebook.tiles[..];
        for block in &mut self.blocks {
            let tiles;
            (tiles, remaining) = remaining.split_at(BLOCK_TILES * dimension_count);
            // −0 is the additive identity, so the compiler drops the first addition.
            let sums = [f32x4::splat(-0.0); BLOCK_TILES];
            *block = accumulate_squares::<WEIGHTED>(sums, tiles, dimension_count, prefix, feature_weights);
            min = min.min(block.min);
        }
        min
    }

    /// With many dimensions, abandons a block once its partial sums exceed the second-best distance so far.
    /// A sum of squares only grows, so the two best nodes are still exact.
    #[inline(always)]
    fn compute_pruned_distances<const WEIGHTED: bool>(&mut self, codebook: &Codebook, sample: &[f32]) -> u32x4 {
        let dimension_count = sample.len();
        let prefix_length = if dimension_count < MIN_PRUNING_DIMENSIONS { dimension_count } else { STAGE_DIMENSIONS };
        let min = self.compute_distances::<WEIGHTED>(codebook, &sample[..prefix_length], dimension_count);
        if prefix_length == dimension_count {
            return min;
        }
        // Starting at the block with the best prefix gives a tight bound at once.
        let mut index = codebook.get_tile_and_lane(self.select_nearest(codebook, min).coordinates).0 / BLOCK_TILES;
        let mut min = u32x4::splat(u32::MAX);
        let mut bound = min;
        for _ in 0..self.blocks.len() {
            let (mut block, mut start) = (self.blocks[index], prefix_length);
            while start < dimension_count && block.min.simd_le(bound).any() {
                let stage = start..dimension_count.min(start + STAGE_DIMENSIONS);
                let tiles = &codebook.tiles[index * BLOCK_TILES * dimension_count + start..];
                start = stage.end;
                block = accumulate_squares::<WEIGHTED>(
                    cast(block.distances),
                    tiles,
                    dimension_count,
                    &sample[stage.clone()],
                    &codebook.feature_weights[stage],
                );
            }
            if start == dimension_count {
                min = min.min(block.min);
                bound = splat_second_min(min);
            }
            self.blocks[index] = block;
            index = if index + 1 == self.blocks.len() { 0 } else { index + 1 };
        }
        min
    }

    #[inline(always)]
    fn select_nearest(&self, codebook: &Codebook, min_per_lane: u32x4) -> Bmu {
        let min = min_per_lane.reduce_min();
        let target = u32x4::splat(min);
        let mut max_rank = u32x4::splat(0);
        for (block, ranks) in self.blocks.iter().zip(&self.ranks) {
            if block.min.simd_eq(target).any() {
                for (distances, &ranks) in block.distances.iter().zip(ranks) {
                    max_rank = max_rank.max(distances.simd_eq(target) & ranks);
                }
            }
        }
        let rank = max_rank.reduce_max() as usize;
        let coordinates = NodeCoordinates { column: rank >> 16, row: rank & 0xffff };
        Bmu { node: codebook.size.get_index(coordinates), coordinates, squared_distance: f32::from_bits(min) }
    }
}

/// Adds the squared differences from `sample` to a block whose tiles start `stride` vectors apart.
#[inline(always)]
fn accumulate_squares<const WEIGHTED: bool>(
    mut sums: [f32x4; BLOCK_TILES],
    tiles: &[f32x4],
    stride: usize,
    sample: &[f32],
    feature_weights: &[f32],
) -> Block {
    let count = sample.len();
    let (a, b, c, d) =
        (&tiles[..count], &tiles[stride..][..count], &tiles[2 * stride..][..count], &tiles[3 * stride..][..count]);
    let feature_weights = &feature_weights[..count];
    for dimension in 0..count {
        let (value, feature_weight) = (f32x4::splat(sample[dimension]), feature_weights[dimension]);
        sums[0] += square_difference::<WEIGHTED>(value, a[dimension], feature_weight);
        sums[1] += square_difference::<WEIGHTED>(value, b[dimension], feature_weight);
        sums[2] += square_difference::<WEIGHTED>(value, c[dimension], feature_weight);
        sums[3] += square_difference::<WEIGHTED>(value, d[dimension], feature_weight);
    }
    Block::new(cast(sums))
}

#[inline(always)]
fn splat_second_min(lanes: u32x4) -> u32x4 {
    let [a, b, c, d] = lanes.to_array();
    u32x4::splat(a.max(b).min(c.max(d)).min(a.min(b).max(c.min(d))))
}

/// `WEIGHTED` applies `feature_weight`, and a weight of 0 to a missing `value`.
#[inline(always)]
fn square_difference<const WEIGHTED: bool>(value: f32x4, weight: f32x4, feature_weight: f32) -> f32x4 {
    let is_present = value.simd_eq(value);
    // Multiplied by 0 instead of masked, so that padding lanes stay NaN.
    let difference = if WEIGHTED {
        ((value & is_present) - weight) * (f32x4::splat(feature_weight) & is_present)
    } else {
        value - weight
    };
    difference * difference
}
