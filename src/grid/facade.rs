use super::table_data::TableData;
use super::table_import::{ImportError, TableImport};
use crate::algorithm::{Schedule, StepTrace, UpdateExplanation};
use crate::analysis::{self, AssignmentTask, BmuAssignments, MapErrors};
use crate::data::limits::MAX_STEPS;
use crate::data::{Color, Dataset, Picture, Source};
use crate::error::{Error, Result};
use crate::map::{Codebook, GridSize};
use crate::memory::check_available_memory;
use crate::model::Model;
use crate::params::{Initialization, InputKind, Params, ResolvedParams, Settings, StepTarget};
use crate::table::{ColumnOptions, ReadOptions};
use crate::training::TrainingState;
use crate::view::{Output, Palette, ViewInput};
use std::collections::HashSet;
use std::sync::Arc;

/// The codebook, a copy each for a trace and an assignment task, and the search's scratch space.
const CODEBOOKS_IN_MEMORY: usize = 4;

/// A self-organizing map in training: a pure function of its [`Params`], its data, its seed and its step.
///
/// A node is an index, in row-major order. See the [crate's example](crate).
#[derive(Clone)]
pub struct SomGrid {
    params: Params,
    resolved: ResolvedParams,
    state: TrainingState,
    seed: u32,
    table: Option<Arc<TableData>>,
}

impl SomGrid {
    /// Validates `params`, and starts at step 0. Without a seed in them, the seed is 0.
    pub fn new(params: Params) -> Result<Self> {
        let settings = Settings { params, ..Settings::default() }.validate()?;
        Self::from_valid_params(settings.into_inner().params, 0, None)
    }

    pub(crate) fn from_valid_params(params: Params, fallback_seed: u32, data: Option<Source>) -> Result<Self> {
        let resolved = ResolvedParams::new(&params, data)?;
        let codebook_bytes = Codebook::compute_byte_size(resolved.size, resolved.scaler.dimensions.len());
        check_available_memory(CODEBOOKS_IN_MEMORY, codebook_bytes)?;
        let seed = params.seed.unwrap_or(fallback_seed);
        Ok(Self { state: TrainingState::new(&resolved, seed), params, resolved, seed, table: None })
    }

    /// A grid at step 0 with other valid params and, if the demo is the same, the same data.
    pub(crate) fn with_valid_params(&self, params: Params) -> Result<Self> {
        let keeps_data =
            params.demo == self.params.demo && matches!(self.source(), Source::Picture(_) | Source::Table(_));
        let grid = Self::from_valid_params(params, self.seed, keeps_data.then(|| self.source().clone()))?;
        Ok(Self { table: self.table.clone().filter(|_| keeps_data), ..grid })
    }

    /// Trains on the next `count` samples, or as many as are left. `count` is at most 100,000,000.
    pub fn step(&mut self, count: u64) -> Result<()> {
        self.check_loaded()?;
        check_step_count("count", count)?;
        self.train_until(self.iteration() + count);
        Ok(())
    }

    /// Trains on all remaining samples. It is an error for `classic`, which never ends.
    pub fn train_to_end(&mut self) -> Result<()> {
        let Some(schedule) = self.schedule() else {
            return Err(Error::InvalidData(format!(
                "the {} demo never ends; use `step`",
                <&str>::from(self.params.demo)
            )));
        };
        self.step(schedule.iterations - self.iteration())
    }

    /// Goes to any step, forward or back, by replay. That discards the caller's samples and weights.
    pub fn seek(&mut self, step: u64) -> Result<()> {
        self.check_loaded()?;
        check_step_count("step", step)?;
        self.rewind_for(step);
        self.train_until(step);
        Ok(())
    }

    /// Goes back to step 0 of the same run.
    pub fn reset(&mut self) {
        self.state = TrainingState::new(&self.resolved, self.seed);
    }

    /// Goes back to step 0, with `fallback_seed` unless the params have a seed.
    pub fn reset_with_fallback_seed(&mut self, fallback_seed: u32) {
        self.seed = self.params.seed.unwrap_or(fallback_seed);
        self.reset();
    }

    /// RGBA, one pixel per node. Where samples are not colors, a color encodes a position in the data.
    pub fn pixels(&self) -> Vec<u8> {
        Palette::new(&self.create_view_input()).node_colors.into_flattened()
    }

    /// The distinct colors of [`pixels`](Self::pixels), in node order.
    pub fn get_palette(&self) -> Vec<Color> {
        let mut seen = HashSet::new();
        self.pixels().as_chunks().0.iter().copied().filter(|&color| seen.insert(color)).collect()
    }

    /// Every weight, node by node, in the data's units. Empty until the data is loaded.
    pub fn get_weights(&self) -> Vec<f64> {
        if self.is_loaded() { self.model().get_weights() } else { Vec::new() }
    }

    /// Replaces every weight, in the order and units of [`get_weights`](Self::get_weights).
    pub fn set_weights(&mut self, weights: &[f64]) -> Result<()> {
        self.check_loaded()?;
        self.state.model.set_weights(weights)?;
        self.state.is_externally_modified = true;
        Ok(())
    }

    /// The best matching unit of `sample`. For a table, NaN marks a missing value.
    pub fn find_bmu(&mut self, sample: &[f64]) -> Result<usize> {
        let sample = self.prepare_sample(sample)?;
        Ok(self.state.search.find_bmu(&self.state.model.codebook, &sample).node)
    }

    /// Takes one step on `sample`, and returns its BMU. It is an error once the run has finished.
    pub fn train_on_sample(&mut self, sample: &[f64]) -> Result<usize> {
        let sample = self.prepare_sample(sample)?;
        self.check_unfinished()?;
        self.state.is_externally_modified = true;
        Ok(self.state.train_on_sample(&sample).node)
    }

    /// Takes one step, and records it. It is an error once the run has finished.
    pub fn trace_step(&mut self) -> Result<StepTrace> {
        self.check_loaded()?;
        self.check_unfinished()?;
        Ok(self.state.trace_step(&self.resolved.source))
    }

    /// The weights of `node` before the traced step, in the data's units, and the algorithm's account of their update.
    ///
    /// Panics if there is no such node, or if `trace` is of another map.
    pub fn explain_update(&self, trace: &StepTrace, node: usize) -> (Vec<f64>, UpdateExplanation) {
        let previous = trace.previous_codebook.get_vector(self.size().get_coordinates(node));
        (self.model().denormalize(previous).collect(), self.state.algorithm.as_rule().explain_update(trace, node))
    }

    /// The errors on all the data or, for generated samples, on a fixed set of 10,000.
    pub fn compute_errors(&mut self) -> Result<MapErrors> {
        self.check_loaded()?;
        Ok(analysis::compute_errors(&self.state.model, &mut self.state.search, &self.resolved.source))
    }

    /// The BMU of each sample that [`compute_errors`](Self::compute_errors) covers.
    pub fn compute_assignments(&self) -> Result<BmuAssignments> {
        self.check_loaded()?;
        Ok(AssignmentTask::new(self.model(), self.source()).finish())
    }

    /// Each node's mean distance to its adjacent nodes, in the chosen scaling.
    pub fn compute_u_matrix(&self) -> Vec<f64> {
        let unit = self.resolved.scaler.distance_unit;
        analysis::compute_u_matrix(self.model()).into_iter().map(|distance| f64::from(distance) * unit).collect()
    }

    /// The input for [`render_view`](crate::view::render_view), without analyses. `None` until the data is loaded.
    pub fn get_view_input(&self) -> Option<ViewInput<'_>> {
        self.is_loaded().then(|| self.create_view_input())
    }

    /// Starts again on rows of numbers.
    pub fn load_rows(&mut self, dataset: Dataset) -> Result<()> {
        self.load_source(InputKind::Table, Source::Table(Arc::new(dataset)))
    }

    /// Starts again on a picture's colors.
    pub fn load_picture(&mut self, picture: Picture) -> Result<()> {
        self.load_source(InputKind::Picture, Source::Picture(Arc::new(picture)))
    }

    /// Starts again on delimited text.
    pub fn load_table(
        &mut self,
        text: &str,
        read: ReadOptions,
        columns: ColumnOptions,
    ) -> std::result::Result<(), ImportError> {
        self.check_input(InputKind::Table)?;
        let mut import = TableImport::new(&self.params, read, columns);
        import.push_text(text)?;
        Ok(self.load_table_data(import.finish()?)?)
    }

    /// Starts again on an imported table. If only its labels differ from the current table, the run continues.
    pub fn load_table_data(&mut self, data: TableData) -> Result<()> {
        if !self.has_dataset_of(&data) {
            self.load_source(InputKind::Table, Source::Table(data.dataset.clone()))?;
        }
        self.table = Some(Arc::new(data));
        Ok(())
    }

    /// Rejects a kind of data that the demo does not train on.
    pub fn check_input(&self, input: InputKind) -> Result<()> {
        if self.params.demo.get_preset().input != input {
            return Err(Error::UnsupportedInput { demo: self.params.demo.into(), input: input.into() });
        }
        Ok(())
    }

    /// The params as they were given.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// The map at the current step.
    pub fn model(&self) -> &Model {
        self.state.model()
    }

    /// Everything that changes during the run.
    pub fn state(&self) -> &TrainingState {
        &self.state
    }

    /// The table, if the data came from text.
    pub fn table(&self) -> Option<&Arc<TableData>> {
        self.table.as_ref()
    }

    /// Columns and rows.
    pub fn size(&self) -> GridSize {
        self.resolved.size
    }

    /// With every default applied. `None` for `classic`.
    pub fn schedule(&self) -> Option<&Schedule> {
        self.resolved.schedule.as_ref()
    }

    /// With the default applied.
    pub fn initialization(&self) -> Initialization {
        if self.resolved.initial_pca.is_some() { Initialization::Pca } else { Initialization::Random }
    }

    /// The radius and the rate of the next step, or of the last once the run has finished.
    pub fn get_radius_and_rate(&self) -> (f64, f64) {
        self.state.algorithm.as_rule().get_radius_and_rate(self.iteration())
    }

    /// Values per sample; 0 until the data is loaded.
    pub fn dimension_count(&self) -> usize {
        if self.is_loaded() { self.model().dimension_count() } else { 0 }
    }

    /// Steps taken.
    pub fn iteration(&self) -> u64 {
        self.state.iteration()
    }

    /// The seed in use.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// Whether the last step has been taken. `classic` never finishes.
    pub fn is_finished(&self) -> bool {
        self.iteration() == self.resolve_target(StepTarget::End)
    }

    /// Whether there is something to train on. A picture or a table must be loaded first.
    pub fn is_loaded(&self) -> bool {
        !matches!(self.source(), Source::NotLoaded)
    }

    /// Whether the caller's samples or weights have made it differ from a replay.
    pub fn is_externally_modified(&self) -> bool {
        self.state.is_externally_modified
    }

    pub(crate) fn source(&self) -> &Source {
        &self.resolved.source
    }

    pub(crate) fn has_dataset_of(&self, data: &TableData) -> bool {
        self.table.as_ref().is_some_and(|current| Arc::ptr_eq(&current.dataset, &data.dataset))
    }

    /// The step that `target` stands for in this run. The end of a run without a schedule is `u64::MAX`.
    pub fn resolve_target(&self, target: StepTarget) -> u64 {
        let last_step = self.schedule().map_or(u64::MAX, |schedule| schedule.iterations);
        match target {
            StepTarget::Step(step) => step.min(last_step),
            StepTarget::End => last_step,
        }
    }

    /// Goes back to step 0, unless training on from the current step leads to `step`.
    pub(crate) fn rewind_for(&mut self, step: u64) {
        if step < self.iteration() || self.is_externally_modified() {
            self.reset();
        }
    }

    /// Requires loaded data.
    pub(crate) fn train_until(&mut self, step: u64) {
        let count = self.resolve_target(StepTarget::Step(step)).saturating_sub(self.iteration());
        self.state.train(&self.resolved.source, count);
    }

    pub(crate) fn check_loaded(&self) -> Result<()> {
        if self.is_loaded() {
            Ok(())
        } else {
            Err(Error::NotLoaded { input: self.params.demo.get_preset().input.into() })
        }
    }

    fn check_unfinished(&self) -> Result<()> {
        if self.is_finished() { Err(Error::Finished { iterations: self.iteration() }) } else { Ok(()) }
    }

    fn prepare_sample(&mut self, sample: &[f64]) -> Result<Vec<f32>> {
        self.check_loaded()?;
        self.state.model.prepare_sample(sample, self.resolved.source.is_table())
    }

    fn load_source(&mut self, input: InputKind, source: Source) -> Result<()> {
        self.check_input(input)?;
        *self = Self::from_valid_params(self.params.clone(), self.seed, Some(source))?;
        Ok(())
    }

    fn create_view_input(&self) -> ViewInput<'_> {
        ViewInput {
            model: self.model(),
            assignments: None,
            labels: self.table.as_ref().map(|table| &table.labels),
            trace: None,
            selected_node: None,
            dimension: 0,
            output: Output::Raster(400),
            source: self.source(),
            projection: &self.resolved.projection,
            is_converged: self.is_finished() && !self.is_externally_modified(),
            cache: None,
        }
    }
}

pub(crate) fn check_step_count(name: &str, count: u64) -> Result<()> {
    if count > MAX_STEPS.into() {
        let value = count.to_string();
        let reason = format!("it takes a whole number from 0 to {MAX_STEPS}");
        return Err(Error::InvalidSetting { name: name.into(), value, reason });
    }
    Ok(())
}
