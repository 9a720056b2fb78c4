//! ldscope on published libraries: known counts, no false alarm, and `llvm-readelf`'s sizes.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{libraries, tools};

/// What a library holds, as counted with LLVM's tools. A kernel counts once for each target.
#[derive(Debug, PartialEq)]
struct Counts {
    bundles: usize,
    objects: usize,
    kernels: usize,
    largest_lds: u64,
}

const fn counts(bundles: usize, objects: usize, kernels: usize, largest_lds: u64) -> Counts {
    Counts { bundles, objects, kernels, largest_lds }
}

const ROCSPARSE: Counts = counts(111, 777, 88_137, 65_536);
const ROCRAND: Counts = counts(1, 7, 560, 6_144);
const WHEEL: [(&str, Counts); 3] = [
    ("_rocm64.so)", counts(2, 28, 2_450, 39_172)),
    ("_rocm72.so)", counts(2, 30, 2_625, 39_172)),
    ("_rocm714.so)", counts(2, 50, 4_375, 39_172)),
];

pub(super) fn run() -> Result<String> {
    let rocrand = libraries::rocrand()?;
    let rocrand_objects = clean_objects(&rocrand)?;
    expect(&rocrand_objects, "", &ROCRAND)?;
    let compared = compare_with_readelf(&rocrand, &rocrand_objects)?;
    expect(&clean_objects(&libraries::rocsparse()?)?, "", &ROCSPARSE)?;
    let wheel = clean_objects(&libraries::bitsandbytes()?)?;
    for (member, counts) in &WHEEL {
        expect(&wheel, member, counts)?;
    }
    Ok(format!(
        "counts of 5 libraries with no finding; {compared} rocRAND kernels equal llvm-readelf's"
    ))
}

/// The objects that `report` lists for a file in which `check` finds nothing.
pub(super) fn clean_objects(path: &Path) -> Result<Vec<Value>> {
    let json = |command: &str| -> Result<Value> {
        let mut ldscope = Command::new(tools::ldscope()?);
        let output = tools::output(ldscope.args([command, "--format", "json"]).arg(path))?;
        serde_json::from_slice(&output.stdout).with_context(|| format!("{ldscope:?} gave no JSON"))
    };
    let findings = json("check")?["diagnostics"].take();
    ensure!(
        findings == Value::Array(Vec::new()),
        "false alarm on {}: {findings:#}",
        path.display()
    );
    Ok(serde_json::from_value(json("report")?["objects"].take())?)
}

pub(super) fn text<'a>(value: &'a Value, field: &str) -> &'a str {
    value[field].as_str().unwrap_or_default()
}

pub(super) fn kernels(object: &Value) -> impl Iterator<Item = &Value> + Clone {
    object["kernels"].as_array().map_or(&[][..], Vec::as_slice).iter()
}

fn expect(objects: &[Value], input_ending: &str, expected: &Counts) -> Result<()> {
    let objects = objects.iter().filter(|object| text(object, "input").ends_with(input_ending));
    let bundle = |object| text(object, "origin").rsplit_once(", ").map(|(bundle, _)| bundle);
    let all = objects.clone().flat_map(kernels);
    let found = Counts {
        bundles: objects.clone().filter_map(bundle).collect::<BTreeSet<_>>().len(),
        objects: objects.count(),
        kernels: all.clone().count(),
        largest_lds: all.filter_map(|kernel| kernel["lds_bytes"].as_u64()).max().unwrap_or(0),
    };
    ensure!(found == *expected, "expected {expected:?} {input_ending}, but found {found:?}");
    Ok(())
}

/// Compares each kernel's target, name and size, and counts the kernels.
fn compare_with_readelf(library: &Path, objects: &[Value]) -> Result<usize> {
    // llvm-objdump writes the code objects beside its input.
    let folder = tempfile::tempdir()?;
    fs::copy(library, folder.path().join("library"))?;
    let mut objdump = tools::llvm("llvm-objdump", 22);
    tools::stdout(objdump.args(["--offloading", "library"]).current_dir(folder.path()))?;

    let mut theirs = Vec::new();
    for entry in fs::read_dir(folder.path())? {
        let path = entry?.path();
        let name = path.to_string_lossy();
        let Some((_, target)) = name.split_once("amdhsa--") else { continue };
        let sizes = readelf_sizes(&path)?.into_iter();
        theirs.extend(sizes.map(|(symbol, size)| (target.to_owned(), symbol, size)));
    }
    let mut ours = Vec::new();
    for object in objects {
        ours.extend(kernels(object).map(|kernel| {
            let (target, symbol) = (text(object, "target"), text(kernel, "symbol"));
            (target.to_owned(), symbol.to_owned(), kernel["lds_bytes"].as_u64())
        }));
    }
    theirs.sort();
    ours.sort();
    let difference = theirs.iter().zip(&ours).find(|(theirs, ours)| theirs != ours);
    ensure!(theirs == ours, "{} kernels against our {}: {difference:?}", theirs.len(), ours.len());
    Ok(ours.len())
}

/// Each kernel of a code object with its LDS, as `llvm-readelf` reads them.
pub(super) fn readelf_sizes(path: &Path) -> Result<Vec<(String, Option<u64>)>> {
    let mut sizes = Vec::new();
    let notes = tools::stdout(tools::llvm("llvm-readelf", 22).arg("--notes").arg(path))?;
    // A kernel's keys are in alphabetical order, so its size comes before its name.
    let mut size = None;
    for line in notes.lines() {
        if let Some((_, bytes)) = line.split_once(".group_segment_fixed_size:") {
            size = Some(bytes.trim().parse::<u64>()?);
        } else if let Some(symbol) = line.strip_prefix("    .name:") {
            sizes.push((symbol.trim().to_owned(), size.take()));
        }
    }
    Ok(sizes)
}
