//! The verdicts kept in `testdata/lds`, which let `cargo test` do without LLVM.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use lds_lowering_analysis::Strategy;

use super::case::{Case, Facts, STRATEGIES, TOOLS, Tool, name_in};
use super::generate::{HEADER, generate};
use crate::tools;

/// A tool, its release and a number of seeds.
const SEEDS: [(Tool, u32, u64); 7] = [
    (Tool::Opt, 22, 40),
    (Tool::Opt, 19, 10),
    (Tool::Llc, 22, 30),
    (Tool::Llc, 16, 30),
    (Tool::Link, 22, 12),
    (Tool::OptimizedLink, 22, 8),
    (Tool::InternalizingLink, 22, 4),
];

fn verdicts_file() -> PathBuf {
    tools::testdata().join("lds/verdicts.txt")
}

/// Checks the recorded cases against the live tools; with `LDS_RECORD` set, records them first.
pub(in crate::oracle) fn run() -> Result<String> {
    let cases = cases()?;
    let observed = super::observe_all(&cases)?;
    if env::var_os("LDS_RECORD").is_some() {
        record(&cases, &observed)?;
    }
    super::check_all(&cases, &observed)?;
    Ok(format!("{} programs", cases.len()))
}

fn record(cases: &[Case], observed: &[Vec<Facts>]) -> Result<()> {
    let mut text =
        "# Written by build.sh. Each line is a case, then what the tool said.\n".to_owned();
    for major in [16, 19, 22] {
        let version = tools::stdout(tools::llvm("llc", major).arg("--version"))?;
        let version = version.lines().find(|line| line.contains("LLVM version"));
        text += &format!("# {}\n", version.context("llc gave no version")?.trim());
    }
    for (case, observed) in cases.iter().zip(observed) {
        for (&strategy, facts) in case.strategies.iter().zip(observed) {
            text += &heading(case, strategy);
            text.extend(facts.iter().map(|fact| format!("; {fact}")));
            text.push('\n');
        }
    }
    Ok(fs::write(verdicts_file(), text)?)
}

fn heading(case: &Case, strategy: Strategy) -> String {
    format!("{case} {}", name_in(&STRATEGIES, strategy))
}

fn cases() -> Result<Vec<Case>> {
    let entries = fs::read_dir(tools::testdata().join("lds/cases"))?;
    let mut paths: Vec<_> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.sort();
    let mut cases = Vec::new();
    for path in paths {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let written = written_cases(&name, &fs::read_to_string(&path)?);
        cases.extend(written.with_context(|| format!("in {}", path.display()))?);
    }
    for (tool, major, count) in SEEDS {
        cases.extend((0..count).map(|seed| generate(seed, tool, major)));
    }
    Ok(cases)
}

/// A case for each `; run: TOOL RELEASE [STRATEGY]`. `; next module` and `; object` part the inputs
/// of a link, and each gets the usual data layout and triple unless it has a triple of its own.
fn written_cases(name: &str, text: &str) -> Result<Vec<Case>> {
    let complete = |text: &str| {
        let header = if text.contains("target triple") { "" } else { HEADER };
        format!("source_filename = \"{name}\"\n{header}{text}")
    };
    let (modules, object) =
        text.split_once("; object\n").map_or((text, None), |(m, o)| (m, Some(o)));
    let mut cases = Vec::new();
    for run in text.lines().filter_map(|line| line.strip_prefix("; run: ")) {
        let mut words = run.split(' ');
        cases.push(Case {
            name: name.to_owned(),
            tool: value_in(&TOOLS, words.next().unwrap_or_default())?,
            major: words.next().unwrap_or_default().parse()?,
            strategies: vec![value_in(&STRATEGIES, words.next().unwrap_or("hybrid"))?],
            modules: modules.split("; next module\n").map(complete).collect(),
            object: object.map(complete),
        });
    }
    ensure!(!cases.is_empty(), "no `; run:` line");
    Ok(cases)
}

fn value_in<T: Copy>(table: &[(&str, T)], name: &str) -> Result<T> {
    let entry = table.iter().find(|entry| entry.0 == name);
    entry.map(|entry| entry.1).with_context(|| format!("unknown word `{name}`"))
}

#[test]
fn the_analysis_gives_the_recorded_verdicts() -> Result<()> {
    let text = fs::read_to_string(verdicts_file())?;
    let mut lines = text.lines().filter(|line| !line.starts_with('#'));
    let cases = cases()?;
    let mut recorded = Vec::new();
    for case in &cases {
        let facts = case.strategies.iter().map(|&strategy| {
            let mut parts = lines.next().unwrap_or_default().split("; ");
            let heading = heading(case, strategy);
            ensure!(
                parts.next() == Some(&heading),
                "no `{heading}`: run `cargo xtask fixtures lds`"
            );
            Ok(parts.map(str::to_owned).collect())
        });
        recorded.push(facts.collect::<Result<_>>()?);
    }
    super::check_all(&cases, &recorded)
}
