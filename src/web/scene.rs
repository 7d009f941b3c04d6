//! Scenes as JavaScript objects, with their marks in typed arrays.

use crate::convert::{JsResult, convert_list, js_object, pack_color, parse_variant};
use crate::engine::Engine;
use js_sys::{Float32Array, Uint8ClampedArray, Uint32Array};
use som_grid::view::{Layer, Legend, Marks, Output, Scene};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Polygon { /** x and y per vertex. */ vertices: Float32Array, color: Color }
export interface TextMark { content: string, x: number, y: number, fontSize: number, maxWidth: number }
export type Marks =
  | { kind: "image", image: ImageData }
  | { kind: "circles", /** x, y and radius per circle. */ circles: Float32Array, /** Per circle, or empty. */ colors: Uint32Array }
  | { kind: "lines", /** x and y of both ends per line. */ lines: Float32Array }
  | { kind: "polygons", polygons: Polygon[] }
  | { kind: "texts", texts: TextMark[] };
export interface Layer { role: string, /** The accent, if absent. */ color?: Color, lineWidth: number, halo?: Color, marks: Marks }
export type Legend =
  | { kind: "ramp", min: number, max: number, colors: Color[] }
  | { kind: "labels", labels: { name: string, color: Color }[] };
export interface Scene { aspectRatio: number, hasBackground: boolean, layers: Layer[], legend?: Legend }"#;

#[wasm_bindgen]
impl Engine {
    /// `undefined` until the view has what it needs.
    #[wasm_bindgen(js_name = renderView, unchecked_return_type = "Scene | undefined")]
    pub fn render_view(
        &self,
        view: &str,
        dimension: usize,
        width: usize,
        is_vector: bool,
        selected_node: Option<usize>,
    ) -> JsResult<JsValue> {
        let (view, output) =
            (parse_variant(view)?, if is_vector { Output::Vector(width) } else { Output::Raster(width) });
        let Some(mut input) = self.0.get_view_input() else { return Ok(JsValue::UNDEFINED) };
        (input.dimension, input.output, input.selected_node) = (dimension, output, selected_node);
        Ok(crate::render_view(view, &input).map_or(JsValue::UNDEFINED, convert_scene))
    }
}

pub fn convert_scene(scene: Scene) -> JsValue {
    js_object! {
        aspectRatio: scene.aspect_ratio,
        hasBackground: scene.has_background,
        layers: convert_list(&scene.layers, convert_layer),
        legend: scene.legend.as_ref().map(convert_legend),
    }
}

fn convert_layer(layer: &Layer) -> JsValue {
    let style = layer.role.get_style();
    js_object! {
        role: <&str>::from(layer.role),
        color: style.color.map(pack_color),
        lineWidth: style.line_width,
        halo: style.halo.map(pack_color),
        marks: convert_marks(&layer.marks),
    }
}

fn convert_marks(marks: &Marks) -> JsValue {
    match marks {
        Marks::Image(image) => {
            let pixels = Uint8ClampedArray::from(image.pixels.as_flattened());
            js_object! { kind: "image", image: ImageData::new_with_js_u8_clamped_array(&pixels, image.width as u32).ok() }
        }
        Marks::Circles(circles) => {
            let values: Vec<_> =
                circles.iter().map(|circle| [circle.center[0], circle.center[1], circle.radius]).collect();
            let colors: Vec<_> = circles.iter().filter_map(|circle| circle.color.map(pack_color)).collect();
            js_object! { kind: "circles", circles: Float32Array::from(values.as_flattened()), colors: Uint32Array::from(&colors[..]) }
        }
        Marks::Lines(lines) => {
            js_object! { kind: "lines", lines: Float32Array::from(lines.as_flattened().as_flattened()) }
        }
        Marks::Polygons(polygons) => js_object! {
            kind: "polygons",
            polygons: convert_list(polygons, |polygon| js_object! {
                vertices: Float32Array::from(polygon.vertices.as_flattened()),
                color: pack_color(polygon.color),
            }),
        },
        Marks::Texts(texts) => js_object! {
            kind: "texts",
            texts: convert_list(texts, |text| js_object! {
                content: &text.content,
                x: text.center[0],
                y: text.center[1],
                fontSize: text.font_size,
                maxWidth: text.max_width,
            }),
        },
    }
}

fn convert_legend(legend: &Legend) -> JsValue {
    match legend {
        Legend::Ramp { min, max, colors } => {
            js_object! { kind: "ramp", min: *min, max: *max, colors: convert_list(*colors, |&color| pack_color(color)) }
        }
        Legend::Labels(labels) => js_object! {
            kind: "labels",
            labels: convert_list(labels, |(name, color)| js_object! { name: name, color: pack_color(*color) }),
        },
    }
}
