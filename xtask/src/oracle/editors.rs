//! What ldscope writes for other programs, read by them: Vim, the shells and `man`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools;

const DEMO: &str = "my kernels (v2)";
/// Missing inputs whose names have the shape of one of Vim's default formats.
const MISLEADING: [&str; 3] = ["evil.c:7:8: error: x", r#"a "evil.c", line 7: x"#, "evil.c(7):x"];

pub(super) fn run() -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let entries = vim(folder)?;
    shells(folder)?;
    man(folder)?;
    Ok(format!("{entries} quickfix entries in Vim; completion in bash, zsh and fish; the man page"))
}

fn vim(folder: &Path) -> Result<usize> {
    tools::stdout(
        Command::new("cp").arg("-R").arg(tools::testdata().join("demo")).arg(folder.join(DEMO)),
    )?;
    let short =
        save(folder, "short", &[&["check", "--format=short", DEMO], &MISLEADING[..]].concat())?;
    let describe = "{_, e -> printf('%s:%d:%d:%s', bufname(e.bufnr), e.lnum, e.col, e.text)}";
    let list = format!("call writefile(map(getqflist(), {describe}), 'quickfix')");
    let arguments = ["--clean", "-es", "-c", "cgetfile short", "-c", &list, "-c", "qall!"];
    tools::stdout(Command::new("vim").args(arguments).current_dir(folder))?;

    let quickfix = fs::read_to_string(folder.join("quickfix"))?;
    ensure!(quickfix == short, "Vim reads\n{short}as\n{quickfix}");
    for place in ["image.hip:4:17: error", "block.h:4:20: note", "image.hip:5:24: note"] {
        let start = format!("{DEMO}/{place}");
        ensure!(quickfix.lines().any(|line| line.starts_with(&start)), "no {start} in\n{quickfix}");
    }
    Ok(quickfix.lines().count())
}

fn shells(folder: &Path) -> Result<()> {
    let bash = "source ./bash; COMP_WORDS=(ldscope init vs); COMP_CWORD=2; \
                _ldscope ldscope vs init; echo $COMPREPLY";
    // zsh completes only at a terminal, so there the script need only register itself.
    let zsh = "autoload compinit; compinit -D -u; source ./zsh; echo $_comps[ldscope]";
    let fish = "source ./fish; complete -C 'ldscope check --format sar'";
    for (shell, script, expected) in
        [("bash", bash, "vscode"), ("zsh", zsh, "_ldscope"), ("fish", fish, "sarif")]
    {
        save(folder, shell, &["completions", shell])?;
        let mut command = Command::new(shell);
        let offered =
            tools::stdout(command.args(["-c", script]).current_dir(folder).env("HOME", folder))?;
        ensure!(offered.starts_with(expected), "{shell} gives {offered:?}, not {expected}");
    }
    Ok(())
}

fn man(folder: &Path) -> Result<()> {
    save(folder, "ldscope.1", &["man"])?;
    let arguments = ["--warnings", "--local-file", "ldscope.1"];
    let output = tools::output(Command::new("man").args(arguments).current_dir(folder))?;
    let [page, warnings] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    ensure!(warnings.is_empty() && page.contains("ldscope check"), "man says:\n{warnings}{page}");
    Ok(())
}

/// Runs ldscope in `folder`, and keeps its output there under `name`.
fn save(folder: &Path, name: &str, arguments: &[&str]) -> Result<String> {
    let output =
        tools::output(Command::new(tools::ldscope()?).args(arguments).current_dir(folder))?;
    fs::write(folder.join(name), &output.stdout)?;
    Ok(String::from_utf8(output.stdout)?)
}
