//! The distinct colors of a picture, without the rounding errors of premultiplied alpha.
//!
//! A canvas stores `channel × alpha` in 8 bits, so a channel read back from it is only known to within `255 / alpha`.

use std::collections::HashSet;

/// Red, green, blue and alpha.
pub type Color = [u8; 4];

/// A picture with more colors than this has no exact palette.
pub const MAX_EXACT_COLORS: usize = 1024;
/// Bounds the time spent on translucent pixels.
const MAX_TRANSLUCENT_VALUES: usize = 1 << 16;

/// Whether premultiplication can explain the difference between `a` and `b`.
fn are_indistinguishable(a: Color, b: Color) -> bool {
    let get_tolerance = |[.., alpha]: Color| if alpha == u8::MAX { 0 } else { 255_u16.div_ceil(alpha.into()) };
    let tolerance = get_tolerance(a) + get_tolerance(b);
    (0..3).all(|channel| u16::from(a[channel].abs_diff(b[channel])) <= tolerance)
}

/// Ignores alpha.
pub fn compute_squared_rgb_distance(a: Color, b: Color) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}

/// The nearest of `references` that `color` cannot be distinguished from, with the alpha of `color`.
pub fn snap_color(color: Color, references: &[Color]) -> Color {
    let get_distance = |reference: &&Color| compute_squared_rgb_distance(color, **reference);
    let nearest =
        references.iter().filter(|&&reference| are_indistinguishable(color, reference)).min_by_key(get_distance);
    nearest.map_or(color, |&[red, green, blue, _]| [red, green, blue, color[3]])
}

/// Collects colors until there are too many.
pub struct ColorSet {
    opaque: Vec<Color>,
    /// Each is the most opaque of the pixels that it stands for.
    translucent: Vec<Color>,
    /// One bit per RGB value. A hash set would be too slow for a large photo with few colors, such as a gray one.
    seen_opaque: Vec<u32>,
    seen_translucent: HashSet<Color>,
}

impl ColorSet {
    pub fn new() -> Self {
        Self {
            opaque: Vec::new(),
            translucent: Vec::new(),
            seen_opaque: vec![0; (1 << 24) / 32],
            seen_translucent: HashSet::new(),
        }
    }

    /// `None` once there are too many colors.
    pub fn add_pixels(mut self, pixels: &[Color]) -> Option<Self> {
        let mut previous = [0; 4];
        for &pixel in pixels {
            if pixel == std::mem::replace(&mut previous, pixel) || !self.mark_seen(pixel) {
                continue;
            }
            self.add_color(pixel);
            if self.opaque.len() + self.translucent.len() > MAX_EXACT_COLORS
                || self.seen_translucent.len() > MAX_TRANSLUCENT_VALUES
            {
                return None;
            }
        }
        Some(self)
    }

    pub fn into_colors(self) -> Vec<Color> {
        [self.opaque, self.translucent].concat()
    }

    /// Returns whether `pixel` is visible and new.
    fn mark_seen(&mut self, pixel: Color) -> bool {
        match pixel[3] {
            0 => false,
            u8::MAX => {
                let rgb = u32::from_le_bytes(pixel) & 0xff_ffff;
                let (word, mask) = (&mut self.seen_opaque[rgb as usize / 32], 1 << (rgb % 32));
                std::mem::replace(word, *word | mask) & mask == 0
            }
            _ => self.seen_translucent.insert(pixel),
        }
    }

    fn add_color(&mut self, color: Color) {
        let explains_color = |&known: &Color| known[3] >= color[3] && are_indistinguishable(known, color);
        if self.opaque.iter().chain(&self.translucent).any(explains_color) {
            return;
        }
        self.translucent.retain(|&known| !are_indistinguishable(known, color));
        if color[3] == u8::MAX { &mut self.opaque } else { &mut self.translucent }.push(color);
    }
}
