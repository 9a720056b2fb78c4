//! `ldscope init`: writes the file that joins ldscope to a build, an editor or CI.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use clap::ValueEnum;
use diag_render::Tone;

use super::Failure;
use super::console::{Console, Stream};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// What to set up, in the current folder
    #[arg(value_name = "TOOL")]
    tool: Tool,
    /// Print the file instead of writing it
    #[arg(long)]
    print: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tool {
    /// CMake functions that check targets and explain their failed builds
    Cmake,
    /// VS Code tasks that check and build, with problem matchers
    Vscode,
    /// A problem matcher for GitHub Actions
    Github,
}

struct Integration {
    name: &'static str,
    path: &'static str,
    contents: &'static str,
    /// What to do with the printed file when another is in its place.
    by_hand: &'static str,
    /// A sentence, then the lines to copy.
    next_step: (&'static str, &'static [&'static str]),
}

const CMAKE: Integration = Integration {
    name: "cmake",
    path: "cmake/ldscope.cmake",
    contents: include_str!("../../integrations/ldscope.cmake"),
    by_hand: "save it under another name and include that",
    next_step: (
        "add this to the top CMakeLists.txt, with your own GPU:",
        &["include(cmake/ldscope.cmake)", "ldscope_check_all(DEVICES gfx942)"],
    ),
};

const VSCODE: Integration = Integration {
    name: "vscode",
    path: ".vscode/tasks.json",
    contents: include_str!("../../integrations/vscode-tasks.json"),
    by_hand: "add the tasks in it to your own \"tasks\" list",
    next_step: (
        "choose Terminal > Run Task, then `ldscope` or `build with ldscope`; findings go to the Problems panel",
        &[],
    ),
};

const GITHUB: Integration = Integration {
    name: "github",
    path: ".github/ldscope-matcher.json",
    contents: include_str!("../../integrations/github-matcher.json"),
    by_hand: "add the matchers in it to your own \"problemMatcher\" list",
    next_step: (
        "add this step to your workflow, after the build:",
        &[
            "- run: |",
            "    echo \"::add-matcher::.github/ldscope-matcher.json\"",
            "    ldscope check --format short build",
        ],
    ),
};

pub(super) fn run(arguments: &Arguments, console: &Console) -> Result<u8, Failure> {
    let Integration { name, path, contents, by_hand, next_step } = match arguments.tool {
        Tool::Cmake => CMAKE,
        Tool::Vscode => VSCODE,
        Tool::Github => GITHUB,
    };
    if arguments.print {
        console.print(Stream::Output, |out, _| out.write_all(contents.as_bytes()))?;
        return Ok(0);
    }
    let file = Path::new(path);
    let done = match create(file, contents) {
        Ok(()) => format!("wrote {path}"),
        Err(_) if holds(file, contents) => format!("{path} is up to date"),
        Err(_) if file.symlink_metadata().is_ok() => {
            return Err(Failure::Usage(format!(
                "{path} already exists and was left as it is; \
                 `ldscope init {name} --print` prints ldscope's file: {by_hand}"
            )));
        }
        Err(error) => return Err(Failure::Usage(format!("cannot write {path}: {error}"))),
    };
    console.print(Stream::Output, |out, terminal| {
        let (advice, lines) = next_step;
        terminal.write_line(out, Tone::Good, &done)?;
        terminal.write_line(out, Tone::Plain, &format!("next, {advice}"))?;
        // These are for pasting, so they must not be wrapped.
        lines.iter().try_for_each(|line| writeln!(out, "    {line}"))
    })?;
    Ok(0)
}

/// Makes a new file. Whatever is there already, a dangling link included, makes this fail.
fn create(path: &Path, contents: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => {
                io::Error::other(format!("{} is not a folder", folder.display()))
            }
            _ => error,
        })?;
    }
    File::create_new(path)?.write_all(contents.as_bytes()).inspect_err(|_| {
        // Half a file would pass for the user's own the next time.
        let _ = fs::remove_file(path);
    })
}

/// Whether the file has these lines. Git may have changed how they end.
fn holds(path: &Path, contents: &str) -> bool {
    let is_near =
        |metadata: fs::Metadata| metadata.is_file() && metadata.len() <= 2 * contents.len() as u64;
    path.metadata().is_ok_and(is_near)
        && fs::read_to_string(path).is_ok_and(|found| found.lines().eq(contents.lines()))
}
