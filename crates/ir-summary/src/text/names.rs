//! Tables keyed by what `@…`, `%…` and `$…` name.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::lexer::{Token, decimal, unquote};

/// `@0` and `@"0"` are different globals; `@a` and `@"a"` are the same.
pub(super) enum Identifier<'a> {
    Named(Cow<'a, [u8]>),
    Numbered(u32),
}

impl<'a> Identifier<'a> {
    pub(super) fn new(source: &'a [u8], token: Token) -> Self {
        let text = &source[token.start + 1..token.end];
        let number = decimal(text).and_then(|number| number.try_into().ok());
        number.map_or_else(|| Self::Named(unquote(text)), Self::Numbered)
    }
}

pub(super) struct NameMap<T> {
    named: FxHashMap<Box<[u8]>, T>,
    numbered: FxHashMap<u32, T>,
}

impl<T> Default for NameMap<T> {
    fn default() -> Self {
        Self { named: FxHashMap::default(), numbered: FxHashMap::default() }
    }
}

impl<T: Copy> NameMap<T> {
    pub(super) fn get(&self, identifier: &Identifier) -> Option<T> {
        match identifier {
            Identifier::Named(name) => self.named.get(&**name).copied(),
            Identifier::Numbered(number) => self.numbered.get(number).copied(),
        }
    }

    pub(super) fn contains(&self, identifier: &Identifier) -> bool {
        self.get(identifier).is_some()
    }

    /// Returns the value replaced.
    pub(super) fn insert(&mut self, identifier: Identifier, value: T) -> Option<T> {
        match identifier {
            Identifier::Named(name) => self.named.insert(name.into(), value),
            Identifier::Numbered(number) => self.numbered.insert(number, value),
        }
    }
}
