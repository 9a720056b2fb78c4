//! The `ldscope` command line.

mod arguments;
mod check;
mod config;
mod console;
mod diff;
mod explain;
mod extract;
mod init;
mod link_arguments;
mod manual;
mod markdown;
mod progress;
mod report;
mod run;
mod support;
mod usage;

use std::borrow::Borrow;
use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::arguments::{AnalysisFlags, OutputFlags};
use self::config::ConfigFlags;
use self::console::Console;
use crate::check::Checker;
use crate::commands::launcher::Finished;
use crate::options::Options;
use crate::rule::Rule;

/// The exit status for bad usage or an unreadable input.
const TROUBLE: u8 = 2;

/// Explain why a GPU build fails or a kernel will not launch
#[derive(Parser)]
#[command(name = "ldscope", version, max_term_width = 100)]
#[command(
    after_help = "Exit status: 0 no errors, 1 errors found, 2 bad usage or an unreadable input."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    analysis: AnalysisFlags,
    #[command(flatten)]
    config: ConfigFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Check each input on its own
    Check(check::CheckArguments),
    /// Check the inputs as one device link, in order
    Link(check::LinkArguments),
    /// Say which GPUs each package, library or program runs on
    Support(support::Arguments),
    /// List kernels with their LDS, scratch, registers and occupancy
    Report(report::Arguments),
    /// Write the code objects of the inputs into a folder, decompressed
    Extract(extract::Arguments),
    /// Show what grew, shrank, appeared or went between two builds
    Diff(diff::Arguments),
    /// Run a compiler or linker; explain it if it fails, and check its output if not
    Run(run::Arguments),
    /// Explain a rule, a runtime's result code or a log, and name the kernels behind it
    Explain(explain::Arguments),
    /// Write the file that joins ldscope to CMake, VS Code or GitHub Actions
    Init(init::Arguments),
    /// Print a shell's completion script
    Completions(manual::CompletionArguments),
    /// Print the man page
    Man,
}

/// Why a command stopped early.
#[derive(Debug, thiserror::Error)]
enum Failure {
    /// The user must change something; this says what.
    #[error("{0}")]
    Usage(String),
    #[error("cannot start threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Runs `ldscope` with these arguments, which do not include the program's name.
///
/// ```
/// let status = ldscope::cli::run(["explain", "lds-over-limit"]);
/// assert_eq!(status, std::process::ExitCode::SUCCESS);
/// ```
///
/// It acts for the whole process, so call it as `main`'s last step. It prints to the standard
/// streams and reads the process's own name, to see whether it stands in for lld. The command `run`
/// also installs signal handlers, and ends the process with the signal that ended its command.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    run_with([] as [Rule; 0], arguments)
}

/// [`run`] with these rules added to the built-in ones, for every command and for `ldscope.toml`.
///
/// If two rules have one code, nothing is run and the status is 2.
pub fn run_with(
    rules: impl IntoIterator<Item = impl Borrow<Rule>>,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> ExitCode {
    let added = rules.into_iter().map(|rule| *rule.borrow());
    let checker = added.fold(Checker::new(Options::default()), Checker::with_rule);
    if let Some(refusal) = checker.refused_rules().first() {
        console::complain(&refusal.message);
        return ExitCode::from(TROUBLE);
    }
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    if run::is_for_linker(&arguments) {
        return ExitCode::from(run::link(&arguments, checker));
    }
    let arguments = link_arguments::set_apart(arguments);
    let cli = match usage::parse(&arguments, &checker.rules) {
        Ok(cli) => cli,
        Err(error) => return ExitCode::from(usage::print(&error, &arguments, &checker.rules)),
    };
    if let Command::Run(arguments) = &cli.command {
        let command = arguments.command();
        return ExitCode::from(run::launch(command, |finished| {
            cli.execute(checker, Some(finished), false)
        }));
    }
    let status = cli.execute(checker, None, false).unwrap_or_else(|failure| {
        console::complain(&failure.to_string());
        TROUBLE
    });
    ExitCode::from(status)
}

impl Cli {
    /// `finished` is the command that `run` has launched, before anything here could fail or
    /// take time. `has_lost_settings` if some could not be read, and the command goes on without.
    fn execute(
        self,
        mut checker: Checker,
        finished: Option<&Finished>,
        mut has_lost_settings: bool,
    ) -> Result<u8, Failure> {
        let threads = self.analysis.jobs.map_or(0, Into::into);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        checker.options = self.analysis.into_options();
        let console = Console::new(&self.output, &checker.options);
        if let Err(bad) = self.config.apply(&mut checker) {
            has_lost_settings = true;
            match &self.command {
                Command::Check(check) if check.build_step => {
                    _ = bad.into_warnings().complain(&console)
                }
                Command::Check(_) | Command::Link(_) => return Ok(bad.conclude(&console)?),
                Command::Support(_)
                | Command::Report(_)
                | Command::Extract(_)
                | Command::Diff(_) => {
                    return Ok(bad.complain(&console)?);
                }
                // Our own failure never breaks a build, nor keeps help from the user.
                _ => _ = bad.into_warnings().complain(&console),
            }
        }
        pool.install(|| match self.command {
            Command::Check(arguments) => {
                check::check(arguments, checker, &console, has_lost_settings)
            }
            Command::Link(arguments) => check::link(arguments, checker, &console),
            Command::Support(arguments) => support::run(&arguments, checker, &console),
            Command::Report(arguments) => report::run(arguments, checker, &console),
            Command::Extract(arguments) => extract::run(&arguments, checker, &console),
            Command::Diff(arguments) => diff::run(&arguments, &checker, &console),
            Command::Run(_) => Ok(run::review(finished, &checker, &console, has_lost_settings)),
            Command::Explain(arguments) => explain::run(&arguments, &checker, &console),
            Command::Init(arguments) => init::run(&arguments, &console),
            Command::Completions(arguments) => manual::completions(&arguments, &console),
            Command::Man => manual::man(&console),
        })
    }
}
