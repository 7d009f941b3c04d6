//! What a view is a function of.

use super::scene::{Layer, Point};
use crate::algorithm::StepTrace;
use crate::analysis::BmuAssignments;
use crate::data::{Projection, Source};
use crate::model::Model;
use crate::table::Labels;
use std::cell::OnceCell;

/// The kind of image that a scene is for, and its width in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// Cells become an image, which is faster to draw than polygons and has no seams.
    Raster(usize),
    /// Cells stay polygons, unless there are too many.
    Vector(usize),
}

/// A read-only view of a run. [`SomGrid::get_view_input`](crate::SomGrid::get_view_input) creates one.
#[derive(Clone, Copy)]
pub struct ViewInput<'a> {
    /// The map.
    pub model: &'a Model,
    /// Each sample's BMU, if it has been computed.
    pub assignments: Option<&'a BmuAssignments>,
    /// The rows' labels, if the data is a table read from text.
    pub labels: Option<&'a Labels>,
    /// The last step, if it was traced.
    pub trace: Option<&'a StepTrace>,
    /// The node to highlight. An index out of range selects nothing.
    pub selected_node: Option<usize>,
    /// The dimension, for a view that shows one.
    pub dimension: usize,
    /// The target.
    pub output: Output,
    pub(crate) source: &'a Source,
    pub(crate) projection: &'a Projection,
    /// Whether the run has reached its end by training alone.
    pub(crate) is_converged: bool,
    pub(crate) cache: Option<&'a ViewCache>,
}

impl ViewInput<'_> {
    /// Per node: its most frequent label, as an index into the labels' names. `None` without assignments.
    pub fn get_majority_labels(&self) -> Option<Vec<Option<u32>>> {
        let assignments = self.assignments?;
        let compute = || assignments.compute_majority_labels(self.labels.map_or(&[], |labels| &labels.codes));
        Some(self.cache.map_or_else(compute, |cache| cache.majority_labels.get_or_init(compute).clone()))
    }
}

/// Intermediate results that views compute on first use, and that outlast a frame.
#[derive(Default)]
pub struct ViewCache {
    /// Valid for a whole run.
    pub(super) sample_layer: OnceCell<Layer>,
    majority_labels: OnceCell<Vec<Option<u32>>>,
}

impl ViewCache {
    /// After the labels or the assignments have changed.
    pub fn clear_labels(&mut self) {
        self.majority_labels.take();
    }
}

/// Where a view draws its nodes. Views with the same layout share one.
#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub find_node: fn(&ViewInput, Point) -> Option<usize>,
    /// The marks of the traced step and the selection.
    pub create_overlays: fn(&ViewInput) -> Vec<Layer>,
}
