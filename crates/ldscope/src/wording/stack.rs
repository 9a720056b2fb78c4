//! A kernel's stack as a table with a picture, and what the table cannot say.

use diag_render::{Cell, Column, Diagnostic, Row, Table, Tone, words};
use ldscope_facts::{Accuracy, KernelRef, Stack, StackArray};

use super::{Fill, LISTED, Names, bytes, file_and_line};

/// The largest arrays get a snippet.
const SNIPPETS: usize = 3;
/// Past this many, only the largest arrays get rows of their own.
const ARRAYS_SHOWN: usize = 12;

/// Adds the table with a mark at `limit`, the arrays' lines and paths, and the notes.
pub(crate) fn show_stack(
    mut diagnostic: Diagnostic,
    kernel: KernelRef,
    stack: &Stack,
    limit: u64,
    names: Names,
) -> Diagnostic {
    for array in by_size(stack).into_iter().take(SNIPPETS) {
        let name = array_name(array, names);
        let label = format!("{name} takes {}", bytes(array.size));
        diagnostic.unplaced.extend(array.location.is_none().then(|| label.clone()));
        diagnostic = diagnostic
            .snippet(array.location.clone(), label)
            .flow(names.flow(format!("path to {name}"), &array.path).quiet());
    }
    if !stack.arrays.is_empty() {
        diagnostic = diagnostic.table(stack_table(stack, Some(limit), names));
    }
    diagnostic.notes.extend(stack_notes(kernel, stack, names));
    let named = stack.arrays.iter().map(|array| &array.name).filter(|name| !name.is_empty());
    diagnostic.variable_symbols(named)
}

pub(crate) fn stack_table(stack: &Stack, limit: Option<u64>, names: Names) -> Table {
    let mut table = Table::new([
        Column::right("bytes"),
        Column::left("array"),
        Column::left("type").flexible().optional(),
        Column::left("declared").optional(),
        Column::left("reached through").flexible(),
        Column::bar("", stack.bytes.max(limit.unwrap_or(0)), limit),
    ]);
    let shown = by_size(stack).into_iter().take(names.shown(ARRAYS_SHOWN)).collect::<Vec<_>>();
    let is_shown = |array: &&StackArray| shown.iter().any(|each| std::ptr::eq(*each, *array));
    let (shown, hidden): (Vec<_>, Vec<_>) = stack.arrays.iter().partition(is_shown);
    let mut start = 0_u64;
    let mut span = |size: u64| {
        let cell = Cell::span(start, size);
        start = start.saturating_add(size);
        cell
    };
    for array in shown {
        let name = if array.name.is_empty() { "(unnamed)".into() } else { names.text(&array.name) };
        let is_own = array.path.steps.len() == 1;
        table.push(
            Row::new([array.size])
                .cell(Cell::from(name).tone(Tone::Strong))
                .cell(names.text(&array.type_name))
                .cell(array.location.as_ref().map(file_and_line).unwrap_or_default())
                .cell(if is_own { "(the kernel)".to_owned() } else { names.path(&array.path) })
                .cell(span(array.size)),
        );
    }
    let more = hidden.iter().fold(0, |sum: u64, array| sum.saturating_add(array.size));
    let is_measured = stack.accuracy == Accuracy::Measured;
    let remainder = if is_measured { "(spills and padding)" } else { "(small variables)" };
    let rest = [
        (more, format!("({})", words::count(hidden.len(), "more array"))),
        (stack.remainder(), remainder.to_owned()),
    ];
    for (size, label) in rest.into_iter().filter(|(size, _)| *size > 0) {
        let row = [&*label, "", "", ""].into_iter().fold(Row::new([size]), Row::cell);
        table.push(row.cell(span(size)).tone(Tone::Dim));
    }
    table
}

pub(crate) fn stack_notes(kernel: KernelRef, stack: &Stack, names: Names) -> Vec<String> {
    let mut notes = Vec::from_iter(cycle_text(stack, names).map(|cycle| {
        format!("{cycle}, so the stack grows with each level and its size is not known")
    }));
    notes.extend(match stack.accuracy {
        Accuracy::Measured | Accuracy::Exact => None,
        Accuracy::AtLeast => Some(
            "the size is a lower bound: it counts only the arrays that are sure to stay in memory",
        ),
        _ => Some("the size is an estimate: an optimiser has yet to run, and may remove arrays"),
    }.map(str::to_owned));
    let spills = kernel.resources.map_or(0, |resources| resources.vgpr_spills);
    let has_source =
        kernel.ir().is_some() || kernel.object().amdgpu().is_some_and(|e| e.has_debug_info);
    if stack.arrays.is_empty() && stack.bytes > 0 {
        notes.push(match (has_source, spills) {
            (true, 1..) => "no private array is in memory, so the scratch holds spilled registers",
            (true, 0) => "no private array is known to be in memory",
            (false, _) => "a binary keeps no names of arrays: build it with `-g`, or pass its IR with `--ir`",
        }.to_owned());
    } else if stack.arrays.iter().any(|array| array.name.is_empty()) && kernel.location().is_none()
    {
        notes.push("build with `-g` to see the arrays' names and lines".to_owned());
    }
    notes
}

/// "`fib` calls itself", or "`a` calls itself through `b`".
pub(crate) fn cycle_text(stack: &Stack, names: Names) -> Option<String> {
    let (first, rest) = stack.cycle.split_first()?;
    let rest: Vec<_> = rest.iter().map(|symbol| format!("`{}`", names.brief(symbol))).collect();
    let through = if rest.is_empty() {
        String::new()
    } else {
        format!(" through {}", words::list(rest, LISTED))
    };
    Some(format!("`{}` calls itself{through}", names.brief(first)))
}

/// "`grad` (128,000) and `value` (64,000)".
pub(crate) fn arrays_text(stack: &Stack, names: Names) -> Option<String> {
    let sized = |array: &StackArray| {
        format!("{} ({})", array_name(array, names), words::thousands(array.size))
    };
    (!stack.arrays.is_empty()).then(|| words::list(by_size(stack).into_iter().map(sized), LISTED))
}

/// How much to free, and from which array.
pub(crate) fn how_to_shrink_stack(stack: &Stack, excess: u64, names: Names) -> String {
    // A frame is rounded up, and a lower bound leaves out what the compiler adds.
    let margin =
        if stack.accuracy == Accuracy::Measured { FRAME_ALIGNMENT } else { UNCOUNTED_BYTES };
    let at_least = if stack.accuracy == Accuracy::Measured { "" } else { "more than " };
    let free = format!("free {at_least}{}", bytes(excess));
    let cut = by_size(stack).into_iter().find_map(|array| {
        let size = array.size.checked_sub(excess)?.checked_sub(margin)? / margin * margin;
        let [from, to] = [array.size, size].map(words::thousands);
        (size > 0).then(|| {
            format!(", for example by cutting {} from {from} to {to}", array_name(array, names))
        })
    });
    free + &cut.unwrap_or_default()
}

const FRAME_ALIGNMENT: u64 = 16;
const UNCOUNTED_BYTES: u64 = 256;

fn array_name(array: &StackArray, names: Names) -> String {
    match array.name.is_empty() {
        true => format!("the `{}`", names.text(&array.type_name)),
        false => format!("`{}`", names.text(&array.name)),
    }
}

fn by_size(stack: &Stack) -> Vec<&StackArray> {
    let mut arrays: Vec<_> = stack.arrays.iter().collect();
    arrays.sort_by_key(|array| std::cmp::Reverse(array.size));
    arrays
}
