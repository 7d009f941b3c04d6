//! The bindings that the element plays a run with.

use crate::convert::{JsResult, js_object, parse_settings, parse_variant};
use crate::engine::Engine;
use js_sys::Array;
use som_grid::params::{Interface, StepTarget};
use som_grid::player::SliderRange;
use som_grid::view::CellLayout;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface PlayerState {
  isRunning: boolean, isBusy: boolean, isSeeking: boolean, hasLongWork: boolean, isExternallyModified: boolean,
  progress?: number, targetStep: number, timelineLength: number, version: number, assignmentsVersion?: number,
  radius: number, rate: number, cellAspectRatio: number,
}
export interface SliderRange {
  value: number, isAdaptive: boolean, min: number, max: number, step: number, previous: number, next: number,
}"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn get_time_ms() -> f64;
}

#[wasm_bindgen]
impl Engine {
    pub fn configure(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SettingEntry[]")] entries: &Array,
    ) -> JsResult<()> {
        Ok(self.0.configure(parse_settings(entries, Interface::Element)?)?)
    }

    pub fn start(&mut self) {
        self.0.start();
    }

    pub fn stop(&mut self) {
        self.0.stop();
    }

    #[wasm_bindgen(js_name = resetClock)]
    pub fn reset_clock(&mut self) {
        self.0.reset_clock();
    }

    #[wasm_bindgen(js_name = requestSeek)]
    pub fn request_seek(&mut self, step: f64) -> JsResult<()> {
        self.0.request_seek(self.parse_target(step)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = finishSeek)]
    pub fn finish_seek(&mut self) {
        self.0.finish_seek();
    }

    /// The argument of `requestSeek` that restores the current target, on data of any length.
    #[wasm_bindgen(getter)]
    pub fn target(&self) -> f64 {
        match self.0.target() {
            StepTarget::Step(step) => step as f64,
            StepTarget::End => f64::INFINITY,
        }
    }

    /// Works for about `budget_ms` at most.
    #[wasm_bindgen(js_name = runFrame)]
    pub fn run_frame(&mut self, time_ms: f64, budget_ms: f64) {
        let deadline = get_time_ms() + budget_ms;
        self.0.run_frame(time_ms, &|| get_time_ms() < deadline);
    }

    #[wasm_bindgen(js_name = getState, unchecked_return_type = "PlayerState")]
    pub fn get_state(&self) -> JsValue {
        let (player, grid) = (&self.0, self.0.grid());
        let (radius, rate) = grid.get_radius_and_rate();
        js_object! {
            isRunning: player.is_running(),
            isBusy: player.is_busy(),
            isSeeking: player.is_seeking(),
            hasLongWork: player.has_long_work(),
            isExternallyModified: grid.is_externally_modified(),
            progress: player.get_progress(),
            targetStep: player.target_step() as f64,
            timelineLength: player.get_timeline_length() as f64,
            version: player.version(),
            assignmentsVersion: player.assignments_version(),
            radius: radius,
            rate: rate,
            cellAspectRatio: CellLayout::for_model(grid.model()).get_aspect_ratio(),
        }
    }

    #[wasm_bindgen(js_name = getSliderRange, unchecked_return_type = "SliderRange | undefined")]
    pub fn get_slider_range(&self, attribute_name: &str) -> JsResult<JsValue> {
        Ok(SliderRange::new(self.0.grid(), parse_variant(attribute_name)?).map_or(JsValue::UNDEFINED, |range| {
            js_object! {
                value: range.value,
                isAdaptive: range.is_adaptive,
                min: range.min,
                max: range.max,
                step: range.step,
                previous: range.previous,
                next: range.next,
            }
        }))
    }
}
