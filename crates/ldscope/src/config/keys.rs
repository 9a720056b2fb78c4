//! What each key of `ldscope.toml` means.
//!
//! A key keeps its name and meaning for good. Where there is a flag, the key has its name.

use std::path::Path;
use std::str::FromStr;

use diag_render::Diagnostic;

use super::Input;
use super::value::{Source, Table, Value};
use crate::options::{parse_code_object_version, parse_count, parse_llvm, parse_strategy};
use crate::typed::{parse_bytes, parse_devices};
use crate::{Allowance, Budget, DynamicLds, Level, Options, Pattern, Rule, rules};

/// The newest format that this release reads. A file without `schema` is of the first.
const SCHEMA: u64 = 1;

/// The settings of a file whose paths start from `folder`, or all its mistakes.
pub(super) fn read(
    source: &Source,
    folder: &Path,
    rules: &[Rule],
) -> Result<Options, Vec<Diagnostic>> {
    let document = source.parse()?;
    let mut top = Table::new(source, document.get_ref(), document.span());
    top.take("schema").and_then(|value| value.number(parse_schema));
    // The keys of a newer format would only be noise.
    source.finish()?;

    let mut options = Options {
        inputs: list(top.take("inputs"), |value| {
            value.text(|text| Input::new(folder, text, value.location()))
        }),
        devices: list(top.take("devices"), |value| value.text(parse_devices)).concat(),
        mcpu: top.take("mcpu").and_then(|value| value.text(FromStr::from_str)),
        strategy: top.take("strategy").and_then(|value| value.text(parse_strategy)),
        llvm: top.take("llvm").and_then(|value| value.number(parse_llvm)),
        device_asan: top.take("device-asan").and_then(Value::switch).unwrap_or_default(),
        max_code_object_version: top
            .take("max-code-object-version")
            .and_then(|value| value.number(parse_code_object_version)),
        ..Options::default()
    };
    read_kernel_settings(&mut top, &[None], &mut options);
    let levels = top.take("rules").and_then(Value::table);
    let kernels = list(top.take("kernel"), Value::table);
    let allowances = list(top.take("allow"), Value::table);
    let outer = top.finish("", &[]);

    for entry in levels.iter().flat_map(|table| &table.entries) {
        options.levels.extend(read_level(*entry, rules, &outer));
    }
    for mut table in kernels {
        let named = table.require("pattern", "the kernels that it is for");
        let patterns: Vec<_> = patterns(named).into_iter().map(Some).collect();
        read_kernel_settings(&mut table, &patterns, &mut options);
        table.finish("[[kernel]]", &outer);
    }
    for mut table in allowances {
        options.allowances.extend(read_allowances(&mut table, rules));
        table.finish("[[allow]]", &outer);
    }
    source.finish().map(|()| options)
}

fn read_kernel_settings(table: &mut Table, kernels: &[Option<Pattern>], options: &mut Options) {
    if let Some(bytes) = table.take("dynamic-lds").and_then(|value| value.number(parse_bytes)) {
        let launch = |kernels: &Option<Pattern>| DynamicLds { kernels: kernels.clone(), bytes };
        options.dynamic_lds.extend(kernels.iter().map(launch));
    }
    let mut read_budget = |key, parse: fn(&str) -> _, budgets: &mut Vec<Budget>| {
        let Some(value) = table.take(key) else { return };
        let Some(bound) = value.number(parse) else { return };
        budgets.extend(kernels.iter().map(|kernels| Budget {
            kernels: kernels.clone(),
            bound,
            location: Some(value.location()),
        }));
    };
    read_budget("max-lds", parse_bytes, &mut options.max_lds);
    read_budget("max-scratch", parse_bytes, &mut options.max_scratch);
    read_budget("max-spills", parse_count, &mut options.max_spills);
    read_budget("min-occupancy", parse_count, &mut options.min_occupancy);
}

fn read_level(entry: Value, rules: &[Rule], outer: &[&str]) -> Option<(String, Level)> {
    let code = match (entry.key(), rules::find(entry.key(), rules)) {
        ("warnings", _) => "warnings",
        (_, Ok(rule)) => rule.code(),
        (key, Err(unknown)) => {
            entry.refuse_key(|| match outer.contains(&key) {
                true => format!("`{key}` is not a rule; it belongs above the first `[` header"),
                false => unknown,
            });
            return None;
        }
    };
    let level = entry.text(|text| match text {
        "allow" => Ok(Level::Allow),
        "warn" => Ok(Level::Warn),
        "deny" => Ok(Level::Deny),
        _ => Err(format!("`{text}` is not a level; the levels are `allow`, `warn` and `deny`")),
    })?;
    Some((code.to_owned(), level))
}

fn read_allowances(table: &mut Table, rules: &[Rule]) -> Vec<Allowance> {
    let rule = table.require("rule", "the code of the rule to allow");
    let rule = rule.and_then(|value| value.text(|code| rules::find(code, rules)));
    let kernels = patterns(
        table.require("kernel", "the kernels to allow it for; `[rules]` turns a rule off for all"),
    );
    let reason = table.take("reason").and_then(|value| value.text(String::from_str));
    let Some(rule) = rule else { return Vec::new() };
    let allow =
        |kernels| Allowance { reason: reason.clone(), ..Allowance::new(rule.code(), kernels) };
    kernels.into_iter().map(allow).collect()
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

fn parse_schema(text: &str) -> Result<u64, String> {
    match parse_count(text)? {
        0 => Err("the first format is 1".to_owned()),
        schema @ ..=SCHEMA => Ok(schema),
        newer => Err(format!("format {newer} needs a newer ldscope; this one reads {SCHEMA}")),
    }
}
