//! Matches a kernel against many patterns, at a cost that grows only with the globs among them.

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
    by_key: FxHashMap<String, Vec<(usize, Pattern)>>,
    globs: Vec<(usize, Pattern)>,
    /// The last setting that has no pattern.
    for_all: Option<usize>,
}

impl PatternSet {
    pub(crate) fn new<'a>(patterns: impl IntoIterator<Item = Option<&'a Pattern>>) -> Self {
        let mut set = Self::default();
        for (position, pattern) in patterns.into_iter().enumerate() {
            match pattern.map(|pattern| ((position, pattern.clone()), pattern.key())) {
                Some((entry, Some(key))) => set.by_key.entry(key).or_default().push(entry),
                Some((entry, None)) => set.globs.push(entry),
                None => set.for_all = Some(position),
            }
        }
        set
    }

    /// The positions of the patterns that match a kernel, in no order and with repeats.
    pub(crate) fn matching(&self, symbol: &[u8], cache: &SpellingCache) -> Vec<usize> {
        if self.by_key.is_empty() && self.globs.is_empty() {
            return Vec::new();
        }
        let spellings = cache.of(symbol);
        let keyed = spellings.keys().filter_map(|key| self.by_key.get(key)).flatten();
        let found = keyed.chain(&self.globs).filter(|(_, own)| own.matches_any(&spellings));
        found.map(|(position, _)| *position).collect()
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
