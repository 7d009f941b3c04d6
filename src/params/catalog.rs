//! The one list of settings: for attributes, links, the JavaScript API and its TypeScript types.

use super::demo::{Demo, Initialization, InputKind, Requirement};
use super::options::Settings;
use super::value::{SettingField, SettingValue, ValueType};
use super::views::{Control, View};
use crate::data::limits::MAX_STEPS;
use crate::data::{Scaling, Shape};
use crate::map::LatticeKind;
use crate::table::DecimalSeparator;
use strum::VariantNames;

/// The field of [`Settings`] that holds a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum SettingGroup {
    /// [`Settings::params`].
    Params,
    /// [`Settings::figure`].
    Figure,
    /// [`Settings::read`].
    Read,
    /// [`Settings::columns`].
    Columns,
}

macro_rules! define_catalog {
    ($($group:ident in $group_field:ident { $($setting:ident in $field:ident: $value_type:expr, $requirement:expr;)* })*) => {
        /// A setting's name. It converts to its attribute name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Setting {
            $($(#[doc = concat!("`", stringify!($group_field), ".", stringify!($field), "`.")] $setting,)*)*
        }

        impl Setting {
            fn get_entry(self) -> &'static (SettingGroup, ValueType, Requirement) {
                use ValueType::*;
                match self { $($(Self::$setting => &(SettingGroup::$group, $value_type, $requirement),)*)* }
            }
        }

        impl Settings {
            /// The value of `setting`, if it is set.
            pub fn get_value(&self, setting: Setting) -> Option<SettingValue> {
                match setting { $($(Setting::$setting => self.$group_field.$field.to_value(),)*)* }
            }

            /// `None` if `value` does not convert to the field's type.
            pub(super) fn assign_value(&mut self, setting: Setting, value: &SettingValue) -> Option<()> {
                match setting { $($(Setting::$setting => self.$group_field.$field = SettingField::from_value(value)?,)*)* }
                Some(())
            }
        }
    };
}

const ANY_DEMO: Requirement = Requirement::None;
const DISTRIBUTION: Requirement = Requirement::Input(InputKind::Distribution);
const TABLE: Requirement = Requirement::Input(InputKind::Table);

define_catalog! {
    Params in params {
        Demo in demo: Choice(Demo::VARIANTS), ANY_DEMO;
        Seed in seed: Integer(0, u32::MAX), ANY_DEMO;
        Columns in columns: Integer(1, 512), ANY_DEMO;
        Rows in rows: Integer(1, 512), ANY_DEMO;
        Iterations in iterations: Integer(1, MAX_STEPS), Requirement::Schedule;
        Rate in rate: Number(0.0, 1.0), Requirement::Schedule;
        FinalRate in final_rate: Number(0.0, 1.0), Requirement::Schedule;
        Radius in radius: Number(0.0, 512.0), Requirement::Schedule;
        FinalRadius in final_radius: Number(0.0, 512.0), Requirement::Schedule;
        Lattice in lattice: Choice(LatticeKind::VARIANTS), Requirement::AnyLattice;
        Wrap in wrap: Boolean, Requirement::AnyLattice;
        Initial in initial: Choice(Initialization::VARIANTS), Requirement::AnyLattice;
        Shape in shape: Choice(Shape::VARIANTS), DISTRIBUTION;
        Drawing in drawing: Text("a drawing from the shapes panel, of up to 4000 characters"), DISTRIBUTION;
        Scale in scale: Choice(Scaling::VARIANTS), TABLE;
    }
    Figure in figure {
        Speed in speed: Number(0.1, 1e7), ANY_DEMO;
        Autoplay in autoplay: Boolean, ANY_DEMO;
        At in at: IntegerOr(0, MAX_STEPS, "end"), ANY_DEMO;
        Controls in controls: ChoiceList(Control::VARIANTS), ANY_DEMO;
        View in view: ChoiceList(View::VARIANTS), ANY_DEMO;
        Src in src: Text("a URL"), Requirement::File;
        Encoding in encoding: Text("an encoding label"), TABLE;
    }
    Read in read {
        Delimiter in delimiter: Text("tab, space, or one ASCII character other than a quote"), TABLE;
        DecimalSeparator in decimal_separator: Choice(DecimalSeparator::VARIANTS), TABLE;
        HeaderLine in header_line: IntegerOr(1, u32::MAX, "none"), TABLE;
        FirstDataLine in first_data_line: Integer(1, u32::MAX), TABLE;
        LastDataLine in last_data_line: Integer(1, u32::MAX), TABLE;
        MissingValues in missing_values: TextList, TABLE;
        IncludeTotals in include_totals: Boolean, TABLE;
    }
    Columns in columns {
        Train in train: TextList, TABLE;
        ExcludeColumns in exclude_columns: TextList, TABLE;
        Label in label: Text("a column name"), TABLE;
        NameColumn in name_column: Text("a column name"), TABLE;
    }
}

impl Setting {
    /// In kebab-case.
    pub fn attribute_name(self) -> &'static str {
        self.into()
    }

    /// In camelCase.
    pub fn property_name(self) -> String {
        let (mut name, mut starts_word) = (String::new(), false);
        for byte in self.attribute_name().bytes() {
            if byte != b'-' {
                name.push(if starts_word { byte.to_ascii_uppercase() } else { byte }.into());
            }
            starts_word = byte == b'-';
        }
        name
    }

    /// Where it is stored.
    pub fn group(self) -> SettingGroup {
        self.get_entry().0
    }

    /// What it accepts.
    pub fn value_type(self) -> ValueType {
        self.get_entry().1
    }
}

impl Demo {
    /// Whether the demo accepts every value of `setting`.
    pub fn supports_setting(self, setting: Setting) -> bool {
        self.satisfies(setting.get_entry().2)
    }
}
