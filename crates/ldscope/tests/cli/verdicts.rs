//! Reads what the toolchain said when the fixtures were built.

use std::fs;

use serde_json::Value;

use crate::support::testdata;

/// The lines that one recorded command gave.
pub(crate) struct Verdict(Vec<String>);

impl Verdict {
    /// The record in `folder`'s verdicts.txt of the command that ends in `ending`.
    pub(crate) fn of(folder: &str, ending: &str) -> Self {
        let text = fs::read_to_string(testdata(folder).join("verdicts.txt")).unwrap();
        let records = || {
            text.split("\n$ ").skip(1).map(|record| record.split_once('\n').unwrap_or((record, "")))
        };
        let exact = records().find(|(command, _)| *command == ending);
        let (_, lines) = exact
            .or_else(|| records().find(|(command, _)| command.ends_with(ending)))
            .expect(ending);
        Self(lines.lines().map(str::to_owned).collect())
    }

    pub(crate) fn failed(&self) -> bool {
        self.0.iter().any(|line| line.contains("error"))
    }

    /// Whether the toolchain printed the diagnostic's `toolchain_message`.
    pub(crate) fn confirms(&self, diagnostic: &Value) -> bool {
        diagnostic["toolchain_message"]
            .as_str()
            .is_some_and(|message| self.0.iter().any(|line| line.ends_with(message)))
    }

    /// Each kernel with its `.group_segment_fixed_size`, by name.
    pub(crate) fn sizes(&self) -> Vec<(String, u64)> {
        let sizes = self.0.iter().filter_map(|line| line.strip_prefix("size ")?.split_once(' '));
        let mut sizes: Vec<_> =
            sizes.map(|(kernel, size)| (kernel.to_owned(), size.parse().unwrap())).collect();
        sizes.sort();
        sizes
    }

    /// The number on the line that starts with `key` and the kernel's symbol.
    pub(crate) fn figure(&self, key: &str, symbol: &str) -> u64 {
        let start = format!("{key} {symbol} ");
        self.0.iter().find_map(|line| line.strip_prefix(&start)).expect(symbol).parse().unwrap()
    }

    pub(crate) fn e_flags(&self) -> Option<u64> {
        self.0
            .iter()
            .find_map(|line| u64::from_str_radix(line.strip_prefix("e_flags 0x")?, 16).ok())
    }
}
