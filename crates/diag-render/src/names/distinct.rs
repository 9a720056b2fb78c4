//! Shortens a list of names together, so that names that differ still read differently.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::excerpt::{Spacing, Words};
use super::fit;
use crate::terminal::columns;

/// An identifier is not cut below this for the sake of its arguments.
const LEAST_IDENTIFIER: usize = 14;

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
        family.iter_mut().for_each(|words| words.chosen.extend(words.head()));
        let fits = |own: &Words| {
            columns(own.name) <= max || columns(&own.text(Spacing::Wide, ellipsis)) <= max
        };
        let spacing = if family.iter().all(fits) { Spacing::Wide } else { Spacing::Tight };
        for words in family.iter_mut().filter(|words| columns(words.name) > max) {
            let text = match is_alone || words.chosen.is_empty() {
                true => fit(words.name, max, ellipsis).into_owned(),
                false => fitted(words, &shared, spacing, max, ellipsis),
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
        *text = cut_end(text, max.saturating_sub(tag.len()), ellipsis) + &tag;
    }
    short.into_iter().collect()
}

fn shared_words<'a>(family: &[Words<'a>]) -> HashSet<&'a str> {
    let set = |own: &Words<'a>| (0..own.len()).filter_map(|at| own.word(at)).collect();
    let common = |all: HashSet<_>, own: HashSet<_>| &all & &own;
    family.iter().map(set).reduce(common).unwrap_or_default()
}

/// Chooses, in each name, every word at which it parts from names that agreed with it so far.
fn choose_first_differences(family: &mut [Words]) {
    let mut pending = vec![(0, family)];
    while let Some((from, group)) = pending.pop() {
        let longest = group.iter().map(|own| own.len()).max().unwrap_or(0);
        let differs = |&at: &usize| group.iter().any(|own| own.word(at) != group[0].word(at));
        let Some(at) = (from..longest).find(differs) else { continue };
        group.sort_by(|a, b| a.word(at).cmp(&b.word(at)));
        for own in group.iter_mut().filter(|own| at < own.len()) {
            own.chosen.insert(at);
        }
        let parts = group.chunk_by_mut(|a, b| a.word(at) == b.word(at));
        pending.extend(parts.filter(|part| part.len() > 1).map(|part| (at + 1, part)));
    }
}

/// The words that tell a name apart, and as many others as there is room for: the rest of its
/// identifier, then the arguments that are not `shared`, each once.
fn fitted(
    words: &mut Words,
    shared: &HashSet<&str>,
    spacing: Spacing,
    max: usize,
    ellipsis: &str,
) -> String {
    let text = words.text(spacing, ellipsis);
    if let excess @ 1.. = columns(&text).saturating_sub(max) {
        let identifier = words.family();
        let room = columns(identifier).saturating_sub(excess).max(LEAST_IDENTIFIER.min(max / 2));
        return cut_end(
            &text.replacen(identifier, &fit(identifier, room, ellipsis), 1),
            max,
            ellipsis,
        );
    }
    let mut said: HashSet<_> = words.chosen.iter().filter_map(|&at| words.word(at)).collect();
    let is_news =
        |at: &usize| words.word(*at).is_some_and(|w| !shared.contains(w) && said.insert(w));
    let wishes: Vec<_> = words.identifier().chain(words.arguments().filter(is_news)).collect();
    for at in wishes {
        if words.chosen.insert(at) && columns(&words.text(spacing, ellipsis)) > max {
            words.chosen.remove(&at);
            break;
        }
    }
    words.text(spacing, ellipsis)
}

fn cut_end(text: &str, max: usize, ellipsis: &str) -> String {
    if columns(text) <= max {
        return text.to_owned();
    }
    let Some(room) = max.checked_sub(columns(ellipsis)) else { return String::new() };
    let kept = &text[..super::fitting_bytes(text.chars(), room)];
    kept.trim_end_matches([',', ' ']).trim_end_matches(ellipsis).to_owned() + ellipsis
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
    fn only_the_last_argument_is_kept_where_only_that_differs() {
        let names = ["scan<float, 256, 4>(float*)", "scan<float, 256, 8>(float*)"];
        assert_eq!(shortened(&names, 16), ["scan<…, 4>", "scan<…, 8>"]);
    }

    #[test]
    fn a_long_identifier_is_cut_and_never_dropped() {
        let names =
            ["true", "false"].map(|own| format!("BatchedAttention<576, 512, {own}>(float*)"));
        assert_eq!(
            shortened(&names.each_ref().map(String::as_str), 23),
            ["BatchedAttention<…true>", "Batched…tention<…false>"]
        );
    }

    #[test]
    fn a_difference_deep_in_an_argument_is_shown_once() {
        let names = [("1", "int"), ("1", "long"), ("2", "unsigned int")].map(|(rank, index)| {
            let tensor = format!("lib::Map<lib::Tensor<lib::half, {rank}, 1, {index}>, 16>");
            format!("lib::Meta<{tensor}, {index}>({tensor}, {index})")
        });
        assert_eq!(
            shortened(&names.each_ref().map(String::as_str), 32),
            ["Meta<…, 1, …, int, …>", "Meta<…, 1, …, long, …>", "Meta<…, 2, …, unsigned int, …>"]
        );
    }

    #[test]
    fn overloads_and_scopes_keep_what_differs() {
        let names = [
            "a::copy(float const*, int, int)",
            "b::copy(float const*, int, int)",
            "b::copy(float const*, long, int)",
        ];
        assert_eq!(
            shortened(&names, 22),
            ["a::copy(…)", "b::copy(…, int, …)", "b::copy(…, long, …)"]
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
