//! One question put both to a toolchain and to the analysis, and the form of the answers.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Result, bail};
use lds_lowering_analysis::Strategy;

pub(super) const STRATEGIES: [(&str, Strategy); 4] = [
    ("hybrid", Strategy::Hybrid),
    ("module", Strategy::Module),
    ("table", Strategy::Table),
    ("kernel", Strategy::Kernel),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    /// The lowering alone.
    Opt,
    /// Code generation at `-O0`.
    Llc,
    /// A link at `--lto-O0`.
    Link,
    /// A link at `--lto-O2`, of functions that are all `optnone`.
    OptimizedLink,
    /// The same under `-amdgpu-internalize-symbols`.
    InternalizingLink,
}

pub(super) const TOOLS: [(&str, Tool); 5] = [
    ("opt", Tool::Opt),
    ("llc", Tool::Llc),
    ("link", Tool::Link),
    ("optimized-link", Tool::OptimizedLink),
    ("internalizing-link", Tool::InternalizingLink),
];

impl Tool {
    pub(super) fn links(self) -> bool {
        !matches!(self, Self::Opt | Self::Llc)
    }
}

/// Some IR, and the tool that it is meant for.
pub(super) struct Case {
    pub(super) name: String,
    pub(super) tool: Tool,
    pub(super) major: u32,
    pub(super) strategies: Vec<Strategy>,
    /// Text IR, in link order.
    pub(super) modules: Vec<String>,
    /// Text IR that joins the link last, compiled to ELF.
    pub(super) object: Option<String>,
}

impl Case {
    /// The processor to compile for: the first `target-cpu` in the IR, else gfx90a.
    pub(super) fn processor(&self) -> &str {
        between(&self.modules[0], "\"target-cpu\"=\"", "\"").unwrap_or("gfx90a")
    }

    /// Whether the object names `function`. What an object lacks is not the analysis's to find.
    pub(super) fn object_names(&self, function: &str) -> bool {
        self.object.as_ref().is_some_and(|object| object.contains(&format!("@{function}(")))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.name, name_in(&TOOLS, self.tool), self.major)
    }
}

pub(super) fn name_in<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|entry| entry.1 == value).expect("the table lists every value").0
}

/// The text between the first `open` and the next `close`.
pub(super) fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    Some(text.split_once(open)?.1.split_once(close)?.0)
}

/// An answer, one statement a line:
///
/// - `attribute KERNEL VALUE`, `size KERNEL BYTES`
/// - `offset KERNEL VARIABLE BYTES`, with `module` for the module struct's kernel
/// - `fatal MESSAGE`, `error MESSAGE`, `trap FUNCTION`
/// - `calls FUNCTION` for a trap that an entry point calls by name, and `may-call FUNCTION` for one
///   that a pointer may lead to, which the analysis need not say
/// - `kept FUNCTION`, `undefined SYMBOL`
pub(super) type Facts = BTreeSet<String>;

/// Said of a shader that LLVM refuses or not, by the order in which it meets the variables.
pub(super) const MAY_ABORT: &str = "may-abort";

pub(super) fn fatal(message: &str) -> String {
    format!("fatal {}", message.split('\'').map(without_suffix).collect::<Vec<_>>().join("'"))
}

/// Drops the number that LLVM adds to a colliding name.
pub(super) fn without_suffix(name: &str) -> &str {
    let numbered = name.rsplit_once('.').filter(|(_, suffix)| suffix.parse::<u32>().is_ok());
    numbered.map_or(name, |(stem, _)| stem)
}

/// Fails unless the analysis predicted what the toolchain did.
pub(super) fn compare(observed: &Facts, predicted: &Facts) -> Result<()> {
    let fatal = observed.iter().find(|fact| fact.starts_with("fatal "));
    // LLVM stops at a fatal error, and which of several it meets first varies from run to run.
    if fatal.is_some_and(|fatal| predicted.contains(fatal)) {
        return Ok(());
    }
    // The one abort that depends on the order in which the back end meets a kernel's variables.
    let depends_on_order = |said: &String| said.starts_with("size ") && said.ends_with('*');
    if fatal.is_some_and(|fatal| fatal.contains("Inconsistent metadata"))
        && predicted.iter().any(depends_on_order)
    {
        return Ok(());
    }
    if fatal.is_some_and(|fatal| fatal.contains("outside of static frame"))
        && predicted.contains(MAY_ABORT)
    {
        return Ok(());
    }
    // `*` ends a prediction that the analysis itself marks as inexact.
    let matches =
        |seen: &str, said: &str| said.strip_suffix('*').is_some_and(|s| seen.starts_with(s));
    let missed: Vec<_> = (observed.difference(predicted))
        .filter(|seen| !seen.starts_with("may-call "))
        .filter(|seen| !predicted.iter().any(|said| matches(seen, said)))
        .collect();
    let invented: Vec<_> = (predicted.difference(observed))
        .filter(|said| *said != MAY_ABORT)
        .filter(|said| !observed.iter().any(|seen| matches(seen, said)))
        .collect();
    if !missed.is_empty() || !invented.is_empty() {
        bail!("only the toolchain says {missed:?}; only the analysis says {invented:?}");
    }
    Ok(())
}
