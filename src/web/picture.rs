//! The bindings that load and export pictures.

use crate::convert::{JsResult, parse_variant};
use crate::engine::Engine;
use som_grid::data::{self, Picture};
use som_grid::{Error, view};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"export type StartPosition = "zero" | "configured" | "current";"#;

#[wasm_bindgen(js_name = checkPictureHeader)]
pub fn check_picture_header(header: &[u8]) -> JsResult<()> {
    Ok(Picture::check_file_header(header)?)
}

#[wasm_bindgen(js_name = checkPictureSize)]
pub fn check_picture_size(width: f64, height: f64) -> JsResult<()> {
    Ok(Picture::check_size(width as usize, height as usize)?)
}

#[wasm_bindgen]
pub struct PictureBuilder(data::PictureBuilder);

#[wasm_bindgen]
impl PictureBuilder {
    #[wasm_bindgen(constructor)]
    pub fn new(width: f64, height: f64, byte_length: f64) -> JsResult<PictureBuilder> {
        Ok(Self(data::PictureBuilder::new(width as usize, height as usize, byte_length as usize)?))
    }

    #[wasm_bindgen(getter, js_name = bandByteLength)]
    pub fn band_byte_length(&self) -> usize {
        self.0.band_byte_length()
    }

    #[wasm_bindgen(js_name = addBand)]
    pub fn add_band(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint8ClampedArray")] rgba: &[u8],
    ) -> JsResult<()> {
        Ok(self.0.add_band(rgba)?)
    }
}

#[wasm_bindgen]
pub struct PngExport(view::PngExport);

#[wasm_bindgen]
impl PngExport {
    #[wasm_bindgen(js_name = encodeHeader, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn encode_header(&self) -> Vec<u8> {
        self.0.encode_header()
    }

    #[wasm_bindgen(js_name = encodeScanlines, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn encode_scanlines(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint8ClampedArray")] rgba: &[u8],
    ) -> Vec<u8> {
        self.0.encode_scanlines(rgba)
    }

    #[wasm_bindgen(js_name = encodeChunk, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn encode_chunk(&self, chunk_type: &str, data: &[u8]) -> Vec<u8> {
        view::PngExport::encode_chunk(chunk_type, data)
    }
}

#[wasm_bindgen]
impl Engine {
    /// Frees `builder`.
    #[wasm_bindgen(js_name = loadPicture)]
    pub fn load_picture(
        &mut self,
        builder: PictureBuilder,
        #[wasm_bindgen(unchecked_param_type = "StartPosition")] position: &str,
    ) -> JsResult<()> {
        Ok(self.0.load_picture(builder.0.finish()?, parse_variant(position)?)?)
    }

    #[wasm_bindgen(js_name = createPngExport)]
    pub fn create_png_export(&self, width: usize, height: usize) -> JsResult<PngExport> {
        let input = self.0.grid().get_view_input().ok_or(Error::NotLoaded { input: "picture" })?;
        Ok(PngExport(view::PngExport::new(&input, width, height)?))
    }
}
