//! A picture's pixels as samples, weighted by alpha.

use super::color_set::{Color, ColorSet, snap_color};
use super::dataset::Dataset;
use super::limits::MAX_PIXELS;
use crate::error::{Error, Result};
use crate::memory::check_available_memory;
use std::collections::HashMap;

/// A larger picture is downsampled to at most this many pixels.
const MAX_SAMPLES: usize = 300_000;
/// From this alpha on, premultiplication moves a channel by at most 2.
const MIN_RELIABLE_ALPHA: u8 = 128;
/// How many reliable pixels the others are compared with, in a picture of many colors.
const MAX_REFERENCE_COLORS: usize = 256;

/// A downsampled picture: the samples of a run, and what a figure repaints.
#[derive(Clone)]
pub struct Picture {
    pub(crate) width: usize,
    pub(crate) pixels: Vec<Color>,
    /// Whether every pixel of the full-size picture is opaque.
    pub(crate) is_opaque: bool,
    /// All of the full-size picture's colors, if it has few.
    pub(crate) exact_colors: Option<Vec<Color>>,
    pub(super) dataset: Dataset,
    /// The mean alpha, from 0 to 1, of the block that each pixel stands for.
    pub(super) opacities: Vec<f32>,
    /// Pixel indices, each repeated in proportion to its opacity.
    pub(super) sample_indices: Vec<u32>,
}

impl Picture {
    /// Takes row-major RGBA bytes, not premultiplied.
    pub fn from_rgba(width: usize, height: usize, rgba: &[u8]) -> Result<Self> {
        let mut builder = PictureBuilder::new(width, height, rgba.len())?;
        for band in rgba.chunks(builder.band_byte_length()) {
            builder.add_band(band)?;
        }
        builder.finish()
    }

    /// Applies [`check_size`](Self::check_size) to the start of an image file, before it is decoded.
    /// A header that is not recognized passes, and is left to the decoder.
    pub fn check_file_header(header: &[u8]) -> Result<()> {
        imagesize::blob_size(header).map_or(Ok(()), |size| Self::check_size(size.width.max(1), size.height.max(1)))
    }

    /// Rejects an empty picture, or one past [`MAX_PIXELS`].
    pub fn check_size(width: usize, height: usize) -> Result<()> {
        match width.saturating_mul(height) {
            0 => Err(Error::InvalidData("the picture has no pixels".into())),
            1..=MAX_PIXELS => Ok(()),
            _ => Err(Error::LimitExceeded {
                quantity: format!("a picture of {width} × {height}"),
                limit: format!("{} megapixels", MAX_PIXELS / 1_000_000),
            }),
        }
    }
}

/// Builds a [`Picture`] from bands of rows, so that the work can be sliced and the input is never copied whole.
pub struct PictureBuilder {
    width: usize,
    height: usize,
    /// Each square block of this side contributes one pixel.
    block_side: usize,
    band_count: usize,
    is_opaque: bool,
    pixels: Vec<Color>,
    opacities: Vec<f32>,
    color_set: Option<ColorSet>,
}

impl PictureBuilder {
    /// `byte_length` is the length of the whole RGBA array.
    pub fn new(width: usize, height: usize, byte_length: usize) -> Result<Self> {
        Picture::check_size(width, height)?;
        if byte_length != 4 * width * height {
            return Err(Error::LengthMismatch { name: "data", expected: 4 * width * height, actual: byte_length });
        }
        let mut block_side = 1;
        while width.div_ceil(block_side) * height.div_ceil(block_side) > MAX_SAMPLES {
            block_side += 1;
        }
        // The color set, a band, and about 50 bytes per sample.
        check_available_memory(
            1,
            (2 << 20) + 4 * width * block_side.min(height) + 50 * MAX_SAMPLES.min(width * height),
        )?;
        let (pixels, opacities) = (Vec::new(), Vec::new());
        Ok(Self {
            width,
            height,
            block_side,
            band_count: 0,
            is_opaque: true,
            pixels,
            opacities,
            color_set: Some(ColorSet::new()),
        })
    }

    /// The length of every band but the last.
    pub fn band_byte_length(&self) -> usize {
        4 * self.width * self.block_side.min(self.height)
    }

    /// Adds the next band of RGBA bytes.
    pub fn add_band(&mut self, rgba: &[u8]) -> Result<()> {
        let Self { width, block_side, band_count: block_row, .. } = *self;
        let band_height = block_side.min(self.height.saturating_sub(block_row * block_side));
        if rgba.len() != 4 * width * band_height || rgba.is_empty() {
            return Err(Error::LengthMismatch { name: "band", expected: 4 * width * band_height, actual: rgba.len() });
        }
        let band = rgba.as_chunks::<4>().0;
        self.color_set = self.color_set.take().and_then(|color_set| color_set.add_pixels(band));
        let is_opaque = band.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255;
        for (block_column, left) in (0..width).step_by(block_side).enumerate() {
            let block_width = block_side.min(width - left);
            // A real pixel, since an average could be a color that the picture lacks. Its position varies from block
            // to block, so that fine stripes do not alias.
            let (x, y) = ((block_row + block_column / 2) % block_width, (block_column + block_row / 2) % band_height);
            let (pixel, opacity) = if is_opaque {
                (band[y * width + left + x], 1.0)
            } else {
                let block = band.chunks_exact(width).flat_map(|row| &row[left..][..block_width]);
                select_by_alpha(block, self.pixels.len(), block_width * band_height)
            };
            self.pixels.push(pixel);
            self.opacities.push(opacity);
        }
        self.band_count += 1;
        self.is_opaque &= is_opaque;
        Ok(())
    }

    /// Requires every band, and at least one visible pixel.
    pub fn finish(self) -> Result<Picture> {
        let Self { mut pixels, opacities, .. } = self;
        let expected = self.height.div_ceil(self.block_side);
        if self.band_count < expected {
            return Err(Error::InvalidData(format!("only {} of {expected} bands were added", self.band_count)));
        }
        let sample_indices = resample_by_weight(&opacities);
        if sample_indices.is_empty() {
            return Err(Error::InvalidData("the picture is wholly transparent, so it has no colours to learn".into()));
        }
        let exact_colors = self.color_set.map(ColorSet::into_colors);
        match &exact_colors {
            Some(colors) => correct_translucent_pixels(&mut pixels, u8::MAX, colors),
            None => {
                let reliable: Vec<_> = pixels.iter().copied().filter(|pixel| pixel[3] >= MIN_RELIABLE_ALPHA).collect();
                let references: Vec<_> =
                    reliable.iter().copied().step_by(reliable.len() / MAX_REFERENCE_COLORS + 1).collect();
                correct_translucent_pixels(&mut pixels, MIN_RELIABLE_ALPHA, &references);
            }
        }
        let to_sample = |&[red, green, blue, alpha]: &Color| {
            if alpha > 0 { [red, green, blue].map(f32::from) } else { [f32::NAN; 3] }
        };
        let dataset = Dataset::from_colors(pixels.iter().map(to_sample).collect::<Vec<_>>().into_flattened(), 255.0);
        let width = self.width.div_ceil(self.block_side);
        Ok(Picture { width, pixels, is_opaque: self.is_opaque, exact_colors, dataset, opacities, sample_indices })
    }
}

/// Returns one of the block's pixels, with a probability in proportion to its alpha, and the block's opacity.
fn select_by_alpha<'a>(
    mut block: impl Iterator<Item = &'a Color> + Clone,
    block_index: usize,
    pixel_count: usize,
) -> (Color, f32) {
    let total_alpha: usize = block.clone().map(|pixel| usize::from(pixel[3])).sum();
    // Multiples of the golden ratio, in 32-bit fixed point, are evenly distributed over any regular subset of blocks.
    let fraction = u64::from((block_index as u32).wrapping_mul(0x9e37_79b9));
    let (threshold, mut cumulative_alpha) = (((fraction * total_alpha as u64) >> 32) as usize, 0);
    let pixel = block.find(|pixel| {
        cumulative_alpha += usize::from(pixel[3]);
        cumulative_alpha > threshold
    });
    (pixel.copied().unwrap_or_default(), total_alpha as f32 / (255 * pixel_count) as f32)
}

/// Systematic resampling. If all nonzero weights are equal, each of their indices appears once.
fn resample_by_weight(weights: &[f32]) -> Vec<u32> {
    let iter_nonzero = || weights.iter().copied().filter(|&weight| weight > 0.0).map(f64::from);
    let min = iter_nonzero().fold(1.0, f64::min);
    let is_uniform = iter_nonzero().all(|weight| weight == min);
    let interval = if is_uniform { min } else { iter_nonzero().sum::<f64>() / MAX_SAMPLES as f64 };
    let (mut indices, mut remainder) = (Vec::new(), interval / 2.0);
    for (index, &weight) in (0..).zip(weights) {
        remainder += f64::from(weight);
        while remainder >= interval {
            indices.push(index);
            remainder -= interval;
        }
    }
    indices
}

/// Replaces the color of each visible pixel below `alpha_limit` with a reference that explains it.
fn correct_translucent_pixels(pixels: &mut [Color], alpha_limit: u8, references: &[Color]) {
    let mut corrections = HashMap::new();
    for pixel in pixels.iter_mut().filter(|pixel| (1..alpha_limit).contains(&pixel[3])) {
        *pixel = *corrections.entry(*pixel).or_insert_with(|| snap_color(*pixel, references));
    }
}
