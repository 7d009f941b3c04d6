//! String helpers.

use std::collections::HashMap;

const MAX_QUOTED_CHARACTERS: usize = 60;
pub const LINE_BREAKS: [char; 2] = ['\r', '\n'];
/// What an export puts before text that a spreadsheet would evaluate.
pub const FORMULA_GUARD: char = '\'';
/// The characters after which a spreadsheet may start a cell.
pub const CELL_BOUNDARIES: [char; 5] = [',', ';', '\t', '\r', '\n'];

/// Spaces of any width, control characters and direction marks.
pub fn is_space(character: char) -> bool {
    matches!(character, '\0'..=' ' | '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202f}' | '\u{3000}' | '\u{feff}')
}

/// Whether `text` starts with a formula sign, after any spaces and quotes that a spreadsheet may strip.
pub fn is_formula(text: &str) -> bool {
    // Stopping at a cell boundary keeps a search of every boundary linear.
    let is_stripped = |character| character == '"' || is_space(character) && !CELL_BOUNDARIES.contains(&character);
    text.trim_start_matches(is_stripped).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Removes the spaces around a cell and its leading formula guard.
#[inline]
pub fn trim_cell(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'('..=b'~', .., b'!'..=b'~'] | [b'('..=b'~'] => cell,
        _ => trim_padded_cell(cell),
    }
}

fn trim_padded_cell(cell: &str) -> &str {
    let cell = cell.trim_matches(is_space);
    match cell.strip_prefix(FORMULA_GUARD) {
        Some(guarded) if is_formula(guarded) || guarded.starts_with(['\t', '\r']) => {
            guarded.trim_start_matches(is_space)
        }
        _ => cell,
    }
}

/// Removes the formula guards that an export puts inside a cell.
pub fn remove_formula_guards(cell: &str) -> String {
    let parts = cell.split_inclusive(CELL_BOUNDARIES);
    parts.map(|part| part.strip_prefix(FORMULA_GUARD).filter(|guarded| is_formula(guarded)).unwrap_or(part)).collect()
}

/// Whether the space-separated `words` include `word`, ignoring ASCII case.
#[inline(never)]
pub fn contains_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|entry| entry.eq_ignore_ascii_case(word))
}

/// Iterates over lines with their LF, CRLF or CR.
pub fn split_lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = match text.bytes().position(|byte| matches!(byte, b'\r' | b'\n')) {
            Some(offset) => offset + if text[offset..].starts_with("\r\n") { 2 } else { 1 },
            None => text.len(),
        };
        let line;
        (line, text) = text.split_at(end);
        (end > 0).then_some(line)
    })
}

/// Uses the same map type as `Table::get_labels`, so that the wasm holds one instantiation.
pub fn count_distinct(texts: &mut dyn Iterator<Item = &str>) -> usize {
    texts.map(|text| (text, 0)).collect::<HashMap<&str, u32>>().len()
}

/// Cuts user text to a length that suits a message.
#[inline(never)]
pub fn truncate_text(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Truncates user text and puts it in quotes.
#[inline(never)]
pub fn quote_text(text: &str) -> String {
    format!("“{}”", truncate_text(text))
}

/// Joins the first `items` of `total_count`, as in `a, b and 12 more`.
pub fn join_items(items: &[String], total_count: usize) -> String {
    match total_count - items.len() {
        0 => items.join(", "),
        omitted_count => format!("{} and {omitted_count} more", items.join(", ")),
    }
}

/// `name`, with ` (2)`, ` (3)` or the like appended if it is among `names`.
pub fn make_unique(name: &str, names: &[&str]) -> String {
    let get_suffix = |other: &&str| other.strip_prefix(name)?.strip_prefix(" (")?.strip_suffix(')')?.parse().ok();
    let suffixes: Vec<usize> = names.iter().filter_map(get_suffix).collect();
    let suffix = (2..).find(|suffix| !suffixes.contains(suffix)).unwrap_or_default();
    if names.contains(&name) { format!("{name} ({suffix})") } else { name.to_owned() }
}
