//! Finds in a line the messages that the rules explain.

use super::template::{self, Fields};
use super::without_rule;
use crate::rule::{Rule, Search, ToolchainMessage};

/// A toolchain's message, with the rule that finds its cause if there is one.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Message {
    pub(crate) rule: Option<&'static str>,
    /// The rule's summary, as a clause.
    pub(crate) summary: String,
    pub(crate) kind: ToolchainMessage,
}

/// The messages of some rules, each with its wordings in lower case.
pub(crate) struct MessageTable(Vec<(Message, Vec<String>)>);

impl MessageTable {
    pub(crate) fn new(rules: &[Rule]) -> Self {
        let of_rule = |rule: &Rule| {
            let (rule, summary, kinds) = (rule.code(), rule.summary_as_message(), rule.messages);
            kinds.iter().map(move |&kind| Message {
                rule: Some(rule),
                summary: summary.clone(),
                kind,
            })
        };
        let others = without_rule::MESSAGES.iter();
        let others = others.map(|&kind| Message { rule: None, summary: String::new(), kind });
        let with_wordings = |message: Message| {
            let wordings = message.kind.wordings.iter().map(|text| text.to_ascii_lowercase());
            (message, wordings.collect())
        };
        Self(rules.iter().flat_map(of_rule).chain(others).map(with_wordings).collect())
    }

    /// For each wording, the longest stretch between its fields.
    pub(crate) fn fixed_texts(&self) -> impl Iterator<Item = &str> {
        let wordings = self.0.iter().flat_map(|(_, wordings)| wordings);
        wordings.filter_map(|text| text.split(['{', '}']).step_by(2).max_by_key(|part| part.len()))
    }

    /// The first message that a line holds, and what it says of its subject.
    pub(crate) fn find(&self, line: &str) -> Option<(&Message, Fields)> {
        let folded = line.to_ascii_lowercase();
        self.0.iter().find_map(|(message, wordings)| {
            let fields = wordings.iter().find_map(|text| template::find(text, line, &folded))?;
            // LLVM names both releases of a file that is only damaged, too.
            let is_older = message.kind.search == Search::NewerBitcode
                && fields.version.is_some_and(|writer| Some(writer) <= fields.other_version);
            (!is_older).then_some((message, fields))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_wording_leads_to_its_own_rule_and_survives_damage() {
        let table = MessageTable::new(Rule::built_in());
        for (message, wordings) in &table.0 {
            assert!(message.rule.is_some() || message.kind.meaning.and(message.kind.fix).is_some());
            for wording in wordings {
                let whole = [
                    "{bytes}",
                    "{limit}",
                    "{ordinal}",
                    "{work_items}",
                    "{version}",
                    "{other_version}",
                    "{*}",
                ]
                .iter()
                .fold(wording.replace("{name}", "É"), |text, field| text.replace(field, "7"));
                assert_eq!(table.find(&whole).map(|(found, _)| found), Some(message), "{whole}");
                let line =
                    wording.replace("{name}", "É").replace("{bytes}", "99999999999999999999");
                for at in 0..line.len() {
                    let mut bytes = line.clone().into_bytes();
                    bytes[at] = [0xff, 0x1b, 0xc3, b'{'][at % 4];
                    for damaged in [&bytes[..], &bytes[..=at]] {
                        let text = String::from_utf8_lossy(damaged);
                        template::find(wording, &text, &text.to_ascii_lowercase());
                    }
                }
            }
        }
    }
}
