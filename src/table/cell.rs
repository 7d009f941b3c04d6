//! Classifies one trimmed cell.

use super::DecimalSeparator;
use super::number::{Number, parse_number};

const MISSING_MARKERS: &[&str] = &[
    "na", "n/a", "nan", "-nan", "n.a.", "n.a", "n.d.", "n/d", "k.a.", "null", "(null)", "<na>", "nat", "missing",
    "\\n", "-", "--", "---", "–", "—", "−", "?", ".", "..", "...", "…", ":", "$-", "$ -", "#n/a", "#na", "#nv",
];
const MONTHS: &str = "january february march april may june july august september sept october november december";

pub enum Cell<'a> {
    Missing,
    Number(Number<'a>),
    Date,
    Text,
}

/// `separator` decides only ambiguous spellings such as `1,234`.
#[inline]
pub fn parse_cell(text: &str, separator: DecimalSeparator) -> Cell<'_> {
    match parse_number(text, separator) {
        Some(number) if number.unit.is_empty() || !is_date(text) => Cell::Number(number),
        _ if is_missing(text) || is_none_word(text) => Cell::Missing,
        _ if is_date(text) => Cell::Date,
        _ => Cell::Text,
    }
}

pub fn is_number(text: &str) -> bool {
    matches!(parse_cell(text, DecimalSeparator::Point), Cell::Number(_))
}

/// Whether `text` is a number or a date.
#[inline(never)]
pub fn is_value(text: &str) -> bool {
    matches!(parse_cell(text, DecimalSeparator::Point), Cell::Number(_) | Cell::Date)
}

/// Whether `text` marks a missing value in a column of any kind.
#[inline(never)]
pub fn is_missing(text: &str) -> bool {
    match text.as_bytes() {
        // A spreadsheet's errors in any language: #DIV/0!, #NAME?, #WERT!
        [] | [b'#', .., b'!' | b'?'] => true,
        // Sodium.
        b"Na" => false,
        _ => MISSING_MARKERS.iter().any(|marker| marker.eq_ignore_ascii_case(text)),
    }
}

/// Whether `text` is a missing value among numbers, but a category among text.
pub fn is_none_word(text: &str) -> bool {
    text.eq_ignore_ascii_case("none") || text.eq_ignore_ascii_case("nil")
}

/// Dates and times are never trained on, so their shape suffices: the order of day and month does not matter.
fn is_date(text: &str) -> bool {
    let bytes = text.as_bytes();
    if bytes.len() > 40 || !bytes.iter().any(u8::is_ascii_digit) {
        return false;
    }
    let mut runs = bytes.split(|byte| !byte.is_ascii_digit());
    let lengths: [usize; 3] = std::array::from_fn(|_| runs.next().map_or(0, <[u8]>::len));
    let is_numeric_date = match (lengths, bytes.get(lengths[0])) {
        ([1 | 2, 1 | 2, 2 | 4], Some(first @ (b'-' | b'/' | b'.'))) => bytes[lengths[0] + 1 + lengths[1]] == *first,
        ([4, 1 | 2, _] | [1 | 2, 4, 0], Some(b'-' | b'/')) => true,
        ([4, 1 | 2, 1 | 2], Some(b'.')) | ([1 | 2, 2, _], Some(b':')) => true,
        ([4, ..], _) => text[4..].starts_with(['年', '년']),
        _ => false,
    };
    let is_month = |word: &str| {
        MONTHS.split(' ').any(|month| word.eq_ignore_ascii_case(if word.len() == 3 { &month[..3] } else { month }))
    };
    let mut words = text.split(|character: char| !character.is_ascii_alphabetic());
    is_numeric_date || words.any(|word| word.len() > 2 && is_month(word))
}
