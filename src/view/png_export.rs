//! A picture in the map's colors, at full size, as the parts of a PNG file.
//!
//! It is encoded row by row, because iOS limits the area of a canvas to far less than the largest picture. The caller
//! compresses the scanlines, which a browser does natively.

use super::input::ViewInput;
use super::quantizer::ColorQuantizer;
use crate::data::Picture;
use crate::error::{Error, Result};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const INDEXED_COLOR_TYPE: u8 = 3;
const RGBA_COLOR_TYPE: u8 = 6;
const NO_FILTER: u8 = 0;
static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The file is the header, the zlib stream of all scanlines in `IDAT` chunks, and an empty `IEND` chunk.
pub struct PngExport {
    quantizer: ColorQuantizer,
    width: usize,
    height: usize,
    /// `None` for RGBA.
    bits_per_index: Option<usize>,
}

impl PngExport {
    /// Uses the palette as it is now. `width` and `height` are those of the original.
    pub fn new(input: &ViewInput, width: usize, height: usize) -> Result<Self> {
        Picture::check_size(width, height)?;
        let picture = input.source.as_picture().ok_or(Error::NotLoaded { input: "picture" })?;
        let quantizer = ColorQuantizer::new(input);
        let bits_per_index =
            [2, 4, 8].into_iter().find(|bits| picture.is_opaque && quantizer.node_colors.len() <= 1 << bits);
        Ok(Self { quantizer, width, height, bits_per_index })
    }

    /// Everything before the image data.
    pub fn encode_header(&self) -> Vec<u8> {
        let (bit_depth, color_type) =
            self.bits_per_index.map_or((8, RGBA_COLOR_TYPE), |bits| (bits as u8, INDEXED_COLOR_TYPE));
        let size = [self.width, self.height].map(|side| (side as u32).to_be_bytes());
        let header = Self::encode_chunk("IHDR", &[size.as_flattened(), &[bit_depth, color_type, 0, 0, 0]].concat());
        let palette = self.bits_per_index.map(|_| {
            let channels: Vec<_> = self.quantizer.node_colors.iter().flat_map(|color| &color[..3]).copied().collect();
            Self::encode_chunk("PLTE", &channels)
        });
        [SIGNATURE, &header, &palette.unwrap_or_default()].concat()
    }

    /// Takes whole rows of the original. Each pixel gets the color of its BMU, and keeps its alpha.
    pub fn encode_scanlines(&mut self, rgba: &[u8]) -> Vec<u8> {
        let (quantizer, mut scanlines) = (&mut self.quantizer, Vec::new());
        for row in rgba.as_chunks::<4>().0.chunks_exact(self.width) {
            scanlines.push(NO_FILTER);
            match self.bits_per_index {
                Some(bits) => scanlines.extend(row.chunks(8 / bits).map(|pixels| {
                    let packed = pixels.iter().fold(0, |packed, &pixel| packed << bits | quantizer.find_node(pixel));
                    (packed << (8 - bits * pixels.len())) as u8
                })),
                None => scanlines.extend(row.iter().flat_map(|&pixel| {
                    let node = quantizer.find_node(pixel);
                    let [red, green, blue, _] = quantizer.node_colors[node];
                    [red, green, blue, pixel[3]]
                })),
            }
        }
        scanlines
    }

    /// Adds the length, `chunk_type` and the checksum to `data`.
    pub fn encode_chunk(chunk_type: &str, data: &[u8]) -> Vec<u8> {
        let body = [chunk_type.as_bytes(), data].concat();
        [&(data.len() as u32).to_be_bytes()[..], &body, &CRC.checksum(&body).to_be_bytes()].concat()
    }
}
