//! Untyped values at the boundary, and their conversion to and from the fields of `Settings`.

use super::demo::{Demo, Initialization};
use super::options::StepTarget;
use super::views::{Control, View};
use crate::data::{Drawing, Scaling, Shape};
use crate::error::{format_number, join_alternatives};
use crate::map::LatticeKind;
use crate::table::{DecimalSeparator, Delimiter, HeaderLine};
use std::fmt;
use strum::{VariantArray, VariantNames};

/// A setting's value as JavaScript gives it.
#[derive(Clone, Debug, PartialEq)]
pub enum SettingValue {
    /// A boolean.
    Boolean(bool),
    /// A number.
    Number(f64),
    /// A string.
    Text(String),
    /// An array of strings.
    List(Vec<String>),
}

impl SettingValue {
    fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Boolean(value) => value.fmt(formatter),
            Self::Number(number) => formatter.write_str(&format_number(*number)),
            Self::Text(text) => formatter.write_str(text),
            Self::List(items) => formatter.write_str(&items.join(" ")),
        }
    }
}

/// The values that a setting accepts. Ranges are inclusive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueType {
    /// True or false.
    Boolean,
    /// An integer in a range.
    Integer(u32, u32),
    /// An integer in a range, or a keyword.
    IntegerOr(u32, u32, &'static str),
    /// A number in a range.
    Number(f64, f64),
    /// One of these names.
    Choice(&'static [&'static str]),
    /// Any of these names.
    ChoiceList(&'static [&'static str]),
    /// Text, with a description of its format.
    Text(&'static str),
    /// A list of any texts.
    TextList,
}

impl ValueType {
    /// Whether `value` is in range. Converting it to its field's type checks everything else.
    pub(super) fn is_in_range(self, value: &SettingValue) -> bool {
        match (self, value) {
            (Self::Integer(min, max) | Self::IntegerOr(min, max, _), SettingValue::Number(number)) => {
                number.fract() == 0.0 && (f64::from(min)..=f64::from(max)).contains(number)
            }
            (Self::Number(min, max), SettingValue::Number(number)) => (min..=max).contains(number),
            _ => true,
        }
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Boolean => write!(formatter, "true or false"),
            Self::Integer(min, max) => write!(formatter, "a whole number from {min} to {max}"),
            Self::IntegerOr(min, max, keyword) => write!(formatter, "{}, or {keyword}", Self::Integer(min, max)),
            Self::Number(min, max) => {
                write!(formatter, "a number from {} to {}", format_number(min), format_number(max))
            }
            Self::Choice(names) => formatter.write_str(&join_alternatives(names)),
            Self::ChoiceList(names) => write!(formatter, "any of {}", Self::Choice(names)),
            Self::Text(description) => formatter.write_str(description),
            Self::TextList => write!(formatter, "a comma-separated list, or a JSON array"),
        }
    }
}

/// The type of a field of `Settings`.
pub(super) trait SettingField: Sized {
    /// `None` if `value` has another type or format.
    fn from_value(value: &SettingValue) -> Option<Self>;
    /// `None` if the field is unset.
    fn to_value(&self) -> Option<SettingValue>;
}

impl<T: SettingField> SettingField for Option<T> {
    fn from_value(value: &SettingValue) -> Option<Self> {
        T::from_value(value).map(Some)
    }

    fn to_value(&self) -> Option<SettingValue> {
        self.as_ref()?.to_value()
    }
}

impl<T: SettingField> SettingField for Vec<T> {
    fn from_value(value: &SettingValue) -> Option<Self> {
        let SettingValue::List(items) = value else { return None };
        items.iter().map(|item| T::from_value(&SettingValue::Text(item.clone()))).collect()
    }

    fn to_value(&self) -> Option<SettingValue> {
        Some(SettingValue::List(self.iter().filter_map(|item| Some(item.to_value()?.to_string())).collect()))
    }
}

macro_rules! implement_setting_field {
    ($($field_type:ty),+: |$value:ident| $from_value:expr, |$field:ident| $to_value:expr) => {$(
        impl SettingField for $field_type {
            fn from_value($value: &SettingValue) -> Option<Self> {
                $from_value
            }

            fn to_value(&self) -> Option<SettingValue> {
                let $field = self;
                Some($to_value)
            }
        }
    )+};
}

implement_setting_field!(Demo, LatticeKind, Initialization, Shape, Scaling, View, Control:
    |value| find_variant(value.as_text()?),
    |variant| SettingValue::Text(<&str>::from(variant).into()));
implement_setting_field!(u32, usize:
    |value| value.as_number().map(|number| number as Self),
    |integer| SettingValue::Number(*integer as f64));
implement_setting_field!(f64: |value| value.as_number(), |number| SettingValue::Number(*number));
implement_setting_field!(bool:
    |value| if let SettingValue::Boolean(flag) = value { Some(*flag) } else { None },
    |flag| SettingValue::Boolean(*flag));
implement_setting_field!(String: |value| value.as_text().map(Self::from), |text| SettingValue::Text(text.clone()));
implement_setting_field!(Drawing:
    |value| Self::decode(value.as_text()?),
    |drawing| SettingValue::Text(drawing.to_string()));
implement_setting_field!(Delimiter:
    |value| value.as_text()?.parse().ok(),
    |delimiter| SettingValue::Text(delimiter.to_string()));
implement_setting_field!(DecimalSeparator:
    |value| value.as_text()?.parse().ok(),
    |separator| SettingValue::Text(<&str>::from(separator).into()));
implement_setting_field!(StepTarget:
    |value| if value.as_text() == Some("end") { Some(Self::End) } else { Some(Self::Step(value.as_number()? as u64)) },
    |target| if let Self::Step(step) = target { SettingValue::Number(*step as f64) } else { SettingValue::Text("end".into()) });
implement_setting_field!(HeaderLine:
    |value| if value.as_text() == Some("none") { Some(Self::None) } else { u32::from_value(value).map(Self::Line) },
    |header| if let Self::Line(line) = header { SettingValue::Number((*line).into()) } else { SettingValue::Text("none".into()) });

fn find_variant<T: Copy + VariantArray + VariantNames>(name: &str) -> Option<T> {
    let index = <T as VariantNames>::VARIANTS.iter().position(|&known| known == name)?;
    Some(<T as VariantArray>::VARIANTS[index])
}
