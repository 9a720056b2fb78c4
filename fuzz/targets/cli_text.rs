//! The text that people and tools hand to the program. The first line says which kind follows.

#![no_main]

use std::hint::black_box;

use diag_render::{Column, Row, Table, Terminal, escape, names};
use gpu_targets::{Device, Processor, Rocm, TargetId};
use ldscope::{BlockSize, DynamicLds, Pattern};
use ldscope_fuzz::{run_on, run_on_machine};

libfuzzer_sys::fuzz_target!(init: ldscope_fuzz::enter_scratch_folder(), |data: &[u8]| {
    let Some(end) = data.iter().position(|&byte| byte == b'\n') else { return };
    let text = &data[end + 1..];
    match &data[..end] {
        b"symbol" => symbol(text.trim_ascii_end()),
        b"value" => value(&String::from_utf8_lossy(text.trim_ascii_end())),
        // Without a slash, no path leads out of the scratch folder.
        b"response" if !text.contains(&b'/') => run_on(text, "link @input"),
        b"config" => run_on(text, "check cov5.hsaco ambiguous.ll --config input"),
        b"report" => run_on(text, "diff input ambiguous.ll --fail-on-growth"),
        b"triton" => run_on(text, "check input"),
        b"log" => run_on(text, "explain input cov5.hsaco slm.spv"),
        b"sysfs" => run_on_machine(text, "support cov5.hsaco --device native"),
        #[cfg(fuzzing)]
        b"cache" => ldscope_facts::read_loader_cache(text),
        _ => {}
    }
});

fn symbol(symbol: &[u8]) {
    let name = names::demangle(symbol);
    black_box((names::function(symbol), names::qualified_variable(symbol)));
    black_box(names::shorten(&name, symbol.len() % 64));
    let names =
        [name.clone(), name.replacen('i', "long", 1), names::demangle(&symbol[..symbol.len() / 2])];
    let mut table = Table::new([Column::left("").names().at_most(symbol.len() % 64)]);
    names.iter().for_each(|name| table.push(Row::new([name.as_str()])));
    let mut printed = Vec::new();
    table.write(&mut printed, Terminal::default()).unwrap();
    assert_eq!(printed.iter().filter(|&&byte| byte == b'\n').count(), names.len());
    black_box(Pattern::new("a*<*>").matches(symbol));
    let escaped = escape(&name);
    assert!(!escaped.contains(char::is_control));
    assert_eq!(escape(&escaped), escaped);
}

fn value(text: &str) {
    if let Ok(target) = text.parse::<TargetId>() {
        assert_eq!(target.to_string().parse().ok(), Some(target));
    }
    black_box(text.parse::<Device>().map_err(|error| error.to_string()).ok());
    black_box((text.parse::<DynamicLds>().ok(), text.parse::<BlockSize>().ok()));
    black_box((Rocm::parse(text), Processor::from_gfx_version(text)));
    black_box(Pattern::new(text).matches(b"_ZN2ns3mulIfEEvPT_"));
}
