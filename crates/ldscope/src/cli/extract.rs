//! `ldscope extract`.

use std::path::{Path, PathBuf};

use diag_render::words;

use super::console::{Console, Stream, complain};
use super::{Failure, TROUBLE, progress};
use crate::check::{Checker, Format};
use crate::commands::extract::{self, Extraction};
use crate::commands::report::Selection;
use crate::wording::LISTED;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Files or folders; `-` is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The folder to write into, which is made if need be; no file in it is replaced
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// Write only the code for these targets, such as gfx90a or 'gfx11*'
    #[arg(long = "target", value_name = "TARGET", value_delimiter = ',')]
    targets: Vec<String>,
}

pub(super) fn run(
    Arguments { paths, output, targets }: &Arguments,
    checker: Checker,
    console: &Console,
) -> Result<u8, Failure> {
    if console.format == Format::Sarif {
        let message = "SARIF holds findings, and `extract` has none: use `--format json`";
        return Err(Failure::Usage(message.to_owned()));
    }
    if output == Path::new("-") {
        return Err(Failure::Usage("`--output` takes a folder, not standard output".to_owned()));
    }
    let checker = checker.reading_only();
    let Extraction { facts, written, failures } =
        progress::during(|| extract::extract(paths, targets, output, &checker.settings()))
            .map_err(|cause| Failure::Usage(cause.to_string()))?;
    console.print(Stream::Output, |out, terminal| match console.format {
        Format::Json => extract::write_json(out, &written, &facts),
        _ if console.is_quiet => Ok(()),
        Format::Short => extract::write_paths(out, &written),
        _ => extract::write_human(out, terminal, &written, output),
    })?;
    let outcome = checker.run_rules(facts);
    let status = console.print_to_stderr(&outcome)?;
    failures.iter().take(LISTED).for_each(|failure| complain(&failure.to_string()));
    if failures.len() > LISTED {
        complain(&format!(
            "{} could not be written",
            words::count(failures.len() - LISTED, "more file")
        ));
    }
    if written.is_empty() && failures.is_empty() && !outcome.facts.objects.is_empty() {
        return Err(Failure::Usage(match Selection::new(&outcome.facts, &[], targets, None) {
            Err(no_match) => no_match.to_string(),
            Ok(_) => "the inputs hold only text, and no code object".to_owned(),
        }));
    }
    Ok(if failures.is_empty() { status } else { TROUBLE })
}
