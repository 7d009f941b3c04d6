//! A bounded view of how the lines were interpreted.

use super::text::truncate_text;
use super::{DecimalSeparator, Delimiter, HeaderLine, LineRole, Table};

const LEADING_LINE_COUNT: usize = 15;
/// How many lines are shown of each role, and of the footer.
const GROUP_LINE_COUNT: usize = 6;
const MAX_CELL_COUNT: usize = 30;

/// The options in effect, whether given or detected, and a sample of the lines.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    /// What separates the cells. In a table of one column, a character that does not occur.
    pub delimiter: Delimiter,
    /// `None` if the numbers show neither separator, or both.
    pub decimal_separator: Option<DecimalSeparator>,
    /// The line of the column names.
    pub header_line: HeaderLine,
    /// The line of the first row, if there is one.
    pub first_data_line: Option<u32>,
    /// The line of the last row, if there is one.
    pub last_data_line: Option<u32>,
    /// The first lines, the first rows, and the first totals and skipped lines, in order. Blank lines are omitted.
    pub lines: Vec<PreviewLine>,
}

/// One line of a [`Preview`].
#[derive(Clone, Debug, PartialEq)]
pub struct PreviewLine {
    /// Counted from 1.
    pub line_number: u32,
    /// How the line is used.
    pub role: LineRole,
    /// The first cells, truncated.
    pub cells: Vec<String>,
}

impl Table {
    /// Adds the lines to the preview, at any stage of reading. `error_line` is among them.
    pub(super) fn complete_preview(&mut self, error_line: Option<u32>) {
        let Self { grid, preview, .. } = self;
        let footer_start = grid.records.iter().rposition(|record| record.role != LineRole::Skipped).unwrap_or(0) + 1;
        let mut role_counts = [0; 4];
        for (index, record) in grid.records.iter().enumerate() {
            let (line_number, role) = (record.line_number, record.role);
            role_counts[role as usize] += 1;
            match (role, role_counts[role as usize]) {
                (LineRole::Header, 1) => preview.header_line = HeaderLine::Line(line_number),
                (LineRole::Data | LineRole::Total, _) => {
                    preview.first_data_line.get_or_insert(line_number);
                    preview.last_data_line = Some(line_number);
                }
                _ => {}
            }
            if index < LEADING_LINE_COUNT
                || role_counts[role as usize] <= GROUP_LINE_COUNT
                || (footer_start..footer_start + GROUP_LINE_COUNT).contains(&index)
                || error_line == Some(line_number)
            {
                let positions = 0..record.extent.min(MAX_CELL_COUNT);
                let cells = positions.map(|position| truncate_text(grid.get_cell(record, position))).collect();
                preview.lines.push(PreviewLine { line_number, role, cells });
            }
        }
    }
}
