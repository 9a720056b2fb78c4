//! Symbols and call paths as people read them.

use diag_render::{Column, Flow, Location, names, words};
use ldscope_facts::collections::unique;
use ldscope_facts::{CallPath, LinkSymbol, Variable};

use super::{LISTED, agree};
use crate::options::Options;

const LONGEST_NAME: usize = 100;
const LONGEST_NAME_IN_PATH: usize = 40;
/// The functions shown at each end of a long path.
const PATH_ENDS: usize = 3;

/// Demangles, and shortens unless the user asked for full names.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Names {
    is_full: bool,
}

impl Names {
    pub(crate) fn new(options: &Options) -> Self {
        Self { is_full: options.full_names }
    }

    /// How many items of a list to show, where `usual` is enough for most readers.
    pub(crate) fn shown(self, usual: usize) -> usize {
        if self.is_full { usize::MAX } else { usual }
    }

    /// With scope and parameters: `ns::equalize(float*)`.
    pub(crate) fn full(self, symbol: &[u8]) -> String {
        self.fit(names::demangle(symbol), LONGEST_NAME)
    }

    /// A column for demangled names, in which no two read alike.
    pub(crate) fn column(self, header: &str) -> Column {
        Column::left(header).names().at_most(self.shown(LONGEST_NAME))
    }

    /// Without them: `equalize`.
    pub(crate) fn brief(self, symbol: &[u8]) -> String {
        self.fit(names::function(symbol), LONGEST_NAME_IN_PATH)
    }

    /// A variable's name, with the function that holds it if another has the same name.
    pub(crate) fn variable(self, variable: &Variable) -> String {
        match variable.shares_name {
            true => self.text(&names::qualified_variable(&variable.symbol)),
            false => self.text(&variable.name),
        }
    }

    /// A type, or any other text that may hold templates.
    pub(crate) fn text(self, text: &str) -> String {
        self.fit(text.to_owned(), LONGEST_NAME_IN_PATH)
    }

    /// "kernel `a`", or "kernels `a`, `b` and 198 more".
    pub(crate) fn kernels(self, symbols: &[impl AsRef<[u8]>]) -> String {
        format!(
            "{} {}",
            agree(symbols.len(), "kernel", "kernels"),
            quoted(symbols, |symbol| self.full(symbol))
        )
    }

    /// "`a`, `b` and 3 more".
    pub(crate) fn variables(self, symbols: &[impl AsRef<[u8]>]) -> String {
        let plain: Vec<_> = symbols
            .iter()
            .take(LISTED + 1)
            .map(|symbol| names::variable(symbol.as_ref()))
            .collect();
        let name = if unique(&plain).len() < plain.len() {
            names::qualified_variable
        } else {
            names::variable
        };
        quoted(symbols, |symbol| self.fit(name(symbol), LONGEST_NAME))
    }

    /// `equalize → block_scan`, with `→ ? →` across an unknown call.
    pub(crate) fn path(self, path: &CallPath) -> String {
        let steps: Vec<_> = self.steps(path, "?").into_iter().map(|(text, _)| text).collect();
        steps.join(" → ")
    }

    /// A call path as a flow whose steps editors can follow.
    pub(crate) fn flow(self, title: String, path: &CallPath) -> Flow {
        let steps = self.steps(path, "(unknown call)").into_iter();
        steps.fold(Flow::new(title), |flow, (text, location)| flow.step(text, location.cloned()))
    }

    /// What does not load: "kernels `a` and `b`", "12 kernels", or "it" for a file that has none.
    pub(crate) fn lost(self, symbols: &[impl AsRef<[u8]>]) -> String {
        match symbols.len() {
            0 => "it".to_owned(),
            1 | 2 => self.kernels(symbols),
            count => words::count(count, "kernel"),
        }
    }

    /// A path across a link's inputs, ending at `last`.
    pub(crate) fn link_flow(self, path: &[LinkSymbol], last: &[u8]) -> Flow {
        let steps = path.iter().map(|step| (step.symbol.clone(), step.location.clone()));
        self.flow(String::new(), &steps.chain([(last.to_vec(), None)]).collect())
    }

    /// The ends of a path and both sides of its unknown call, with a count for each run left out.
    fn steps<'a>(
        self,
        path: &'a CallPath,
        unknown_call: &str,
    ) -> Vec<(String, Option<&'a Location>)> {
        let (length, gap) = (path.steps.len(), path.unknown_call.as_ref().map(|call| call.after));
        let is_whole = self.is_full || length <= 2 * PATH_ENDS + 2;
        let (mut steps, mut skipped) = (Vec::new(), 0);
        for (index, step) in path.steps.iter().enumerate() {
            skipped += step.omitted;
            let is_at_gap = gap == Some(index) || gap == Some(index + 1);
            if !is_whole && !is_at_gap && (PATH_ENDS..length - PATH_ENDS).contains(&index) {
                skipped += 1;
                continue;
            }
            if skipped > 0 {
                let skipped = words::thousands(std::mem::take(&mut skipped) as u64);
                steps.push((format!("({skipped} more)"), None));
            }
            steps.extend((gap == Some(index)).then(|| (unknown_call.to_owned(), None)));
            let name = self.brief(&step.symbol);
            // The functions that OpenMP outlines from a region all go by the region's name.
            if step.symbol.starts_with(b"__omp_offloading_") {
                steps.pop_if(|(last, _)| *last == name);
            }
            steps.push((name, step.location.as_ref()));
        }
        steps
    }

    fn fit(self, name: String, longest: usize) -> String {
        if self.is_full { name } else { names::shorten(&name, longest) }
    }
}

fn quoted(symbols: &[impl AsRef<[u8]>], name: impl Fn(&[u8]) -> String) -> String {
    // Names past the first few are only counted, so they are not demangled.
    let names = symbols.iter().enumerate().map(|(index, symbol)| match index <= LISTED {
        true => format!("`{}`", name(symbol.as_ref())),
        false => String::new(),
    });
    words::list(names, LISTED)
}
