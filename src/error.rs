//! The errors of everything but the table reader.

/// A rejected call. It has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages document the fields")]
pub enum Error {
    /// A name that is not in the catalog.
    #[error("\"{name}\" is not a setting; use {allowed}")]
    UnknownSetting { name: String, allowed: String },
    /// A value that is invalid in itself, or in combination with other settings.
    #[error("{name} cannot be \"{value}\": {reason}")]
    InvalidSetting { name: String, value: String, reason: String },
    /// An array of the wrong length.
    #[error("`{name}` must contain {expected} values, got {actual}")]
    LengthMismatch { name: &'static str, expected: usize, actual: usize },
    /// An array element that cannot be trained on.
    #[error("`{name}[{index}]` = {value} {problem}")]
    InvalidElement { name: &'static str, index: usize, value: String, problem: &'static str },
    /// Input that is unusable as a whole.
    #[error("{0}")]
    InvalidData(String),
    /// Input past a documented limit.
    #[error("{quantity} exceeds the limit of {limit}")]
    LimitExceeded { quantity: String, limit: String },
    /// A call that needs data, before any was loaded.
    #[error("there is nothing to train on yet: load a {input} first")]
    NotLoaded { input: &'static str },
    /// Data of a kind that the demo does not train on.
    #[error("the {demo} demo cannot load a {input}; use demo {input}")]
    UnsupportedInput { demo: &'static str, input: &'static str },
    /// A sample for a run that has no steps left.
    #[error("the run has finished its {iterations} iterations; reset it, or raise `iterations`")]
    Finished { iterations: u64 },
    /// A failed allocation.
    #[error("out of memory: could not allocate {megabytes} MB; free other grids, or use a smaller map or less data")]
    OutOfMemory { megabytes: usize },
}

/// The result of a call that can reject its input.
pub type Result<T> = std::result::Result<T, Error>;

const MAX_QUOTED_CHARACTERS: usize = 60;

/// Shortens user text for a message.
pub(crate) fn truncate_text(text: &str) -> String {
    let ellipsis = text.chars().nth(MAX_QUOTED_CHARACTERS).map(|_| '…');
    text.chars().take(MAX_QUOTED_CHARACTERS).chain(ellipsis).collect()
}

/// Formats a number for a message as JavaScript does, such as `256`, `1e+200` or `Infinity`.
pub fn format_number(number: f64) -> String {
    ryu_js::Buffer::new().format(number).into()
}

/// Formats "a, b or c".
pub(crate) fn join_alternatives(names: &[&str]) -> String {
    let mut text = String::new();
    for (index, name) in names.iter().enumerate() {
        if index > 0 {
            text += if index + 1 == names.len() { " or " } else { ", " };
        }
        text += name;
    }
    text
}
