//! The bindings that load, describe and export tables.

use crate::convert::{JsResult, convert_list, js_object, parse_settings, parse_variant};
use crate::engine::Engine;
use js_sys::Array;
use som_grid::grid::{self, ImportError};
use som_grid::params::Interface;
use som_grid::table::{HeaderLine, Preview, SuggestedValue, Suggestion};
use som_grid::{Error, data};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface Suggestion { label: string, setting: string, value: string | string[] }
export interface Preview {
  delimiter: string, decimalSeparator?: string, headerLine?: number, firstDataLine?: number, lastDataLine?: number,
  lines: { lineNumber: number, role: "header" | "data" | "total" | "skipped", cells: string[] }[],
}
export interface ColumnInfo { name: string, kind: string, missingCount: number, isNumeric: boolean, exclusionReason?: string }
export interface TableInfo {
  rowCount: number, emptyRowCount: number, columns: ColumnInfo[], featureColumns: number[], labelColumn?: number,
  nameColumn?: number, warnings: { message: string, suggestions: Suggestion[] }[], preview: Preview,
  hasUndecodableCharacters: boolean,
}
export interface NodeRows { totalCount: number, rows: { /** The line, or the index without a table. */ id: number, cells: string[] }[] }"#;

#[wasm_bindgen]
pub struct DatasetBuilder(data::DatasetBuilder);

#[wasm_bindgen]
impl DatasetBuilder {
    #[wasm_bindgen(js_name = addColumn)]
    pub fn add_column(&mut self, values: &[f64]) -> JsResult<()> {
        Ok(self.0.add_column(values)?)
    }
}

#[wasm_bindgen]
pub struct TableImport {
    import: grid::TableImport,
    /// Of the last error.
    suggestions: Vec<Suggestion>,
}

#[wasm_bindgen]
impl TableImport {
    #[wasm_bindgen(js_name = pushText)]
    pub fn push_text(&mut self, text: &str) -> JsResult<()> {
        Ok(self.import.push_text(text)?)
    }

    pub fn advance(&mut self) -> JsResult<f64> {
        let result = self.import.advance();
        if let Err(ImportError::Table(error)) = &result {
            self.suggestions = error.get_suggestions();
        }
        Ok(result?)
    }

    #[wasm_bindgen(js_name = getSuggestions, unchecked_return_type = "Suggestion[]")]
    pub fn get_suggestions(&self) -> Array {
        convert_list(&self.suggestions, convert_suggestion)
    }

    #[wasm_bindgen(js_name = getPreview, unchecked_return_type = "Preview | undefined")]
    pub fn get_preview(&self) -> Option<JsValue> {
        self.import.get_preview().as_ref().map(convert_preview)
    }
}

#[wasm_bindgen]
pub struct CsvExport(grid::CsvExport);

#[wasm_bindgen]
impl CsvExport {
    #[wasm_bindgen(js_name = writeBatch)]
    pub fn write_batch(&mut self) -> Option<String> {
        self.0.next()
    }

    #[wasm_bindgen(getter)]
    pub fn progress(&self) -> f64 {
        self.0.get_progress()
    }
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = createDatasetBuilder)]
    pub fn create_dataset_builder(&self, value_count: usize, column_count: f64) -> JsResult<DatasetBuilder> {
        self.0.grid().params().check_dimension_count(column_count as usize)?;
        Ok(DatasetBuilder(data::DatasetBuilder::for_flat(value_count, column_count as usize)?))
    }

    /// Frees `builder`.
    #[wasm_bindgen(js_name = loadRows)]
    pub fn load_rows(&mut self, builder: DatasetBuilder) -> JsResult<()> {
        Ok(self.0.load_rows(builder.0.finish()?, som_grid::player::StartPosition::Zero)?)
    }

    /// With `reuses_table`, selects columns of the current table, and takes no text.
    #[wasm_bindgen(js_name = createTableImport)]
    pub fn create_table_import(
        &self,
        #[wasm_bindgen(unchecked_param_type = "SettingEntry[]")] options: &Array,
        reuses_table: bool,
    ) -> JsResult<TableImport> {
        let (settings, grid) = (parse_settings(options, Interface::LoadTable)?.into_inner(), self.0.grid());
        let import = match grid.table().filter(|_| reuses_table) {
            Some(data) => grid::TableImport::reselect(grid.params(), data, settings.columns)?,
            None => grid::TableImport::new(grid.params(), settings.read, settings.columns),
        };
        Ok(TableImport { import, suggestions: Vec::new() })
    }

    /// Frees `table_import`.
    #[wasm_bindgen(js_name = loadTable)]
    pub fn load_table(
        &mut self,
        table_import: TableImport,
        #[wasm_bindgen(unchecked_param_type = "StartPosition")] position: &str,
    ) -> JsResult<()> {
        Ok(self.0.load_table_data(table_import.import.finish()?, parse_variant(position)?)?)
    }

    #[wasm_bindgen(js_name = getTableInfo, unchecked_return_type = "TableInfo | undefined")]
    pub fn get_table_info(&self) -> Option<JsValue> {
        let data = self.0.grid().table()?;
        let (table, selection) = (&data.table, &data.selection);
        Some(js_object! {
            rowCount: table.row_count(),
            emptyRowCount: data.dataset.count_empty_rows(),
            columns: convert_list(table.columns().iter().enumerate(), |(index, column)| js_object! {
                name: column.name(),
                kind: <&str>::from(column.kind()),
                missingCount: column.missing_count(),
                isNumeric: column.values().is_some(),
                exclusionReason: table.get_exclusion_reason(index, selection),
            }),
            featureColumns: convert_list(&selection.feature_columns, |&column| column),
            labelColumn: selection.label_column,
            nameColumn: selection.name_column,
            warnings: convert_list(table.warnings(), |warning| js_object! {
                message: &warning.message,
                suggestions: convert_list(&warning.suggestions, convert_suggestion),
            }),
            preview: convert_preview(table.preview()),
            hasUndecodableCharacters: table.has_undecodable_characters(),
        })
    }

    /// The first `max_count` rows that are assigned to `node`.
    #[wasm_bindgen(js_name = getNodeRows, unchecked_return_type = "NodeRows | undefined")]
    pub fn get_node_rows(&self, node: u32, max_count: usize) -> Option<JsValue> {
        let assignments = self.0.assignments()?;
        let indices = assignments.nodes.iter().enumerate().filter(|&(_, &bmu)| bmu == Some(node)).take(max_count);
        let convert_row = |(index, _)| match self.0.grid().table().and_then(|data| data.table.get_row(index)) {
            Some(row) => js_object! { id: row.line_number, cells: convert_list(row.cells, JsValue::from) },
            None => js_object! { id: index, cells: Array::new() },
        };
        Some(
            js_object! { totalCount: *assignments.hit_counts.get(node as usize)?, rows: convert_list(indices, convert_row) },
        )
    }

    /// Requires current assignments.
    #[wasm_bindgen(js_name = createRowsExport)]
    pub fn create_rows_export(&self) -> JsResult<CsvExport> {
        let assignments = self.0.assignments().ok_or(Error::NotLoaded { input: "table" })?;
        Ok(CsvExport(grid::CsvExport::for_rows(self.0.grid(), assignments.clone())?))
    }

    #[wasm_bindgen(js_name = createWeightsExport)]
    pub fn create_weights_export(&self) -> JsResult<CsvExport> {
        Ok(CsvExport(grid::CsvExport::for_weights(self.0.grid())?))
    }
}

fn convert_suggestion(suggestion: &Suggestion) -> JsValue {
    let value: JsValue = match &suggestion.value {
        SuggestedValue::Text(text) => text.into(),
        SuggestedValue::List(items) => convert_list(items, JsValue::from).into(),
    };
    js_object! { label: &suggestion.label, setting: suggestion.setting, value: value }
}

fn convert_preview(preview: &Preview) -> JsValue {
    js_object! {
        delimiter: preview.delimiter.to_string(),
        decimalSeparator: preview.decimal_separator.map(<&str>::from),
        headerLine: if let HeaderLine::Line(line) = preview.header_line { Some(line) } else { None },
        firstDataLine: preview.first_data_line,
        lastDataLine: preview.last_data_line,
        lines: convert_list(&preview.lines, |line| js_object! {
            lineNumber: line.line_number,
            role: <&str>::from(line.role),
            cells: convert_list(&line.cells, JsValue::from),
        }),
    }
}
