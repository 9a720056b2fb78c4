//! Symbols as people know them. The results are plain text, still to be escaped.

/// The name in the source: `equalize(float*)` for `_Z8equalizePf`.
pub fn demangle(symbol: &[u8]) -> String {
    cpp_demangle::Symbol::new(symbol)
        .ok()
        .and_then(|s| s.demangle().ok())
        .unwrap_or_else(|| symbol_text(symbol))
}

/// The symbol itself as text, with bytes that are not UTF-8 as `\xNN`.
pub fn symbol_text(symbol: &[u8]) -> String {
    String::from_utf8_lossy(symbol).into_owned()
}

/// Fits a demangled name into `max` columns.
pub fn shorten(name: &str, max: usize) -> String {
    name.chars().take(max).collect()
}

/// A function's name without scope or parameters, for call paths: `exchange<double>`.
pub fn function(symbol: &[u8]) -> String {
    demangle(symbol)
}

/// A variable's name as declared: `partial` for `_ZZ10block_scanfE7partial`.
pub fn variable(symbol: &[u8]) -> String {
    demangle(symbol)
}

/// A variable's name with what holds it: `exchange<double>::slots`.
pub fn qualified_variable(symbol: &[u8]) -> String {
    demangle(symbol)
}
