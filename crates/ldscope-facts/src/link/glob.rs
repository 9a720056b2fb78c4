//! Matches symbols against lld's patterns, which are bytes and have classes such as `[a-z]`.

/// Whether all of `name` fits `pattern`. A malformed pattern, which lld refuses, fits nothing.
pub(super) fn matches(mut pattern: &[u8], mut name: &[u8]) -> bool {
    // Only the last `*` ever needs to take more.
    let mut last_star = None;
    loop {
        if let [b'*', rest @ ..] = pattern {
            (pattern, last_star) = (rest, Some((rest, name)));
            continue;
        }
        let Some((&byte, name_rest)) = name.split_first() else { return pattern.is_empty() };
        (pattern, name) = match (after_byte(pattern, byte), last_star) {
            (Some(rest), _) => (rest, name_rest),
            (None, Some((after_star, [_, shorter @ ..]))) => {
                last_star = Some((after_star, shorter));
                (after_star, shorter)
            }
            (None, _) => return false,
        };
    }
}

/// The rest of the pattern, if its first element fits `byte`.
fn after_byte(pattern: &[u8], byte: u8) -> Option<&[u8]> {
    match pattern {
        [b'?', rest @ ..] => Some(rest),
        [b'[', rest @ ..] => {
            // A `]` that comes first is a member.
            let close = 1 + rest.get(1..)?.iter().position(|&byte| byte == b']')?;
            let fits = match &rest[..close] {
                [b'!' | b'^', class @ ..] => !is_in_class(class, byte),
                class => is_in_class(class, byte),
            };
            fits.then_some(&rest[close + 1..])
        }
        [b'\\', literal, rest @ ..] | [literal, rest @ ..] => (*literal == byte).then_some(rest),
        [] => None,
    }
}

fn is_in_class(mut class: &[u8], byte: u8) -> bool {
    loop {
        class = match class {
            [first, b'-', last, ..] if (*first..=*last).contains(&byte) => return true,
            [_, b'-', _, rest @ ..] => rest,
            [member, ..] if *member == byte => return true,
            [_, rest @ ..] => rest,
            [] => return false,
        };
    }
}
