//! Settings for a rule that another program adds.

use diag_render::{Diagnostic, Severity};
use ldscope_facts::collections::unique;

use crate::rule::{Context, Rule};

pub(crate) const RULE: Rule =
    Rule::new("unknown-rule", Severity::Note, include_str!("unknown_rule.md"), check);

fn check(context: &Context) -> Vec<Diagnostic> {
    let options = context.options;
    let levels = options.levels.iter().map(|(code, _)| code);
    let codes = unique(levels.chain(options.allowances.iter().map(|allowance| &allowance.rule)));
    let describe = |code: &String| {
        let unknown = Rule::find(code, context.run.rules).err()?;
        let place = options.rule_locations.iter().find(|(named, _)| named == code);
        let mut diagnostic = context
            .diagnostic(format!("this program has no rule `{code}`, so its settings are not used"))
            .at(place.map(|(_, location)| location.clone()), "named here")
            .anchor(".")
            .certain();
        let added = unknown.nearest.filter(|nearest| nearest.contains('/'));
        diagnostic.helps.extend(added.map(|nearest| format!("did you mean `{nearest}`?")));
        Some(diagnostic)
    };
    codes.into_iter().filter(|code| code.contains('/')).filter_map(describe).collect()
}
