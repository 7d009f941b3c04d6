//! The Gaussian around a BMU, truncated at three radii.
//!
//! It is separable: a node's influence is a factor for its column times a factor for its row.

use crate::map::{HEX_ROW_SPACING, Lattice, NodeCoordinates};
use std::ops::Range;
use wide::{f32x4, u32x4};

const CUTOFF_RADII: f64 = 3.0;
/// Slightly below e^−4.5, the Gaussian at the cutoff, so that rounding keeps a node that lies exactly on it.
const MIN_INFLUENCE: f32 = 0.011_108_9;

/// The factors for the four half cells that a tile spans along one axis.
type TileFactors = [f32; 4];

#[derive(Clone)]
pub struct GaussianNeighborhood {
    lattice: Lattice,
    radius: f64,
    horizontal: AxisKernel,
    vertical: AxisKernel,
}

impl GaussianNeighborhood {
    pub fn new(lattice: Lattice, radius: f64) -> Self {
        let horizontal = AxisKernel::new(lattice.size.columns, lattice.wrap);
        let vertical = AxisKernel::new(lattice.size.rows, lattice.wrap);
        let mut neighborhood = Self { lattice, radius, horizontal, vertical };
        neighborhood.set_radius(radius);
        neighborhood
    }

    pub fn radius(&self) -> f64 {
        self.radius
    }

    pub fn set_radius(&mut self, radius: f64) {
        self.radius = radius;
        let cutoff = CUTOFF_RADII * radius + 1e-6;
        // The Gaussian at half a cell, at one hex row and at one cell.
        let half_cell = libm::exp(-0.125 / (radius * radius));
        let hex_row = half_cell * half_cell * half_cell;
        let cell = hex_row * half_cell;
        if self.lattice.is_hex() {
            self.horizontal.fill_factors(cutoff + 0.5, 1, half_cell);
            self.vertical.fill_factors(cutoff / HEX_ROW_SPACING, 2, hex_row);
        } else {
            self.horizontal.fill_factors(cutoff, 2, cell);
            self.vertical.fill_factors(cutoff, 2, cell);
        }
    }

    /// Calls `visit` with the tiles within the cutoff: one window, or up to four on a wrapped lattice.
    #[inline(always)]
    pub fn for_each_window(&self, bmu: NodeCoordinates, rate: f32, mut visit: impl FnMut(Window)) {
        let lattice = self.lattice;
        let (center, tiles_per_row) = (lattice.get_half_cell_offset(bmu), lattice.size.columns.div_ceil(2));
        for quadrant in 0..if lattice.wrap { 4 } else { 1 } {
            let columns = self.horizontal.get_tile_range(bmu.column, quadrant % 2 == 1);
            let rows = self.vertical.get_tile_range(bmu.row, quadrant / 2 == 1);
            if !columns.is_empty() {
                visit(Window {
                    column_factors: self.horizontal.get_factors(&columns, center),
                    row_factors: self.vertical.get_factors(&rows, 2 * bmu.row),
                    first_tile: rows.start * tiles_per_row + columns.start,
                    tiles_per_row,
                    rate,
                });
            }
        }
    }
}

/// A rectangle of tiles, with the factors for its columns and its rows.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    column_factors: &'a [TileFactors],
    row_factors: &'a [TileFactors],
    first_tile: usize,
    tiles_per_row: usize,
    rate: f32,
}

impl Window<'_> {
    /// Calls `visit` with each tile, which is `tile_length` vectors of `tiles`, and its influences times the rate.
    #[inline(always)]
    pub fn for_each_tile(self, tiles: &mut [f32x4], tile_length: usize, mut visit: impl FnMut(&mut [f32x4], f32x4)) {
        let (rate, threshold) = (f32x4::splat(self.rate), f32x4::splat(MIN_INFLUENCE * self.rate));
        let mut start = self.first_tile * tile_length;
        for &factors in self.row_factors {
            let row_factors = f32x4::from_array(factors).shuffle(u32x4::from_array([0, 0, 2, 2])) * rate;
            let mut remaining = &mut tiles[start..][..self.column_factors.len() * tile_length];
            // On a hex lattice the lower half of a tile is shifted by half a cell.
            for &factors in self.column_factors {
                let influence = row_factors * f32x4::from_array(factors).shuffle(u32x4::from_array([0, 2, 1, 3]));
                let tile;
                (tile, remaining) = remaining.split_at_mut(tile_length);
                visit(tile, influence & influence.simd_ge(threshold));
            }
            start += self.tiles_per_row * tile_length;
        }
    }
}

/// The Gaussian along one axis, laid out so that a step only takes a slice of it.
#[derive(Clone)]
struct AxisKernel {
    length: usize,
    wrap: bool,
    /// The cutoff, in nodes.
    half_width: usize,
    /// One per signed offset from the BMU, in half cells.
    factors: Vec<f32>,
}

impl AxisKernel {
    fn new(length: usize, wrap: bool) -> Self {
        Self { length, wrap, half_width: 0, factors: vec![0.0; 4 * length + 8] }
    }

    /// Sets every `stride`th offset to `base` to the power 0, 1, 4, 9…, up to `cutoff` nodes.
    /// With a stride of 2, each odd offset repeats the one before it.
    fn fill_factors(&mut self, cutoff: f64, stride: usize, base: f64) {
        self.half_width = (cutoff as usize).min(self.length);
        // A tile can extend one node past the cutoff.
        let max_offset = (2 * self.half_width + 3).min(if self.wrap { self.length } else { 2 * self.length });
        let (mut offset, mut value, mut ratio) = (0, 1.0, base);
        while offset <= max_offset {
            let factor = if value < f64::from(MIN_INFLUENCE) { 0.0 } else { value as f32 };
            self.set_factor(offset, stride, factor);
            if self.wrap {
                self.set_factor(2 * self.length - offset, stride, factor);
            }
            (offset, value, ratio) = (offset + stride, value * ratio, ratio * (base * base));
        }
    }

    #[inline]
    fn set_factor(&mut self, offset: usize, stride: usize, factor: f32) {
        let origin = self.factors.len() / 2;
        for index in [origin + offset, origin - offset] {
            (self.factors[index], self.factors[index + stride - 1]) = (factor, factor);
        }
    }

    /// The factors for `tiles`, with the BMU at `center` half cells.
    #[inline(always)]
    fn get_factors(&self, tiles: &Range<usize>, center: usize) -> &[TileFactors] {
        let origin = self.factors.len() / 2 - center;
        self.factors[origin + 4 * tiles.start..origin + 4 * tiles.end].as_chunks().0
    }

    /// The tiles that hold a node within the cutoff, on this side of a wrapped edge or past it.
    #[inline(always)]
    fn get_tile_range(&self, center: usize, is_past_edge: bool) -> Range<usize> {
        let Self { length, half_width, .. } = *self;
        let covers_axis = self.wrap && 2 * half_width + 2 >= length;
        let half_width = if covers_axis { length } else { half_width };
        match (is_past_edge, covers_axis) {
            (false, _) => center.saturating_sub(half_width) / 2..(center + half_width).min(length - 1) / 2 + 1,
            (true, false) if center < half_width => (center + length - half_width) / 2..length.div_ceil(2),
            (true, false) if center + half_width >= length => 0..(center + half_width - length) / 2 + 1,
            (true, _) => 0..0,
        }
    }
}
