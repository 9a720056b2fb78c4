//! `ldscope diff`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::console::{Console, Stream};
use super::{Failure, TROUBLE};
use crate::check::{Checker, Format, Outcome};
use crate::commands::diff;
use crate::commands::diff::{Concern, Side};

/// The kernels that people see unless they ask for more.
const DEFAULT_TOP: usize = 20;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The earlier build: a binary, IR, a folder, or a saved `report --format json`
    old: PathBuf,
    /// The later build, in any of those forms
    new: PathBuf,
    /// Exit with status 1 if a kernel grew; with `=lds,spills`, only in those measures
    #[arg(long, value_enum, value_name = "MEASURE")]
    #[arg(num_args = 0.., require_equals = true, value_delimiter = ',')]
    fail_on_growth: Option<Vec<Concern>>,
    /// Show this many kernels, worst first [default: 20, or all in short and JSON]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Show every kernel that changed
    #[arg(long, conflicts_with = "top")]
    all: bool,
}

pub(super) fn run(
    arguments: &Arguments,
    checker: &Checker,
    console: &Console,
) -> Result<u8, Failure> {
    let refuse = |message: &str| Err(Failure::Usage(message.to_owned()));
    if console.format == Format::Sarif {
        return refuse("SARIF holds findings, and `diff` has none: use `--format json` or `short`");
    }
    if arguments.old == Path::new("-") && arguments.new == arguments.old {
        return refuse("only one side can be standard input");
    }
    let [old, new] = Side::read_both(&arguments.old, &arguments.new, checker);
    let unread = Outcome::of_mistakes([&old.diagnostics[..], &new.diagnostics].concat());
    if console.print_to_stderr(&unread)? != 0 {
        return Ok(TROUBLE);
    }

    let concerns = match arguments.fail_on_growth.as_deref() {
        Some([]) => Concern::value_variants(),
        chosen => chosen.unwrap_or_default(),
    };
    let diff = diff::compare(&old, &new, concerns);
    let is_capped = !arguments.all && console.format == Format::Human;
    let top = arguments.top.unwrap_or(if is_capped { DEFAULT_TOP } else { usize::MAX });
    if !console.is_quiet || diff.fails() || console.format == Format::Json {
        console.print(Stream::Output, |out, terminal| match console.format {
            Format::Json => diff::write_json(out, &diff, top),
            Format::Short => diff::write_short(out, &diff, top, &checker.options),
            _ => diff::write_human(out, terminal, &diff, top, &checker.options),
        })?;
    }
    if !concerns.is_empty() && diff.has_nothing_in_common() {
        return refuse("the two sides have no target in common, so growth cannot be ruled out");
    }
    Ok(diff.fails().into())
}
