//! The two IR readers against each other, on real libraries and LLVM's own printing of them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ir_summary::Module;

use crate::tools;

/// From Debian's `libclc-22`, written by LLVM 22.
const LIBCLC: &str = "/usr/lib/clc/amdgcn-amd-amdhsa.bc";

/// From Debian's `rocm-device-libs`, written by LLVM 15.
const DEVICE_LIBS: &str = "amdgcn/bitcode";

/// How many times each sample of text is respaced.
const RESPACINGS: u64 = 25;

pub(super) fn run() -> Result<String> {
    let mut globals = compare_with_printed(Path::new(LIBCLC), 22)?;
    let mut intrinsics = check_intrinsics(Path::new(LIBCLC))?;
    let libraries = device_libs()?;
    for library in &libraries {
        globals += compare_with_printed(library, 15)?;
        intrinsics += check_intrinsics(library)?;
    }
    let respaced = check_respacing()?;
    Ok(format!(
        "text equals bitcode for {globals} globals in {} modules; {intrinsics} intrinsics have LLVM's `nocallback`; {respaced} respaced texts read as LLVM reads them",
        libraries.len() + 1
    ))
}

/// Checks that `bitcode`, and its text as printed by LLVM `major`, give equal summaries with no
/// gaps. Returns the number of globals. Any release but the writer's may upgrade what it prints.
pub(crate) fn compare_with_printed(bitcode: &Path, major: u32) -> Result<usize> {
    let compare = || {
        let (text, binary) = (read(print(bitcode, major)?.into())?, read(fs::read(bitcode)?)?);
        if let Some(difference) = text.difference(&binary) {
            bail!("text (first) and bitcode (second) differ:\n{difference}");
        }
        Ok(text.globals.len())
    };
    compare().with_context(|| bitcode.display().to_string())
}

/// LLVM prints an intrinsic's true attributes in a comment above it; the reader looks them up.
fn check_intrinsics(bitcode: &Path) -> Result<usize> {
    let text = print(bitcode, 22)?;
    let mut checked = 0;
    // An upgrade can leave an unused declaration of the wrong type, which gets no attributes.
    let pairs = text.lines().zip(text.lines().skip(1));
    for (comment, line) in pairs.filter(|(comment, _)| comment.starts_with(';')) {
        let Some((_, rest)) = line.split_once("@llvm.").filter(|_| line.starts_with("declare"))
        else {
            continue;
        };
        let name = rest.split_once('(').context("a declaration without parameters")?.0;
        let module = read(format!("declare void @llvm.{name}()").into())?;
        let ours = module.globals[0].as_function().is_some_and(|function| function.no_callback);
        ensure!(ours == comment.contains(" nocallback"), "llvm.{name}: `nocallback` is not {ours}");
        checked += 1;
    }
    Ok(checked)
}

/// Takes spaces out of real IR and puts others in. Whatever LLVM still reads as the same module,
/// we must too.
fn check_respacing() -> Result<usize> {
    let scratch = tempfile::tempdir()?;
    let path = scratch.path().join("respaced.ll");
    let assemble = |text: &str| {
        fs::write(&path, text)?;
        let output = tools::output(tools::llvm("opt", 22).arg("-S").arg(&path))?;
        anyhow::Ok(output.status.success().then_some(output.stdout))
    };
    let mut accepted = 0;
    for name in
        ["instructions.ll", "llvm22/tiles-O2-g.ll", "llvm22/host-O0.ll", "llvm16/tiles-O2-g.ll"]
    {
        let text = fs::read_to_string(tools::testdata().join("ir").join(name))?;
        let (original, printed) = (read(text.clone().into())?, assemble(&text)?);
        ensure!(printed.is_some(), "opt refuses {name}");
        for seed in 0..RESPACINGS {
            let respaced = respace(&text, &mut fastrand::Rng::with_seed(seed));
            if assemble(&respaced)? == printed {
                let context = || format!("{name} respaced with seed {seed}");
                let difference = original.difference(&read(respaced.into()).with_context(context)?);
                ensure!(difference.is_none(), "{}: {difference:?}", context());
                accepted += 1;
            }
        }
    }
    ensure!(accepted > RESPACINGS as usize, "LLVM accepts only {accepted} respaced texts");
    Ok(accepted)
}

/// Spaces beside punctuation come and go freely. Of the others, a few are taken out on trial.
fn respace(text: &str, random: &mut fastrand::Rng) -> String {
    const SPACES: [&str; 7] = [" ", "\n", "\r\n\t", "\0", "; } \" @x\n", "/* ) ; */", ""];
    let is_mark = |character: char| "()[]{}<>,=*|".contains(character);
    let (mut in_string, mut in_comment) = (false, false);
    let mut respaced = String::new();
    for (at, character) in text.char_indices() {
        in_comment = if in_comment { character != '\n' } else { !in_string && character == ';' };
        in_string ^= !in_comment && character == '"';
        let is_space = in_comment || character.is_whitespace();
        if in_string || !is_space {
            respaced.push(character);
        }
        if in_string || !(is_space || is_mark(character) || character == '!') {
            continue;
        }
        let rest = &text[at + character.len_utf8()..];
        let may_touch = !is_space
            || respaced.ends_with(is_mark)
            || rest.starts_with(|next| is_mark(next) || "@%!#".contains(next))
            || respaced.ends_with(|last: char| last.is_ascii_digit()) && random.u8(..100) == 0;
        if character != '!' || !rest.starts_with(char::is_alphabetic) {
            respaced += SPACES[random.usize(..SPACES.len() - usize::from(!may_touch))];
        }
    }
    respaced
}

fn device_libs() -> Result<Vec<PathBuf>> {
    let folder =
        PathBuf::from(format!("/usr/lib/{}-linux-gnu/{DEVICE_LIBS}", std::env::consts::ARCH));
    let entries =
        fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut libraries = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    ensure!(!libraries.is_empty(), "{} is empty", folder.display());
    libraries.sort();
    Ok(libraries)
}

fn print(bitcode: &Path, major: u32) -> Result<String> {
    tools::stdout(tools::llvm("llvm-dis", major).arg(bitcode).args(["-o", "-"]))
}

fn read(bytes: Vec<u8>) -> Result<Module> {
    let module = ir_summary::read(bytes.into())?;
    if let Some(gap) = module.gaps.first() {
        bail!("{} at {}", gap.cause, gap.position);
    }
    Ok(module)
}
