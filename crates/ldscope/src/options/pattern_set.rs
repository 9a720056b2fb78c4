//! Matches a kernel against many patterns, at a cost that grows only with those that start like its name.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::pattern::{Pattern, Spellings};
use super::{Measure, Options};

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

/// The patterns of a list of settings, each known by its position there.
#[derive(Debug, Default)]
pub(crate) struct PatternSet {
    /// Sorted by [`Pattern::prefix`].
    entries: Vec<(String, usize, Pattern)>,
    /// The last setting that has no pattern.
    for_all: Option<usize>,
}

impl PatternSet {
    pub(crate) fn new<'a>(patterns: impl IntoIterator<Item = Option<&'a Pattern>>) -> Self {
        let mut set = Self::default();
        for (position, pattern) in patterns.into_iter().enumerate() {
            match pattern {
                Some(pattern) => set.entries.push((pattern.prefix(), position, pattern.clone())),
                None => set.for_all = Some(position),
            }
        }
        set.entries.sort_by(|a, b| a.0.cmp(&b.0));
        set
    }

    /// The positions of the patterns that match a kernel, in no order and with repeats.
    pub(crate) fn matching(&self, symbol: &[u8], cache: &SpellingCache) -> Vec<usize> {
        if self.entries.is_empty() { Vec::new() } else { self.among(&cache.of(symbol), |_| true) }
    }

    /// As [`Self::matching`], of the patterns whose position `is_wanted`.
    pub(crate) fn among(
        &self,
        spellings: &Spellings,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let mut found = Vec::new();
        for spelling in spellings.all() {
            let (mut start, mut entries) = (spelling.as_bytes(), &self.entries[..]);
            // The last prefix that sorts before a text either starts it, or shows how much of it
            // an earlier one can share.
            while let [earlier @ .., (prefix, position, pattern)] =
                &entries[..entries.partition_point(|(prefix, ..)| prefix.as_bytes() <= start)]
            {
                let shared = prefix.bytes().zip(start).take_while(|(a, b)| a == *b).count();
                let is_candidate = shared == prefix.len() && is_wanted(*position);
                found.extend(
                    (is_candidate && pattern.matches_spelling(spelling)).then_some(position),
                );
                (start, entries) = (&start[..shared], earlier);
            }
        }
        found
    }

    /// The last setting whose pattern matches a kernel, else the last that is for all kernels.
    pub(crate) fn pick(&self, symbol: &[u8], cache: &SpellingCache) -> Option<usize> {
        self.matching(symbol, cache).into_iter().max().or(self.for_all)
    }
}

/// The sets of the options that rules look kernels up in.
#[derive(Debug)]
pub(crate) struct PatternSets {
    pub(crate) dynamic_lds: PatternSet,
    /// In the order of [`Measure::ALL`].
    pub(crate) budgets: [PatternSet; Measure::ALL.len()],
}

impl PatternSets {
    pub(crate) fn new(options: &Options) -> Self {
        let budgets = |measure: Measure| {
            PatternSet::new(measure.budgets(options).iter().map(|own| own.kernels.as_ref()))
        };
        let launches = options.dynamic_lds.iter().map(|launch| launch.kernels.as_ref());
        Self { dynamic_lds: PatternSet::new(launches), budgets: Measure::ALL.map(budgets) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_finds_what_its_patterns_find_one_by_one() {
        let mut random = fastrand::Rng::with_seed(0);
        let mut text = |letters: &str| -> String {
            (0..random.usize(..6))
                .filter_map(|_| random.choice(letters.as_bytes()))
                .map(|&b| char::from(b))
                .collect()
        };
        let patterns: Vec<_> = (0..300).map(|_| Pattern::new(&text("aabbc*? "))).collect();
        let (set, cache) = (PatternSet::new(patterns.iter().map(Some)), SpellingCache::default());
        for symbol in (0..300).map(|_| text("abc").into_bytes()) {
            let mut found = set.matching(&symbol, &cache);
            found.sort_unstable();
            found.dedup();
            let expected = (0..patterns.len()).filter(|&at| patterns[at].matches(&symbol));
            assert_eq!(found, expected.collect::<Vec<_>>());
        }
    }
}
