//! Prints the catalog of settings, demos and views as a TypeScript module.
//!
//! The build bundles it into the element, which must lay itself out before its wasm has loaded.

use serde_json::{Map, Value, json};
use som_grid::data::limits::MAX_PICTURE_BYTES;
use som_grid::params::{Control, Demo, InputKind, Setting, SettingGroup, ValueType, View};
use som_grid::view::MAX_ASPECT_RATIO;
use som_grid::{map, table};
use strum::{VariantArray, VariantNames};

fn format_union(names: &[&str]) -> String {
    names.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(" | ")
}

fn format_typescript_type(value_type: ValueType) -> String {
    match value_type {
        ValueType::Boolean => "boolean".into(),
        ValueType::Integer(..) | ValueType::Number(..) => "number".into(),
        ValueType::IntegerOr(.., keyword) => format!("number | {keyword:?}"),
        ValueType::Choice(names) => format_union(names),
        ValueType::ChoiceList(names) => format!("readonly ({})[]", format_union(names)),
        ValueType::Text(_) => "string".into(),
        ValueType::TextList => "readonly (string | number)[]".into(),
    }
}

fn print_interface(name: &str, groups: &[SettingGroup]) {
    println!("export interface {name} {{");
    for setting in Setting::VARIANTS.iter().filter(|setting| groups.contains(&setting.group())) {
        println!("  /** Takes {}. */", setting.value_type());
        println!("  {}?: {};", setting.property_name(), format_typescript_type(setting.value_type()));
    }
    println!("}}");
}

fn print_record<T: Copy + VariantArray + Into<&'static str>>(declaration: &str, describe: impl Fn(T) -> Value) {
    let entries = T::VARIANTS.iter().map(|&variant| format!("{:?}: {},", variant.into(), describe(variant)));
    println!("export const {declaration} = {{ {} }};", entries.collect::<String>());
}

fn list_names<T: Copy + Into<&'static str>>(variants: &[T], predicate: impl Fn(T) -> bool) -> Vec<&'static str> {
    variants.iter().copied().filter(|&variant| predicate(variant)).map(Into::into).collect()
}

fn describe_setting(setting: Setting) -> Value {
    let syntax = match setting.value_type() {
        ValueType::Boolean => "boolean",
        ValueType::Integer(..) | ValueType::IntegerOr(..) | ValueType::Number(..) => "number",
        ValueType::Choice(_) | ValueType::Text(_) => "text",
        ValueType::ChoiceList(_) => "words",
        ValueType::TextList => "list",
    };
    json!({ "group": <&str>::from(setting.group()), "syntax": syntax })
}

fn describe_demo(demo: Demo) -> Value {
    let preset = demo.get_preset();
    let pack_color = |color: &[f32; 3]| {
        color.iter().fold(0, |packed, channel| (packed + (channel * 255.0).round() as u32) << 8) + 255
    };
    json!({
        "input": <&str>::from(preset.input),
        "inputColors": preset.input_colors.iter().map(pack_color).collect::<Vec<_>>(),
        "dimensionNames": preset.dimension_names,
        "side": preset.side,
        "defaultViews": list_names(preset.views, |_| true),
        "defaultControls": list_names(preset.controls, |_| true),
        "unsupportedViews": list_names(<View as VariantArray>::VARIANTS, |view| !demo.supports_view(view)),
        "unsupportedSettings": list_names(Setting::VARIANTS, |setting| !demo.supports_setting(setting)),
    })
}

fn describe_view(view: View) -> Value {
    let spec = view.get_spec();
    json!({
        "title": spec.title,
        "pictureTitle": spec.picture_title,
        "legend": <&str>::from(spec.legend),
        "hasCells": spec.has_cells,
        "isPerDimension": spec.is_per_dimension,
        "needsAssignments": spec.needs_assignments,
        "isDrawable": spec.is_drawable,
        "isInCore": spec.is_in_core,
    })
}

const DESCRIPTION_TYPES: &str = r#"
export interface SettingSpec {
  group: "params" | "figure" | "read" | "columns";
  syntax: "boolean" | "number" | "text" | "words" | "list";
}
export interface DemoSpec {
  input: InputKind; inputColors: number[]; dimensionNames: string[]; side: number; defaultViews: ViewName[];
  defaultControls: PanelName[]; unsupportedViews: ViewName[]; unsupportedSettings: AttributeName[];
}
export interface ViewSpec {
  title: string; pictureTitle: string | null; legend: "none" | "ramp" | "labels"; hasCells: boolean;
  isPerDimension: boolean; needsAssignments: boolean; isDrawable: boolean; isInCore: boolean;
}"#;

fn main() {
    let panels =
        list_names(<Control as VariantArray>::VARIANTS, |control| !matches!(control, Control::All | Control::None));
    for (name, values) in [
        ("AttributeName", &list_names(Setting::VARIANTS, |_| true)[..]),
        ("DemoName", <Demo as VariantNames>::VARIANTS),
        ("ViewName", <View as VariantNames>::VARIANTS),
        ("PanelName", &panels),
        ("InputKind", <InputKind as VariantNames>::VARIANTS),
    ] {
        println!("export type {name} = {};", format_union(values));
    }
    print_interface("Settings", &[SettingGroup::Params]);
    print_interface("TableOptions", &[SettingGroup::Read, SettingGroup::Columns]);
    println!("{DESCRIPTION_TYPES}");
    print_record("SETTINGS: Record<AttributeName, SettingSpec>", describe_setting);
    print_record("DEMOS: Record<DemoName, DemoSpec>", describe_demo);
    print_record("VIEWS: Record<ViewName, ViewSpec>", describe_view);

    let choices = Setting::VARIANTS.iter().filter_map(|setting| match setting.value_type() {
        ValueType::Choice(names) => Some((setting.property_name(), json!(names))),
        _ => None,
    });
    for (declaration, value) in [
        ("CHOICES", Map::from_iter(choices).into()),
        ("DEFAULT_DEMO: DemoName", json!(<&str>::from(Demo::default()))),
        ("PANELS: PanelName[]", json!(panels)),
        ("ROW_SPACINGS: Record<string, number>", json!({ <&str>::from(map::LatticeKind::Hex): map::HEX_ROW_SPACING })),
        ("MAX_ASPECT_RATIO", json!(MAX_ASPECT_RATIO)),
        ("MAX_FILE_BYTES", json!({ "table": table::MAX_BYTES, "picture": MAX_PICTURE_BYTES })),
    ] {
        println!("export const {declaration} = {value};");
    }
}
