//! The core wasm module: a figure with generated samples, one plain view and its keys.
//!
//! It differs from `full_engine.rs` only in this list of bindings and in `render_view`. The linker drops the rest.

#![no_main]

mod convert;
mod engine;
mod playback;
mod scene;

use som_grid::params::View;
use som_grid::view::{Scene, ViewInput, render_grid, render_mesh};

/// The views whose `ViewSpec::is_in_core` is set.
fn render_view(view: View, input: &ViewInput) -> Option<Scene> {
    match view {
        View::Grid => render_grid(input),
        View::Mesh => render_mesh(input),
        _ => None,
    }
}
