//! The crate through its public interface.

mod handlers;
mod hostile;
mod human;
mod machine;
mod name_parts;
mod names;
mod sarif_upload;
mod table;

use std::io;

use diag_render::{
    Cell, Column, Diagnostic, Flow, Human, Location, Row, SarifRule, SarifTool, Severity, Table,
    Terminal, Tone,
};

/// What `write` writes.
fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut out = Vec::new();
    write(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// The human format, with `source` as the text of every file.
fn human_with(source: &[u8], terminal: Terminal, diagnostic: &Diagnostic) -> String {
    written(|out| Human::new(terminal, |_| Some(source.to_vec())).write(out, diagnostic))
}

fn error(message: &str) -> Diagnostic {
    Diagnostic::new("code", Severity::Error, message)
}

fn tool() -> SarifTool {
    let rule = |code| SarifRule::new(code, Severity::Error, "Summary.", "# Explanation");
    SarifTool::new("tool", "1.2.3", ["other", "over-limit"].map(rule))
}

/// A diagnostic with every part.
fn sample() -> Diagnostic {
    let (kernel, call) = (Location::new("main.hip", 2, 17), Location::new("main.hip", 2, 47));
    let partial = Location::new("scan.hip", 12, 0).word("partial");
    let path = Flow::new("`partial`").step("equalize", call.clone()).step("block_scan", None);
    let message = "kernel `equalize(float*, unsigned int)` needs 73,744 bytes; gfx90a has 65,536";
    Diagnostic::new("over-limit", Severity::Error, message)
        .at(kernel, "reaches 2 variables in 2 other files")
        .snippet(call, "calls `block_scan`")
        .snippet(partial, "`partial` takes 40,964 bytes")
        .related(Location::new("hist.hip", 2, 0), "`bins` takes 32,768 bytes")
        .table(layout())
        .flow(path)
        .note("`partial` lives in a struct that is shared with kernel `only_scan(float*)`, so both pay for it")
        .help("free 8,208 bytes")
        .toolchain_message("local memory (73744) exceeds limit (65536) in function '_Z8equalizePfj'")
        .inputs(["main.o", "libx.a(scan.o)"])
        .targets(["gfx90a"])
        .kernels(["_Z8equalizePfj"])
        .variables(["_ZZ10block_scanfE7partial"])
}

fn layout() -> Table {
    let mut table = Table::new([
        Column::right("offset"),
        Column::right("bytes"),
        Column::left("variable"),
        Column::left("reached through").flexible(),
        Column::bar("limit", 73_744, Some(65_536)),
    ]);
    let row = |offset: u64, size: u64, name, path| {
        Row::new([offset, size]).cell(name).cell(path).cell(Cell::span(offset, size))
    };
    table.push(row(0, 40_964, "partial", "equalize → block_scan"));
    table.push(row(40_964, 12, "(padding)", "").tone(Tone::Dim));
    table.push(row(40_976, 32_768, "bins", "equalize → block_hist"));
    table
}
