//! Keeps untrusted text from acting on whatever shows it.

use std::borrow::Cow;

/// Makes `text` safe to print.
pub fn escape(text: &str) -> Cow<'_, str> {
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() })
        .collect()
}
