//! The brackets and scopes of a demangled name.

use std::ops::Range;

use super::is_identifier_char;

const ANONYMOUS: &str = "(anonymous namespace)";

/// A matched pair of brackets.
pub(super) struct Group {
    /// The text between the brackets.
    pub(super) inside: Range<usize>,
    pub(super) opener: u8,
}

/// Every matched pair of brackets in `name`, outer before inner and left before right.
///
/// Comparisons in template arguments leave some brackets unmatched; those are plain text.
pub(super) fn groups(name: &str) -> Vec<Group> {
    let bytes = name.as_bytes();
    let mut groups: Vec<Group> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let mut length = 1;
        match byte {
            b'o' if is_operator(name, at) => length = operator_length(&name[at..]),
            b'(' if bytes[at..].starts_with(ANONYMOUS.as_bytes()) => length = ANONYMOUS.len(),
            b'-' if bytes[at..].starts_with(b"->") => length = 2,
            b'<' | b'(' | b'[' | b'{' => {
                open.push(groups.len());
                groups.push(Group { inside: at + 1..0, opener: byte });
            }
            b'>' | b')' | b']' | b'}' => {
                while byte != b'>' && open.pop_if(|last| groups[*last].opener == b'<').is_some() {}
                if let Some(index) = open.pop_if(|last| closer(groups[*last].opener) == byte) {
                    groups[index].inside.end = at;
                }
            }
            _ => {}
        }
        at += length;
    }
    groups.retain(|group| group.inside.end > 0);
    groups
}

fn closer(opener: u8) -> u8 {
    match opener {
        b'<' => b'>',
        b'(' => b')',
        b'[' => b']',
        _ => b'}',
    }
}

/// Whether the keyword `operator` stands at `at`, and not a longer word such as `my_operator`.
pub(super) fn is_operator(name: &str, at: usize) -> bool {
    let rest = name[at..].strip_prefix("operator");
    rest.is_some_and(|rest| !rest.starts_with(is_identifier_char))
        && !name[..at].ends_with(is_identifier_char)
}

/// Whether one of the [`scopes`] is an operator or a closure, in GNU's or LLVM's spelling.
pub(super) fn is_nameless(scope: &str) -> bool {
    scope.starts_with(['{', '\'']) || is_operator(scope, 0)
}

/// The length of `operator` and of the brackets that are part of its name.
fn operator_length(text: &str) -> usize {
    let keyword = "operator".len();
    let symbols = ["()", "[]", "<=>", "<<", ">>", "<", ">"];
    let symbol = symbols.into_iter().find(|symbol| text[keyword..].starts_with(symbol));
    keyword + symbol.map_or(0, str::len)
}

/// The groups of `name` that lie in no other.
pub(super) fn outermost(name: &str) -> Vec<Group> {
    let mut groups = groups(name);
    let mut end = 0;
    groups.retain(|group| {
        let is_outside = group.inside.start > end;
        end = end.max(group.inside.end);
        is_outside
    });
    groups
}

/// Where `separator` stands in `name` outside all brackets.
pub(super) fn separators(name: &str, separator: &str) -> Vec<usize> {
    let mut groups = outermost(name).into_iter().peekable();
    let is_outside = |at: &usize| {
        while groups.next_if(|group| group.inside.end <= *at).is_some() {}
        groups.peek().is_none_or(|group| *at < group.inside.start)
    };
    name.match_indices(separator).map(|(at, _)| at).filter(is_outside).collect()
}

/// The parts of `name` between its `::`. Rust's `f::<T>` is one part.
pub(super) fn scopes(name: &str) -> Vec<&str> {
    let ends = separators(name, "::").into_iter().filter(|at| !name[at + 2..].starts_with('<'));
    let mut start = 0;
    ends.chain([name.len()]).map(|end| &name[std::mem::replace(&mut start, end + 2)..end]).collect()
}
