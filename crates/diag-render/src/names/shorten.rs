//! Fits a name into a width, dropping its least informative parts first.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::outline;
use crate::terminal::columns;

/// A list of template arguments or parameters.
struct List {
    inside: Range<usize>,
    depth: usize,
    /// Whether the list is, or is within, the function's parameters. Parameters collapse first,
    /// because template arguments tell instances apart.
    in_parameters: bool,
}

/// `name` in at most `max` columns, with `ellipsis` for what is left out.
pub(crate) fn fit<'a>(name: &'a str, max: usize, ellipsis: &str) -> Cow<'a, str> {
    if columns(name) <= max {
        return name.into();
    }
    let collapsed = collapse(name, max, ellipsis);
    if columns(&collapsed) <= max {
        return collapsed.into();
    }
    let unscoped = drop_scopes(&collapsed, max, ellipsis);
    if columns(&unscoped) <= max {
        return unscoped.into();
    }
    // Every list is collapsed, so drop the text after the first one before cutting the name.
    let lists = outline::outermost(&unscoped).into_iter();
    match lists.map(|list| list.inside).find(|inside| unscoped[inside.clone()] == *ellipsis) {
        Some(inside) => {
            cut_middle(&format!("{}{ellipsis}", &unscoped[..inside.start - 1]), max, ellipsis)
        }
        None => cut_middle(&unscoped, max, ellipsis),
    }
    .into()
}

/// Collapses as few lists as make `name` fit, or all of them.
fn collapse(name: &str, max: usize, ellipsis: &str) -> String {
    let lists = lists(name, ellipsis);
    let mut order: Vec<usize> = (0..lists.len()).collect();
    order.sort_by_key(|&index| {
        let list = &lists[index];
        Reverse((list.in_parameters, list.depth, list.inside.len()))
    });
    let mut turns = vec![0; lists.len()];
    order.iter().enumerate().for_each(|(turn, &index)| turns[index] = turn);

    // The text of `range` once the first `count` lists in that order are collapsed.
    let text = |range: Range<usize>, count: usize| {
        let mut text = String::new();
        let mut copied = range.start;
        for (List { inside, .. }, &turn) in lists.iter().zip(&turns) {
            if turn < count && inside.start > copied && inside.end < range.end {
                text.extend([&name[copied..inside.start], ellipsis]);
                copied = inside.end;
            }
        }
        text + &name[copied..range.end]
    };
    let counts: Vec<usize> = (1..=lists.len()).collect();
    let enough = counts.partition_point(|&count| columns(&text(0..name.len(), count)) > max);
    let Some(&last) = order.get(enough) else {
        return text(0..name.len(), lists.len());
    };

    // The last list to collapse keeps as many of its leading items as there is room for.
    let inside = &lists[last].inside;
    let (before, after) = (text(0..inside.start, enough), text(inside.end..name.len(), enough));
    let room = max.saturating_sub(columns(&before) + columns(ellipsis) + columns(&after));
    let items = text(inside.clone(), enough);
    let ends = outline::separators(&items, ", ").into_iter().map(|at| at + 2);
    let kept = ends.take_while(|&end| columns(&items[..end]) <= room).last().unwrap_or(0);
    [&before, &items[..kept], ellipsis, &after].concat()
}

/// The lists of `name` that an ellipsis would shorten, outer before inner.
fn lists(name: &str, ellipsis: &str) -> Vec<List> {
    let mut lists: Vec<List> = Vec::new();
    let mut enclosing: Vec<usize> = Vec::new();
    for outline::Group { inside, opener } in outline::groups(name) {
        let is_long = name[inside.clone()].chars().nth(columns(ellipsis)).is_some();
        if matches!(opener, b'<' | b'(') && is_long {
            while enclosing.pop_if(|outer| lists[*outer].inside.end < inside.start).is_some() {}
            let in_parameters =
                enclosing.first().map_or(opener == b'(', |&top| lists[top].in_parameters);
            let depth = enclosing.len();
            enclosing.push(lists.len());
            lists.push(List { inside, depth, in_parameters });
        }
    }
    lists
}

/// Drops as few leading scopes as make `name` fit, or all but the last.
fn drop_scopes(name: &str, max: usize, ellipsis: &str) -> String {
    let scopes = outline::scopes(name);
    let mut width = columns(name) + columns(ellipsis) + "::".len();
    let mut dropped = 0;
    while width > max && dropped + 1 < scopes.len() {
        width = width.saturating_sub(columns(scopes[dropped]) + "::".len());
        dropped += 1;
    }
    let rest = scopes[dropped..].join("::");
    if dropped > 0 && width <= max { format!("{ellipsis}::{rest}") } else { rest }
}

/// Keeps both ends, since generated names often differ only at one of them.
fn cut_middle(text: &str, max: usize, ellipsis: &str) -> String {
    if columns(text) <= max {
        return text.to_owned();
    }
    let Some(room) = max.checked_sub(columns(ellipsis)) else {
        return String::new();
    };
    let head = fitting_bytes(text.chars(), room.div_ceil(2));
    let tail = fitting_bytes(text[head..].chars().rev(), room / 2);
    [&text[..head], ellipsis, &text[text.len() - tail..]].concat()
}

/// The length of as many of `chars` as fit in `room` columns.
pub(crate) fn fitting_bytes(chars: impl Iterator<Item = char>, room: usize) -> usize {
    let mut used = 0;
    let fitting = chars.take_while(|c| {
        used += c.width().unwrap_or(1);
        used <= room
    });
    fitting.map(char::len_utf8).sum()
}
