//! What the reader reports about its assumptions.

use super::Suggestion;
use super::grid::{Grid, Record};
use super::text::{join_items, quote_text};

const MAX_CITED_LINES: usize = 4;

/// Something that the reader assumed, skipped or found suspicious.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// One or two sentences.
    pub message: String,
    /// The option changes that give another result.
    pub suggestions: Vec<Suggestion>,
}

impl Warning {
    pub(super) fn new(message: String) -> Self {
        Self { message, suggestions: Vec::new() }
    }

    pub(super) fn with_suggestion(mut self, label: String, setting: &'static str, value: &str) -> Self {
        self.suggestions.push(Suggestion::new(label, setting, value));
        self
    }
}

/// Counts lines, and cites the first of them.
#[derive(Default)]
pub struct LineList {
    pub count: usize,
    citations: Vec<String>,
}

impl LineList {
    pub fn add_line(&mut self, line_number: u32, text: &str) {
        if self.count < MAX_CITED_LINES {
            self.citations.push(format!("line {line_number} ({})", quote_text(text)));
        }
        self.count += 1;
    }

    pub fn add_record(&mut self, grid: &Grid, record: &Record) {
        self.add_line(record.line_number, grid.get_first_text(record));
    }

    /// `{subject}: line 3 (“a”), line 9 (“b”) and 12 more.`, or `None` if there are no lines.
    pub fn create_warning(&self, subject: &str) -> Option<Warning> {
        (self.count > 0).then(|| Warning::new(format!("{subject}: {}.", join_items(&self.citations, self.count))))
    }
}
