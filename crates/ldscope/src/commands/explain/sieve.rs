//! Passes over the lines of a long log that can hold no error and no clue, which is nearly all.

use regex::bytes::{Regex, RegexBuilder};

use super::clues;
use crate::commands::toolchain_text::MessageTable;
use crate::limits;

/// Each expression matches every line that the real search finds something in, and few others.
pub(super) struct Sieve {
    any: Regex,
    errors: Regex,
    rocm: Regex,
}

/// What a line is worth searching for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Worth {
    Nothing,
    Clues,
    Errors,
}

impl Sieve {
    /// `None` if added rules have more wordings than an expression can hold.
    pub(super) fn new(messages: &MessageTable) -> Option<Self> {
        let spaced = |text: &str| regex::escape(text.trim()).replace(' ', r"[\s\x80-\xff]+");
        let wordings = messages.fixed_texts().map(spaced).collect::<Vec<_>>().join("|");
        let errors = format!("{wordings}|{}", runtime_codes::line_pattern());
        let clues = clues::pattern().replace(' ', r"[\s\x80-\xff]+");
        let build = |pattern: &str| {
            let mut builder = RegexBuilder::new(pattern);
            builder.unicode(false).case_insensitive(true).dfa_size_limit(limits::SIEVE_BYTES);
            builder.build().ok()
        };
        Some(Self {
            any: build(&format!("{errors}|{clues}"))?,
            errors: build(&errors)?,
            rocm: build(&clues::OF_ROCM.iter().map(|w| spaced(w)).collect::<Vec<_>>().join("|"))?,
        })
    }

    /// `line` has no colours and no NULs. Once a log `shows_rocm`, more signs of it tell nothing.
    pub(super) fn worth(&self, line: &[u8], shows_rocm: bool) -> Worth {
        match self.any.is_match(line) {
            true if self.errors.is_match(line) => Worth::Errors,
            false if shows_rocm || !self.rocm.is_match(line) => Worth::Nothing,
            _ => Worth::Clues,
        }
    }
}
