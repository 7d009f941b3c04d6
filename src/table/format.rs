//! Recognizes the file format by the start of the text: what is no table, Excel's `sep=` line, and ARFF.

use super::text::{is_space, split_lines};
use super::{Delimiter, MAX_LINE_BYTES, TableError};

pub struct ArffHeader {
    pub names: Vec<String>,
    /// The line after `@data`.
    pub first_data_line: u32,
}

/// The text after the BOM and `sep=`, the delimiter that `sep=` declares, and the ARFF header.
pub fn read_declarations(text: &str) -> Result<(&str, Option<Delimiter>, Option<ArffHeader>), TableError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    check_format(&text[..text.floor_char_boundary(1024)])?;
    Ok(match read_sep_line(text) {
        Some((delimiter, length)) => (&text[length..], Some(delimiter), None),
        None => (text, None, read_arff_header(&text[..text.floor_char_boundary(MAX_LINE_BYTES)])),
    })
}

fn check_format(head: &str) -> Result<(), TableError> {
    // The OLE signature D0 CF 11 E0 A1 B1 1A E1, decoded as UTF-8.
    if head.starts_with("\u{fffd}\u{fffd}\u{11}\u{871}\u{1a}") || head.starts_with("PK\u{3}\u{4}") {
        return Err(TableError::Workbook);
    }
    let control_count = head.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    if control_count > (head.len() / 50).max(2) || head.starts_with("%PDF-") {
        return Err(TableError::Binary);
    }
    let visible = head.replace(is_space, "").to_ascii_lowercase();
    let starts_with_any = |prefixes: &[&str]| prefixes.iter().any(|prefix| visible.starts_with(prefix));
    // A table may start with an interval such as `[0-10]`, which closes before the end.
    let is_array = matches!(visible.as_bytes(), [b'[', b'0'..=b'9' | b'-', ..])
        && visible.find([']', ')']).is_none_or(|end| end + 1 == visible.len());
    if is_array || starts_with_any(&["{\"", "{}", "[{", "[[", "[\"", "[]"]) {
        Err(TableError::UnsupportedFormat { format: "JSON" })
    } else if starts_with_any(&["<!", "<?", "<html", "<table", "<head", "<body", "<meta"]) {
        Err(TableError::UnsupportedFormat { format: "HTML or XML" })
    } else {
        Ok(())
    }
}

/// The delimiter in `sep=;` or `"sep=;"`, and the length of that text.
fn read_sep_line(text: &str) -> Option<(Delimiter, usize)> {
    let (rest, quote_count) = text.strip_prefix('"').map_or((text, 0), |rest| (rest, 2));
    let (key, value) = (rest.get(..4)?, rest.get(4..5)?);
    let is_valid = key.eq_ignore_ascii_case("sep=") && !value.as_bytes()[0].is_ascii_alphanumeric();
    (is_valid && (quote_count == 0 || rest[5..].starts_with('"'))).then_some((value.parse().ok()?, 5 + quote_count))
}

fn read_arff_header(text: &str) -> Option<ArffHeader> {
    let mut names = Vec::new();
    for (line_number, line) in (1..).zip(split_lines(text).map(str::trim)) {
        let (keyword, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        if keyword.eq_ignore_ascii_case("@data") {
            return Some(ArffHeader { names, first_data_line: line_number + 1 });
        } else if keyword.eq_ignore_ascii_case("@attribute") {
            let name = match rest.trim_start().strip_prefix(['\'', '"']) {
                Some(quoted) => quoted.split(['\'', '"']).next(),
                None => rest.trim_start().split([' ', '\t', '{']).next(),
            };
            names.push(name?.to_owned());
        } else if names.is_empty() && !line.is_empty() && !line.starts_with(['%', '@']) {
            break;
        }
    }
    None
}
