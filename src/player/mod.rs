//! A run as a reader meets it: played, paused, scrubbed and measured, in slices of work.
//!
//! Time is an argument, so all of it runs under `cargo test`.

mod analysis_cache;
mod clock;
mod playback;
mod sliders;

pub use analysis_cache::EnabledAnalyses;
pub use playback::{Player, StartPosition};
pub use sliders::SliderRange;
