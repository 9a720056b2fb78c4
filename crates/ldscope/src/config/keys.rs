//! What each key of `ldscope.toml` means.
//!
//! A key keeps its name and meaning for good. Where there is a flag, the key has its name.

use std::path::Path;
use std::str::FromStr;

use diag_render::Diagnostic;

use super::Input;
use super::value::{Source, Table, Value};
use crate::options::{
    ALL_WARNINGS, Allowance, BlockSize, Budget, DynamicLds, Level, Measure, Options, Pattern,
    ValueError, parse_block_size, parse_bytes, parse_code_object_version, parse_count,
    parse_devices, parse_llvm, parse_rocm, parse_strategy,
};
use crate::rule::Rule;

/// The newest format that this release reads. A file without `schema` is of the first.
const SCHEMA: u64 = 1;

/// The settings of a file whose paths start from `folder`, or all its mistakes.
pub(super) fn read(
    source: &Source,
    folder: &Path,
    rules: &[Rule],
) -> Result<(Options, Vec<Input>), Vec<Diagnostic>> {
    let document = source.parse()?;
    let mut top = Table::new(source, document.get_ref(), document.span());
    top.take("schema").and_then(|value| value.number(parse_schema));
    // The keys of a newer format would only be noise.
    source.finish()?;

    let inputs = list(top.take("inputs"), |value| {
        value.text(|text| Input::new(folder, text, value.location()))
    });
    let devices = list(top.take("devices"), |value| value.text(parse_devices));
    let mut options = Options {
        mcpu: top.take("mcpu").and_then(|value| value.text(FromStr::from_str)),
        strategy: top.take("strategy").and_then(|value| value.text(parse_strategy)),
        llvm: top.take("llvm").and_then(|value| value.number(parse_llvm)),
        device_asan: top.take("device-asan").and_then(Value::switch).unwrap_or_default(),
        with_libraries: top.take("with-libraries").and_then(Value::switch).unwrap_or_default(),
        max_code_object_version: top
            .take("max-code-object-version")
            .and_then(|value| value.number(parse_code_object_version)),
        ..Options::default()
    };
    options.add_devices(devices);
    options.set_rocm(top.take("rocm").and_then(|value| value.version(parse_rocm)));
    read_kernel_settings(&mut top, &[None], &mut options);
    let levels = top.take("rules").and_then(Value::table);
    let kernels = list(top.take("kernel"), Value::table);
    let allowances = list(top.take("allow"), Value::table);
    let outer = top.finish("", &[]);

    for entry in levels.iter().flat_map(|table| &table.entries) {
        let level = read_level(*entry, rules, &outer);
        options
            .rule_locations
            .extend(level.iter().map(|(code, _)| (code.clone(), entry.key_location())));
        options.levels.extend(level);
    }
    for mut table in kernels {
        let named = table.require("pattern", "the kernels that it is for");
        let patterns: Vec<_> = patterns(named).into_iter().map(Some).collect();
        read_kernel_settings(&mut table, &patterns, &mut options);
        table.finish("[[kernel]]", &outer);
    }
    for mut table in allowances {
        read_allowances(&mut table, rules, &mut options);
        table.finish("[[allow]]", &outer);
    }
    source.finish().map(|()| (options, inputs))
}

fn read_kernel_settings(table: &mut Table, kernels: &[Option<Pattern>], options: &mut Options) {
    if let Some(bytes) = table.take("dynamic-lds").and_then(|value| value.number(parse_bytes)) {
        let launch = |kernels: &Option<Pattern>| DynamicLds { kernels: kernels.clone(), bytes };
        options.dynamic_lds.extend(kernels.iter().map(launch));
    }
    if let Some(size) = table.take("block-size").and_then(|value| value.number(parse_block_size)) {
        let launch =
            |kernels: &Option<Pattern>| BlockSize { kernels: kernels.clone(), work_items: size };
        options.block_size.extend(kernels.iter().map(launch));
    }
    for measure in Measure::ALL {
        let Some(value) = table.take(measure.key()) else { continue };
        let Some(bound) = value.number(|text| measure.parse(text)) else { continue };
        measure.budgets_mut(options).extend(kernels.iter().map(|kernels| Budget {
            kernels: kernels.clone(),
            bound,
            location: Some(value.location()),
        }));
    }
}

fn read_level(entry: Value, rules: &[Rule], outer: &[&str]) -> Option<(String, Level)> {
    let code = match (entry.key(), Rule::code_in_setting(entry.key(), rules)) {
        (ALL_WARNINGS, _) => ALL_WARNINGS.to_owned(),
        (_, Ok(code)) => code,
        (key, Err(unknown)) => {
            entry.refuse_key(|| match outer.contains(&key) {
                true => format!("`{key}` is not a rule; it belongs above the first `[` header"),
                false => unknown.to_string(),
            });
            return None;
        }
    };
    let level = entry.text(|text| match text {
        "allow" => Ok(Level::Allow),
        "warn" => Ok(Level::Warn),
        "deny" => Ok(Level::Deny),
        _ => Err(ValueError::Level(text.into())),
    })?;
    Some((code, level))
}

fn read_allowances(table: &mut Table, rules: &[Rule], options: &mut Options) {
    let rule = table.require("rule", "the code of the rule to allow");
    let rule = rule.and_then(|value| {
        Some((value.text(|code| Rule::code_in_setting(code, rules))?, value.location()))
    });
    let kernels = patterns(
        table.require("kernel", "the kernels to allow it for; `[rules]` turns a rule off for all"),
    );
    let reason = table.take("reason").and_then(|value| value.text(String::from_str));
    let Some((code, location)) = rule else { return };
    let allow = |kernels| Allowance { reason: reason.clone(), ..Allowance::new(&code, kernels) };
    options.allowances.extend(kernels.into_iter().map(allow));
    options.rule_locations.push((code, location));
}

fn patterns(value: Option<Value>) -> Vec<Pattern> {
    if let Some(empty) = value.filter(|value| value.items().is_empty()) {
        empty.refuse::<()>("the list names no kernel");
    }
    list(value, |value| Some(value.text(Pattern::from_str)?.written_at(value.location())))
}

fn list<'a, T>(value: Option<Value<'a>>, read: impl Fn(Value<'a>) -> Option<T>) -> Vec<T> {
    value.into_iter().flat_map(Value::items).filter_map(read).collect()
}

fn parse_schema(text: &str) -> Result<u64, ValueError> {
    match parse_count(text)? {
        0 => Err(ValueError::NoSchema),
        schema @ ..=SCHEMA => Ok(schema),
        newer => Err(ValueError::NewerSchema { found: newer, known: SCHEMA }),
    }
}
