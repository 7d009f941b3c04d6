//! Detects the delimiter: the one that leaves the most digits of a sample in numbers.

use super::cell::is_number;
use super::grid::{Record, Splitter};
use super::number::is_digit;
use super::{Delimiter, MAX_LINE_BYTES};

const SAMPLE_BYTES: usize = 48 << 10;
/// In order of rising precedence. The comma is the likeliest to be part of a cell.
const CHARACTERS: [char; 4] = [',', '|', ';', '\t'];

/// The counts are doubled if the delimiter splits the header.
#[derive(Default)]
struct Score {
    /// The digits in numbers.
    digit_count: usize,
    /// The lines of equal width that hold a number.
    row_count: usize,
    /// Whether every split line that holds a number is among those.
    is_consistent: bool,
    has_unsplit_header: bool,
}

pub fn detect_delimiter(text: &str, quote: char) -> Delimiter {
    let text = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
    let (mut best, mut best_score, mut absent_character) = (None, Score::default(), '\u{1f}');
    for character in CHARACTERS {
        if !text.contains(character) {
            absent_character = character;
            continue;
        }
        let score = compute_score(text, Delimiter::Character(character), quote, 2);
        if best.is_none() || score.digit_count >= best_score.digit_count.max(1) {
            (best, best_score) = (Some(Delimiter::Character(character)), score);
        }
    }
    // Spaces also occur inside cells, as in `Area 51`, so they must give more rows.
    let score = compute_score(text, Delimiter::Whitespace, quote, 2);
    let min_row_count = best_score.row_count * if best_score.is_consistent { 2 } else { 1 };
    if score.row_count > min_row_count && score.digit_count >= best_score.digit_count {
        (best, best_score) = (Some(Delimiter::Whitespace), score);
    }
    // `1,5` and `1 200` may be one number.
    let absent_delimiter = Delimiter::Character(absent_character);
    let digit_count = compute_score(text, absent_delimiter, quote, 1).digit_count;
    let has_one_column = digit_count + usize::from(best_score.has_unsplit_header) > best_score.digit_count;
    best.filter(|_| !has_one_column).unwrap_or(absent_delimiter)
}

/// Scores the lines of at least `min_width` cells.
fn compute_score(text: &str, delimiter: Delimiter, quote: char, min_width: usize) -> Score {
    let mut splitter = Splitter::new(text, delimiter, quote);
    // A wrong delimiter may exceed a limit; the records above still count. The second slice is for a long header.
    if splitter.split_slice(SAMPLE_BYTES).is_ok() && splitter.grid.records.len() < 2 {
        splitter.split_slice(1).ok();
    }
    let grid = &splitter.grid;
    let records: Vec<_> = grid.records.iter().copied().filter(|record| record.cell_count >= min_width).collect();
    let rows = grid.find_typical_rows(&records, is_number);
    let Some(first_row) = rows.first() else {
        return Score::default();
    };
    let is_header = |record: &&Record| {
        !grid.get_cells(record).any(is_number) && !grid.get_first_text(record).starts_with(['#', '`', '-'])
    };
    let header = grid.records[..grid.find_record(first_row.line_number)].iter().rfind(is_header);
    // Prose splits at spaces too, so there only an equal width is evidence.
    let is_header_split =
        header.filter(|_| min_width > 1 && !first_row.follows_blank_line).map(|header| match delimiter {
            Delimiter::Whitespace => header.cell_count == first_row.cell_count,
            Delimiter::Character(_) => header.cell_count > 1,
        });
    let weight = if is_header_split == Some(true) { 2 } else { 1 };
    let has_several_numbers = |cell: &str| !is_number(cell) && cell.split_ascii_whitespace().all(is_number);
    let is_split = |row: &&Record| is_header_split == Some(true) || !grid.get_cells(row).any(has_several_numbers);
    let numbers = records.iter().flat_map(|record| grid.get_cells(record)).filter(|cell| is_number(cell));
    let row_count = rows.iter().filter(is_split).count();
    Score {
        digit_count: weight * numbers.map(|number| number.matches(is_digit).count()).sum::<usize>(),
        row_count: weight * row_count,
        is_consistent: row_count == records.iter().filter(|record| grid.get_cells(record).any(is_number)).count(),
        has_unsplit_header: is_header_split == Some(false),
    }
}
