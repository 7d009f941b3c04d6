//! The first article's rule: blend the sample into a 3×3 window, in CMYK.

use super::rule::LearningRule;
use super::schedule::Schedule;
use super::trace::{Message, StepTrace, UpdateExplanation};
use crate::map::{Bmu, BmuSearch, Codebook, Lattice, NodeCoordinates, Topology};
use wide::f32x4;

const SAMPLE_WEIGHT: f64 = 0.1;
const TOTAL_WEIGHT: f64 = 1.1;
/// 5 × the maximum `f32` rounding error per channel.
const ROUNDING_TOLERANCE: f32 = 1e-3;

type Rgb = [f32; 3];

/// Requires three byte-valued dimensions and a square, unwrapped lattice.
#[derive(Clone)]
pub struct Classic {
    pub lattice: Lattice,
}

impl LearningRule for Classic {
    fn create_topology(&self) -> Topology {
        Topology::Lattice(self.lattice)
    }

    fn get_schedule(&self) -> Option<&Schedule> {
        None
    }

    fn get_radius_and_rate(&self, _step: u64) -> (f64, f64) {
        (1.0, SAMPLE_WEIGHT / TOTAL_WEIGHT)
    }

    fn train(
        &mut self,
        codebook: &mut Codebook,
        _: &mut Topology,
        search: &mut BmuSearch,
        sample: &[f32],
        _step: u64,
    ) -> Bmu {
        let bmu = search.find_bmu(codebook, sample);
        blend_window(codebook, bmu.coordinates, [sample[0], sample[1], sample[2]]);
        bmu
    }

    fn get_last_neighborhood(&self, codebook: &Codebook, bmu: Bmu) -> (f64, Vec<f32>) {
        let get_influence = |node| u8::from(self.lattice.are_neighbors(node, bmu.coordinates)).into();
        (1.0, codebook.size.iter_coordinates().map(get_influence).collect())
    }

    fn explain_update(&self, trace: &StepTrace, node: usize) -> UpdateExplanation {
        let old: Vec<f32> = trace.previous_codebook.get_vector(self.lattice.size.get_coordinates(node)).collect();
        let [old, sample] = [&old, &trace.normalized_sample].map(|color| [color[0], color[1], color[2]]);
        let colors = [convert_to_cmyk(old), convert_to_cmyk(sample), blend_in_cmyk(old, sample)];
        let inks =
            ["cyan", "magenta", "yellow", "black"].into_iter().enumerate().filter(|_| trace.influences[node] > 0.0);
        UpdateExplanation {
            neighborhood: Message { template: "the block around it", values: Vec::new() },
            update: Message {
                template: "goes into CMYK, where each ink becomes (before + {0} × sample) / {1}, and back to RGB",
                values: vec![SAMPLE_WEIGHT, TOTAL_WEIGHT],
            },
            intermediates: inks.map(|(ink, name)| (name, colors.map(|color| color[ink]))).collect(),
        }
    }
}

fn convert_to_cmyk(rgb: Rgb) -> [f64; 4] {
    let [r, g, b] = rgb.map(|channel| f64::from(channel) / 255.0);
    let max = r.max(g).max(b);
    if max == 0.0 {
        return [0.0, 0.0, 0.0, 1.0];
    }
    [1.0 - r / max, 1.0 - g / max, 1.0 - b / max, 1.0 - max]
}

/// The order of these `f64` operations determines the last bit.
fn blend_in_cmyk(old: Rgb, sample: Rgb) -> [f64; 4] {
    let (old, sample) = (convert_to_cmyk(old), convert_to_cmyk(sample));
    std::array::from_fn(|ink| (old[ink] + SAMPLE_WEIGHT * sample[ink]) / TOTAL_WEIGHT)
}

#[cold]
fn blend_exactly(old: Rgb, sample: Rgb) -> Rgb {
    let [c, m, y, k] = blend_in_cmyk(old, sample);
    [c, m, y].map(|ink| (255.0 * (1.0 - ink) * (1.0 - k)).round() as f32)
}

/// Returns the maximum channel, 255 (1 − K), and each channel divided by it: 1 − C, 1 − M and 1 − Y.
#[inline(always)]
fn normalize_channels([r, g, b]: [f32x4; 3]) -> (f32x4, [f32x4; 3]) {
    let max = r.fast_max(g).fast_max(b);
    let one_if_black = max.simd_eq(f32x4::ZERO) & f32x4::ONE;
    let inverse = f32x4::ONE / (max + one_if_black);
    (max, [(r + one_if_black) * inverse, (g + one_if_black) * inverse, (b + one_if_black) * inverse])
}

/// Blends four cells at a time in `f32`. A result within the tolerance of a half, about one channel in 500, is
/// recomputed exactly.
fn blend_window(codebook: &mut Codebook, bmu: NodeCoordinates, sample: Rgb) {
    let (sample_max, sample_ratios) = normalize_channels(sample.map(f32x4::splat));
    let sample_weight = f32x4::splat(SAMPLE_WEIGHT as f32);
    let (size, tiles_per_row) = (codebook.size, codebook.tiles_per_row());
    let get_tile_range =
        |center: usize, length: usize| center.saturating_sub(1) / 2..(center + 1).min(length - 1) / 2 + 1;
    let get_window_mask = |lane_offsets: [f32; 4], tile: usize, center: usize| {
        let offsets = f32x4::from_array(lane_offsets) + f32x4::splat((2 * tile as i32 - center as i32) as f32);
        offsets.abs().simd_le(f32x4::ONE)
    };
    for tile_row in get_tile_range(bmu.row, size.rows) {
        for tile_column in get_tile_range(bmu.column, size.columns) {
            let is_inside = get_window_mask([0.0, 1.0, 0.0, 1.0], tile_column, bmu.column)
                & get_window_mask([0.0, 0.0, 1.0, 1.0], tile_row, bmu.row);
            let tile = &mut codebook.tiles.as_chunks_mut::<3>().0[tile_row * tiles_per_row + tile_column];
            let old = *tile;
            let (old_max, old_ratios) = normalize_channels(old);
            let scale =
                (old_max + sample_weight * sample_max) * f32x4::splat((1.0 / (TOTAL_WEIGHT * TOTAL_WEIGHT)) as f32);
            let mut is_uncertain = f32x4::ZERO;
            for channel in 0..3 {
                let value = (old_ratios[channel] + sample_weight * sample_ratios[channel]) * scale;
                let rounded = value.round_ties_even();
                is_uncertain |= (value - rounded).abs().simd_gt(f32x4::splat(0.5 - ROUNDING_TOLERANCE));
                tile[channel] = is_inside.select(rounded, old[channel]);
            }
            let mut lanes = (is_uncertain & is_inside).to_bitmask();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                let exact = blend_exactly(old.map(|channel| channel.as_array()[lane]), sample);
                tile.iter_mut().zip(exact).for_each(|(channel, value)| channel.as_mut_array()[lane] = value);
                lanes &= lanes - 1;
            }
        }
    }
}
