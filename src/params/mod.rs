//! Typed settings, the catalog that names and validates them, and each demo's defaults.

mod catalog;
mod demo;
mod options;
mod resolved;
mod settings;
mod value;
mod views;

pub use catalog::{Setting, SettingGroup};
pub use demo::{Demo, Initialization, InputKind, Preset, Requirement};
pub use options::{FigureOptions, Params, Settings, StepTarget};
pub(crate) use resolved::ResolvedParams;
pub use settings::{Interface, ValidSettings};
pub use value::{SettingValue, ValueType};
pub use views::{Control, LegendKind, View, ViewSpec};
