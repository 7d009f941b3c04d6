//! The bindings behind the public `SomGrid`.

use crate::convert::{
    JsResult, convert_node, generate_seed, js_object, parse_settings, parse_step_count, parse_variant,
};
use js_sys::Array;
use som_grid::params::{Interface, StepTarget};
use som_grid::player::Player;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine(pub(crate) Player);

#[wasm_bindgen]
impl Engine {
    /// Without a seed in `entries` or `fallback_seed`, generates one.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "SettingEntry[]")] entries: &Array,
        is_element: bool,
        fallback_seed: Option<u32>,
    ) -> JsResult<Engine> {
        let settings = parse_settings(entries, if is_element { Interface::Element } else { Interface::Constructor })?;
        let seed = fallback_seed.or(settings.get_seed()).map_or_else(generate_seed, Ok)?;
        Ok(Self(Player::new(settings, seed)?))
    }

    pub fn step(&mut self, count: f64) -> JsResult<()> {
        let count = if count == f64::INFINITY
            && let Some(schedule) = self.0.grid().schedule()
        {
            schedule.iterations - self.0.target_step()
        } else {
            parse_step_count("count", count)?
        };
        Ok(self.0.step(count)?)
    }

    pub fn seek(&mut self, step: f64) -> JsResult<()> {
        let step = self.0.grid().resolve_target(self.parse_target(step)?);
        Ok(self.0.seek(step)?)
    }

    pub fn reset(&mut self) -> JsResult<()> {
        self.0.reset(self.0.grid().params().seed.map_or_else(generate_seed, Ok)?);
        Ok(())
    }

    pub fn pixels(&self) -> Clamped<Vec<u8>> {
        Clamped(self.0.grid().pixels())
    }

    #[wasm_bindgen(js_name = getWeights)]
    pub fn get_weights(&self) -> Vec<f64> {
        self.0.grid().get_weights()
    }

    #[wasm_bindgen(js_name = setWeights)]
    pub fn set_weights(&mut self, weights: &[f64]) -> JsResult<()> {
        Ok(self.0.set_weights(weights)?)
    }

    #[wasm_bindgen(js_name = findBmu, unchecked_return_type = "NodeCoordinates")]
    pub fn find_bmu(&mut self, sample: &[f64]) -> JsResult<JsValue> {
        Ok(convert_node(self.0.grid().size(), self.0.find_bmu(sample)?))
    }

    #[wasm_bindgen(js_name = trainOnSample, unchecked_return_type = "NodeCoordinates")]
    pub fn train_on_sample(&mut self, sample: &[f64]) -> JsResult<JsValue> {
        Ok(convert_node(self.0.grid().size(), self.0.train_on_sample(sample)?))
    }

    #[wasm_bindgen(js_name = computeErrors, unchecked_return_type = "{ quantization: number, topographic: number }")]
    pub fn compute_errors(&mut self) -> JsResult<JsValue> {
        let errors = self.0.compute_errors()?;
        Ok(js_object! { quantization: errors.quantization, topographic: errors.topographic })
    }

    /// Throws unless the demo trains on this kind of data. In the core module, it always throws.
    #[wasm_bindgen(js_name = checkInput)]
    pub fn check_input(
        &self,
        #[wasm_bindgen(unchecked_param_type = "'picture' | 'table'")] input: &str,
    ) -> JsResult<()> {
        Ok(self.0.grid().check_input(parse_variant(input)?)?)
    }

    #[wasm_bindgen(getter)]
    pub fn columns(&self) -> usize {
        self.0.grid().size().columns
    }

    #[wasm_bindgen(getter)]
    pub fn rows(&self) -> usize {
        self.0.grid().size().rows
    }

    #[wasm_bindgen(getter, js_name = dimensionCount)]
    pub fn dimension_count(&self) -> usize {
        self.0.grid().dimension_count()
    }

    #[wasm_bindgen(getter)]
    pub fn iteration(&self) -> f64 {
        self.0.grid().iteration() as f64
    }

    #[wasm_bindgen(getter)]
    pub fn iterations(&self) -> f64 {
        self.0.grid().schedule().map_or(f64::INFINITY, |schedule| schedule.iterations as f64)
    }

    #[wasm_bindgen(getter, js_name = isFinished)]
    pub fn is_finished(&self) -> bool {
        self.0.grid().is_finished()
    }

    #[wasm_bindgen(getter)]
    pub fn seed(&self) -> u32 {
        self.0.grid().seed()
    }
}

impl Engine {
    /// `Infinity` is the end of a run that has one.
    pub(crate) fn parse_target(&self, step: f64) -> JsResult<StepTarget> {
        if step == f64::INFINITY && self.0.grid().schedule().is_some() {
            return Ok(StepTarget::End);
        }
        parse_step_count("step", step).map(StepTarget::Step)
    }
}
