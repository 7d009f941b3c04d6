//! The full wasm module: the core's bindings, and every view, panel, picture and table.

#![no_main]

mod convert;
mod engine;
mod panels;
mod picture;
mod playback;
mod scene;
mod table;

use som_grid::view::render_view;
