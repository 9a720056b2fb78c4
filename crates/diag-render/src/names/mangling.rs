//! Undoes the manglings of C++ and Rust, within bounds.

use std::fmt::{self, Write};
use std::thread;

use cpp_demangle::error::Error;
use cpp_demangle::{DemangleOptions, ParseOptions, Symbol};

use super::grammar;
use crate::limits;

/// The name that `symbol` stands for, if it is mangled.
pub(super) fn demangle(symbol: &str) -> Option<String> {
    if symbol.len() > limits::NAME_BYTES {
        return None;
    }
    if symbol.starts_with("_R") || has_rust_hash(symbol) {
        let mut name = Bounded::default();
        write!(name, "{:#}", rustc_demangle::try_demangle(symbol).ok()?).ok()?;
        return Some(name.0);
    }
    match symbol.split_once('.') {
        Some((mangled, suffix)) => Some(format!("{} (.{suffix})", itanium(mangled)?)),
        None => itanium(symbol),
    }
}

/// Whether `symbol` ends as those of Rust's legacy mangling do, which are valid C++ symbols too.
fn has_rust_hash(symbol: &str) -> bool {
    let hash = symbol.strip_suffix('E').and_then(|rest| rest.rsplit_once("17h"));
    hash.is_some_and(|(_, hash)| hash.len() == 16 && hash.bytes().all(|b| b.is_ascii_hexdigit()))
}

/// Deep symbols need more stack than the caller may have, so they get a thread of their own.
fn itanium(symbol: &str) -> Option<String> {
    // Without the prefix, a C function called `f` would be taken for the type `float`.
    if !grammar::is_predictable(symbol.strip_prefix("_Z")?.as_bytes()) {
        return None;
    }
    let name = match itanium_within(symbol, limits::SHALLOW_DEPTH) {
        Err(Error::TooMuchRecursion) => thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(limits::DEEP_STACK_BYTES);
            let work = || itanium_within(symbol, limits::DEEP_DEPTH);
            thread.spawn_scoped(scope, work).ok()?.join().ok()
        })?,
        name => name,
    };
    let is_misjudged = name.as_ref().is_err_and(|error| *error != Error::TooMuchRecursion);
    debug_assert!(!is_misjudged, "the grammar accepts {symbol}, and cpp_demangle does not");
    name.ok()?
}

/// The name, unless it is too large to print.
fn itanium_within(symbol: &str, depth: u32) -> Result<Option<String>, Error> {
    let parsed = Symbol::new_with_options(symbol, &ParseOptions::default().recursion_limit(depth))?;
    // Substitutions make the printed name deeper than the symbol.
    let options = DemangleOptions::new().no_return_type().recursion_limit(depth * 4);
    let mut name = Bounded::default();
    let printed = parsed.structured_demangle(&mut name, &options).ok();
    // SYCL names a kernel by the symbol of its type's name.
    Ok(printed.map(|()| respell(name.0.strip_prefix("typeinfo name for ").unwrap_or(&name.0))))
}

/// The casts that cpp_demangle puts before a number, and the suffixes that mean the same.
const LITERALS: [(&str, &str); 5] = [
    ("(unsigned int)", "u"),
    ("(unsigned long)", "ul"),
    ("(unsigned long long)", "ull"),
    ("(long)", "l"),
    ("(long long)", "ll"),
];

/// Changes cpp_demangle's spelling to LLVM's shorter one: `256u` and `>>`.
fn respell(name: &str) -> String {
    let mut respelled = String::with_capacity(name.len());
    let mut rest = name;
    while let Some(at) = memchr::memchr2(b'(', b'>', rest.as_bytes()) {
        respelled.push_str(&rest[..at]);
        rest = &rest[at..];
        if let Some((number, suffix, after)) = literal(rest) {
            respelled.extend([number, suffix]);
            rest = after;
        } else {
            respelled.push_str(&rest[..1]);
            rest = &rest[if rest.starts_with("> >") { 2 } else { 1 }..];
        }
    }
    respelled + rest
}

/// The number that `text` opens with a cast of, its suffix, and the text after it.
fn literal(text: &str) -> Option<(&str, &'static str, &str)> {
    let (rest, suffix) =
        LITERALS.iter().find_map(|(cast, suffix)| Some((text.strip_prefix(cast)?, suffix)))?;
    let digits = rest.strip_prefix('-').unwrap_or(rest);
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    (after.len() < digits.len()).then(|| (&rest[..rest.len() - after.len()], *suffix, after))
}

/// A string that refuses to grow past the limit on names.
#[derive(Default)]
struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > limits::NAME_BYTES {
            return Err(fmt::Error);
        }
        self.0.write_str(text)
    }
}
