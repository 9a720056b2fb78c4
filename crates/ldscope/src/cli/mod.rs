//! The `ldscope` command line.

mod arguments;
mod check;
mod config;
mod console;
mod diff;
mod explain;
mod init;
mod link_arguments;
mod manual;
mod markdown;
mod progress;
mod report;
mod run;
mod usage;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::arguments::{AnalysisFlags, OutputFlags};
use self::config::ConfigFlags;
use self::console::Console;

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
    /// Some settings could not be read, and the command goes on without them.
    #[arg(skip)]
    has_lost_settings: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Check each input on its own
    Check(check::CheckArguments),
    /// Check the inputs as one device link, in order
    Link(check::LinkArguments),
    /// List kernels with their LDS, scratch, registers and occupancy
    Report(report::Arguments),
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
enum Failure {
    /// The user must change something; this says what.
    Usage(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Runs `ldscope` with these arguments, which do not include the program's name.
///
/// ```
/// let status = ldscope::cli::run(["explain", "lds-over-limit"]);
/// assert_eq!(status, std::process::ExitCode::SUCCESS);
/// ```
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    if run::is_for_linker(&arguments) {
        return ExitCode::from(run::link(&arguments));
    }
    let arguments = link_arguments::set_apart(arguments);
    let cli = match usage::parse(&arguments) {
        Ok(cli) => cli,
        Err(error) => return ExitCode::from(usage::print(&error, &arguments)),
    };
    if let Command::Run(arguments) = &cli.command {
        return ExitCode::from(run::launch(arguments.command(), || Some(cli)));
    }
    let status = cli.execute().unwrap_or_else(|failure| {
        console::complain(&match failure {
            Failure::Usage(message) => message,
            Failure::Output(error) => format!("cannot write the output: {error}"),
        });
        TROUBLE
    });
    ExitCode::from(status)
}

impl Cli {
    fn execute(mut self) -> Result<u8, Failure> {
        let threads =
            rayon::ThreadPoolBuilder::new().num_threads(self.analysis.jobs.map_or(0, Into::into));
        let pool = threads
            .build()
            .map_err(|error| Failure::Usage(format!("cannot start threads: {error}")))?;
        let mut options = self.analysis.into_options();
        let console = Console::new(&self.output, options.full_names);
        if let Err(bad) = self.config.apply(&mut options) {
            self.has_lost_settings = true;
            match &self.command {
                Command::Check(check) if check.build_step => {
                    _ = bad.into_warnings().complain(&console)
                }
                Command::Check(_) | Command::Link(_) => return Ok(bad.conclude(&console)?),
                Command::Report(_) | Command::Diff(_) => return Ok(bad.complain(&console)?),
                // Our own failure never breaks a build, nor keeps help from the user.
                _ => _ = bad.into_warnings().complain(&console),
            }
        }
        pool.install(|| match self.command {
            Command::Check(arguments) => {
                check::check(arguments, options, &console, self.has_lost_settings)
            }
            Command::Link(arguments) => check::link(arguments, options, &console),
            Command::Report(arguments) => report::run(arguments, options, &console),
            Command::Diff(arguments) => diff::run(&arguments, &options, &console),
            Command::Run(arguments) => {
                run::review(arguments, &options, &console, self.has_lost_settings)
            }
            Command::Explain(arguments) => explain::run(&arguments, &options, &console),
            Command::Init(arguments) => init::run(&arguments, &console),
            Command::Completions(arguments) => manual::completions(&arguments, &console),
            Command::Man => manual::man(&console),
        })
    }
}
