//! A name as words, and its text with only some of them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::outline::{self, Group};
use super::{identifier, is_identifier_char};

/// The columns that a long identifier leaves to what follows it, before it is taken apart.
const AFTER_IDENTIFIER: usize = 8;

/// What ends a word within a list, where `unsigned int const*` is one.
const DELIMITERS: &[char] = &['<', '>', '(', ')', '[', ']', '{', '}', ',', ':', '/'];

pub(super) struct Words<'a> {
    pub(super) name: &'a str,
    words: Vec<Range<usize>>,
    /// The words of the function's own identifier.
    own: Range<usize>,
    /// The lists that follow it.
    lists: Vec<Group>,
    pub(super) chosen: BTreeSet<usize>,
}

/// How items that are left out of a list are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// `<…, 4, …>`
    Wide,
    /// `<…4…>`
    Tight,
}

impl<'a> Words<'a> {
    pub(super) fn new(name: &'a str, max: usize) -> Self {
        let offset = |part: &str| part.as_ptr().addr().saturating_sub(name.as_ptr().addr());
        let range = |part: &str| offset(part)..offset(part) + part.len();
        let own = range(identifier(name));
        let mut lists = outline::outermost(name);
        lists.retain(|list| list.inside.start > own.end);
        let (head, tail) = name.split_at(own.end.min(name.len()));
        // A generated name holds its parameters between underscores.
        let is_template = lists.first().is_some_and(|list| list.opener == b'<');
        let pieces = |word: &'a str| {
            let is_generated = !is_template && word.len() + AFTER_IDENTIFIER > max;
            word.split(move |c| is_generated && c == '_')
        };
        let words = head.split(|c| !is_identifier_char(c)).flat_map(pieces);
        let words = words.chain(tail.split(DELIMITERS).map(str::trim));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).map(range).collect();
        let index = |at: usize| words.partition_point(|word| word.start < at);
        let own = index(own.start)..index(own.end);
        Self { name, words, own, lists, chosen: BTreeSet::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    pub(super) fn word(&self, index: usize) -> Option<&'a str> {
        self.words.get(index).map(|range| &self.name[range.clone()])
    }

    pub(super) fn identifier(&self) -> Range<usize> {
        self.own.clone()
    }

    /// The first word of its identifier.
    pub(super) fn head(&self) -> Option<usize> {
        self.identifier().next()
    }

    /// What the names that are compared with this one have in common.
    pub(super) fn family(&self) -> &'a str {
        self.head().and_then(|at| self.word(at)).unwrap_or_default()
    }

    /// The words of its template arguments, scopes apart.
    pub(super) fn arguments(&self) -> impl Iterator<Item = usize> {
        let end = self.lists.first().filter(|list| list.opener == b'<').map_or(0, |l| l.inside.end);
        let inside = (self.own.end..self.len()).take_while(move |&at| self.words[at].start < end);
        inside.filter(|&at| !self.is_scope(at))
    }

    fn is_scope(&self, index: usize) -> bool {
        self.name[self.words[index].end..].starts_with("::")
    }

    /// The chosen words. Of the brackets, only those of the name's own lists are kept.
    pub(super) fn text(&self, spacing: Spacing, ellipsis: &str) -> String {
        let index = |at: usize| self.words.partition_point(|word| word.start < at);
        let last = self.chosen.last().map_or(0, |&last| self.words[last].start);
        let (mut text, mut done) = (String::new(), 0);
        // The first list is always there, to show what kind of name it is.
        let lists = self.lists.iter().enumerate();
        let shown = lists.take_while(|(nth, list)| *nth == 0 || list.inside.start <= last);
        for (_, Group { inside, opener }) in shown {
            let words = index(inside.start)..index(inside.end);
            self.push_plain(&mut text, done..words.start, ellipsis);
            text.push(char::from(*opener));
            self.push_items(&mut text, words.clone(), spacing, ellipsis);
            text += &self.name[inside.end..=inside.end];
            done = words.end;
        }
        if self.lists.is_empty() || self.chosen.last() >= Some(&done) {
            self.push_plain(&mut text, done..self.len(), ellipsis);
        }
        text
    }

    /// The text between a word and the one before it.
    fn gap(&self, index: usize) -> &'a str {
        let start = index.checked_sub(1).map_or(0, |before| self.words[before].end);
        &self.name[start..self.words[index].start]
    }

    /// Words outside every list. Leading scopes go without a trace.
    fn push_plain(&self, text: &mut String, words: Range<usize>, ellipsis: &str) {
        let mut next = words.start;
        for &index in self.chosen.range(words.clone()) {
            if index == next {
                *text += self.gap(index).rsplit(['>', ')', ']', '}']).next().unwrap_or_default();
            } else if self.is_scope(index - 1) && !text.is_empty() {
                *text += "::";
            } else if !self.is_scope(index - 1) {
                *text += ellipsis;
            }
            *text += &self.name[self.words[index].clone()];
            next = index + 1;
        }
        *text += if next < words.end { ellipsis } else { "" };
    }

    /// The words of a list, with one ellipsis for each run of others.
    fn push_items(&self, text: &mut String, words: Range<usize>, spacing: Spacing, ellipsis: &str) {
        let is_path = words.clone().skip(1).take(1).any(|at| self.gap(at) == "/");
        let around = if spacing == Spacing::Wide && !is_path { ", " } else { "" };
        let has_item = |mut run: Range<usize>| run.any(|at| !self.is_scope(at));
        let mut next = words.start;
        for &index in self.chosen.range(words.clone()) {
            let is_first = next == words.start;
            if has_item(next..index) {
                text.extend([if is_first { "" } else { around }, ellipsis, around]);
            } else if !is_first {
                *text += match self.gap(next) {
                    joint @ ("::" | "/") => joint,
                    _ => ", ",
                };
            }
            *text += &self.name[self.words[index].clone()];
            next = index + 1;
        }
        if has_item(next..words.end) {
            text.extend([if next == words.start { "" } else { around }, ellipsis]);
        }
    }
}
