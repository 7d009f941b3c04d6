//! [`SomGrid`], the facade for Rust and the browser, and the import of tables into it.

mod csv_export;
mod facade;
mod table_data;
mod table_import;

pub use csv_export::CsvExport;
pub use facade::SomGrid;
pub(crate) use facade::check_step_count;
pub use table_data::TableData;
pub use table_import::{ImportError, TableImport};
