//! Explains the dispatches that `iree-compile` refuses, by asking it for their buffers.

use std::ffi::OsString;

use diag_render::{Cell, Column, Diagnostic, Location, Row, Severity, Table, Tone, words};
use rustc_hash::FxHashMap;

use super::invocation::{Invocation, without};
use super::messages::Complaint;
use super::process::Scratch;
use crate::check::read_source;
use crate::commands::toolchain_text::{UNTILED_FACTOR, tiling_advice};
use crate::wording::{bytes, file_and_line};

/// These make the compiler print the function that its check refused, with source lines.
const ASK: [&str; 5] = [
    "--mlir-print-ir-after-failure",
    "--mlir-print-debuginfo",
    "--mlir-print-local-scope",
    "--mlir-print-op-on-diagnostic=false",
    "--mlir-elide-elementsattrs-if-larger=8",
];

const BUFFERS_SHOWN: usize = 12;

/// A `memref.alloc` in shared memory.
pub(super) struct Buffer {
    /// As in `256x128xf16`.
    shape: String,
    bytes: u64,
    location: Option<Location>,
}

pub(super) fn explain(invocation: &Invocation, refusals: &[&Complaint]) -> Vec<Diagnostic> {
    let dump = (!refusals.is_empty()).then(|| ask(invocation)).flatten().unwrap_or_default();
    let buffers = buffers_by_function(&String::from_utf8_lossy(&dump));
    let of = |refusal: &Complaint| buffers.get(refusal.fields.name.as_ref()?);
    let described = refusals.iter().map(|own| describe(own, of(own).map_or(&[], Vec::as_slice)));
    described.flatten().collect()
}

/// Compiles again, without the flags that write files or print IR.
fn ask(invocation: &Invocation) -> Option<Vec<u8>> {
    let reads_input = invocation.arguments.iter().any(|word| word == "-");
    let is_repeatable = invocation.is_named("iree-compile") && !invocation.reads_a_stream();
    let scratch = (is_repeatable && !reads_input).then(Scratch::new)??;
    let is_dropped = |word: &OsString| {
        let flag = word.to_string_lossy();
        let name = flag.split('=').next().unwrap_or_default();
        flag.starts_with('-')
            && ["dump", "mlir-print", "mlir-elide", "reproducer", "output-file"]
                .iter()
                .any(|part| name.contains(part))
    };
    let mut arguments = without(&invocation.arguments, &["-o", "--o"], &[]);
    // A value that stands apart from its dropped flag would be taken for the input.
    let stands_apart = |[flag, next]: &[OsString; 2]| {
        is_dropped(flag)
            && !flag.to_string_lossy().contains('=')
            && std::path::Path::new(next).is_dir()
    };
    if arguments.array_windows().any(stands_apart) {
        return None;
    }
    arguments.retain(|word| !is_dropped(word));
    let mut command = invocation.command();
    scratch.rerun(command.args(arguments).args(ASK).arg("-o").arg(scratch.fresh_path()), None)
}

/// Of each function, the first dump counts: later ones repeat it within its module.
pub(super) fn buffers_by_function(dump: &str) -> FxHashMap<String, Vec<Buffer>> {
    let (mut found, mut function) = (FxHashMap::<String, Vec<Buffer>>::default(), None);
    for line in dump.lines() {
        if let Some(rest) = line.trim_start().strip_prefix("func.func @") {
            let name = rest.split('(').next().unwrap_or_default().trim_matches('"');
            function = found.get(name).is_none_or(Vec::is_empty).then_some(name);
        } else if let Some((name, buffer)) = function.zip(buffer(line)) {
            found.entry(name.to_owned()).or_default().push(buffer);
        }
    }
    found
}

/// `%a = memref.alloc() : memref<256x128xf16, #gpu.address_space<workgroup>> loc("m.mlir":8:8)`
fn buffer(line: &str) -> Option<Buffer> {
    let (_, rest) = line.split_once("= memref.alloc(")?.1.split_once("memref<")?;
    let (shape, rest) = rest.split_once(", ").filter(|(_, rest)| rest.contains("<workgroup>"))?;
    let (sides, element) = shape.rsplit_once('x').unwrap_or(("1", shape));
    let width = element.trim_start_matches(char::is_alphabetic);
    let bits: u64 = width.split(char::is_alphabetic).next()?.parse().ok()?;
    let bits = sides.split('x').try_fold(bits, |all, side| all.checked_mul(side.parse().ok()?))?;
    let location = || {
        let (file, place) = rest.split_once("loc(")?.1.split_once('"')?.1.split_once("\":")?;
        let mut numbers = place.split(|c: char| !c.is_ascii_digit());
        Some(Location::new(file, numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
    };
    Some(Buffer { shape: shape.to_owned(), bytes: bits.div_ceil(8), location: location() })
}

fn describe(refusal: &Complaint, buffers: &[Buffer]) -> Option<Diagnostic> {
    let (needs, limit) = refusal.fields.bytes.zip(refusal.fields.limit)?;
    let whole = buffers.iter().find(|buffer| buffer.bytes > limit && is_whole_tensor(buffer));
    let is_untiled = whole.is_some() || needs / UNTILED_FACTOR >= limit;
    let message = format!("dispatch {}", refusal.message.meaning(&refusal.fields));
    let mut diagnostic = Diagnostic::new(refusal.rule, Severity::Error, message)
        .certain()
        .at(refusal.location.clone(), format!("needs {}", bytes(needs)))
        .toolchain_message(&refusal.text)
        .kernels(&refusal.fields.name)
        .inputs(refusal.location.iter().map(|location| &location.file))
        .help(tiling_advice(needs.saturating_sub(limit), is_untiled));
    if let Some(whole) = whole {
        let label = format!("the whole of this tensor takes {}", bytes(whole.bytes));
        diagnostic = diagnostic.snippet(whole.location.clone(), label);
    }
    if is_untiled {
        let times = words::thousands(needs.saturating_add(limit / 2) / limit.max(1));
        diagnostic = diagnostic.note(format!("that is about {times} times the limit"));
    }
    Some(if buffers.is_empty() {
        diagnostic
    } else {
        diagnostic.table(table(buffers, needs, limit))
    })
}

/// Whether the source line that makes the buffer has a tensor of its very shape.
fn is_whole_tensor(buffer: &Buffer) -> bool {
    let has_shape = |location: &Location| {
        let source = read_source(&location.file)?;
        let line =
            source.split(|&byte| byte == b'\n').nth(location.line?.checked_sub(1)? as usize)?;
        Some(String::from_utf8_lossy(line).contains(&format!("tensor<{}>", buffer.shape)))
    };
    buffer.location.as_ref().and_then(has_shape).unwrap_or(false)
}

fn table(buffers: &[Buffer], needs: u64, limit: u64) -> Table {
    let mut table = Table::new([
        Column::right("bytes"),
        Column::left("buffer").flexible(),
        Column::left("made at").optional(),
        Column::bar("", needs.max(limit), Some(limit)),
    ]);
    let mut by_size: Vec<_> = buffers.iter().collect();
    by_size.sort_by_key(|buffer| std::cmp::Reverse(buffer.bytes));
    let mut start = 0_u64;
    for Buffer { shape, bytes, location } in by_size.into_iter().take(BUFFERS_SHOWN) {
        let row = Row::new([*bytes]).cell(Cell::from(&**shape).tone(Tone::Strong));
        let row = row.cell(location.as_ref().map(file_and_line).unwrap_or_default());
        table.push(row.cell(Cell::span(start, *bytes)));
        start = start.saturating_add(*bytes);
    }
    if let rest @ 1.. = needs.saturating_sub(start) {
        let row = Row::new([rest]).cell("(others and padding)").cell("");
        table.push(row.cell(Cell::span(start, rest)).tone(Tone::Dim));
    }
    table
}
