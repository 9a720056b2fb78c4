//! From what a user types to the codes it can mean.

use crate::Code;
use crate::tables;

/// OpenCL's core errors end here, and a number in their range is not a negated code of another's.
const LAST_OPENCL_ERROR: i32 = -72;

/// The known codes that `text` names, one for each runtime that uses the name or number.
///
/// Names may be in any letter case and lack their prefix or underscores. Numbers are decimal or
/// hexadecimal, signed or not.
///
/// ```
/// use runtime_codes::lookup;
///
/// assert_eq!(lookup("no_binary_for_gpu"), lookup("0xD1"));
/// assert_eq!(lookup("41").len(), 2);
/// ```
pub fn lookup(text: &str) -> Vec<Code> {
    let text = text.trim();
    let with_value = |value| Code::all().filter(|code| code.value() == value).collect::<Vec<_>>();
    let decimal = number(text);
    let negated = decimal.filter(|&value| value < LAST_OPENCL_ERROR).and_then(i32::checked_neg);
    // `%x` prints no prefix. Short numbers are left decimal, or every one would mean something.
    let bare_hex = i32::from_str_radix(text, 16).ok().filter(|&value| value >= 0x1000);
    let mut readings = [decimal, negated, bare_hex].into_iter().flatten().map(with_value);
    readings.find(|codes| !codes.is_empty()).unwrap_or_else(|| by_name(text))
}

/// A decimal or `0x` number that fits 32 bits, signed or not.
pub(crate) fn number(text: &str) -> Option<i32> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let magnitude = match digits.split_at_checked(2) {
        Some(("0x" | "0X", hex)) => u32::from_str_radix(hex, 16),
        _ => digits.parse(),
    };
    let value = sign * i64::from(magnitude.ok()?);
    (value >= i32::MIN.into()).then_some(value as i32)
}

fn by_name(text: &str) -> Vec<Code> {
    let wanted = fold(text);
    let matches = |name: &str, prefix: &[&str]| {
        let name = fold(name);
        let (name_rest, wanted_rest) = (strip(&name, prefix), strip(&wanted, prefix));
        !name_rest.is_empty() && name_rest == wanted_rest
    };
    let exact = tables::all().find(|(_, row)| row.names().any(|name| fold(name) == wanted));
    if let Some((code, _)) = exact {
        return vec![code];
    }
    let named = tables::all().filter(|(code, row)| {
        row.names().any(|name| matches(name, tables::prefix_words(code.runtime())))
    });
    named.map(|(code, _)| code).collect()
}

/// Each word of the prefix may be missing, so `ZE_ERROR_X` and `X` both leave `X`.
fn strip<'a>(name: &'a str, prefix: &[&str]) -> &'a str {
    prefix.iter().fold(name, |rest, word| rest.strip_prefix(word).unwrap_or(rest))
}

fn fold(name: &str) -> String {
    name.replace(['_', '-', ' '], "").to_ascii_lowercase()
}
