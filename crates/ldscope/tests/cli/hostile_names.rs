//! Names stay text wherever they come from, and debug info cannot make us read what we should not.

#![cfg(unix)]

use std::fs;

use serde_json::json;

use crate::bad_files::{bundle, shell, thin_archive};
use crate::matchers::overflow;
use crate::support::{Run, folder_with, run, run_with, testdata};

/// Tries to start a line, a workflow command and a finding, to clear the screen and to reverse text.
const NAME: &str = "x\n::error::FORGED\r##[error]\x1b[2J\u{9b}\u{202e}\u{2028}a.c:7:8: error: y";

const FORMATS: [&str; 4] = ["human", "short", "json", "sarif"];

/// Checks that nothing in a run's output can act, and says whether it showed the name at all.
#[track_caller]
fn shows_inertly(run: &Run) -> bool {
    let output = [&*run.stdout, &run.stderr].concat();
    let is_active = |c: char| c != '\n' && c.is_control() || matches!(c, '\u{202e}' | '\u{2028}');
    assert!(!output.contains(is_active), "{output:?}");
    assert!(!output.contains("##[") && !output.contains(":7:8: error:"), "{output}");
    assert!(!output.lines().any(|line| line.trim_start().starts_with("::")), "{output}");
    output.contains("FORGED")
}

fn quoted(text: &str) -> String {
    text.bytes().map(|byte| format!("\\{byte:02X}")).collect()
}

/// A fixture with each `old` overwritten by as much of the name as fits.
fn renamed(fixture: &str, old: &str) -> Vec<u8> {
    let mut bytes = fs::read(testdata(fixture)).unwrap();
    let new = "\n::FORGED\x1b[2J".bytes().chain(std::iter::repeat(b'x'));
    for at in memchr::memmem::find_iter(&bytes.clone(), old) {
        bytes[at..][..old.len()].iter_mut().zip(new.clone()).for_each(|(old, new)| *old = new);
    }
    bytes
}

#[test]
fn names_inside_files_stay_text() {
    let ir = overflow("k.c", "k");
    let name = quoted(NAME);
    let producer = format!("!llvm.ident = !{{!9}}\n!9 = !{{!\"clang version 22 {name}\"}}\n");
    let archive =
        format!("!<arch>\n{:48}{:<10}`\n{NAME}", format!("#1/{}", NAME.len()), NAME.len() + 4);
    let triton = json!({"hash": "0", "num_warps": 4, "shared": 1 << 20, "name": NAME,
        "target": {"backend": "hip", "arch": "gfx942"}});
    let files: Vec<(&str, Vec<u8>)> = vec![
        ("symbol", overflow("k.c", NAME).into()),
        ("source file", overflow(NAME, "k").into()),
        ("triple", format!("target triple = \"{name}\"").into()),
        ("producer", (ir.replace("gfx90a", "gfx1030") + &producer).into()),
        ("syntax error", format!("{ir}\"{NAME}\"").into()),
        ("member", [archive.as_bytes(), b"\x7fELF"].concat()),
        ("thin member", thin_archive(&NAME.replace('\n', " "), 1).into()),
        ("entry", bundle(NAME, b"?")),
        (
            "binary's kernel",
            renamed("cases/template-overflow/gemm950.co", "_Z8tile_mulIdLi64EEvPT_"),
        ),
        ("SPIR-V variable", renamed("intel/blur_debug.spv", "blur.line")),
        ("Triton kernel", triton.to_string().into()),
        ("binary's producer", renamed("links/xoff.o", "clang version")),
    ];
    for (what, bytes) in files {
        let folder = folder_with(&[
            ("input", &bytes),
            ("other", &fs::read(testdata("links/xon.o")).unwrap()),
        ]);
        let mut is_shown = false;
        for format in FORMATS {
            for line in [
                "check --dynamic-lds 200K --device gfx1100,pvc --max-lds 1",
                "link other",
                "report --kernel *",
                "diff other",
                "explain lds-over-limit",
            ] {
                let line = format!("{line} input --full-names --format {format}");
                is_shown |= shows_inertly(&run(folder.path(), &line));
            }
        }
        assert!(is_shown, "no command shows the {what}");
    }
}

#[test]
fn settings_saved_reports_and_logs_stay_text() {
    let name = json!(NAME);
    let folder = folder_with(&[
        ("k.ll", overflow("k.c", "k")),
        ("key.toml", format!("{name} = 1")),
        ("value.toml", format!("devices = [{name}]\nstrategy = {name}")),
        ("pattern.toml", format!("[[allow]]\nrule = 'lds-alias'\nkernel = {name}")),
        ("syntax.toml", NAME.replace('\n', " ")),
        (
            "log",
            format!("local memory (9) exceeds limit (8) in '{}'", NAME.replace(['\n', '\r'], "")),
        ),
    ]);
    let saved = run(folder.path(), "report k.ll --format json").stdout;
    let saved = saved.replace("\"k\"", &name.to_string()).replace("\"gfx90a\"", &name.to_string());
    fs::write(folder.path().join("saved"), saved).unwrap();
    let settings =
        ["key", "value", "pattern", "syntax"].map(|f| format!("check k.ll --config {f}.toml"));
    for line in settings.iter().map(|line| &**line).chain(["diff saved k.ll", "explain log k.ll"]) {
        let runs = FORMATS.map(|format| run(folder.path(), &format!("{line} --format {format}")));
        assert!(runs.each_ref().map(shows_inertly).contains(&true), "{line}: {runs:#?}");
    }
}

#[test]
fn paths_stay_text() {
    let folder = folder_with(&[(&format!("{NAME}/{NAME}"), overflow("k.c", "k"))]);
    let (file, link) = (format!("{NAME}/{NAME}"), folder.path().join("link"));
    std::os::unix::fs::symlink(format!("gone{NAME}"), link).unwrap();
    for format in FORMATS {
        for path in [&file, "link", &format!("absent{NAME}")] {
            for command in ["check", "link", "report"] {
                let run = run_with(folder.path(), [command, path, "--format", format]);
                let is_shown = shows_inertly(&run);
                assert!(
                    is_shown || path == file || (command, format) == ("report", "sarif"),
                    "{run:?}"
                );
            }
        }
    }
}

#[test]
fn arguments_stay_text_in_every_complaint() {
    let folder = folder_with(&[("k.ll", overflow("k.c", "k"))]);
    for line in [
        "%",
        "--%",
        "check k.ll --%",
        "check k.ll --format %",
        "check k.ll --device %",
        "check k.ll --mcpu %",
        "check k.ll --dynamic-lds %",
        "check k.ll --config %",
        "check k.ll -A %",
        "link -l%",
        "link @%",
        "report k.ll --kernel %",
        "report k.ll --target %",
        "report k.ll --top %",
        "explain %",
        "diff % k.ll",
        "init %",
        "completions %",
        "run -- ./%",
    ] {
        let run = run_with(folder.path(), line.split(' ').map(|word| word.replace('%', NAME)));
        assert!(run.status != 0 && shows_inertly(&run), "{line}: {run:?}");
    }
}

#[test]
fn a_source_is_read_only_if_it_is_a_regular_file_of_sane_size() {
    let source = "SOURCE\n".repeat(20);
    let folder = folder_with(&[("small.c", &source), ("huge.c", &source)]);
    let huge = fs::File::options().write(true).open(folder.path().join("huge.c")).unwrap();
    huge.set_len(1 << 30).unwrap();
    assert_eq!(shell(folder.path(), "mkfifo pipe").status, 0);
    for (path, is_read) in [
        ("small.c", true),
        ("huge.c", false),
        ("pipe", false),
        (".", false),
        ("/dev/zero", false),
        ("/dev/stdin", false),
        ("/proc/self/status", false),
    ] {
        fs::write(folder.path().join("k.ll"), overflow(path, "k")).unwrap();
        let checked = shell(folder.path(), r#"yes SOURCE | "$0" check k.ll"#);
        assert_eq!((checked.status, checked.stdout.contains("12 │")), (1, is_read), "{checked:?}");
    }
}
