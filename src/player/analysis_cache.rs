//! The analyses of one run, keyed by the version of the weights that they describe.

use crate::analysis::{AssignmentTask, BmuAssignments, CurvePoint, ErrorCurves};
use crate::grid::SomGrid;
use crate::view::ViewCache;
use std::sync::Arc;

/// The analyses that a figure keeps up to date. Each costs time, so it is off until a view or a panel needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EnabledAnalyses {
    /// See [`Player::assignments`](super::Player::assignments).
    pub assignments: bool,
    /// See [`Player::curves`](super::Player::curves).
    pub curves: bool,
}

#[derive(Default)]
pub struct AnalysisCache {
    pub enabled: EnabledAnalyses,
    task: Option<(u32, AssignmentTask)>,
    assignments: Option<(u32, Arc<BmuAssignments>)>,
    curves: Option<ErrorCurves>,
    pub views: ViewCache,
}

impl AnalysisCache {
    /// For another run.
    pub fn clear(&mut self) {
        *self = Self { enabled: self.enabled, ..Self::default() };
    }

    pub fn cancel_task(&mut self) {
        self.task = None;
    }

    pub fn assignments(&self) -> Option<&Arc<BmuAssignments>> {
        self.assignments.as_ref().map(|(_, assignments)| assignments)
    }

    pub fn assignments_version(&self) -> Option<u32> {
        self.assignments.as_ref().map(|&(version, _)| version)
    }

    pub fn needs_assignments(&self, version: u32) -> bool {
        self.enabled.assignments && self.assignments_version() != Some(version)
    }

    pub fn get_task_progress(&self) -> Option<f64> {
        self.task.as_ref().map(|(_, task)| task.get_progress())
    }

    /// Starts a task, unless one is under way or `version` is cached.
    pub fn request_assignments(&mut self, grid: &SomGrid, version: u32) {
        if self.task.is_none() && self.needs_assignments(version) {
            self.task = Some((version, AssignmentTask::new(grid.model(), grid.source())));
        }
    }

    /// Processes one batch, and more while `has_time` returns true.
    pub fn advance_task(&mut self, batch_size: usize, has_time: &dyn Fn() -> bool) {
        while let Some((_, task)) = &mut self.task {
            task.process_batch(batch_size);
            if let Some((version, task)) = self.task.take_if(|(_, task)| task.get_progress() == 1.0) {
                self.assignments = Some((version, Arc::new(task.finish())));
                self.views.clear_labels();
            } else if !has_time() {
                break;
            }
        }
    }

    pub fn curves(&self) -> &[CurvePoint] {
        self.curves.as_ref().map_or(&[], |curves| &curves.points)
    }

    /// Measures the current step if a point is due. Returns the step at which training must pause for the next.
    pub fn update_curves(&mut self, grid: &SomGrid, expected_steps: u64) -> u64 {
        if !self.enabled.curves || grid.is_externally_modified() {
            return u64::MAX;
        }
        let curves = self.curves.get_or_insert_with(|| ErrorCurves::new(grid.model(), grid.source(), expected_steps));
        curves.record_step(grid.model(), grid.iteration(), grid.is_finished());
        curves.get_next_step(grid.iteration())
    }
}
