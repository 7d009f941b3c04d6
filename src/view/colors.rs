//! Color maps.

use super::scene::Legend;
use crate::data::Color;
use wide::{f32x4, i32x4};

/// For a node with no sample. The page shows through it, light or dark.
pub const EMPTY_COLOR: Color = [128, 128, 128, 30];

/// The colors of the most frequent labels. Further labels reuse them.
pub const LABEL_COLORS: [Color; 10] = [
    [86, 160, 224, 255],
    [240, 160, 40, 255],
    [52, 178, 140, 255],
    [214, 126, 180, 255],
    [232, 104, 76, 255],
    [232, 218, 88, 255],
    [158, 140, 228, 255],
    [160, 214, 222, 255],
    [182, 146, 110, 255],
    [172, 208, 112, 255],
];

#[inline]
fn round_to_byte(value: f32) -> u8 {
    (value + 0.5) as u8
}

/// Converts four colors, with channels from 0 to `channel_max`.
#[inline]
pub fn convert_to_colors(channels: &[f32x4], channel_max: f32) -> [Color; 4] {
    let to_bytes = |channel: usize| {
        let values = channels[channel] * (255.0 / channel_max) + 0.5;
        values.trunc_int().max(i32x4::splat(0)).min(i32x4::splat(255))
    };
    let packed: i32x4 = to_bytes(0) | to_bytes(1) << 8 | to_bytes(2) << 16 | i32x4::splat(255 << 24);
    packed.to_array().map(i32::to_le_bytes)
}

#[inline]
pub fn convert_to_color(channels: [f32; 3], channel_max: f32) -> Color {
    convert_to_colors(&channels.map(f32x4::splat), channel_max)[0]
}

pub fn find_range(values: &[f32]) -> (f32, f32) {
    // Comparisons, because `f32::min` and `f32::max` also handle NaN and are slower in wasm.
    let extend = |(min, max), &value| (if value < min { value } else { min }, if value > max { value } else { max });
    values.iter().fold((f32::MAX, f32::MIN), extend)
}

/// Maps `values` from `(min, max)` onto `ramp`. `to_displayed` converts the ends for the legend.
pub fn apply_ramp(
    values: &[f32],
    (min, max): (f32, f32),
    ramp: &'static [Color],
    to_displayed: &dyn Fn(f32) -> f64,
) -> (Vec<Color>, Legend) {
    let lookup_table: [Color; 256] = std::array::from_fn(|index| {
        let position = index as f32 / 255.0 * (ramp.len() - 1) as f32;
        let stop = (position as usize).min(ramp.len() - 2);
        let (start, end) = (ramp[stop].map(f32::from), ramp[stop + 1].map(f32::from));
        convert_to_color(
            [0, 1, 2].map(|channel| start[channel] + (end[channel] - start[channel]) * (position - stop as f32)),
            255.0,
        )
    });
    let scale = 255.0 / (max - min);
    let colors = values.iter().map(|value| lookup_table[usize::from(round_to_byte((value - min) * scale))]).collect();
    (colors, Legend::Ramp { min: to_displayed(min), max: to_displayed(max), colors: ramp })
}
