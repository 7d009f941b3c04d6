//! The settings as types. `None` selects the default.

use super::demo::{Demo, Initialization};
use super::views::{Control, View};
use crate::data::{Drawing, Scaling, Shape};
use crate::map::LatticeKind;
use crate::table::{ColumnOptions, ReadOptions};

/// Everything that determines a run, apart from its data. `None` selects the demo's default.
///
/// [`SomGrid::new`](crate::SomGrid::new) rejects a number out of range, and a field that the demo does not support.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Params {
    /// The input and the defaults.
    pub demo: Demo,
    /// Seeds the initial weights and the order of samples.
    pub seed: Option<u32>,
    /// Nodes per row: 1 to 512.
    pub columns: Option<usize>,
    /// Nodes per column: 1 to 512.
    pub rows: Option<usize>,
    /// Steps in the run: 1 to 100,000,000.
    pub iterations: Option<u32>,
    /// The learning rate at the first step: 0 to 1.
    pub rate: Option<f64>,
    /// The learning rate at the last step: 0 to 1.
    pub final_rate: Option<f64>,
    /// The neighborhood's σ at the first step: 0 to 512 cells.
    pub radius: Option<f64>,
    /// The neighborhood's σ at the last step: 0 to 512 cells.
    pub final_radius: Option<f64>,
    /// Square or hexagonal cells.
    pub lattice: LatticeKind,
    /// Joins opposite edges.
    pub wrap: bool,
    /// The weights at step 0.
    pub initial: Option<Initialization>,
    /// For [`Demo::Lines`]: the region to sample. The default is the drawing, if there is one, or else the square.
    pub shape: Option<Shape>,
    /// For [`Demo::Lines`]: the strokes of [`Shape::Drawn`].
    pub drawing: Option<Drawing>,
    /// For [`Demo::Table`]: how the columns are scaled.
    pub scale: Option<Scaling>,
}

impl Params {
    /// `shape`, with its default applied.
    pub fn get_shape(&self) -> Shape {
        self.shape.unwrap_or(if self.drawing.is_some() { Shape::Drawn } else { Shape::Square })
    }
}

/// A step of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepTarget {
    /// After this many steps, or at the end if the run is shorter.
    Step(u64),
    /// The last step, whatever the length of the run.
    End,
}

/// The settings of a figure that do not affect its run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FigureOptions {
    /// Steps per second.
    pub speed: Option<f64>,
    /// Starts playing when first visible.
    pub autoplay: bool,
    /// The step to open at.
    pub at: Option<StepTarget>,
    /// The panels.
    pub controls: Option<Vec<Control>>,
    /// The views.
    pub view: Option<Vec<View>>,
    /// The URL of a picture or a table.
    pub src: Option<String>,
    /// The WHATWG label of a table's encoding.
    pub encoding: Option<String>,
}

/// All settings of a figure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// The run.
    pub params: Params,
    /// Playback and presentation.
    pub figure: FigureOptions,
    /// How a table's text is read.
    pub read: ReadOptions,
    /// Which of a table's columns are used.
    pub columns: ColumnOptions,
}
