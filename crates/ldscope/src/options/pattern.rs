//! Picks kernels by name.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use diag_render::{Location, names};
use wildmatch::WildMatch;

/// A kernel's name, or a glob over names with `*` and `?`.
///
/// It must match the whole of one spelling: the symbol, `ns::mul<float>(float*)`,
/// `ns::mul<float>`, `ns::mul`, `mul<float>` or `mul`. Spaces are ignored.
#[derive(Debug, Clone)]
pub struct Pattern {
    text: String,
    glob: WildMatch,
    location: Option<Location>,
}

/// The ways to write one kernel's name, worked out once for many patterns.
#[derive(Debug)]
pub(crate) struct Spellings(Vec<String>);

impl Pattern {
    /// A pattern from its text.
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), glob: WildMatch::new(&text.replace(' ', "")), location: None }
    }

    /// Splits `[PATTERN=]VALUE`.
    pub(super) fn split_off(text: &str) -> (Option<Self>, &str) {
        text.rsplit_once('=').map_or((None, text), |(name, value)| (Some(Self::new(name)), value))
    }

    pub(crate) fn written_at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// Its place in `ldscope.toml`.
    pub(crate) fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// Whether it picks the kernel with this symbol.
    pub fn matches(&self, symbol: &[u8]) -> bool {
        self.matches_any(&Spellings::of(symbol))
    }

    /// Its text up to the first wildcard, which starts every spelling that it matches.
    pub(super) fn prefix(&self) -> String {
        self.text.split(['*', '?']).next().unwrap_or_default().replace(' ', "")
    }

    pub(super) fn matches_spelling(&self, spelling: &str) -> bool {
        self.glob.matches(spelling)
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn matches_any(&self, spellings: &Spellings) -> bool {
        spellings.0.iter().any(|name| self.matches_spelling(name))
    }
}

impl Spellings {
    pub(crate) fn of(symbol: &[u8]) -> Self {
        let (mut full, mut function) = names::demangle_with_function(symbol);
        [&mut full, &mut function].into_iter().for_each(|name| name.retain(|c| c != ' '));
        let qualified = names::without_parameters(&full).to_owned();
        Self(vec![
            names::without_template_arguments(&function),
            names::symbol_text(symbol),
            names::without_template_arguments(&qualified),
            full,
            qualified,
            function,
        ])
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// The shortest spelling, without scope, template arguments or parameters.
    pub(crate) fn plain(&self) -> &str {
        &self.0[0]
    }
}

impl FromStr for Pattern {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::new(text))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MUL: &[u8] = b"_ZN2ns3mulIdLi64EEEvPT_";

    #[test]
    fn every_spelling_matches() {
        let spellings = [
            "_ZN2ns3mulIdLi64EEEvPT_",
            "ns::mul<double, 64>(double*)",
            "ns::mul<double,64>",
            "ns::mul",
            "mul<double, 64>",
            "mul",
            "*mul<d*",
        ];
        for text in spellings {
            assert!(Pattern::new(text).matches(MUL), "{text}");
        }
    }

    #[test]
    fn a_part_of_a_name_does_not() {
        for text in ["mu", "ns", "mul<float, 64>", ""] {
            assert!(!Pattern::new(text).matches(MUL), "{text}");
        }
    }
}
