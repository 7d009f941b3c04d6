//! Parses a number as people write it: `1.234,5`, `($1,200)`, `−3 %`, `12 kg`.

use super::text::{contains_word, is_space};
use DecimalSeparator::{Comma, Point};

const CURRENCY_CODES: &str =
    "USD EUR GBP CHF JPY CNY INR CAD AUD SEK NOK DKK PLN US$ R$ A$ C$ HK$ NZ$ kr kr. Rs Rs. Rp Fr.";
/// Full-width, Arabic, Persian, Devanagari and Bengali.
const ZERO_DIGITS: [char; 5] = ['０', '٠', '۰', '०', '০'];
const MAX_NUMBER_BYTES: usize = 256;
const MAX_UNIT_BYTES: usize = 8;

/// The character between a number's integer part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum DecimalSeparator {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// What a number's spelling shows about the decimal separator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    None,
    Proves(DecimalSeparator),
    /// As in `1,234`: this character may separate decimals or thousands.
    Ambiguous(DecimalSeparator),
}

pub struct Number<'a> {
    /// A percentage is a fraction.
    pub value: f64,
    pub evidence: Evidence,
    /// A currency or percent sign.
    pub symbol: &'a str,
    /// The letters after the number.
    pub unit: &'a str,
}

impl Number<'_> {
    pub fn has_affix(&self) -> bool {
        !self.symbol.is_empty() || !self.unit.is_empty()
    }
}

/// Parses trimmed `text`. `separator` decides only ambiguous spellings.
#[inline]
pub fn parse_number(text: &str, separator: DecimalSeparator) -> Option<Number<'_>> {
    if text.len() > MAX_NUMBER_BYTES {
        return None;
    }
    let Some((value, evidence)) = parse_plain_number(text, separator) else {
        return parse_formatted_number(text, separator);
    };
    value.is_finite().then_some(Number { value, evidence, symbol: "", unit: "" })
}

/// The fast path: what `str::parse` takes, with either decimal separator.
#[inline]
fn parse_plain_number(text: &str, separator: DecimalSeparator) -> Option<(f64, Evidence)> {
    let Some(offset) = text.bytes().position(|byte| byte == b'.' || byte == b',') else {
        return Some((text.parse().ok()?, Evidence::None));
    };
    let character = char::from(text.as_bytes()[offset]);
    let (value, own) =
        if character == '.' { (text.parse().ok()?, Point) } else { (text.replace(',', ".").parse().ok()?, Comma) };
    if offset + 4 == text.len() && is_grouped(text.trim_start_matches(['+', '-']), character) {
        return (own == separator).then_some((value, Evidence::Ambiguous(own)));
    }
    Some((value, Evidence::Proves(own)))
}

fn parse_formatted_number(text: &str, separator: DecimalSeparator) -> Option<Number<'_>> {
    let first_digit = text.find(is_digit)?;
    // The point in `.5` belongs to the number, and the one in `Rs.5` does not.
    let prefix = &text[..first_digit];
    let prefix = prefix
        .strip_suffix(['.', ','])
        .filter(|rest| !rest.ends_with(|last: char| last.is_ascii_alphabetic()))
        .unwrap_or(prefix);
    let (mut sign, mut symbol) = parse_prefix(prefix)?;
    let (mut digits, rest) = read_digits(&text[prefix.len()..]);
    let (exponent, rest) = read_exponent(rest).map_or((None, rest), |(exponent, rest)| (Some(exponent), rest));

    let mut suffix = rest.trim_start_matches(is_space);
    if sign == Some('(') {
        suffix = suffix.strip_prefix(')').or(suffix.strip_suffix(')'))?.trim_matches(is_space);
    } else if let (None, Some(unsigned), 2..) = (sign, suffix.strip_suffix(is_minus), digits.len()) {
        // Accounting software writes `12-`, but one digit and a minus is a grade.
        (sign, suffix) = (Some('-'), unsigned.trim_end_matches(is_space));
    }
    if symbol.is_empty() && is_symbol(suffix) {
        (symbol, suffix) = (suffix, "");
    }
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || !byte.is_ascii() || byte == b'/' || byte == b'.';
    // `12A` is a seat or a house number.
    let is_code = matches!(rest.as_bytes(), [b'A'..=b'F' | b'a'..=b'f']);
    if is_code || suffix.len() > MAX_UNIT_BYTES || !suffix.bytes().all(is_letter) || suffix.starts_with(is_minus) {
        return None;
    }

    let (decimal_count, evidence) = count_decimals(&digits, separator, exponent.is_some())?;
    digits.retain(|character| character.is_ascii_digit());
    digits.insert(digits.len() - decimal_count, '.');
    // Shifting the exponent rounds once, where dividing by 100 would round twice.
    let symbol = if symbol == "％" { "%" } else { symbol };
    digits += &format!("e{}", exponent.unwrap_or(0).saturating_sub(if symbol == "%" { 2 } else { 0 }));
    let magnitude = digits.parse::<f64>().ok().filter(|magnitude| magnitude.is_finite())?;
    let value = if sign.is_none_or(|sign| sign == '+') { magnitude } else { -magnitude };
    Some(Number { value, evidence, symbol, unit: suffix })
}

fn normalize_digit(character: char) -> Option<char> {
    if character.is_ascii() {
        return character.is_ascii_digit().then_some(character);
    }
    ZERO_DIGITS.iter().find_map(|&zero| char::from_digit((character as u32).checked_sub(zero as u32)?, 10))
}

pub fn is_digit(character: char) -> bool {
    normalize_digit(character).is_some()
}

fn is_minus(character: char) -> bool {
    matches!(character, '-' | '−' | '–' | '‐' | '‑' | '－')
}

fn is_symbol(text: &str) -> bool {
    let is_sign = |character| matches!(character, '%' | '％' | '$' | '¢'..='¥' | '\u{20a0}'..='\u{20c0}' | '฿' | '￥');
    text.strip_prefix(is_sign) == Some("")
}

/// The sign and the symbol, which may come in either order.
fn parse_prefix(prefix: &str) -> Option<(Option<char>, &str)> {
    let is_sign = |character| character == '+' || character == '(' || is_minus(character);
    let symbol = prefix.trim_matches(|character| is_space(character) || is_sign(character));
    let mut signs = prefix.chars().filter(|&character| is_sign(character));
    let is_valid = symbol.is_empty() || is_symbol(symbol) || contains_word(CURRENCY_CODES, symbol);
    let sign = signs.next();
    (is_valid && signs.next().is_none()).then_some((sign, symbol))
}

/// The leading digits and the separators among them, as ASCII, and the text after them.
fn read_digits(text: &str) -> (String, &str) {
    let mut digits = String::with_capacity(text.len() + 1);
    for (offset, character) in text.char_indices() {
        let is_before_digit = || text[offset + character.len_utf8()..].starts_with(is_digit);
        digits.push(match (normalize_digit(character), character) {
            (Some(digit), _) => digit,
            (_, '.' | '．' | '٫') => '.',
            (_, ',' | '，') if is_before_digit() => ',',
            (_, '\'' | '’' | '٬') if is_before_digit() => '\'',
            (_, ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}') if is_before_digit() => ' ',
            _ => return (digits, &text[offset..]),
        });
    }
    (digits, "")
}

fn read_exponent(text: &str) -> Option<(i32, &str)> {
    let signed = text.strip_prefix(['e', 'E'])?;
    let unsigned = signed.strip_prefix(|character| character == '+' || is_minus(character)).unwrap_or(signed);
    let (digits, rest) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
    let magnitude: i32 = digits.parse().ok()?;
    Some((if signed.starts_with(is_minus) { -magnitude } else { magnitude }, rest))
}

/// How many of `digits` are decimals. `None` if the separators follow no convention, as in a date.
fn count_decimals(digits: &str, separator: DecimalSeparator, has_exponent: bool) -> Option<(usize, Evidence)> {
    let Some(offset) = digits.bytes().rposition(|byte| !byte.is_ascii_digit()) else {
        return Some((0, Evidence::None));
    };
    let (integer, last, decimal_count) = (&digits[..offset], digits.as_bytes()[offset], digits.len() - offset - 1);
    let is_integer = decimal_count == 3 && is_grouped(digits, last.into());
    let (own, other) = match last {
        b'.' => (Point, Comma),
        b',' => (Comma, Point),
        _ => return is_integer.then_some((0, Evidence::None)),
    };
    match integer.bytes().find(|byte| !byte.is_ascii_digit()) {
        None if is_integer && !has_exponent => Some((if separator == own { 3 } else { 0 }, Evidence::Ambiguous(own))),
        None => Some((decimal_count, Evidence::Proves(own))),
        Some(first) if first == last => is_integer.then_some((0, Evidence::Proves(other))),
        Some(first) => is_grouped(integer, first.into()).then_some((decimal_count, Evidence::Proves(own))),
    }
}

/// Whether `separator` groups `digits` as in 1,234,567 or, in India, 12,34,567.
fn is_grouped(digits: &str, separator: char) -> bool {
    let mut groups = digits.as_bytes().split(|&byte| byte == separator as u8);
    let is_valid =
        |group: &[u8], min_length| (min_length..=3).contains(&group.len()) && group.iter().all(u8::is_ascii_digit);
    groups.next().is_some_and(|first| is_valid(first, 1) && first[0] != b'0')
        && groups.next_back().is_some_and(|last| is_valid(last, 3))
        && groups.all(|group| is_valid(group, if separator == ',' { 2 } else { 3 }))
}

/// The shortest text that parses to `value`. `ryu_js` is a fraction of the size of `Display` for `f64`.
pub fn format_value(value: f64) -> String {
    ryu_js::Buffer::new().format(value).chars().filter(|&character| character != '+').collect()
}

/// The shortest text that parses to `value` whichever separator is assumed: 1.234 is written `1.2340`.
pub fn format_number(value: f64, separator: DecimalSeparator) -> String {
    let mut text = format_value(value);
    if is_grouped(text.trim_start_matches('-'), '.') {
        text.push('0');
    }
    if separator == Comma { text.replace('.', ",") } else { text }
}
