//! Conversions between JavaScript values and the crate's types.

use js_sys::{Array, Object, Reflect};
use som_grid::data::Color;
use som_grid::data::limits::MAX_STEPS;
use som_grid::map::GridSize;
use som_grid::params::{Interface, SettingValue, ValidSettings};
use strum::VariantArray;
use wasm_bindgen::prelude::*;

pub type JsResult<T> = Result<T, JsError>;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type SettingValue = boolean | number | string | string[];
export type SettingEntry = [name: string, value: SettingValue];
export interface NodeCoordinates { column: number, row: number }
/** 0xRRGGBBAA. */
export type Color = number;
"#;

/// Creates a plain JavaScript object.
macro_rules! js_object {
    ($($name:ident: $value:expr),* $(,)?) => {{
        let object = js_sys::Object::new();
        $($crate::convert::set_property(&object, stringify!($name), wasm_bindgen::JsValue::from($value));)*
        wasm_bindgen::JsValue::from(object)
    }};
}
pub(crate) use js_object;

pub fn set_property(object: &Object, name: &str, value: JsValue) {
    // This cannot fail on a new plain object.
    let _ = Reflect::set(object, &name.into(), &value);
}

pub fn convert_list<T, U: Into<JsValue>>(items: impl IntoIterator<Item = T>, mut convert: impl FnMut(T) -> U) -> Array {
    let array = Array::new();
    for item in items {
        array.push(&convert(item).into());
    }
    array
}

pub fn pack_color(color: Color) -> u32 {
    u32::from_be_bytes(color)
}

pub fn convert_node(size: GridSize, node: usize) -> JsValue {
    let coordinates = size.get_coordinates(node);
    js_object! { column: coordinates.column, row: coordinates.row }
}

/// `entries` is a `SettingEntry[]`.
pub fn parse_settings(entries: &Array, interface: Interface) -> JsResult<ValidSettings> {
    let to_text = |value: JsValue| value.as_string().unwrap_or_default();
    let convert_entry = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        let value = entry.get(1);
        let value = match (value.as_bool(), value.as_f64(), value.as_string()) {
            (Some(flag), ..) => SettingValue::Boolean(flag),
            (_, Some(number), _) => SettingValue::Number(number),
            (.., Some(text)) => SettingValue::Text(text),
            _ => SettingValue::List(value.unchecked_into::<Array>().iter().map(to_text).collect()),
        };
        (to_text(entry.get(0)), value)
    };
    Ok(ValidSettings::from_entries(&entries.iter().map(convert_entry).collect::<Vec<_>>(), interface)?)
}

/// For names that the generated TypeScript types already constrain.
pub fn parse_variant<T: Copy + VariantArray + Into<&'static str>>(name: &str) -> JsResult<T> {
    T::VARIANTS.iter().copied().find(|&variant| variant.into() == name).ok_or_else(|| JsError::new("unknown name"))
}

/// Takes a float, because an integer parameter would silently truncate 1.5 or NaN.
pub fn parse_step_count(name: &str, count: f64) -> JsResult<u64> {
    if count.fract() != 0.0 || !(0.0..=MAX_STEPS.into()).contains(&count) {
        let count = som_grid::format_number(count);
        return Err(JsError::new(&format!("{name} cannot be {count}: it takes a whole number from 0 to {MAX_STEPS}")));
    }
    Ok(count as u64)
}

pub fn generate_seed() -> JsResult<u32> {
    getrandom::u32().map_err(|error| JsError::new(&format!("getrandom failed: {error}; set `seed`")))
}
