use super::analysis_cache::{AnalysisCache, EnabledAnalyses};
use super::clock::{Clock, PlaybackRate};
use crate::algorithm::StepTrace;
use crate::analysis::{BmuAssignments, CurvePoint, MapErrors, TopologyStatus};
use crate::data::{Dataset, Picture};
use crate::error::Result;
use crate::grid::{SomGrid, TableData, check_step_count};
use crate::params::{Settings, StepTarget, ValidSettings};
use crate::view::ViewInput;
use std::sync::Arc;

/// Weight comparisons between two checks of the time: about 0.2 ms.
const COMPARISONS_PER_SLICE: usize = 1 << 20;
/// The fixed cost of a step, in weight comparisons.
const STEP_OVERHEAD: usize = 500;
/// Weight comparisons that take about two seconds.
const LONG_WORK_COMPARISONS: u64 = 20_000_000_000;
/// The initial length of the timeline of a run that never ends.
const INITIAL_TIMELINE_LENGTH: u64 = 2000;

/// The step at which a run on new data opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum StartPosition {
    /// Step 0.
    Zero,
    /// The `at` setting.
    Configured,
    /// The current target. A finished run stays finished.
    Current,
}

/// Plays a [`SomGrid`], and keeps its analyses up to date.
pub struct Player {
    grid: SomGrid,
    speed: Option<f64>,
    opening_target: Option<StepTarget>,
    is_running: bool,
    clock: Clock,
    /// It can lie past the end while `iterations` is dragged down, so that dragging back returns to it.
    target: StepTarget,
    max_step_reached: u64,
    version: u32,
    trace: Option<StepTrace>,
    cache: AnalysisCache,
}

impl Player {
    /// Opens paused, with `at` as the target. `fallback_seed` applies if the settings have no seed.
    pub fn new(settings: ValidSettings, fallback_seed: u32) -> Result<Self> {
        let Settings { params, figure, .. } = settings.into_inner();
        Ok(Self {
            grid: SomGrid::from_valid_params(params, fallback_seed, None)?,
            speed: figure.speed,
            opening_target: figure.at,
            target: figure.at.unwrap_or(StepTarget::Step(0)),
            is_running: false,
            clock: Clock::default(),
            max_step_reached: 0,
            version: 0,
            trace: None,
            cache: AnalysisCache::default(),
        })
    }

    /// Applies new settings, and replays the same seed to the same step. Another demo starts anew.
    pub fn configure(&mut self, settings: ValidSettings) -> Result<()> {
        let (Settings { params, figure, .. }, old_params) = (settings.into_inner(), self.grid.params());
        let is_same_demo = params.demo == old_params.demo;
        let target = if !is_same_demo || (figure.at.is_some() && figure.at != self.opening_target) {
            figure.at.unwrap_or(StepTarget::Step(0))
        } else if self.grid.is_finished() && params.iterations.is_none() && old_params.iterations.is_none() {
            // The default length depends on the size, and a finished run must stay finished.
            StepTarget::End
        } else {
            self.target
        };
        if params != *old_params {
            self.grid = self.grid.with_valid_params(params)?;
            if !is_same_demo {
                (self.is_running, self.max_step_reached) = (false, 0);
            }
            self.begin_run(target);
        } else if self.grid.resolve_target(target) != self.target_step() {
            self.request_seek(target);
        }
        (self.speed, self.opening_target) = (figure.speed, figure.at);
        Ok(())
    }

    /// Enabling the curves replays the run, to measure it.
    pub fn enable_analyses(&mut self, enabled: EnabledAnalyses) {
        if enabled.curves && !self.cache.enabled.curves && !self.grid.is_externally_modified() {
            self.grid.rewind_for(0);
            self.increment_version();
        }
        if !enabled.assignments {
            self.cache.cancel_task();
        }
        self.cache.enabled = enabled;
    }

    /// Plays. At the end, plays the same run again.
    pub fn start(&mut self) {
        if !self.is_running {
            self.rewind_if_at_end();
            self.is_running = true;
            self.reset_clock();
        }
    }

    /// Pauses. A seek under way stops at the step that it has reached.
    pub fn stop(&mut self) {
        self.is_running = false;
        if self.is_seeking() {
            self.target = StepTarget::Step(self.grid.iteration());
        }
    }

    /// Goes back to step 0, paused. `fallback_seed` applies if the settings have no seed.
    pub fn reset(&mut self, fallback_seed: u32) {
        self.grid.reset_with_fallback_seed(fallback_seed);
        (self.is_running, self.max_step_reached) = (false, 0);
        self.begin_run(StepTarget::Step(0));
    }

    /// Discards the time of the previous frame, so that playback does not catch up after a pause.
    pub fn reset_clock(&mut self) {
        self.clock = Clock::default();
    }

    /// Sets the target; subsequent frames train toward it. A run that never ends ignores [`StepTarget::End`].
    pub fn request_seek(&mut self, target: StepTarget) {
        if target == StepTarget::End && self.grid.schedule().is_none() {
            return;
        }
        self.target = target;
        self.grid.rewind_for(self.target_step());
        self.increment_version();
    }

    /// Trains to the target at once.
    pub fn finish_seek(&mut self) {
        if self.is_seeking() {
            self.train_until(self.target_step(), &|| true);
        }
    }

    /// Does the work that is due at `time_ms`, and at most one more slice once `has_time` returns false.
    pub fn run_frame(&mut self, time_ms: f64, has_time: &dyn Fn() -> bool) {
        if !self.grid.is_loaded() {
            return;
        }
        if self.is_running && !self.is_seeking() {
            let iteration = self.grid.iteration();
            let due_steps = self.clock.advance(self.get_playback_rate(), time_ms, iteration);
            self.train_until(iteration + due_steps, has_time);
            // Steps that did not fit are dropped: a slow machine plays slower, and stays responsive.
            self.target = StepTarget::Step(self.grid.iteration());
        } else {
            self.train_until(self.target_step(), has_time);
            self.reset_clock();
        }
        if self.is_running && self.grid.is_finished() {
            self.is_running = false;
            self.cache.cancel_task();
        }
        if !self.is_seeking() {
            self.cache.request_assignments(&self.grid, self.version);
        }
        // After training, which the assignments of a large table would otherwise starve.
        self.cache.advance_task(self.get_slice_length(), has_time);
    }

    /// As [`SomGrid::step`], counted from the target.
    pub fn step(&mut self, count: u64) -> Result<()> {
        self.grid.check_loaded()?;
        check_step_count("count", count)?;
        self.target = StepTarget::Step(self.grid.resolve_target(StepTarget::Step(self.target_step() + count)));
        self.finish_seek();
        Ok(())
    }

    /// As [`SomGrid::seek`].
    pub fn seek(&mut self, step: u64) -> Result<()> {
        self.grid.check_loaded()?;
        check_step_count("step", step)?;
        self.request_seek(StepTarget::Step(step));
        self.step(0)
    }

    /// Pauses, takes one step and keeps its [`trace`](Self::trace). At the end, takes the first step again.
    pub fn trace_step(&mut self) -> Result<()> {
        self.grid.check_loaded()?;
        self.stop();
        self.rewind_if_at_end();
        self.trace = Some(self.modify_grid(SomGrid::trace_step)?);
        Ok(())
    }

    /// As [`SomGrid::train_on_sample`].
    pub fn train_on_sample(&mut self, sample: &[f64]) -> Result<usize> {
        self.modify_grid(|grid| grid.train_on_sample(sample))
    }

    /// As [`SomGrid::set_weights`].
    pub fn set_weights(&mut self, weights: &[f64]) -> Result<()> {
        self.modify_grid(|grid| grid.set_weights(weights))
    }

    /// As [`SomGrid::find_bmu`].
    pub fn find_bmu(&mut self, sample: &[f64]) -> Result<usize> {
        self.finish_seek();
        self.grid.find_bmu(sample)
    }

    /// As [`SomGrid::compute_errors`].
    pub fn compute_errors(&mut self) -> Result<MapErrors> {
        self.finish_seek();
        self.grid.compute_errors()
    }

    /// As [`SomGrid::load_rows`].
    pub fn load_rows(&mut self, dataset: Dataset, position: StartPosition) -> Result<()> {
        self.load_data(position, |grid| grid.load_rows(dataset))
    }

    /// As [`SomGrid::load_picture`].
    pub fn load_picture(&mut self, picture: Picture, position: StartPosition) -> Result<()> {
        self.load_data(position, |grid| grid.load_picture(picture))
    }

    /// As [`SomGrid::load_table_data`].
    pub fn load_table_data(&mut self, data: TableData, position: StartPosition) -> Result<()> {
        if self.grid.has_dataset_of(&data) {
            self.cache.views.clear_labels();
            return self.grid.load_table_data(data);
        }
        self.load_data(position, |grid| grid.load_table_data(data))
    }

    /// The run, at the step that it has reached.
    pub fn grid(&self) -> &SomGrid {
        &self.grid
    }

    /// Whether it is playing.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Whether it has data and has not reached the [`target_step`](Self::target_step).
    pub fn is_seeking(&self) -> bool {
        self.grid.is_loaded() && self.grid.iteration() < self.target_step()
    }

    /// Whether another frame has work to do.
    pub fn is_busy(&self) -> bool {
        self.grid.is_loaded() && (self.is_running || self.is_seeking() || self.cache.needs_assignments(self.version))
    }

    /// Whether the pending seek or assignments take more than about two seconds.
    pub fn has_long_work(&self) -> bool {
        let sample_count = match self.is_seeking() {
            true => self.target_step() - self.grid.iteration(),
            false if self.cache.needs_assignments(self.version) => self.grid.source().evaluation_count() as u64,
            false => 0,
        };
        sample_count.saturating_mul(self.get_step_cost() as u64) > LONG_WORK_COMPARISONS
    }

    /// The progress of a seek or, while paused, of the assignments.
    pub fn get_progress(&self) -> Option<f64> {
        if self.is_seeking() {
            return Some(self.grid.iteration() as f64 / self.target_step() as f64);
        }
        self.cache.get_task_progress().filter(|_| !self.is_running)
    }

    /// The step that the reader has chosen.
    pub fn target(&self) -> StepTarget {
        self.target
    }

    /// The [`target`](Self::target), within the run.
    pub fn target_step(&self) -> u64 {
        self.grid.resolve_target(self.target)
    }

    /// For a run that never ends, it doubles as it fills.
    pub fn get_timeline_length(&self) -> u64 {
        let multiple = || self.max_step_reached.max(self.target_step()).div_ceil(INITIAL_TIMELINE_LENGTH);
        self.grid
            .schedule()
            .map_or_else(|| INITIAL_TIMELINE_LENGTH * multiple().next_power_of_two(), |schedule| schedule.iterations)
    }

    /// Changes whenever the weights do.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The last step, if [`trace_step`](Self::trace_step) took it.
    pub fn trace(&self) -> Option<&StepTrace> {
        self.trace.as_ref()
    }

    /// The latest complete assignments. During playback they lag behind the weights.
    pub fn assignments(&self) -> Option<&Arc<BmuAssignments>> {
        self.cache.assignments()
    }

    /// The [`version`](Self::version) that the [`assignments`](Self::assignments) describe.
    pub fn assignments_version(&self) -> Option<u32> {
        self.cache.assignments_version()
    }

    /// The errors at evenly spaced steps, as far as the run has been.
    pub fn curves(&self) -> &[CurvePoint] {
        self.cache.curves()
    }

    /// `None` until there are assignments.
    pub fn get_topology_status(&self) -> Option<TopologyStatus> {
        let assignments = self.assignments()?;
        let is_untrained = self.grid.iteration() == 0 && !self.grid.is_externally_modified();
        Some(if is_untrained {
            TopologyStatus::Untrained
        } else {
            TopologyStatus::classify(self.grid.model(), assignments)
        })
    }

    /// As [`SomGrid::get_view_input`], with the trace and the cached analyses.
    pub fn get_view_input(&self) -> Option<ViewInput<'_>> {
        let assignments = self.assignments().map(Arc::as_ref);
        Some(ViewInput {
            trace: self.trace(),
            assignments,
            cache: Some(&self.cache.views),
            ..self.grid.get_view_input()?
        })
    }

    fn get_playback_rate(&self) -> PlaybackRate {
        match (self.speed, self.grid.schedule()) {
            (Some(steps_per_second), _) => PlaybackRate::Constant { steps_per_second },
            (None, Some(schedule)) => PlaybackRate::Accelerating { total_steps: schedule.iterations as f64 },
            (None, None) => PlaybackRate::StepPerFrame,
        }
    }

    /// In weight comparisons.
    fn get_step_cost(&self) -> usize {
        self.grid.size().node_count() * self.grid.model().dimension_count() + STEP_OVERHEAD
    }

    /// In samples.
    fn get_slice_length(&self) -> usize {
        COMPARISONS_PER_SLICE.div_ceil(self.get_step_cost())
    }

    fn is_at_end(&self) -> bool {
        self.target_step() == self.grid.resolve_target(StepTarget::End)
    }

    fn rewind_if_at_end(&mut self) {
        if self.is_at_end() {
            self.request_seek(StepTarget::Step(0));
        }
    }

    /// Returns the next step at which the curves need a point.
    fn update_curves(&mut self) -> u64 {
        let expected_steps = self.grid.schedule().map_or(INITIAL_TIMELINE_LENGTH, |schedule| schedule.iterations);
        self.cache.update_curves(&self.grid, expected_steps)
    }

    fn train_until(&mut self, step: u64, has_time: &dyn Fn() -> bool) {
        let (first_step, last_step) = (self.grid.iteration(), self.grid.resolve_target(StepTarget::Step(step)));
        let slice_length = self.get_slice_length() as u64;
        loop {
            let (next_curve_step, current) = (self.update_curves(), self.grid.iteration());
            if current >= last_step || (current > first_step && !has_time()) {
                break;
            }
            self.grid.train_until(last_step.min(current + slice_length).min(next_curve_step));
        }
        if self.grid.iteration() > first_step {
            self.increment_version();
        }
    }

    /// Applies a change at the target step, and makes its result the target.
    fn modify_grid<T>(&mut self, modify: impl FnOnce(&mut SomGrid) -> Result<T>) -> Result<T> {
        self.finish_seek();
        let result = modify(&mut self.grid)?;
        self.target = StepTarget::Step(self.grid.iteration());
        self.update_curves();
        self.increment_version();
        Ok(result)
    }

    /// The first data keeps the target, which no frame could work toward yet.
    fn load_data(&mut self, position: StartPosition, load: impl FnOnce(&mut SomGrid) -> Result<()>) -> Result<()> {
        let target = match position {
            _ if !self.grid.is_loaded() => self.target,
            StartPosition::Zero => StepTarget::Step(0),
            StartPosition::Configured => self.opening_target.unwrap_or(StepTarget::Step(0)),
            StartPosition::Current if self.is_at_end() => StepTarget::End,
            StartPosition::Current => self.target,
        };
        load(&mut self.grid)?;
        self.begin_run(target);
        Ok(())
    }

    fn increment_version(&mut self) {
        self.version = self.version.wrapping_add(1);
        self.max_step_reached = self.max_step_reached.max(self.grid.iteration());
        self.trace = None;
        if !self.is_running {
            self.cache.cancel_task();
        }
    }

    /// After the grid has become step 0 of another run.
    fn begin_run(&mut self, target: StepTarget) {
        self.target = target;
        self.cache.clear();
        self.increment_version();
    }
}
