//! Shortens a list of names together, so that names that differ still read differently.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::{fit, identifier, is_identifier_char, outline};
use crate::terminal::columns;

/// The columns that a long identifier leaves to what follows it, before it is taken apart.
const AFTER_IDENTIFIER: usize = 8;

/// A name as words, of which some are chosen to be shown.
struct Words<'a> {
    name: &'a str,
    words: Vec<Range<usize>>,
    /// The words of the function's own identifier.
    own: Range<usize>,
    chosen: BTreeSet<usize>,
}

/// The short form of each of `names` that is wider than `max` columns.
///
/// Names that share an identifier keep the words in which they differ. Any that would still read
/// alike are numbered.
pub(crate) fn fit_all<'a>(
    names: &BTreeSet<&'a str>,
    max: usize,
    ellipsis: &str,
) -> HashMap<&'a str, String> {
    let mut all: Vec<_> = names.iter().map(|name| Words::new(name, max)).collect();
    all.sort_by(|a, b| a.family().cmp(b.family()));
    let mut short = Vec::new();
    for family in all.chunk_by_mut(|a, b| a.family() == b.family()) {
        let shared = shared_words(family);
        choose_first_differences(family);
        let is_alone = family.len() == 1;
        for words in family.iter_mut().filter(|words| columns(words.name) > max) {
            let text = match is_alone || words.words.is_empty() {
                true => fit(words.name, max, ellipsis).into_owned(),
                false => words.fitted(&shared, max, ellipsis),
            };
            short.push((words.name, text));
        }
    }
    let mut uses: HashMap<String, usize> = HashMap::new();
    let whole = names.iter().filter(|name| columns(name) <= max).copied();
    for text in whole.chain(short.iter().map(|(_, text)| text.as_str())) {
        *uses.entry(text.to_owned()).or_default() += 1;
    }
    let mut number = 0;
    for (_, text) in short.iter_mut().filter(|(_, text)| uses[text] > 1) {
        number += 1;
        let tag = format!(" #{number}");
        *text = fit(text, max.saturating_sub(tag.len()), ellipsis).into_owned() + &tag;
    }
    short.into_iter().collect()
}

fn shared_words<'a>(family: &[Words<'a>]) -> HashSet<&'a str> {
    let set = |own: &Words<'a>| (0..own.words.len()).filter_map(|at| own.word(at)).collect();
    let common = |all: HashSet<_>, own: HashSet<_>| &all & &own;
    family.iter().map(set).reduce(common).unwrap_or_default()
}

/// Chooses, in each name, every word at which it parts from names that agreed with it so far.
fn choose_first_differences(family: &mut [Words]) {
    let mut pending = vec![(0, family)];
    while let Some((from, group)) = pending.pop() {
        let longest = group.iter().map(|own| own.words.len()).max().unwrap_or(0);
        let differs = |&at: &usize| group.iter().any(|own| own.word(at) != group[0].word(at));
        let Some(at) = (from..longest).find(differs) else { continue };
        group.sort_by(|a, b| a.word(at).cmp(&b.word(at)));
        for own in group.iter_mut().filter(|own| at < own.words.len()) {
            own.chosen.insert(at);
        }
        let parts = group.chunk_by_mut(|a, b| a.word(at) == b.word(at));
        pending.extend(parts.filter(|part| part.len() > 1).map(|part| (at + 1, part)));
    }
}

impl<'a> Words<'a> {
    fn new(name: &'a str, max: usize) -> Self {
        let offset = |part: &str| part.as_ptr().addr().saturating_sub(name.as_ptr().addr());
        let range = |part: &str| offset(part)..offset(part) + part.len();
        // Generated names hold their parameters between underscores.
        let pieces = |word: &'a str| {
            let is_long = word.len() + AFTER_IDENTIFIER > max;
            word.split(move |c| is_long && c == '_')
        };
        let words = name.split(|c| !is_identifier_char(c)).flat_map(pieces);
        let words: Vec<_> = words.filter(|word| !word.is_empty()).map(range).collect();
        let own = range(identifier(name));
        let index = |at: usize| words.partition_point(|word| word.start < at);
        let own = index(own.start)..index(own.end);
        Self { name, words, own, chosen: BTreeSet::new() }
    }

    fn word(&self, index: usize) -> Option<&'a str> {
        self.words.get(index).map(|range| &self.name[range.clone()])
    }

    /// What the names that are compared with this one have in common.
    fn family(&self) -> &'a str {
        self.word(self.own.start).unwrap_or_default()
    }

    /// The words that tell it apart, then as much of its identifier and of the words that are not
    /// `shared` as there is room for.
    fn fitted(&mut self, shared: &HashSet<&str>, max: usize, ellipsis: &str) -> String {
        let is_own = |at: &usize| self.word(*at).is_some_and(|word| !shared.contains(word));
        let varying: Vec<_> = (self.own.start..self.words.len()).filter(is_own).collect();
        let lists = outline::outermost(self.name);
        for wishes in [self.own.clone().collect(), varying] {
            for at in wishes {
                if self.chosen.insert(at) && columns(&self.text(&lists, ellipsis)) > max {
                    self.chosen.remove(&at);
                    break;
                }
            }
            // Part of the identifier says more than any further argument.
            if self.chosen.first().is_some_and(|&first| first >= self.own.end) {
                let rest = self.text(&lists, ellipsis);
                let start =
                    fit(identifier(self.name), max.saturating_sub(columns(&rest)), ellipsis);
                return fit(&format!("{start}{rest}"), max, ellipsis).into_owned();
            }
        }
        fit(&self.text(&lists, ellipsis), max, ellipsis).into_owned()
    }

    /// The chosen words, with what lies between them where that is only punctuation.
    fn text(&self, lists: &[outline::Group], ellipsis: &str) -> String {
        let list_at = |at| lists.iter().find(|list| list.inside.contains(&at));
        let (mut text, mut last) = (String::new(), None::<usize>);
        for &index in &self.chosen {
            let word = &self.words[index];
            let start = last.map_or(0, |last| self.words[last].end);
            let gap = &self.name[start..word.start];
            if index == last.map_or(0, |last| last + 1) {
                text += gap;
            } else if last.is_some() || index != self.own.start {
                let opened = list_at(word.start).filter(|list| list.inside.start > start);
                text.extend(opened.map(|list| char::from(list.opener)));
                text += if gap.starts_with(", ") { ", " } else { "" };
                text += ellipsis;
                text += if gap.ends_with(", ") { ", " } else { "" };
            }
            text += &self.name[word.clone()];
            last = Some(index);
        }
        let Some(last) = last.map(|last| &self.words[last]) else { return self.name.to_owned() };
        let end = list_at(last.start).map_or(self.name.len(), |list| list.inside.end + 1);
        match &self.name[last.end..end] {
            rest if !rest.contains(is_identifier_char) => text + rest,
            rest if list_at(last.start).is_some() => text + ellipsis + &rest[rest.len() - 1..],
            _ => text + ellipsis,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shortened(names: &[&str], max: usize) -> Vec<String> {
        let short = fit_all(&names.iter().copied().collect(), max, "…");
        names.iter().map(|name| short.get(name).cloned().unwrap_or(name.to_string())).collect()
    }

    #[test]
    fn instantiations_keep_the_arguments_in_which_they_differ() {
        let names = ["4, true", "4, false", "16, true"]
            .map(|own| format!("ns::attention<576, 512, 8, {own}>(float*)"));
        assert_eq!(
            shortened(&names.each_ref().map(String::as_str), 30),
            ["attention<…, 4, true>", "attention<…, 4, false>", "attention<…, 16, true>"]
        );
    }

    #[test]
    fn a_long_identifier_is_cut_and_never_dropped() {
        let names =
            ["true", "false"].map(|own| format!("BatchedAttention<576, 512, {own}>(float*)"));
        assert_eq!(
            shortened(&names.each_ref().map(String::as_str), 24),
            ["Batched…tention<…, true>", "Batched…ention<…, false>"]
        );
    }

    #[test]
    fn generated_names_keep_the_parts_in_which_they_differ() {
        let names =
            ["Cijk_Ailk_Bljk_MT64x64_SN_GRVW4_WG16", "Cijk_Ailk_Bljk_MT32x32_SN_GRVW4_WG16"];
        assert_eq!(shortened(&names, 18), ["Cijk_Ailk…MT64x64…", "Cijk_Ailk…MT32x32…"]);
    }

    #[test]
    fn no_two_read_alike_at_any_width() {
        let names = [
            "copy<int>(int*, unsigned long)",
            "copy<int>(int**, unsigned long)",
            "copy<int>(int*)",
            "a::copy<1, 2>(int*)",
            "a::copy<2, 1>(int*)",
            "b::copy<2, 1>(int*)",
            "größe<pair<é, 1>>(int*)",
            "größe<pair<é, 2>>(int*)",
            "<<<<<<<<<<<<<<<<<<<<<",
            "<<<<<<<<<<<<<<<<<<<<<<",
        ];
        for max in 4..40 {
            let short = shortened(&names, max);
            assert_eq!(short.iter().collect::<HashSet<_>>().len(), names.len(), "{short:?}");
            assert!(short.iter().all(|text| columns(text) <= max), "{short:?}");
        }
    }
}
