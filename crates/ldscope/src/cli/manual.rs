//! `ldscope completions` and `ldscope man`, both made from the command line's own definition.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::console::{Console, Stream};
use super::{Cli, Failure};

#[derive(clap::Args)]
pub(super) struct CompletionArguments {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn completions(
    arguments: &CompletionArguments,
    console: &Console,
) -> Result<u8, Failure> {
    // The generator panics if a write fails, so it never sees the real output.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "ldscope", &mut script);
    console.print(Stream::Output, |out, _| out.write_all(&script))?;
    Ok(0)
}

pub(super) fn man(console: &Console) -> Result<u8, Failure> {
    console.print(Stream::Output, |out, _| write_page(out))?;
    Ok(0)
}

/// One page holds every command, so that there is one file to install.
fn write_page(out: &mut impl Write) -> io::Result<()> {
    let cli = Cli::command();
    let page = Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    writeln!(out, ".SH COMMANDS")?;
    for command in cli.get_subcommands().filter(|command| !command.is_hide_set()) {
        write_command(out, command)?;
    }
    page.render_options_section(out)?;
    writeln!(out, ".SH NOTES")?;
    write_without_headings(out, |text| page.render_extra_section(text))
}

fn write_command(out: &mut impl Write, command: &clap::Command) -> io::Result<()> {
    let name = command.get_name();
    let page =
        Man::new(command.clone().bin_name(format!("ldscope {name}")).disable_help_flag(true));
    writeln!(out, ".SS {name}")?;
    write_without_headings(out, |text| {
        page.render_synopsis_section(text)?;
        writeln!(text, ".PP")?;
        page.render_description_section(text)?;
        page.render_options_section(text)
    })
}

fn write_without_headings(
    out: &mut impl Write,
    render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
) -> io::Result<()> {
    let mut text = Vec::new();
    render(&mut text)?;
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.filter(|line| !line.starts_with(b".SH")).try_for_each(|line| out.write_all(line))
}
