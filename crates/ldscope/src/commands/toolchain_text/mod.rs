//! Reads what compilers and runtimes print, for `explain` and the launcher alike.

mod meaning;
mod messages;
mod template;
mod without_rule;
mod wrapping;

use diag_render::names;

pub(super) use self::meaning::{UNTILED_FACTOR, tiling_advice};
pub(super) use self::messages::{Message, MessageTable};
pub(super) use self::template::Fields;
pub(super) use self::wrapping::unwrapped;

/// Whether a tool that prints `name` means this symbol. Tools print the symbol itself, or its
/// demangled form, in which a template has a return type.
pub(super) fn is_printed_as(symbol: &[u8], name: &str) -> bool {
    let squeezed = |text: &str| names::without_return_type(text).replace(' ', "");
    symbol == name.as_bytes()
        || symbol == name.replace('$', "_").as_bytes()
        || name.contains('(') && squeezed(&names::demangle(symbol)) == squeezed(name)
}

/// The target in clang's `1 error generated when compiling for gfx90a.`
pub(super) fn failed_target(line: &str) -> Option<&str> {
    let (counts, target) = line.split_once(" generated when compiling for ")?;
    counts.contains("error").then(|| target.trim_end_matches('.'))
}

/// `gfx90a` of `gfx90a:xnack-`, for a target's name that may be of no known GPU.
pub(super) fn processor_of(target: &str) -> &str {
    target.split_once(':').map_or(target, |(processor, _)| processor)
}
