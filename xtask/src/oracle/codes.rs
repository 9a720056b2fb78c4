//! The result codes against the installed headers.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use runtime_codes::{Code, Runtime, lookup};

/// Codes that Debian's headers are too old to have. They are compared where they are present.
const NEWER_THAN_HEADERS: &[&str] = &["HSA_STATUS_ERROR_OUT_OF_REGISTERS"];

pub(super) fn run() -> Result<String> {
    let level_zero = enumerators(&["level_zero/ze_api.h"], "ZE_RESULT_")?;
    for (name, &value) in &level_zero {
        let code = Code::new(Runtime::LevelZero, value);
        ensure!(code.name() == Some(name), "{name} is {value:#x}, which we call {code}");
        ensure!(lookup(name) == [code], "{name} is not found by its name");
    }
    let hip = agree(Runtime::Hip, &enumerators(&["hip/hip_runtime_api.h"], "hip")?)?;
    let hsa =
        agree(Runtime::Hsa, &enumerators(&["hsa/hsa.h", "hsa/hsa_ext_amd.h"], "HSA_STATUS_")?)?;
    Ok(format!("all {} codes of ze_api.h; {hip} HIP and {hsa} HSA values", level_zero.len()))
}

/// Checks our codes against a header's, and counts them.
fn agree(runtime: Runtime, header: &BTreeMap<String, i32>) -> Result<usize> {
    let mut compared = 0;
    for code in runtime.codes() {
        let name = code.name().context("a listed code has no name")?;
        match header.get(name) {
            Some(&value) => {
                ensure!(value == code.value(), "the header has {value} for {code}");
                compared += 1;
            }
            None => ensure!(NEWER_THAN_HEADERS.contains(&name), "the headers lack {name}"),
        }
    }
    Ok(compared)
}

/// Each `NAME = NUMBER` in the headers whose name starts with `prefix`.
fn enumerators(headers: &[&str], prefix: &str) -> Result<BTreeMap<String, i32>> {
    let mut found = BTreeMap::new();
    for header in headers {
        let path = format!("/usr/include/{header}");
        let text = fs::read_to_string(&path)
            .with_context(|| format!("cannot read {path}; .ci/run installs it"))?;
        let code: Vec<_> = text.lines().filter_map(|line| line.split("//").next()).collect();
        let code = code.join(" ").replace('=', " = ").replace([',', '}'], " ");
        for words in code.split_whitespace().collect::<Vec<_>>().windows(3) {
            if let [name, "=", number] = words
                && name.starts_with(prefix)
                && let Ok(value) = (number.strip_prefix("0x"))
                    .map_or_else(|| number.parse(), |hex| i32::from_str_radix(hex, 16))
            {
                found.insert(name.to_string(), value);
            }
        }
    }
    ensure!(!found.is_empty(), "no {prefix}* in {}", headers.join(", "));
    Ok(found)
}
