//! From text to [`TableData`], in slices of a few milliseconds.

use super::table_data::TableData;
use crate::data::{Dataset, DatasetBuilder};
use crate::error::Error;
use crate::params::Params;
use crate::table::{
    ColumnOptions, ColumnSelection, Labels, MAX_COLUMNS, Preview, ReadOptions, Table, TableError, TableReader,
};
use std::sync::Arc;

/// The fraction of an import's time that reading the text takes.
const READING_FRACTION: f64 = 0.85;
/// The length of the prefix that predicts the number of feature columns.
const PREFIX_BYTES: usize = 1 << 19;

/// Why a table could not be imported.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ImportError {
    /// The text or the options are invalid.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The map cannot train on the table.
    #[error(transparent)]
    Grid(#[from] Error),
}

/// Takes text through [`push_text`](Self::push_text), then works through calls of [`advance`](Self::advance).
pub struct TableImport {
    read_options: ReadOptions,
    column_options: ColumnOptions,
    params: Params,
    has_text: bool,
    /// `None` once the text is read.
    reader: Option<TableReader>,
    columns: Option<SelectedColumns>,
    preview: Option<Preview>,
}

struct SelectedColumns {
    table: Arc<Table>,
    selection: ColumnSelection,
    features: Features,
}

enum Features {
    Building(DatasetBuilder),
    Reused(Arc<Dataset>),
}

impl TableImport {
    /// An import of new text, for a map with `params`.
    pub fn new(params: &Params, read_options: ReadOptions, column_options: ColumnOptions) -> Self {
        Self {
            reader: Some(TableReader::new(read_options.clone())),
            read_options,
            column_options,
            params: params.clone(),
            has_text: false,
            columns: None,
            preview: None,
        }
    }

    /// Another selection of the columns of `data`, without reading the text again.
    pub fn reselect(params: &Params, data: &TableData, column_options: ColumnOptions) -> Result<Self, ImportError> {
        let mut import = Self { reader: None, ..Self::new(params, ReadOptions::default(), column_options) };
        import.select_columns(data.table.clone(), Some(data))?;
        Ok(import)
    }

    /// Appends the next part of the text.
    pub fn push_text(&mut self, text: &str) -> Result<(), ImportError> {
        if !std::mem::replace(&mut self.has_text, true) {
            self.check_prefix(text)?;
        }
        let reader = self.reader.as_mut().ok_or_else(|| Error::InvalidData("the text has already been read".into()))?;
        Ok(reader.push_text(text)?)
    }

    /// Does a few milliseconds of work. Returns the progress, which is exactly 1 when no work is left.
    pub fn advance(&mut self) -> Result<f64, ImportError> {
        if let Some(reader) = &mut self.reader {
            let progress = reader.advance()?;
            if let Some(reader) = self.reader.take_if(|_| progress == 1.0) {
                self.select_columns(Arc::new(reader.finish()?), None)?;
            }
            return Ok(READING_FRACTION * progress);
        }
        let Some(SelectedColumns { table, selection, features: Features::Building(builder) }) = &mut self.columns
        else {
            return Ok(1.0);
        };
        let added_count = builder.added_column_count();
        let Some(&column) = selection.feature_columns.get(added_count) else { return Ok(1.0) };
        builder.add_column(table.columns()[column].values().unwrap_or_default())?;
        Ok(READING_FRACTION + (1.0 - READING_FRACTION) * added_count as f64 / selection.feature_columns.len() as f64)
    }

    /// How the text was interpreted, once reading has ended or failed.
    pub fn get_preview(&self) -> Option<Preview> {
        self.reader.as_ref().map_or_else(|| self.preview.clone(), TableReader::get_preview)
    }

    /// Does the remaining work.
    pub fn finish(mut self) -> Result<TableData, ImportError> {
        while self.advance()? < 1.0 {}
        let SelectedColumns { table, selection, features } =
            self.columns.ok_or_else(|| Error::InvalidData("the import has already failed".into()))?;
        let dataset = match features {
            Features::Building(builder) => Arc::new(builder.finish()?),
            Features::Reused(dataset) => dataset,
        };
        let no_labels = Labels { names: Vec::new(), codes: Vec::new() };
        let labels = selection.label_column.map_or(no_labels, |column| table.get_labels(column));
        Ok(TableData { table, selection, dataset, labels })
    }

    fn select_columns(&mut self, table: Arc<Table>, previous: Option<&TableData>) -> Result<(), ImportError> {
        self.preview = Some(table.preview().clone());
        let selection = table.select_columns(&self.column_options)?;
        self.params.check_dimension_count(selection.feature_columns.len())?;
        let features = match previous.filter(|data| data.selection.feature_columns == selection.feature_columns) {
            Some(data) => Features::Reused(data.dataset.clone()),
            None => Features::Building(DatasetBuilder::new(table.row_count(), selection.feature_columns.len())?),
        };
        self.columns = Some(SelectedColumns { table, selection, features });
        Ok(())
    }

    /// Rejects a long table that is too wide for the map before the rest of it is read.
    fn check_prefix(&self, text: &str) -> Result<(), Error> {
        if text.len() <= PREFIX_BYTES || self.params.check_dimension_count(MAX_COLUMNS).is_ok() {
            return Ok(());
        }
        let prefix = &text[..text.floor_char_boundary(PREFIX_BYTES)];
        let whole_lines = &prefix[..prefix.rfind(['\n', '\r']).unwrap_or(0)];
        // Any other error is left to the reading of the whole text.
        match Table::parse(whole_lines, &self.read_options).and_then(|table| table.select_columns(&self.column_options))
        {
            Ok(selection) => self.params.check_dimension_count(selection.feature_columns.len()),
            Err(_) => Ok(()),
        }
    }
}
