//! `ldscope explain`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use diag_render::{Column, Row, Table, Tone};
use ldscope_facts::files::{FileError, open_stream};
use runtime_codes::Code;

use super::console::{Console, Stream};
use super::{Failure, TROUBLE, markdown};
use crate::check::{Checker, Format};
use crate::commands::explain;
use crate::commands::explain::{Log, Question};
use crate::rule::Rule;
use crate::wording::nearest;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A rule code, a runtime's result code by name or number, an error message, a log file, or
    /// `-` for a log on standard input; without one, the rules are listed
    #[arg(allow_hyphen_values = true)]
    what: Option<OsString>,
    /// Files or folders in which to look for the kernels that can be the cause
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(super) fn run(
    arguments: &Arguments,
    checker: &Checker,
    console: &Console,
) -> Result<u8, Failure> {
    if console.format == Format::Sarif {
        let message = "SARIF holds findings, and `explain` has none: use `--format json`";
        return Err(Failure::Usage(message.to_owned()));
    }
    let question = match &arguments.what {
        Some(what) => question(Path::new(what), &arguments.paths, &checker.rules, console)?,
        None => Question::Rules(checker.rules.clone()),
    };
    let rules = if let Question::Rules(rules) = &question { rules.clone() } else { Vec::new() };
    let answer = question.answer(&arguments.paths, checker);
    console.print(Stream::Output, |out, terminal| {
        match &rules[..] {
            _ if console.format == Format::Json => {
                return explain::write_json(out, &answer, checker);
            }
            [] => {}
            [rule] => {
                let heading = format!("{} ({} by default)", rule.code(), rule.severity());
                terminal.write_line(out, Tone::Strong, &heading)?;
                markdown::write(out, terminal, rule.explanation())?;
            }
            _ => return rule_list(&rules).write(out, terminal),
        }
        explain::write_human(out, terminal, &answer, &checker.options)
    })?;
    Ok(if console.print_to_stderr(&answer.unread)? == 0 { 0 } else { TROUBLE })
}

fn question(
    what: &Path,
    paths: &[PathBuf],
    rules: &[Rule],
    console: &Console,
) -> Result<Question, Failure> {
    let unreadable = |error: FileError| Failure::Usage(format!("cannot read the log: {error}"));
    let read_log = |log: Box<dyn Read>| {
        Log::read(log, rules)
            .map(Box::new)
            .map(Question::Log)
            .map_err(|error| unreadable(error.into()))
    };
    if what == Path::new("-") {
        if paths.iter().any(|path| path == what) {
            return Err(Failure::Usage(
                "standard input cannot be both the log and a binary".into(),
            ));
        }
        if io::stdin().is_terminal() {
            console.print(Stream::Error, |out, terminal| {
                terminal.write_line(out, Tone::Dim, "paste the log, then press Ctrl-D")
            })?;
        }
        return read_log(Box::new(io::stdin().lock()));
    }
    let text = what.to_string_lossy();
    let codes = runtime_codes::lookup(&text);
    if let Ok(rule) = Rule::find(&text, rules) {
        Ok(Question::Rules(vec![*rule]))
    } else if !codes.is_empty() {
        Ok(Question::Codes(codes))
    } else if what.exists() {
        read_log(Box::new(open_stream(what).map_err(unreadable)?))
    } else {
        let log = Log::read(text.as_bytes(), rules).ok().filter(|log| !log.is_empty());
        log.map(Box::new).map(Question::Log).ok_or_else(|| Failure::Usage(unknown(&text, rules)))
    }
}

/// Says that nothing is called `text`, and what may have been meant.
fn unknown(text: &str, rules: &[Rule]) -> String {
    let digits = text.trim_start_matches('-');
    if digits.starts_with(|first: char| first.is_ascii_digit()) && !digits.contains(' ') {
        return format!(
            "{text} is an unknown result code: ldscope has no such value for Level Zero, Unified \
             Runtime, HIP, HSA or OpenCL"
        );
    }
    let rules = rules.iter().map(Rule::code);
    let names: Vec<_> = rules.chain(Code::all().filter_map(Code::name)).collect();
    let fold = |name: &str| name.to_ascii_lowercase().replace('_', "-");
    let folded: Vec<_> = names.iter().map(|name| fold(name)).collect();
    let meant = nearest(&fold(text), folded.iter().map(String::as_str))
        .and_then(|nearest| names.iter().find(|name| fold(name) == nearest));
    let advice = match meant {
        Some(name) => format!("did you mean `{name}`?"),
        None => "`ldscope explain` lists the rules, and `ldscope explain -` reads a log".to_owned(),
    };
    format!("`{text}` is no known rule, result code, error message or file; {advice}")
}

fn rule_list(rules: &[Rule]) -> Table {
    let mut table =
        Table::new([Column::left("code"), Column::left("level"), Column::left("finds").flexible()]);
    for rule in rules {
        table.push(Row::new([rule.code(), &rule.severity().to_string(), &rule.summary()]));
    }
    table
}
