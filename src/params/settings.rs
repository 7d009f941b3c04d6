//! Parsing named values into `Settings`, and validating them.

use super::catalog::{Setting, SettingGroup};
use super::demo::{Demo, Initialization};
use super::options::{Settings, StepTarget};
use super::value::SettingValue;
use super::views::View;
use crate::error::{Error, Result, join_alternatives, truncate_text};
use crate::map::LatticeKind;
use strum::VariantArray;

/// Where named values come from, which determines the settings that they may name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interface {
    /// The attributes of `<som-grid>`: every setting.
    Element,
    /// The JavaScript `SomGrid` constructor: the fields of [`Params`](super::Params).
    Constructor,
    /// The options of `loadTable`.
    LoadTable,
}

impl Interface {
    fn accepts(self, setting: Setting) -> bool {
        match self {
            Self::Element => true,
            Self::Constructor => setting.group() == SettingGroup::Params,
            Self::LoadTable => matches!(setting.group(), SettingGroup::Read | SettingGroup::Columns),
        }
    }

    fn find_setting(self, name: &str, value: &SettingValue) -> Result<Setting> {
        match Setting::from_name(name) {
            Some(setting) if self.accepts(setting) => Ok(setting),
            Some(_) => {
                let owner = if self == Self::LoadTable { "an option of loadTable" } else { "a setting of SomGrid" };
                Err(create_setting_error(name, value, format!("it is an attribute of <som-grid>, not {owner}")))
            }
            None => {
                let accepted = Setting::VARIANTS.iter().filter(|&&setting| self.accepts(setting));
                let names: Vec<_> = accepted.map(|setting| setting.property_name()).collect();
                Err(Error::UnknownSetting { name: truncate_text(name), allowed: names.join(", ") })
            }
        }
    }
}

impl Setting {
    /// Accepts the attribute name or the property name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .find(|setting| setting.attribute_name() == name || setting.property_name() == name)
    }
}

/// [`Settings`] in which every value is in range, and supported by the demo.
#[derive(Clone, Debug, PartialEq)]
pub struct ValidSettings(Settings);

impl ValidSettings {
    /// The seed, if one is set.
    pub fn get_seed(&self) -> Option<u32> {
        self.0.params.seed
    }

    /// The settings.
    pub fn into_inner(self) -> Settings {
        self.0
    }

    /// Converts and validates named values. An error spells the setting's name as `entries` does.
    pub fn from_entries(entries: &[(String, SettingValue)], interface: Interface) -> Result<Self> {
        let mut settings = Settings::default();
        if interface == Interface::LoadTable {
            settings.params.demo = Demo::Table;
        }
        let mut assigned = Vec::new();
        for (name, value) in entries {
            let setting = interface.find_setting(name, value)?;
            if !setting.value_type().is_in_range(value) || settings.assign_value(setting, value).is_none() {
                return Err(create_setting_error(name, value, describe_allowed_values(setting)));
            }
            assigned.push(setting);
        }
        // Only now is the demo known.
        for (setting, (name, value)) in assigned.into_iter().zip(entries) {
            settings.check_support(setting, name, value)?;
        }
        Ok(Self(settings))
    }
}

impl Settings {
    /// Checks every setting's range, and that the demo supports it.
    pub fn validate(self) -> Result<ValidSettings> {
        for &setting in Setting::VARIANTS {
            let Some(value) = self.get_value(setting) else { continue };
            if !setting.value_type().is_in_range(&value) {
                return Err(create_setting_error(setting.attribute_name(), &value, describe_allowed_values(setting)));
            }
            self.check_support(setting, setting.attribute_name(), &value)?;
        }
        Ok(ValidSettings(self))
    }

    fn check_support(&self, setting: Setting, name: &str, value: &SettingValue) -> Result<()> {
        let (demo, demo_name) = (self.params.demo, <&str>::from(self.params.demo));
        // Every demo can honor these values.
        let is_neutral = match setting {
            Setting::Lattice => self.params.lattice == LatticeKind::Square,
            Setting::Wrap => !self.params.wrap,
            Setting::Initial => self.params.initial == Some(Initialization::Random),
            _ => false,
        };
        let reason = if !demo.supports_setting(setting) && !is_neutral {
            let demos = list_variants(|other: Demo| other.supports_setting(setting));
            format!("the {demo_name} demo has no such setting; use demo {demos}")
        } else if setting == Setting::View && self.figure.view.iter().flatten().any(|&view| !demo.supports_view(view)) {
            format!("the {demo_name} demo shows {}", list_variants(|view: View| demo.supports_view(view)))
        } else if setting == Setting::At && self.figure.at == Some(StepTarget::End) && !demo.is_finite() {
            format!("the {demo_name} demo never ends; give a number of steps")
        } else {
            return Ok(());
        };
        Err(create_setting_error(name, value, reason))
    }
}

fn describe_allowed_values(setting: Setting) -> String {
    format!("it takes {}", setting.value_type())
}

fn create_setting_error(name: &str, value: &SettingValue, reason: String) -> Error {
    Error::InvalidSetting { name: name.into(), value: truncate_text(&value.to_string()), reason }
}

fn list_variants<T: Copy + VariantArray + Into<&'static str>>(predicate: impl Fn(T) -> bool) -> String {
    let names: Vec<_> = T::VARIANTS.iter().copied().filter(|&variant| predicate(variant)).map(Into::into).collect();
    join_alternatives(&names)
}
