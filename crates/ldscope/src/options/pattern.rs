//! Picks kernels by name.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use diag_render::{Location, names};
use rustc_hash::FxHashMap;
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

/// The spellings of a run's kernels so far. Demangling is most of what matching costs, and a
/// library has each kernel once for each target.
#[derive(Debug, Default)]
pub(crate) struct SpellingCache(Mutex<FxHashMap<Vec<u8>, Arc<Spellings>>>);

impl SpellingCache {
    pub(crate) fn of(&self, symbol: &[u8]) -> Arc<Spellings> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(spellings) = known().get(symbol) {
            return spellings.clone();
        }
        let spellings = Arc::new(Spellings::of(symbol));
        known().insert(symbol.to_vec(), spellings.clone());
        spellings
    }
}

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

    pub(crate) fn matches_any(&self, spellings: &Spellings) -> bool {
        spellings.0.iter().any(|name| self.glob.matches(name))
    }
}

impl Spellings {
    pub(crate) fn of(symbol: &[u8]) -> Self {
        let full = names::demangle(symbol).replace(' ', "");
        let function = names::function(symbol).replace(' ', "");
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

    /// The shortest spelling, without scope, template arguments or parameters.
    pub(crate) fn plain(&self) -> &str {
        &self.0[0]
    }
}

/// The last of `settings` whose pattern matches a kernel, else the last that is for all kernels.
pub(crate) fn setting_for<'a, T>(
    symbol: &[u8],
    cache: &SpellingCache,
    settings: &'a [T],
    kernels: impl Fn(&T) -> &Option<Pattern>,
) -> Option<&'a T> {
    let spellings = std::cell::LazyCell::new(|| cache.of(symbol));
    let names_it = |setting: &&T| {
        kernels(setting).as_ref().is_some_and(|pattern| pattern.matches_any(&spellings))
    };
    let for_all = || settings.iter().rfind(|setting| kernels(setting).is_none());
    settings.iter().rfind(names_it).or_else(for_all)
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
