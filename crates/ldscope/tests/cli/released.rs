//! What scripts and stored files rely on since the release 101ec00, as recorded from that program.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{folder_with, json, run, testdata};

fn recorded(key: &str) -> Value {
    let text = std::fs::read(testdata("stored/interface.json")).unwrap();
    serde_json::from_slice::<Value>(&text).unwrap()[key].take()
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap())
}

/// Adds `outer.inner: type` for each field. A field of any type also counts as `null`, which the
/// record has where the release never filled it.
fn add_fields(value: &Value, prefix: &str, fields: &mut BTreeSet<String>) {
    for item in value.as_array().into_iter().flatten() {
        add_fields(item, prefix, fields);
    }
    for (key, value) in value.as_object().into_iter().flatten() {
        let kind = match value {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) => "string",
            Value::Array(_) => "array",
            Value::Object(_) => "object",
        };
        fields.extend([kind, "null"].map(|kind| format!("{prefix}{key}: {kind}")));
        add_fields(value, &format!("{prefix}{key}."), fields);
    }
}

#[test]
fn each_command_keeps_its_flags() {
    let common = recorded("flags_of_every_command");
    for (command, own) in recorded("commands").as_object().unwrap() {
        let help = run(&testdata(""), &format!("{command} -h")).stdout;
        let entries = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
        let flags: BTreeSet<_> =
            entries.flat_map(|line| line.split([' ', ',', '[']).take(3)).collect();
        for flag in strings(own).chain(strings(&common)) {
            assert!(flags.contains(flag), "`{command}` lost {flag}");
        }
    }
}

#[test]
fn each_named_value_is_accepted() {
    for line in strings(&recorded("accepted")) {
        let accepted = run(&testdata(""), line);
        assert_eq!(accepted.status, 0, "{line}: {accepted:#?}");
    }
}

#[test]
fn each_rule_code_is_known() {
    for code in strings(&recorded("rules")) {
        assert!(ldscope::Rule::built_in().iter().any(|rule| rule.code() == code), "{code}");
    }
}

#[test]
fn each_json_field_keeps_its_name_and_type() {
    for (line, expected) in recorded("fields").as_object().unwrap() {
        let mut fields = BTreeSet::new();
        add_fields(&json(&testdata(""), line).document, "", &mut fields);
        let lost: Vec<_> = strings(expected).filter(|field| !fields.contains(*field)).collect();
        assert!(lost.is_empty(), "`{line}` lost {lost:?}");
    }
}

#[test]
fn a_saved_report_matches_the_inputs_that_it_was_made_from() {
    for (saved, inputs) in [
        ("amd", "stored/new.hipfb cases/debug-only/red_O0.bc"),
        ("intel", "intel/slm_tgllp.zebin intel/calls.spv"),
    ] {
        let fresh = json(&testdata(""), &format!("report {inputs}"));
        let old = std::fs::read_to_string(testdata(&format!("stored/report-{saved}.json")));
        let folder = folder_with(&[("old", old.unwrap()), ("new", fresh.document.to_string())]);
        let diff = json(folder.path(), "diff old new --fail-on-growth");
        assert_eq!((diff.status, &diff.document["kernels"]), (0, &Value::Array(Vec::new())));
        let symbols: BTreeSet<_> =
            fresh.kernels().iter().map(|kernel| kernel["symbol"].as_str()).collect();
        assert_eq!(diff.document["summary"]["unchanged"], symbols.len());
    }
}
