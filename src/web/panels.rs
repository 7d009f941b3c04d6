//! The bindings that only panels use.

use crate::convert::{JsResult, convert_list, convert_node, js_object, pack_color, parse_variant};
use crate::engine::Engine;
use crate::scene::convert_scene;
use js_sys::{Array, Float32Array, Float64Array};
use som_grid::algorithm::Message;
use som_grid::analysis::TopologyStatus;
use som_grid::data::Drawing;
use som_grid::player::EnabledAnalyses;
use som_grid::view::{convert_to_unit_square, find_node, render_error_chart, render_shape_thumbnail};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Choices { lattice: string, wrap: boolean, initial: string, shape: string, scale: string }
export interface NodeDetails {
  coordinates: NodeCoordinates, weights: Float64Array, normalizedWeights: Float32Array, color: Color,
  hitCount?: number, label?: string,
}
export interface ErrorReport {
  status: "untrained" | "folded" | "discontinuous" | "ordered", flippedQuadCount: number,
  quantization: number, topographic: number, quantizationChart: Scene, topographicChart: Scene,
}
export interface Message { template: string, values: number[] }
export interface StepExplanation {
  bmu: NodeCoordinates, node: NodeCoordinates, neighborhoodSize: number, influence: number,
  sample: Float64Array, before: Float64Array, after: Float64Array, neighborhood: Message, update: Message,
  intermediates: { name: string, values: number[] }[],
}"#;

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = enableAnalyses)]
    pub fn enable_analyses(&mut self, assignments: bool, curves: bool) {
        self.0.enable_analyses(EnabledAnalyses { assignments, curves });
    }

    /// The settings that are choices, with their defaults applied.
    #[wasm_bindgen(js_name = getChoices, unchecked_return_type = "Choices")]
    pub fn get_choices(&self) -> JsValue {
        let (grid, params) = (self.0.grid(), self.0.grid().params());
        js_object! {
            lattice: <&str>::from(params.lattice),
            wrap: params.wrap,
            initial: <&str>::from(grid.initialization()),
            shape: <&str>::from(params.get_shape()),
            scale: <&str>::from(params.scale.unwrap_or_default()),
        }
    }

    #[wasm_bindgen(js_name = getDataRanges)]
    pub fn get_data_ranges(&self) -> Vec<f64> {
        self.0.grid().model().get_data_ranges()
    }

    #[wasm_bindgen(js_name = getPalette, unchecked_return_type = "Color[]")]
    pub fn get_palette(&self) -> Array {
        convert_list(self.0.grid().get_palette(), pack_color)
    }

    #[wasm_bindgen(js_name = findNode)]
    pub fn find_node(&self, view: &str, x: f32, y: f32) -> JsResult<Option<usize>> {
        let view = parse_variant(view)?;
        Ok(self.0.get_view_input().and_then(|input| find_node(view, &input, [x, y])))
    }

    #[wasm_bindgen(js_name = getNodeDetails, unchecked_return_type = "NodeDetails | undefined")]
    pub fn get_node_details(&self, node: usize) -> Option<JsValue> {
        let grid = Some(self.0.grid()).filter(|grid| grid.is_loaded() && node < grid.size().node_count())?;
        let label_code = self.0.get_view_input()?.get_majority_labels().and_then(|labels| labels[node]);
        Some(js_object! {
            coordinates: convert_node(grid.size(), node),
            weights: Float64Array::from(&grid.model().get_node_weights(node)[..]),
            normalizedWeights: Float32Array::from(&grid.model().get_normalized_weights(node)[..]),
            color: pack_color(grid.pixels().as_chunks().0[node]),
            hitCount: self.0.assignments().map(|assignments| assignments.hit_counts[node]),
            label: grid.table().zip(label_code).map(|(table, code)| &table.labels.names[code as usize]),
        })
    }

    #[wasm_bindgen(js_name = getErrorReport, unchecked_return_type = "ErrorReport | undefined")]
    pub fn get_error_report(&self) -> Option<JsValue> {
        let (player, status) = (&self.0, self.0.get_topology_status()?);
        let errors = player.assignments()?.errors;
        let render_chart = |get_error| {
            convert_scene(render_error_chart(
                player.curves(),
                get_error,
                player.get_timeline_length(),
                player.grid().iteration(),
            ))
        };
        Some(js_object! {
            status: <&str>::from(status),
            flippedQuadCount: if let TopologyStatus::Folded { quad_count } = status { quad_count } else { 0 },
            quantization: errors.quantization,
            topographic: errors.topographic,
            quantizationChart: render_chart(|errors| errors.quantization),
            topographicChart: render_chart(|errors| errors.topographic),
        })
    }

    #[wasm_bindgen(js_name = traceStep)]
    pub fn trace_step(&mut self) -> JsResult<()> {
        Ok(self.0.trace_step()?)
    }

    /// What the traced step did to `node`, or else to its BMU.
    #[wasm_bindgen(js_name = explainStep, unchecked_return_type = "StepExplanation | undefined")]
    pub fn explain_step(&self, node: Option<usize>) -> Option<JsValue> {
        let (grid, trace) = (self.0.grid(), self.0.trace()?);
        let node = node.filter(|&node| node < grid.size().node_count()).unwrap_or(trace.bmu);
        let (before, explanation) = grid.explain_update(trace, node);
        let convert_message = |message: Message| js_object! { template: message.template, values: convert_list(message.values, f64::from) };
        Some(js_object! {
            bmu: convert_node(grid.size(), trace.bmu),
            node: convert_node(grid.size(), node),
            neighborhoodSize: trace.influences.iter().filter(|&&influence| influence > 0.0).count(),
            influence: trace.influences[node],
            sample: Float64Array::from(&trace.sample[..]),
            before: Float64Array::from(&before[..]),
            after: Float64Array::from(&grid.model().get_node_weights(node)[..]),
            neighborhood: convert_message(explanation.neighborhood),
            update: convert_message(explanation.update),
            intermediates: convert_list(explanation.intermediates, |(name, values)| js_object! { name: name, values: convert_list(values, f64::from) }),
        })
    }

    #[wasm_bindgen(js_name = renderShapeThumbnail, unchecked_return_type = "Scene")]
    pub fn render_shape_thumbnail(&self, shape: &str) -> JsResult<JsValue> {
        Ok(convert_scene(render_shape_thumbnail(parse_variant(shape)?, self.0.grid().params().drawing.as_ref())))
    }

    /// The `drawing` attribute, with a point of the drawable view appended.
    #[wasm_bindgen(js_name = extendDrawing)]
    pub fn extend_drawing(&self, x: f32, y: f32, starts_stroke: bool) -> JsResult<String> {
        let point = convert_to_unit_square([x, y]);
        let Some(mut drawing) = self.0.grid().params().drawing.clone() else {
            return Ok(Drawing::from_point(point).to_string());
        };
        drawing.add_point(point, starts_stroke)?;
        Ok(drawing.to_string())
    }
}
