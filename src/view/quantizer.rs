//! Maps arbitrary colors to a map's palette.

use super::input::ViewInput;
use super::palette::Palette;
use crate::data::Color;
use crate::map::{BmuSearch, Codebook};

const CACHE_INDEX_BITS: u32 = 18;

/// Holds a copy of the weights, so that training can continue while a picture is processed in parts.
pub struct ColorQuantizer {
    pub node_colors: Vec<Color>,
    codebook: Codebook,
    search: BmuSearch,
    /// A direct-mapped cache from an opaque color to its node. Photos repeat most colors, and its memory is fixed.
    cache: Vec<(u32, u32)>,
}

impl ColorQuantizer {
    /// `input` must be of a picture.
    pub fn new(input: &ViewInput) -> Self {
        let (Palette { node_colors, is_exact }, mut codebook) = (Palette::new(input), input.model.codebook.clone());
        if is_exact {
            let size = codebook.size;
            codebook.fill_with(&mut |node, channel| node_colors[size.get_index(node)][channel].into());
        }
        Self { node_colors, search: BmuSearch::new(&codebook), codebook, cache: vec![(0, 0); 1 << CACHE_INDEX_BITS] }
    }

    /// The node whose color replaces `color`.
    #[inline]
    pub fn find_node(&mut self, [red, green, blue, _]: Color) -> usize {
        let key = u32::from_le_bytes([red, green, blue, 255]);
        let entry = &mut self.cache[(key.wrapping_mul(0x9e37_79b1) >> (32 - CACHE_INDEX_BITS)) as usize];
        if entry.0 != key {
            *entry = (key, self.search.find_bmu(&self.codebook, &[red, green, blue].map(f32::from)).node as u32);
        }
        entry.1 as usize
    }
}
