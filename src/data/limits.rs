//! The largest inputs. Exceeding one is an error that names it.

/// Rows in a dataset.
pub const MAX_ROWS: usize = 1_000_000;
/// Columns in a dataset.
pub const MAX_COLUMNS: usize = 1_000;
/// Rows × columns in a dataset.
pub const MAX_CELLS: usize = 50 << 20;
/// Pixels in a picture.
pub const MAX_PIXELS: usize = 100_000_000;
/// Bytes in a picture's file: the largest picture, as uncompressed RGBA.
pub const MAX_PICTURE_BYTES: usize = 400 << 20;
/// Nodes × dimensions in a map.
pub const MAX_WEIGHTS: usize = 1 << 24;
/// Steps in a schedule, or in one call.
pub const MAX_STEPS: u32 = 100_000_000;
