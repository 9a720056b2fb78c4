//! Which findings fail a step of a build, and which files `ldscope run` then removes.

use std::fs;
use std::os::unix::fs::symlink;

use crate::launcher_bench::Bench;
use crate::support::{Run, testdata};

const OVER_BUDGET: &str = "cases/template-overflow/gemm950.co";
const WRITE: &str = r#"cat "$DATA/cases/template-overflow/gemm950.co" > k.o"#;
const OVERFLOWING_IR: &str = "cases/template-overflow/gemm942.bc";

fn is_only_warned_of(run: &Run) -> bool {
    run.status == 0 && run.stderr.contains("warning[") && !run.stderr.contains("error[")
}

#[test]
fn the_driver_is_asked_only_before_a_rejection() {
    let bench = Bench::passing_clang(OVER_BUDGET);
    fs::write(bench.path().join("k.hip"), "").unwrap();
    for line in ["-- ./clang -c k.hip", "--max-lds 1K -W over-budget -- ./clang -c k.hip -o k.o"] {
        assert_eq!(bench.run(&format!("run {line}")).status, 0);
        fs::remove_file(bench.path().join("k.o")).unwrap();
    }
    assert!(!bench.read("calls").contains("-###"));
    assert_eq!(bench.run("run --max-lds 1K -- ./clang -c k.hip -MT k.o -o k.o").status, 1);
    assert!(bench.read("calls").contains("-###") && !bench.has("k.o"));
}

#[test]
fn a_file_that_no_tool_confirms_is_kept_and_fails_nothing() {
    let mute = format!(r#"[ "$1" = '-###' ] && exit 1; {WRITE}"#);
    for program in ["wrapper", "clang"] {
        let bench = Bench::with(&[(program, &mute)]);
        let run = bench.run(&format!("run --max-lds 1K -- ./{program} -o k.o"));
        assert!(is_only_warned_of(&run) && bench.has("k.o"), "{run:#?}");
        assert!(run.stderr.contains("nothing confirms"), "{run:#?}");
    }
}

#[test]
fn a_file_that_the_driver_disowns_is_not_spoken_of() {
    let bench = Bench::clang_with_job(r#""-cc1" "-o" "other.o" "k.hip""#, WRITE);
    let run = bench.run("run --max-lds 1K -- ./clang -o k.o");
    assert!(run.status == 0 && run.stderr.is_empty() && bench.has("k.o"), "{run:#?}");
}

#[test]
fn an_output_that_was_also_an_input_fails_and_is_kept() {
    let bench = Bench::clang_with_job(r#""-cc1" "-o" "k.o" "./k.o""#, WRITE);
    fs::copy(bench.path().join("clang"), bench.path().join("ld.lld")).unwrap();
    for line in ["./clang ./k.o -o k.o", "./ld.lld -r k.o -o k.o", "./ld.lld -L. -l:k.o -o k.o"] {
        fs::write(bench.path().join("k.o"), "old").unwrap();
        let run = bench.run(&format!("run --max-lds 1K -- {line}"));
        assert!(run.status == 1 && bench.has("k.o"), "{line}: {run:#?}");
    }
}

#[test]
fn a_symbolic_link_stays_and_the_object_goes() {
    let bench = Bench::clang_with_job(r#""-cc1" "-o" "k.o" "k.hip""#, WRITE);
    symlink("real.o", bench.path().join("k.o")).unwrap();
    assert_eq!(bench.run("run --max-lds 1K -- ./clang -o k.o").status, 1);
    assert!(bench.path().join("k.o").is_symlink() && !bench.has("real.o"));
}

#[test]
fn ir_that_awaits_lto_fails_nothing() {
    for flags in ["-fgpu-rdc", "-flto=thin", "-Xarch_device -flto", "-foffload-lto=full"] {
        let bench = Bench::passing_clang(OVERFLOWING_IR);
        let run = bench.run(&format!("run -- ./clang -emit-llvm {flags} -o k.o"));
        assert!(is_only_warned_of(&run) && run.stderr.contains("estimate"), "{flags}: {run:#?}");
    }
    // Here only the driver knows, as when a wrapper adds the flag.
    let job = r#""-cc1" "-triple" "amdgcn-amd-amdhsa" "-fgpu-rdc" "-o" "k.o" "k.hip""#;
    let bench = Bench::clang_with_job(job, &format!(r#"cp "$DATA/{OVERFLOWING_IR}" k.o"#));
    assert!(is_only_warned_of(&bench.run("run -- ./clang -o k.o")) && bench.has("k.o"));
}

#[test]
fn settings_that_were_lost_might_have_allowed_the_error() {
    let bench = Bench::passing_clang(OVER_BUDGET);
    fs::write(bench.path().join("ldscope.toml"), "devises = [").unwrap();
    for line in ["run --max-lds 1K -- ./clang -o k.o", "check --build-step --max-lds 1K k.o"] {
        let run = bench.run(line);
        let said = run.stdout + &run.stderr;
        assert!(run.status == 0 && said.contains("warning[over-budget]"), "{line}: {said}");
    }
}

#[test]
fn a_build_step_fails_only_on_what_is_certain() {
    let bench = Bench::with(&[]);
    let object = fs::read(testdata("links/any.o")).unwrap();
    fs::write(bench.path().join("cut.o"), &object[..300]).unwrap();
    for (flags, file, plain, step) in [
        ("--max-lds 1K", testdata(OVER_BUDGET), 1, 1),
        ("--max-lds 1K", testdata("launcher/rdc.o"), 1, 0),
        ("", testdata("launcher/rdc.o"), 1, 0),
        ("", "cut.o".into(), 2, 0),
        ("", testdata("links/host.o"), 2, 0),
    ] {
        let status = |line: String| Run::of(bench.ldscope(&line).arg(&file)).status;
        let both =
            (status(format!("check {flags}")), status(format!("check --build-step {flags}")));
        assert_eq!(both, (plain, step), "{flags} {}", file.display());
    }
}

#[test]
fn one_step_need_not_serve_every_vendor() {
    let bench = Bench::passing_clang(OVER_BUDGET);
    for line in ["run {} -- ./clang -o k.o", "check --quiet --build-step {} k.o"] {
        let said = |devices| {
            let run = bench.run(&line.replace("{}", devices));
            assert_eq!(run.status, 0, "{run:#?}");
            run.stdout + &run.stderr
        };
        assert!(said("--device pvc").contains("warning[missing-device-code]"));
        assert_eq!(said("--device pvc,gfx950"), "");
    }
}

#[test]
fn code_that_is_not_checked_goes_unmentioned() {
    let bench = Bench::passing_clang("iree/cuda.vmfb");
    let step = "check --quiet --build-step --device gfx942 k.o";
    for line in ["run --device gfx942 -- ./clang -o k.o", step] {
        let run = bench.run(line);
        assert!(run.status == 0 && run.stdout.is_empty() && run.stderr.is_empty(), "{run:#?}");
    }

    let script = format!(r#"{WRITE}; cp "$DATA/iree/cuda.vmfb" c.o"#);
    let bench = Bench::with(&[("clang", &script), ("k.hip", ""), ("c.hip", "")]);
    let run = bench.run("run --max-lds 1K -W over-budget -- ./clang -c k.hip c.hip");
    assert!(is_only_warned_of(&run) && !run.stderr.contains("not checked"), "{run:#?}");
}
