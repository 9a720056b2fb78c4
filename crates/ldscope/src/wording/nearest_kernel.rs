//! The name in the device code that is nearest to one that the host asks for, and why they differ.

use diag_render::names::{demangle, identifier, without_parameters, without_template_arguments};

/// The names that share most with a missing one at both ends, whose edit distance is then taken.
const SHORTLIST: usize = 16;

/// The bytes of a name that count towards its edit distance, which takes quadratic time.
const COMPARED_BYTES: usize = 1024;

/// A name less alike than this is another kernel's, unless its identifier is the same.
const LEAST_LIKENESS: f64 = 0.75;

/// The kernel that the host most likely means by `wanted`.
pub(crate) fn nearest_kernel<'a>(mut symbols: Vec<&'a [u8]>, wanted: &[u8]) -> Option<&'a [u8]> {
    let readable = demangle(wanted);
    let stem = identifier(&readable);
    let has_stem = |symbol: &[u8]| str::from_utf8(symbol).is_ok_and(|text| text.contains(stem));
    let shared_ends = |symbol: &[u8]| {
        let start = symbol.iter().zip(wanted).take_while(|(a, b)| a == b).count();
        let ends = symbol[start..].iter().rev().zip(wanted[start..].iter().rev());
        start + ends.take_while(|(a, b)| a == b).count()
    };
    symbols.sort_by_cached_key(|s| std::cmp::Reverse((has_stem(s), shared_ends(s))));
    let head =
        |name: &[u8]| String::from_utf8_lossy(&name[..name.len().min(COMPARED_BYTES)]).into_owned();
    let scored = symbols.into_iter().take(SHORTLIST).rev().map(|symbol| {
        let likeness = strsim::normalized_levenshtein(&head(symbol), &head(wanted));
        (identifier(&demangle(symbol)) == stem, likeness, symbol)
    });
    let near =
        scored.filter(|&(is_namesake, likeness, _)| is_namesake || likeness >= LEAST_LIKENESS);
    near.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, symbol)| symbol)
}

/// The likely reason why the host asks for one name and the device code has another.
pub(crate) fn why_names_differ(wanted: &[u8], held: &[u8]) -> &'static str {
    let (wanted, held) = (&demangle(wanted), &demangle(held));
    let (wanted_head, held_head) = (without_parameters(wanted), without_parameters(held));
    if wanted == identifier(held) {
        "the name that was asked for lacks its C++ mangling: declare the kernel `extern \"C\"`"
    } else if wanted.contains("lambda") && held.contains("lambda") {
        "the host and device passes probably number a lambda differently: move it out of code \
         that only one pass sees, or use a named functor"
    } else if wanted_head == held_head {
        "its parameters differ, so a type probably differs between the host and device passes"
    } else if without_template_arguments(wanted_head) == without_template_arguments(held_head) {
        "its template arguments differ, so a constant or type probably differs between the host \
         and device passes, as under `__HIP_DEVICE_COMPILE__`"
    } else {
        "the name may be misspelt, or the host and device code may be of different builds"
    }
}
