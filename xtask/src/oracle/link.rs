//! `ldscope link` against lld, on random mixes of ELF files, bitcode, archives and options.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::Value;

use crate::tools;

const LINKS: u64 = 800;

/// Inputs that mostly go together, so that many links get as far as their symbols.
const USUAL: &str = "any.o xon.o xoff.o eon.o a90a.bc xon.bc k90a.bc kxon.bc kxoff.bc knone.bc \
    needs_middle.o needs_middle.bc middle.o middle.bc libmixed.a libmixed.a needs_default.bc exported.bc";
const ODD: &str =
    "mi100.o eoff.o v3.o v4.o v5.o v4.bc v5.bc abi9.o b1030.bc k1030.bc host.o host.bc libhost.a";
const UNVERSIONED: [&str; 2] = ["needs_default.bc", "exported.bc"];
const OPTIONS: [&str; 4] = ["--no-undefined", "--gc-sections", "--whole-archive", "-melf64_amdgpu"];

/// Each goes in at a random place, since many act on what follows them.
const RARE_OPTIONS: &str = "--push-state --whole-archive --pop-state|\
    --whole-archive --push-state --no-whole-archive libmixed.a --pop-state|\
    --rsp-quoting=windows @windows.rsp|--sysroot=.. -L=/links -lmixed|-L =. -lmixed|\
    --undefined-glob=un*|--undefined-glob [l-m]???*|--noinhibit-exec|--warn-unresolved-symbols|\
    --wrap=middle|--wrap=middle stub.o|--wrap=middle stub.bc|--wrap middle wrapper.o|\
    --wrap=middle wrapper.bc|--wrap=middle libwrap.a|--wrap=leaf|-G mi100.o|--why-live mi100.o";

pub(super) fn run() -> Result<String> {
    let (program, scratch) = (tools::ldscope()?, tempfile::tempdir()?);
    let refused = (0..LINKS).into_par_iter().map(|seed| {
        let (arguments, output) = (arguments(seed), scratch.path().join(seed.to_string()));
        compare(&program, &arguments, &output).with_context(|| arguments.join(" "))
    });
    let (refused, failures): (Vec<_>, Vec<_>) = refused.partition(Result::is_ok);
    let shown: Vec<_> = failures
        .iter()
        .filter_map(|failure| failure.as_ref().err())
        .take(10)
        .map(|error| format!("{error:#}"))
        .collect();
    ensure!(failures.is_empty(), "{} links differ:\n{}", failures.len(), shown.join("\n"));
    let refused = refused.iter().flatten().filter(|&&refused| refused).count();
    let options = check_values(&program, scratch.path())?;
    Ok(format!(
        "{LINKS} links give ld.lld 22's verdict, message and flags; it refuses {refused}; \
         {options} options take a value where lld's do"
    ))
}

/// For each option in the help of lld 16, 19 and 22, whether the next argument is its value.
/// Returns the number of options.
fn check_values(program: &Path, scratch: &Path) -> Result<usize> {
    // lld joins `--plugin-opt` to the next argument before it parses, so never misses its value.
    let (mut all, mut valued) = (BTreeSet::new(), BTreeSet::from(["--plugin-opt".to_owned()]));
    for major in [16, 19, 22] {
        let help = tools::stdout(tools::llvm("ld.lld", major).arg("--help"))?;
        // The help leaves out some options of one letter.
        let letters = ('A'..='Z').chain('a'..='z').map(|letter| format!("-{letter} <"));
        let mut unsure = BTreeSet::new();
        for line in
            help.lines().filter(|line| line.starts_with("  -")).map(str::to_owned).chain(letters)
        {
            let line = line.trim_start();
            let (name, rest) = line.split_at(line.find([' ', '=', '<']).unwrap_or(line.len()));
            if rest.starts_with('=') || rest.starts_with(" <") {
                unsure.insert(name.to_owned());
            }
            all.insert(name.to_owned());
        }
        // The help writes `--name=value` whether or not `--name value` is accepted too.
        for name in unsure {
            if !valued.contains(&name) {
                let lld =
                    tools::output(tools::llvm("ld.lld", major).arg(&name).current_dir(scratch))?;
                if String::from_utf8_lossy(&lld.stderr).contains("missing argument") {
                    valued.insert(name);
                }
            }
        }
    }
    // In a response file, none is taken for an option of ldscope's own.
    let line: String = all.iter().map(|name| format!("{name} after{name}.o\n")).collect();
    std::fs::write(scratch.join("options.rsp"), line)?;
    let arguments = ["link", "--format", "json", "@options.rsp"];
    let ours = tools::output(Command::new(program).args(arguments).current_dir(scratch))?;
    let ours = String::from_utf8_lossy(&ours.stdout);
    let is_input = |name: &String| ours.contains(&format!("\"after{name}.o\""));
    let wrong: Vec<_> =
        all.iter().filter(|name| is_input(name) == valued.contains(*name)).collect();
    ensure!(wrong.is_empty(), "we and lld differ on whether these take a value: {wrong:?}");
    Ok(all.len())
}

fn arguments(seed: u64) -> Vec<&'static str> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut arguments = vec!["-shared", "--allow-multiple-definition"];
    if random.u8(..10) > 0 {
        arguments.push("-plugin-opt=mcpu=gfx90a");
        arguments.extend((random.u8(..6) == 0).then_some("-plugin-opt=-mattr=+xnack"));
    }
    arguments.extend(OPTIONS.into_iter().filter(|_| random.u8(..6) == 0));
    let mut inputs: Vec<_> = USUAL.split_whitespace().collect();
    random.shuffle(&mut inputs);
    // A name comes as ELF or as bitcode, not both.
    let mut names = std::collections::HashSet::new();
    inputs.retain(|input| input.ends_with(".a") || names.insert(input.split('.').next()));
    inputs.truncate(random.usize(2..6));
    inputs.extend(
        random.choice(ODD.split_whitespace().collect::<Vec<_>>()).filter(|_| random.u8(..3) == 0),
    );
    // Bitcode that names no code object version gets the linker's default, which we do not assume.
    let names_version = |input: &&str| input.ends_with(".bc") && !UNVERSIONED.contains(input);
    if inputs.iter().any(|input| UNVERSIONED.contains(input)) && !inputs.iter().any(names_version) {
        inputs.retain(|input| !input.starts_with('v'));
    }
    random.shuffle(&mut inputs);
    for _ in 0..random.u8(..5).saturating_sub(2) {
        let group = random.choice(RARE_OPTIONS.split('|').collect::<Vec<_>>());
        inputs.insert(random.usize(..=inputs.len()), group.unwrap_or_default());
    }
    arguments.extend(inputs.into_iter().flat_map(str::split_whitespace));
    arguments
}

/// Whether lld refuses the link.
fn compare(program: &Path, arguments: &[&str], output: &Path) -> Result<bool> {
    let run = |command: &mut Command| {
        tools::output(
            command
                .args(arguments)
                .arg("-o")
                .arg(output)
                .current_dir(tools::testdata().join("links")),
        )
    };
    let lld = run(&mut tools::llvm("ld.lld", 22))?;
    let ours: Value = serde_json::from_slice(
        &run(Command::new(program).args(["link", "--format", "json"]))?.stdout,
    )?;
    let errors = ours["diagnostics"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|found| found["severity"] == "error");
    // Bitcode for another processor, or for none, has side effects that lld may trip on first.
    let is_wrong_processor = errors.clone().any(|error| {
        error["code"] == "mach-conflict" && error["inputs"].to_string().contains(".bc")
    });
    let predicted: Vec<_> =
        errors.clone().filter_map(|error| error["toolchain_message"].as_str()).collect();
    let printed = String::from_utf8_lossy(&lld.stderr);
    // With `--noinhibit-exec` a conflict is only a warning to lld, but spoils the output.
    let is_spoiled = ["incompatible", "unknown abi"].iter().any(|words| printed.contains(words));
    if !lld.status.success() || is_spoiled {
        let is_quoted =
            predicted.iter().any(|message| printed.lines().any(|line| line.ends_with(message)));
        let is_bad_call = printed.contains("cannot be used against symbol '__wrap_")
            && errors.clone().any(|error| error.to_string().contains("relocation"));
        ensure!(
            is_quoted || is_bad_call || is_wrong_processor && printed.contains("xnack"),
            "lld says:\n{printed}but we predict {predicted:?}"
        );
        return Ok(true);
    }
    ensure!(predicted.is_empty(), "lld succeeds, but we predict {predicted:?}");
    let e_flags = elf_flags::Header::parse(&std::fs::read(output)?)?.e_flags;
    // What lld lets through and we refuse, such as bitcode for another processor, has no flags.
    let merged = &ours["merged"]["e_flags"];
    ensure!(
        *merged == e_flags || merged.is_null() && ours["summary"]["errors"] != 0,
        "lld gives {e_flags:#x}, and we {merged}"
    );
    Ok(false)
}
