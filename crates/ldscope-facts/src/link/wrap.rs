//! `--wrap=f`: a reference to `f` goes to `__wrap_f`, and one to `__real_f` goes to `f`.
//!
//! lld redirects references after LTO, so bitcode is merged, and its LDS laid out, without them.

use std::collections::BTreeMap;

use super::CommandLine;
use super::unit::Unit;

/// The name that each redirected name stands for.
#[derive(Default)]
pub(super) struct Redirects(BTreeMap<Vec<u8>, Vec<u8>>);

impl Redirects {
    /// lld passes over a symbol that it has not met, be it only in a member that it left out.
    pub(super) fn new(line: &CommandLine, all: &[&Unit], linked: &[&Unit]) -> Self {
        let is_met = |symbol: &&Vec<u8>| {
            let definitions = all.iter().flat_map(|unit| unit.definitions());
            let needs = linked.iter().flat_map(|unit| unit.needs());
            line.required.contains(symbol) || definitions.chain(needs).any(|name| name == *symbol)
        };
        let pairs =
            |symbol: &Vec<u8>| [(symbol.clone(), wrapper(symbol)), (real(symbol), symbol.clone())];
        Self(line.wrapped.iter().filter(is_met).flat_map(pairs).collect())
    }

    pub(super) fn get(&self, name: &[u8]) -> Option<&[u8]> {
        self.0.get(name).map(Vec::as_slice)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.0.iter().map(|(from, to)| (&from[..], &to[..]))
    }
}

pub(super) fn wrapper(symbol: &[u8]) -> Vec<u8> {
    [b"__wrap_", symbol].concat()
}

pub(super) fn real(symbol: &[u8]) -> Vec<u8> {
    [b"__real_", symbol].concat()
}
