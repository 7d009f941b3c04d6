//! Measurements of a model. None of them uses the training's random generator.

mod assignments;
mod curves;
mod metrics;
mod topology_status;

pub(crate) use assignments::AssignmentTask;
pub use assignments::BmuAssignments;
pub use curves::CurvePoint;
pub(crate) use curves::ErrorCurves;
pub use metrics::MapErrors;
pub(crate) use metrics::{compute_errors, compute_u_matrix};
pub use topology_status::{TopologyStatus, find_flipped_quads};
