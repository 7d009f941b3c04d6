//! `Params` and data, checked together, with every default applied.

use super::demo::{AlgorithmPreset, Initialization, InputKind, SchedulePreset};
use super::options::Params;
use crate::algorithm::{Algorithm, Classic, Kohonen, Schedule};
use crate::data::limits::MAX_WEIGHTS;
use crate::data::{Distribution, Pca, Projection, Scaler, Source};
use crate::error::{Error, Result};
use crate::map::{GridSize, Lattice, LatticeKind};

/// A default run is never longer than this.
const MAX_DEFAULT_ITERATIONS: u64 = 200_000;

/// Everything that a run depends on, except its seed.
#[derive(Clone)]
pub struct ResolvedParams {
    pub size: GridSize,
    /// In its state at step 0.
    pub algorithm: Algorithm,
    /// A copy of the algorithm's, because a single step reads it several times.
    pub schedule: Option<Schedule>,
    /// `None` for random initial weights.
    pub initial_pca: Option<Pca>,
    pub source: Source,
    pub scaler: Scaler,
    pub projection: Projection,
}

impl ResolvedParams {
    /// `params` must be valid. `data` is a loaded picture or table.
    pub fn new(params: &Params, data: Option<Source>) -> Result<Self> {
        let preset = params.demo.get_preset();
        let source = data.unwrap_or_else(|| match preset.input {
            InputKind::RandomColors => Source::RandomColors,
            InputKind::ColorList => Source::from_colors(preset.input_colors),
            InputKind::Distribution => {
                Source::Distribution(Distribution::new(params.get_shape(), params.drawing.as_ref()))
            }
            InputKind::Picture | InputKind::Table => Source::NotLoaded,
        });
        let is_byte_valued = preset.input == InputKind::RandomColors;
        let scaler = Scaler::new(source.get_dimensions(), params.scale.unwrap_or_default(), is_byte_valued);
        let uses_pca = params.initial.unwrap_or(preset.initialization) == Initialization::Pca;
        let pca = (uses_pca || source.is_table()).then(|| Pca::fit(&source, &scaler));
        let table_row_count = if source.is_table() { source.evaluation_count() } else { 0 };

        let default_size = match &pca {
            Some(pca) if source.is_table() => compute_table_size(table_row_count, pca, params.lattice),
            _ => GridSize { columns: preset.side, rows: preset.side },
        };
        let size = GridSize {
            columns: params.columns.unwrap_or(default_size.columns),
            rows: params.rows.unwrap_or(default_size.rows),
        };
        check_weight_count(size.node_count(), scaler.dimensions.len())?;

        let algorithm = match preset.algorithm {
            AlgorithmPreset::Classic => Algorithm::Classic(Classic { lattice: resolve_lattice(params, size)? }),
            AlgorithmPreset::Kohonen(defaults) => {
                let schedule = resolve_schedule(params, defaults, size, table_row_count);
                Algorithm::Kohonen(Kohonen::new(resolve_lattice(params, size)?, schedule))
            }
        };
        let projection = Projection::new(&source, &scaler, pca.as_ref());
        let schedule = algorithm.as_rule().get_schedule().copied();
        Ok(Self { size, algorithm, schedule, initial_pca: pca.filter(|_| uses_pca), source, scaler, projection })
    }
}

impl Params {
    /// Rejects data that has too many dimensions for `columns` × `rows`, so that it need not be read first.
    pub fn check_dimension_count(&self, dimension_count: usize) -> Result<()> {
        // A lower bound, since the data determines the default size.
        check_weight_count(self.columns.unwrap_or(1).saturating_mul(self.rows.unwrap_or(1)), dimension_count)
    }
}

fn check_weight_count(node_count: usize, dimension_count: usize) -> Result<()> {
    if node_count.saturating_mul(dimension_count) > MAX_WEIGHTS {
        return Err(Error::LimitExceeded {
            quantity: format!("a map of {node_count} nodes × {dimension_count} dimensions"),
            limit: format!("{MAX_WEIGHTS} weights; use a smaller map, or train on fewer columns"),
        });
    }
    Ok(())
}

/// About 10·√rows nodes, with the aspect ratio of the first two principal components. One column gets a chain.
fn compute_table_size(row_count: usize, pca: &Pca, lattice: LatticeKind) -> GridSize {
    let node_count = (10.0 * (row_count as f32).sqrt()).clamp(16.0, 1600.0);
    if pca.mean.len() == 1 && lattice == LatticeKind::Square {
        return GridSize { columns: (node_count as usize).min(40), rows: 1 };
    }
    let aspect_ratio = (pca.deviations[0] / pca.deviations[1].max(f32::MIN_POSITIVE)).clamp(1.0, 1.5);
    // Even, so that the map can become a wrapped hex lattice.
    let rows = 2 * ((node_count / aspect_ratio).sqrt() / 2.0 + 0.5) as usize;
    GridSize { columns: (node_count / rows as f32 + 0.5) as usize, rows }
}

fn resolve_lattice(params: &Params, size: GridSize) -> Result<Lattice> {
    let lattice = Lattice { size, kind: params.lattice, wrap: params.wrap };
    let (name, value, reason) = match size {
        _ if !(lattice.is_hex() && lattice.wrap) => return Ok(lattice),
        GridSize { rows, .. } if rows % 2 == 1 || rows < 4 => {
            ("rows", rows, "a wrapped hex lattice needs an even number of rows, at least 4")
        }
        GridSize { columns: columns @ ..3, .. } => {
            ("columns", columns, "a wrapped hex lattice needs at least 3 columns")
        }
        _ => return Ok(lattice),
    };
    Err(Error::InvalidSetting { name: name.into(), value: value.to_string(), reason: reason.into() })
}

fn resolve_schedule(params: &Params, defaults: SchedulePreset, size: GridSize, table_row_count: usize) -> Schedule {
    let side = size.columns.max(size.rows) as f64;
    let iterations = (defaults.iterations_per_node * size.node_count() as u64).max(2 * table_row_count as u64);
    let iterations = iterations.next_multiple_of(1000).max(defaults.min_iterations).min(MAX_DEFAULT_ITERATIONS);
    let radius = params.radius.unwrap_or(defaults.relative_radius * side);
    Schedule {
        iterations: params.iterations.map_or(iterations, u64::from),
        rate: params.rate.unwrap_or(defaults.rate),
        final_rate: params.final_rate.unwrap_or(0.0),
        radius,
        final_radius: params.final_radius.unwrap_or((defaults.get_final_radius)(side).min(radius)),
        // An explicit final radius selects the textbook rule.
        has_adaptive_min_radius: defaults.has_adaptive_min_radius && params.final_radius.is_none(),
    }
}
