//! Symbols as people know them. The results are plain text, still to be escaped.
//!
//! ```
//! use diag_render::names;
//!
//! assert_eq!(names::demangle(b"_Z8exchangeIdEvPT_"), "exchange<double>(double*)");
//! assert_eq!(names::function(b"_Z8exchangeIdEvPT_"), "exchange<double>");
//! assert_eq!(names::variable(b"_ZZ8exchangeIdEvPT_E5slots"), "slots");
//! assert_eq!(names::shorten("sort<pair<int, float>>(int*, int)", 18), "sort<pair<…>>(…)");
//! ```

mod distinct;
mod excerpt;
mod grammar;
mod mangling;
mod openmp;
mod outline;
mod parts;
mod shorten;

use std::fmt::Write;

pub(crate) use distinct::fit_all;
pub use parts::{identifier, without_parameters, without_return_type, without_template_arguments};
pub(crate) use shorten::{fit, fitting_bytes};

/// The name in the source: `equalize(float*)` for `_Z8equalizePf`.
///
/// Reads Itanium C++ symbols, without a template's return type; both manglings of Rust, without
/// hashes; `_ZTS` type names, as the type; and OpenMP's kernels, by function and line. Suffixes
/// that tools add, such as `.kd` and `.llvm.123`, are dropped. Anything else is left as it is, and
/// so is a symbol whose name would be huge or is nested very deeply.
pub fn demangle(symbol: &[u8]) -> String {
    Name::new(symbol).text
}

/// The symbol itself as text, with bytes that are not UTF-8 as `\xNN`.
pub fn symbol_text(symbol: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(symbol) {
        return text.to_owned();
    }
    let mut text = String::with_capacity(symbol.len());
    for chunk in symbol.utf8_chunks() {
        text.push_str(chunk.valid());
        // Writing to a string cannot fail.
        let _ = chunk.invalid().iter().try_for_each(|byte| write!(text, r"\x{byte:02x}"));
    }
    text
}

/// Fits a demangled name into `max` columns.
///
/// Lists collapse to `…` until it fits: parameters before template arguments, the deepest and
/// longest first. Then scopes go, and only then is the function's own name cut.
pub fn shorten(name: &str, max: usize) -> String {
    fit(name, max, "…").into_owned()
}

/// A function's name without scope or parameters, for call paths: `exchange<double>`.
///
/// An operator or closure keeps its enclosing scope: `less<int>::operator()`.
pub fn function(symbol: &[u8]) -> String {
    Name::new(symbol).function()
}

/// [`demangle`] and [`function`], for the cost of one.
pub fn demangle_with_function(symbol: &[u8]) -> (String, String) {
    let name = Name::new(symbol);
    let function = name.function();
    (name.text, function)
}

/// A variable's name as declared: `partial` for `_ZZ10block_scanfE7partial`, and `line` for
/// OpenCL's `blur.line`.
pub fn variable(symbol: &[u8]) -> String {
    Name::new(symbol).variable_scopes().pop().unwrap_or_default().to_owned()
}

/// A variable's name with its enclosing scopes: `exchange<double>::slots`.
pub fn qualified_variable(symbol: &[u8]) -> String {
    Name::new(symbol).variable_scopes().join("::")
}

struct Name {
    text: String,
    was_mangled: bool,
}

impl Name {
    fn new(symbol: &[u8]) -> Self {
        let Ok(symbol) = str::from_utf8(symbol) else {
            return Self { text: symbol_text(symbol), was_mangled: false };
        };
        if let Some(text) = openmp::region(strip_suffixes(symbol, false)) {
            return Self { text, was_mangled: false };
        }
        // Unmangled names keep a numeric suffix: nothing else tells `tile.1` from `tile.2`.
        match mangling::demangle(strip_suffixes(symbol, true)) {
            Some(text) => Self { text, was_mangled: true },
            None => Self { text: strip_suffixes(symbol, false).to_owned(), was_mangled: false },
        }
    }

    fn function(&self) -> String {
        let scopes = self.scopes();
        let start = scopes.iter().rposition(|scope| !outline::is_nameless(scope)).unwrap_or(0);
        scopes[start..].join("::")
    }

    fn scopes(&self) -> Vec<&str> {
        if !self.was_mangled {
            return vec![&self.text];
        }
        outline::scopes(&self.text).into_iter().map(without_parameters).collect()
    }

    /// As [`Self::scopes`], knowing that C and OpenCL call a static local `function.variable`.
    fn variable_scopes(&self) -> Vec<&str> {
        let is_identifier = |part: &str| {
            part.starts_with(|c: char| !c.is_ascii_digit()) && part.chars().all(is_identifier_char)
        };
        match strip_suffixes(&self.text, true).split_once('.') {
            Some((function, variable)) if is_identifier(function) && is_identifier(variable) => {
                vec![function, variable]
            }
            _ => self.scopes(),
        }
    }
}

fn is_identifier_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// `symbol` without the suffixes that compilers and linkers add, bare `.N` too if `numbers`.
fn strip_suffixes(mut symbol: &str, numbers: bool) -> &str {
    while let Some((rest, last)) = symbol.rsplit_once('.').filter(|(rest, _)| !rest.is_empty()) {
        let made_of = |test: fn(&u8) -> bool| !last.is_empty() && last.as_bytes().iter().all(test);
        let tagged = [".llvm", ".intern", ".static", ".__uniq"]
            .iter()
            .find_map(|tag| rest.strip_suffix(tag));
        symbol = match tagged {
            Some(untagged) if !untagged.is_empty() && made_of(u8::is_ascii_hexdigit) => untagged,
            _ if last == "kd" || (numbers && made_of(u8::is_ascii_digit)) => rest,
            _ => break,
        };
    }
    symbol
}
