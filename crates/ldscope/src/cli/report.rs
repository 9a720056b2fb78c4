//! `ldscope report`.

use std::ffi::OsString;

use super::console::{Console, Stream};
use super::{Failure, progress};
use crate::check::{Checker, Format};
use crate::commands::report;
use crate::commands::report::{Selection, SortKey};
use crate::options::Pattern;

/// The rows that people see unless they ask for more.
const DEFAULT_TOP: usize = 20;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Files or folders; with --link, the inputs in order or lld's command line [default: as for check]
    #[arg(value_name = "PATH")]
    paths: Vec<OsString>,
    /// Merge the inputs as one device link first
    #[arg(long, requires = "paths")]
    link: bool,
    /// Show only these kernels, with their layout and call paths: a name, a part of one, or a glob
    #[arg(long = "kernel", value_name = "PATTERN")]
    kernels: Vec<Pattern>,
    /// Show only the code for these targets, such as gfx90a or 'gfx11*'
    #[arg(long = "target", value_name = "TARGET", value_delimiter = ',')]
    targets: Vec<String>,
    /// The order of the rows, worst first
    #[arg(long, value_enum, value_name = "KEY")]
    sort: Option<SortKey>,
    /// Show this many kernels [default: 20, or all in JSON]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Show every kernel
    #[arg(long, conflicts_with = "top")]
    all: bool,
}

pub(super) fn run(
    arguments: Arguments,
    checker: Checker,
    console: &Console,
) -> Result<u8, Failure> {
    if console.format == Format::Sarif {
        return Err(Failure::Usage(
            "SARIF holds findings, and `report` has none: use `check`, or `--format json`"
                .to_owned(),
        ));
    }
    let checker = checker.reading_only();
    let outcome = progress::during(|| {
        if arguments.link {
            checker.link(&arguments.paths)
        } else if arguments.paths.is_empty() {
            checker.clone().check_inputs("".as_ref())
        } else {
            checker.check(&arguments.paths)
        }
    });
    let selection =
        Selection::new(&outcome.facts, &arguments.kernels, &arguments.targets, arguments.sort)
            .map_err(|cause| Failure::Usage(cause.to_string()));
    let top = arguments
        .top
        .or((!arguments.all && console.format == Format::Human).then_some(DEFAULT_TOP));
    // "No GPU code" would be a verdict on what could not be read.
    let has_nothing_to_list = outcome.facts.objects.is_empty()
        && (outcome.exit_status() != 0 || !outcome.facts.not_checked().is_empty());
    if let Ok(selection) = &selection
        && (console.format == Format::Json || !has_nothing_to_list)
    {
        console.print(Stream::Output, |out, terminal| match console.format {
            Format::Json => report::write_json(out, selection, top, &outcome),
            Format::Short => report::write_rows(out, terminal, selection, top, &checker.options),
            _ => report::write_human(out, terminal, selection, top, &checker.options),
        })?;
    }
    let status = console.print_to_stderr(&outcome)?;
    selection.map(|_| status)
}
