//! Numbers and lists as people write them.

/// A number with thousands separators: `73,728`.
pub fn thousands(number: u64) -> String {
    let digits = number.to_string();
    let mut grouped = String::with_capacity(digits.len() + digits.len() / 3);
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// A count and its noun, whose plural must be regular: `1 kernel`, `1,200 kernels`, `2 libraries`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    let digits = thousands(number);
    match noun.strip_suffix('y') {
        _ if number == 1 => format!("{digits} {noun}"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{digits} {stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => {
            format!("{digits} {noun}es")
        }
        _ => format!("{digits} {noun}s"),
    }
}

/// A list of which at most `shown` items are named: `a, b and c`, or `a, b and 198 more`.
pub fn list(items: impl IntoIterator<Item = impl AsRef<str>>, shown: usize) -> String {
    let mut items = items.into_iter();
    let mut parts: Vec<String> =
        items.by_ref().take(shown.max(1)).map(|item| item.as_ref().to_owned()).collect();
    let rest = items.count();
    if rest > 0 {
        parts.push(format!("{} more", thousands(rest as u64)));
    }
    match parts.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => parts.concat(),
    }
}
