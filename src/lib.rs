//! Self-organizing maps, fast enough to replay a whole run inside one frame.
//!
//! A [`SomGrid`] is a pure function of its [`Params`], its data, its seed and its step.
//!
//! ```
//! use som_grid::data::Dataset;
//! use som_grid::{Demo, Params, SomGrid};
//!
//! let params = Params { demo: Demo::Table, columns: Some(6), rows: Some(4), seed: Some(7), ..Params::default() };
//! let mut grid = SomGrid::new(params)?;
//!
//! // Height and weight of four people; one weight is missing.
//! let people = [158.0, 52.0, 161.0, f64::NAN, 190.0, 88.0, 194.0, 95.0];
//! grid.load_rows(Dataset::from_flat(&people, 2)?)?;
//! grid.step(100)?;
//! assert_eq!(grid.pixels().len(), 6 * 4 * 4);
//!
//! grid.train_to_end()?;
//! assert!(grid.compute_errors()?.quantization < 0.1);
//! assert_ne!(grid.find_bmu(&[159.0, 54.0])?, grid.find_bmu(&[192.0, 90.0])?);
//! # Ok::<(), som_grid::Error>(())
//! ```

// In dependency order: a module imports only those above it. tests/engine/architecture.rs checks this.

mod error;

mod memory;

pub mod map;

pub mod data;

pub mod table;

pub mod algorithm;

pub mod params;

mod model;

mod training;

pub mod analysis;

pub mod view;

pub mod grid;

pub mod player;

pub use error::{Error, Result, format_number};
pub use grid::SomGrid;
pub use model::Model;
pub use params::{Demo, Params};
pub use training::TrainingState;
