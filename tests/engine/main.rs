//! Tests of everything but the table reader and the JavaScript bindings. They share one binary, to link only once.

mod analysis_cache;
mod architecture;
mod classic;
mod colors;
mod common;
mod contract;
mod datasets;
mod drawing;
mod kernels;
mod lines;
mod metrics;
mod picture_palette;
mod pictures;
mod playback;
mod png_export;
mod replay;
mod schedule;
mod settings;
mod step_trace;
mod stored_links;
mod table_import;
mod table_maps;
mod topology;
mod topology_status;
mod views;
