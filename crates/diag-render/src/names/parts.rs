//! The parts of a name that a demangler or a compiler has printed.

use super::outline::{self, Group};

/// `name` without its parameter list and the qualifiers after it: `n::f<int>` for
/// `n::f<int>(int) const`. A function that is only a scope, as in `f(int)::x`, keeps its list.
pub fn without_parameters(name: &str) -> &str {
    let last = parameter_lists(name).last();
    let own = last.filter(|list| !name[list.inside.end..].contains("::"));
    own.map_or(name, |list| name[..list.inside.start - 1].trim_end())
}

/// `name` without the return type that is printed before a template: `n::f<int>(int)` for
/// `void n::f<int>(int)`.
pub fn without_return_type(name: &str) -> &str {
    // Qualifiers and the names of operators have spaces too, so the search stops short of them.
    let parameters = parameter_lists(name).next().map_or(name.len(), |list| list.inside.start - 1);
    let operators = outline::separators(name, "operator").into_iter();
    let head = operators.filter(|&at| outline::is_operator(name, at)).fold(parameters, usize::min);
    let ends_type = |at: &usize| {
        let rest = name[*at..].trim_start();
        let starts_name =
            !rest.is_empty() && !rest.starts_with(['<', '[']) && *at + 1 != parameters;
        *at < head && starts_name && !name[..*at].ends_with("(anonymous")
    };
    let space = outline::separators(name, " ").into_iter().rfind(ends_type);
    space.map_or(name, |at| name[at..].trim_start_matches([' ', '*', '&']))
}

/// What all instantiations of a template have in common: `mul::tile` for `mul<float>::tile`.
pub fn without_template_arguments(name: &str) -> String {
    let mut plain = String::new();
    let mut copied = 0;
    for Group { inside, opener } in outline::groups(name) {
        if opener == b'<' && inside.start > copied {
            plain += name[copied..inside.start - 1].trim_end_matches([' ', ':']);
            copied = inside.end + 1;
        }
    }
    plain + &name[copied..]
}

/// The word that every spelling of `name` holds, its symbol too: `f` for `void n::f<int>(int)`.
///
/// An operator or closure has no such word, so it goes by the nearest scope that has one.
pub fn identifier(name: &str) -> &str {
    let scopes = outline::scopes(without_return_type(name));
    let named = scopes.iter().rfind(|scope| !outline::is_nameless(scope));
    let scope = named.or(scopes.last()).copied().unwrap_or_default();
    let end = outline::groups(scope).first().map_or(scope.len(), |group| group.inside.start - 1);
    scope[..end].trim_end_matches([' ', ':'])
}

/// The outermost parentheses that follow a function's name.
fn parameter_lists(name: &str) -> impl Iterator<Item = Group> {
    outline::outermost(name).into_iter().filter(|group| {
        let before = name[..group.inside.start - 1].trim_end();
        let is_in_type = ["decltype", "__vector"].iter().any(|word| before.ends_with(word));
        group.opener == b'(' && !before.is_empty() && !is_in_type
    })
}
