//! The demos and their presets. Stored links omit defaults, so these values are frozen.

use super::views::{Control, LegendKind, View};
use crate::data::TEN_COLORS;

/// What a map trains on, and with which defaults.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Demo {
    /// Random colors, by the first article's rule.
    #[default]
    Classic,
    /// Ten colors.
    Colors,
    /// Points of a shape.
    Lines,
    /// The pixels of a picture.
    Picture,
    /// The rows of a table.
    Table,
}

/// The weights at step 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Initialization {
    /// Uniform over each dimension's range.
    Random,
    /// Evenly spaced on the plane of the first two principal components.
    Pca,
}

/// Where a demo's samples come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum InputKind {
    /// Uniform RGB bytes.
    RandomColors,
    /// [`Preset::input_colors`].
    ColorList,
    /// A region of the unit square.
    Distribution,
    /// A loaded picture.
    Picture,
    /// A loaded table.
    Table,
}

/// What a demo must have to support a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    /// Nothing.
    None,
    /// An algorithm with a schedule.
    Schedule,
    /// An algorithm that works on any lattice and from any initialization.
    AnyLattice,
    /// A loaded picture or table.
    File,
    /// This input.
    Input(InputKind),
}

#[derive(Clone, Copy)]
pub(super) enum AlgorithmPreset {
    Classic,
    Kohonen(SchedulePreset),
}

#[derive(Clone, Copy)]
pub(super) struct SchedulePreset {
    pub min_iterations: u64,
    pub iterations_per_node: u64,
    pub rate: f64,
    /// A fraction of the longer side.
    pub relative_radius: f64,
    /// Takes the longer side.
    pub get_final_radius: fn(f64) -> f64,
    pub has_adaptive_min_radius: bool,
}

/// A demo's input and defaults.
#[derive(Clone, Copy)]
pub struct Preset {
    /// The kind of input.
    pub input: InputKind,
    /// RGB from 0 to 1. Empty unless the input is [`InputKind::ColorList`].
    pub input_colors: &'static [[f32; 3]],
    /// Empty if the data provides them.
    pub dimension_names: &'static [&'static str],
    /// The default of `columns` and `rows`. A loaded table determines its own.
    pub side: usize,
    /// The default of `view`.
    pub views: &'static [View],
    /// The default of `controls`.
    pub controls: &'static [Control],
    pub(super) initialization: Initialization,
    pub(super) algorithm: AlgorithmPreset,
}

const SCHEDULE: SchedulePreset = SchedulePreset {
    min_iterations: 10_000,
    iterations_per_node: 0,
    rate: 0.5,
    relative_radius: 0.5,
    get_final_radius: |_| 0.1,
    has_adaptive_min_radius: false,
};

const CLASSIC: Preset = Preset {
    input: InputKind::RandomColors,
    input_colors: &[],
    dimension_names: &["red", "green", "blue"],
    side: 10,
    views: &[View::Grid],
    controls: &[],
    initialization: Initialization::Random,
    algorithm: AlgorithmPreset::Classic,
};

const COLORS: Preset = Preset {
    input: InputKind::ColorList,
    input_colors: &TEN_COLORS,
    side: 40,
    controls: &[Control::Keys],
    // A low rate, so that no single sample makes the canvas flicker, and a wide final radius for soft borders.
    algorithm: AlgorithmPreset::Kohonen(SchedulePreset {
        min_iterations: 5_000,
        rate: 0.04,
        relative_radius: 0.25,
        get_final_radius: |side| side / 20.0,
        ..SCHEDULE
    }),
    ..CLASSIC
};

const LINES: Preset = Preset {
    input: InputKind::Distribution,
    dimension_names: &["x", "y"],
    side: 15,
    views: &[View::Mesh],
    controls: &[Control::Keys],
    algorithm: AlgorithmPreset::Kohonen(SCHEDULE),
    ..CLASSIC
};

const PICTURE: Preset = Preset {
    input: InputKind::Picture,
    side: 4,
    views: &[View::Picture, View::Grid],
    controls: &[Control::Timeline, Control::Data],
    algorithm: AlgorithmPreset::Kohonen(SchedulePreset {
        min_iterations: 20_000,
        iterations_per_node: 200,
        rate: 0.2,
        ..SCHEDULE
    }),
    ..CLASSIC
};

const TABLE: Preset = Preset {
    input: InputKind::Table,
    dimension_names: &[],
    views: &[View::UMatrix, View::Labels, View::Hits, View::ComponentPlane],
    controls: &[Control::Timeline, Control::Data, Control::Inspect],
    initialization: Initialization::Pca,
    algorithm: AlgorithmPreset::Kohonen(SchedulePreset {
        iterations_per_node: 50,
        relative_radius: 0.25,
        has_adaptive_min_radius: true,
        ..SCHEDULE
    }),
    ..CLASSIC
};

impl Demo {
    /// The demo's input and defaults.
    pub fn get_preset(self) -> &'static Preset {
        match self {
            Self::Classic => &CLASSIC,
            Self::Colors => &COLORS,
            Self::Lines => &LINES,
            Self::Picture => &PICTURE,
            Self::Table => &TABLE,
        }
    }

    /// Whether the demo meets `requirement`.
    pub fn satisfies(self, requirement: Requirement) -> bool {
        let preset = self.get_preset();
        match requirement {
            Requirement::None => true,
            Requirement::Schedule | Requirement::AnyLattice => match preset.algorithm {
                AlgorithmPreset::Classic => false,
                AlgorithmPreset::Kohonen(_) => true,
            },
            Requirement::File => matches!(preset.input, InputKind::Picture | InputKind::Table),
            Requirement::Input(input) => preset.input == input,
        }
    }

    /// Whether its runs have a last step.
    pub fn is_finite(self) -> bool {
        self.satisfies(Requirement::Schedule)
    }

    /// Whether it can show `view`.
    pub fn supports_view(self, view: View) -> bool {
        let (spec, input) = (view.get_spec(), self.get_preset().input);
        (!spec.needs_picture || input == InputKind::Picture)
            && (spec.legend != LegendKind::Labels || input == InputKind::Table)
    }
}
