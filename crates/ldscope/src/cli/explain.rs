//! `ldscope explain`.

use diag_render::{Column, Row, Table, Tone};

use super::console::{Console, Stream};
use super::{Failure, markdown};
use crate::Rule;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A rule code such as lds-over-limit; without one, the rules are listed
    what: Option<String>,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Result<u8, Failure> {
    let rule = arguments.what.as_deref().map(find_rule).transpose().map_err(Failure::Usage)?;
    console.print(Stream::Output, |out, terminal| match rule {
        Some(rule) => {
            terminal.write_line(
                out,
                Tone::Strong,
                &format!("{} ({} by default)", rule.code(), rule.severity()),
            )?;
            markdown::write(out, terminal, rule.explanation())
        }
        None => rule_list().write(out, terminal),
    })?;
    Ok(0)
}

/// The rule with this code, or a message that names the nearest.
pub(super) fn find_rule(text: &str) -> Result<&'static Rule, String> {
    crate::rules::find(text, Rule::built_in())
}

fn rule_list() -> Table {
    let mut table =
        Table::new([Column::left("code"), Column::left("level"), Column::left("finds").flexible()]);
    for rule in Rule::built_in() {
        table.push(Row::new([rule.code(), &rule.severity().to_string(), rule.summary()]));
    }
    table
}
