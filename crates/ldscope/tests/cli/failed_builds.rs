//! Links and compiles that the toolchain refused, from its own logs and their inputs.

use crate::support::{Run, json, run, testdata};

fn builds(line: &str) -> Run {
    run(&testdata("builds"), line)
}

#[test]
fn an_undefined_symbol_comes_with_the_reason_and_the_file() {
    for (name, reason) in [
        ("gfx908", "for gfx908 only"),
        ("xnack_off", "for gfx90a:xnack- only"),
        ("host_only", "for the host only"),
    ] {
        let note = format!("{name}.o defines it {reason}");
        for line in
            [format!("explain {name}.log caller.o {name}.o"), format!("link caller.o {name}.o")]
        {
            let said = builds(&line);
            said.assert_says(&["error[undefined-device-symbol]", "`scale(float)`", &note]);
            assert!(!said.words().contains("add the file"), "{said:#?}");
        }
    }
    assert_eq!(builds("link caller.o same.o").status, 0);
}

#[test]
fn device_code_that_the_host_compiler_linked_is_an_error() {
    builds("explain host_link.log caller.o same.o").assert_says(&[
        "error[unlinked-device-code]: caller.o and same.o",
        "`-fgpu-rdc --hip-link`",
    ]);
    for flags in ["", "--allow-no-gpu-code", "--build-step"] {
        let found = json(&testdata("builds"), &format!("check host_linked.so {flags}"));
        assert_eq!(found.codes(), ["error[unlinked-device-code]"], "{flags}");
    }
    assert_eq!(builds("check caller.o same.o device_linked.so").status, 0);
}

#[cfg(unix)]
#[test]
fn the_launcher_explains_a_host_link() {
    use crate::launcher_bench::{Bench, findings};

    let script = r#"cat "$DATA/builds/host_link.log" >&2; exit 1"#;
    let bench = Bench::with(&[("g++", script)]);
    std::fs::copy(testdata("builds/caller.o"), bench.path().join("caller.o")).unwrap();
    let ran = bench.run("run --format json -- ./g++ -shared caller.o -o k.so");
    assert_eq!((ran.status, &findings(&ran)[0]["code"]), (1, &"unlinked-device-code".into()));
}

#[test]
fn newer_bitcode_is_named_with_both_releases() {
    for line in ["explain lld19.log", "explain lld19.log llvm22.bc", "link --llvm 19 llvm22.bc"] {
        builds(line).assert_says(&["llvm22.bc was written by LLVM 22, which LLVM 19 cannot read"]);
    }
    // Outside a link, `--llvm` only chooses the lowering to predict.
    for line in ["link --llvm 22 llvm22.bc", "link llvm22.bc", "check --llvm 19 llvm22.bc"] {
        assert_eq!(builds(line).status, 0, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn the_launcher_finds_the_file_and_releases_that_lld_leaves_out() {
    let script = r#"[ "$1" = --version ] && exec echo 'Debian LLD 19.1.7 (compatible with GNU linkers)'
        cat "$DATA/builds/summary.log" >&2; exit 1"#;
    let bench = crate::launcher_bench::Bench::with(&[("ld.lld", script)]);
    std::fs::copy(testdata("builds/llvm22.bc"), bench.path().join("new.o")).unwrap();
    let ran = bench.run("run -- ./ld.lld -shared new.o -o k.co");
    ran.assert_says(&["new.o was written by LLVM 22, which LLVM 19 cannot read"]);
    builds("explain summary.log").assert_says(&["bitcode of a later LLVM than the linker's"]);
}

#[test]
fn a_device_library_of_another_version_is_named_with_the_flag() {
    run(&testdata("logs"), "explain devlib.log").assert_says(&[
        "devlib.bc has code object version 5, but blit.cl is compiled for version 4",
        "`-mcode-object-version=5`",
    ]);
}

#[test]
fn a_fault_of_the_compiler_is_called_so() {
    builds("explain team.log team.ll")
        .assert_says(&["this is a fault of the compiler", "`target region in smooth, line 4`"]);
}

#[test]
fn another_gpu_is_offered_only_to_those_who_could_have_one() {
    let offers = |folder, line| run(&testdata(folder), line).words().contains("or build for");
    assert!(offers("cases/template-overflow", "check gemm942.bc"));
    assert!(!offers("cases/template-overflow", "check gemm942.bc --device MI300X"));
    assert!(!offers("demo", "check image.bc --mcpu gfx1100"));
}
