//! Reads a table in slices, so that a page can show progress and cancel.
//!
//! Reading is an `async fn` that [`TableReader::advance`] polls, so any loop can yield without a state machine.

use super::delimiter::detect_delimiter;
use super::format::read_declarations;
use super::grid::Splitter;
use super::scheduler::{SLICE_CELLS, Scheduler};
use super::text::split_lines;
use super::{HeaderLine, MAX_BYTES, MAX_LINE_BYTES, Preview, ReadOptions, Table, TableError};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

const SLICE_BYTES: usize = 64 << 10;

/// The table as far as it was read, if the text was split; and whether it is complete.
type Outcome = (Option<Table>, Result<(), TableError>);

enum State {
    Receiving(String, ReadOptions),
    Reading(Pin<Box<dyn Future<Output = Outcome> + Send + Sync>>),
    Finished(Box<Outcome>),
}

/// Takes text through [`push_text`](Self::push_text), then reads it through calls to [`advance`](Self::advance).
///
/// An error is final: every later call returns it again.
pub struct TableReader {
    state: State,
    percentage: Arc<AtomicU32>,
}

impl TableReader {
    /// Creates a reader without text.
    pub fn new(options: ReadOptions) -> Self {
        Self { state: State::Receiving(String::new(), options), percentage: Arc::default() }
    }

    /// Appends the next chunk of the text. Fails past [`MAX_BYTES`], or after [`advance`](Self::advance).
    pub fn push_text(&mut self, chunk: &str) -> Result<(), TableError> {
        let text = match &mut self.state {
            State::Receiving(text, _) => text,
            State::Reading(_) => return Err(TableError::AlreadyStarted),
            State::Finished(outcome) => return outcome.1.clone().and(Err(TableError::AlreadyStarted)),
        };
        let result = match text.len() + chunk.len() > MAX_BYTES {
            true => Err(TableError::TooManyBytes),
            false => text.try_reserve(chunk.len()).map(|()| text.push_str(chunk)).map_err(TableError::from),
        };
        result.inspect_err(|error| self.state = State::Finished(Box::new((None, Err(error.clone())))))
    }

    /// Does a few milliseconds of work, and returns the progress: exactly 1 when the table is read.
    pub fn advance(&mut self) -> Result<f64, TableError> {
        match &mut self.state {
            State::Receiving(text, options) => {
                let scheduler = Scheduler::new(self.percentage.clone());
                let (text, options) = (std::mem::take(text), std::mem::take(options));
                self.state = State::Reading(Box::pin(async {
                    let mut table = None;
                    let result = read_table(text, options, scheduler, &mut table).await;
                    (table, result)
                }));
            }
            State::Reading(task) => {
                if let Poll::Ready(outcome) = task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    self.state = State::Finished(Box::new(outcome));
                    return self.advance();
                }
            }
            State::Finished(outcome) => return outcome.1.clone().map(|()| 1.0),
        }
        Ok(f64::from(self.percentage.load(Relaxed)) / 100.0)
    }

    /// How the lines were interpreted, once reading has ended or failed. `None` if the text was not split into cells.
    pub fn get_preview(&self) -> Option<Preview> {
        match &self.state {
            State::Finished(outcome) => outcome.0.as_ref().map(|table| table.preview.clone()),
            _ => None,
        }
    }

    /// Does the remaining work.
    pub fn finish(mut self) -> Result<Table, TableError> {
        loop {
            if self.advance()? == 1.0
                && let State::Finished(outcome) = self.state
            {
                return outcome.0.ok_or(TableError::Empty);
            }
        }
    }
}

/// Stores the table in `output` as soon as the text is split, so that a later error has a preview.
async fn read_table(
    source: String,
    options: ReadOptions,
    mut scheduler: Scheduler,
    output: &mut Option<Table>,
) -> Result<(), TableError> {
    let (text, declared_delimiter, arff) = read_declarations(&source)?;
    // Everything above this line is known to be a preamble.
    let first_line = match options.header_line {
        Some(HeaderLine::Line(line_number)) => line_number,
        _ => options.first_data_line.or(arff.as_ref().map(|arff| arff.first_data_line)).unwrap_or(1),
    };
    let head = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
    let last_line = options.last_data_line.unwrap_or(u32::MAX);
    let count_bytes = |line_count: u32| split_lines(head).take(line_count as usize).map(str::len).sum::<usize>();
    let start = count_bytes(first_line.saturating_sub(1));
    let end = options.last_data_line.map(count_bytes).filter(|&end| end < head.len()).unwrap_or(text.len());
    let sample = if start < end.min(head.len()) { &text[start..end] } else { text };
    // ARFF allows either quote, and Weka writes single ones.
    let first_quote = sample.bytes().take(SLICE_BYTES).find(|byte| b"\"'".contains(byte));
    let quote = if arff.is_some() && first_quote != Some(b'"') { '\'' } else { '"' };
    let delimiter = match options.delimiter.or(declared_delimiter) {
        // Parsing validates a delimiter that was constructed directly.
        Some(delimiter) => delimiter.to_string().parse()?,
        None => detect_delimiter(sample, quote),
    };

    let mut splitter = Splitter::new(text, delimiter, quote);
    splitter.strict_lines = first_line..last_line.saturating_add(1);
    let (mut result, mut has_undecodable_characters) = (Ok(()), false);
    while result.is_ok() && !splitter.remaining_text.is_empty() {
        let rest = splitter.remaining_text;
        scheduler.set_progress(0..30, text.len() - rest.len(), text.len());
        scheduler.add_work(SLICE_CELLS).await;
        result = splitter.split_slice(SLICE_BYTES);
        has_undecodable_characters |= rest[..rest.len() - splitter.remaining_text.len()].contains('\u{fffd}');
    }
    let table = output.insert(Table::new(splitter.grid, delimiter, options, has_undecodable_characters));
    drop(source);

    // After an error, the records above it still get their roles in the preview.
    let layout = table.detect_layout(arff);
    let result = async {
        let layout = result.and(layout)?;
        table.select_rows(&layout, &mut scheduler).await?;
        table.read_columns(&layout, &mut scheduler).await
    };
    let result = result.await;
    table.complete_preview(result.as_ref().err().and_then(TableError::get_line_number));
    result
}
