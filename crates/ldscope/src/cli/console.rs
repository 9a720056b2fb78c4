//! Standard output and error, and what they can show.

use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::AutoStream;
use clap::ColorChoice;
use diag_render::{Severity, Terminal, Tone};

use super::OutputFlags;
use crate::check::{Format, Outcome};
use crate::options::Options;
use crate::wording::{Names, not_checked_in_silence, write_not_checked};

/// Where a command prints.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Output,
    Error,
}

/// The user's choices about printing.
pub(super) struct Console {
    pub(super) format: Format,
    color: ColorChoice,
    pub(super) is_quiet: bool,
    names: Names,
}

impl Console {
    pub(super) fn new(flags: &OutputFlags, options: &Options) -> Self {
        Self {
            format: flags.format,
            color: flags.color,
            is_quiet: flags.quiet,
            names: Names::new(options),
        }
    }

    /// Lets `write` print to a stream. A reader that has gone away, as `head` does, is no error.
    pub(super) fn print(
        &self,
        stream: Stream,
        write: impl FnOnce(&mut BufWriter<Box<dyn Write>>, Terminal) -> io::Result<()>,
    ) -> io::Result<()> {
        let (automatic, size, out): (_, _, Box<dyn Write>) = match stream {
            Stream::Output => (
                AutoStream::choice(&io::stdout()),
                terminal_size::terminal_size_of(io::stdout()),
                Box::new(AutoStream::always_ansi(io::stdout().lock())),
            ),
            Stream::Error => (
                AutoStream::choice(&io::stderr()),
                terminal_size::terminal_size_of(io::stderr()),
                Box::new(AutoStream::always_ansi(io::stderr().lock())),
            ),
        };
        let color = match self.color {
            ColorChoice::Auto => automatic != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        let is_dumb = size.is_some() && std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let columns = || std::env::var("COLUMNS").ok()?.trim().parse().ok();
        let width = size.map(|(width, _)| usize::from(width.0)).or_else(columns);
        let mut out = BufWriter::with_capacity(64 << 10, out);
        match write(&mut out, Terminal::default().color(color).width(width).unicode(!is_dumb))
            .and_then(|()| out.flush())
        {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result,
        }
    }

    /// Prints findings on standard error, beside a command's own output, and returns their status.
    pub(super) fn print_to_stderr(&self, outcome: &Outcome) -> io::Result<u8> {
        let format = if self.format == Format::Human { Format::Human } else { Format::Short };
        self.print(Stream::Error, |out, terminal| {
            outcome.write(out, format, terminal)?;
            match self.is_quiet || self.format == Format::Json {
                true => Ok(()),
                false => write_not_checked(out, terminal, &outcome.facts, self.names),
            }
        })?;
        Ok(outcome.exit_status())
    }

    /// Prints an outcome in the chosen format, and returns its exit status.
    pub(super) fn conclude(&self, stream: Stream, mut outcome: Outcome) -> io::Result<u8> {
        if self.is_quiet {
            outcome.diagnostics.retain(|diagnostic| diagnostic.severity > Severity::Note);
        }
        self.print(stream, |out, terminal| {
            outcome.write(out, self.format, terminal)?;
            match self.format {
                _ if self.is_quiet => Ok(()),
                Format::Human => {
                    write_not_checked(out, terminal, &outcome.facts, self.names)?;
                    outcome.write_summary(out, terminal)
                }
                // Silence would pass for "everything was checked".
                Format::Short if !not_checked_in_silence(&outcome.facts).is_empty() => {
                    outcome.write_summary(out, Terminal::default())
                }
                _ => Ok(()),
            }
        })?;
        let status = outcome.exit_status();
        // Freeing the facts of a large input takes about 5% of the run, and the program can end
        // without waiting for it.
        rayon::spawn(move || drop(outcome));
        Ok(status)
    }
}

/// Says on standard error why the command stopped.
pub(super) fn complain(message: &str) {
    // There is nowhere left to report a failure to print.
    let _ = Terminal::default().write_line(
        &mut io::stderr(),
        Tone::Plain,
        &format!("error: {message}"),
    );
}
