//! `ldscope run` and the stand-in linker, around shell scripts that play the toolchain.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::launcher_bench::{Bench, GEMM_IR, OVERFLOW, findings, send};
use crate::support::{Run, testdata};

#[test]
fn streams_and_status_pass_through() {
    let bench = Bench::with(&[("clang", r"cat; printf 'a\377\r\n' >&2; exit 42")]);
    for line in ["run -- ./clang", "run ./clang --format -"] {
        let mut command = bench.ldscope(line);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"in\0put").unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((&output.stdout[..], &output.stderr[..]), (&b"in\0put"[..], &b"a\xff\r\n"[..]));
        assert_eq!(output.status.code(), Some(42));
    }
}

#[test]
fn streams_that_share_a_file_keep_their_order() {
    let bench =
        Bench::with(&[("tool", "for n in 1 2 3 4 5 6 7 8 9; do printf e$n >&2; printf o$n; done")]);
    let log = fs::File::create(bench.path().join("log")).unwrap();
    bench.ldscope("run -- ./tool").stdout(log.try_clone().unwrap()).stderr(log).status().unwrap();
    assert_eq!(bench.read("log"), (1..=9).map(|n| format!("e{n}o{n}")).collect::<String>());
}

#[test]
fn a_process_left_behind_is_neither_awaited_nor_cut_off() {
    let bench = Bench::with(&[("tool", "exec 3<&0; (read line <&3; echo $line >&2) &")]);
    let mut child = bench
        .ldscope("run -- ./tool")
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    assert!(child.wait().unwrap().success());
    input.write_all(b"late\n").unwrap();
    assert_eq!(std::io::read_to_string(child.stderr.unwrap()).unwrap(), "late\n");
}

#[test]
fn death_by_signal_is_passed_up() {
    for (name, number) in [("TERM", 15), ("KILL", 9), ("PIPE", 13), ("SEGV", 11)] {
        let bench = Bench::with(&[("tool", &format!("ulimit -c 0; kill -{name} $$"))]);
        assert_eq!(bench.ldscope("run -- ./tool").status().unwrap().signal(), Some(number));
    }
}

#[test]
fn a_signal_is_passed_down() {
    let bench =
        Bench::with(&[("tool", "trap 'exit 7' TERM; echo ready; while :; do sleep 0.05; done")]);
    let mut child = bench.ldscope("run -- ./tool").stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().code(), Some(7));
}

#[test]
fn a_signal_during_a_rerun_leaves_no_temporaries() {
    let bench = Bench::failing_clang(OVERFLOW, r#"touch "$2"; kill -TERM $PPID; exec sleep 60"#);
    let output = bench.ldscope("run -- ./clang -c gemm.hip").output().unwrap();
    assert_eq!((output.status.signal(), bench.temporaries()), (Some(15), 0));
}

#[test]
fn a_command_that_cannot_start() {
    let bench = Bench::with(&[]);
    fs::write(bench.path().join("text"), "").unwrap();
    let (missing, plain) = (bench.run("run -- ./absent"), bench.run("run -- ./text"));
    assert_eq!(
        (missing.status, &*missing.stderr),
        (127, "error: cannot run `./absent`: no such program\n")
    );
    assert_eq!(
        (plain.status, &*plain.stderr),
        (126, "error: cannot run `./text`: permission denied\n")
    );
}

#[test]
fn a_failed_compile_is_explained_from_its_replay() {
    let bench = Bench::failing_clang(OVERFLOW, GEMM_IR);
    let run = bench.run("run --format json -- ./clang -c gemm.hip -MJ k.json");
    assert!(
        run.status == 1 && run.stdout.is_empty() && run.stderr.starts_with(OVERFLOW),
        "{run:#?}"
    );
    let [found] = &findings(&run)[..] else { panic!("{run:#?}") };
    assert_eq!(found["variables"].as_array().unwrap().len(), 3);
    assert_eq!(found["inputs"][0], "gemm.hip");
    let calls = bench.read("calls");
    let reruns = calls.split_once('\n').unwrap().1;
    assert!(["k.json", "k.d", "k.o"].iter().all(|file| !reruns.contains(file)), "{reruns}");
    assert_eq!(bench.temporaries(), 0);
}

#[test]
fn the_printed_size_and_limit_overrule_the_prediction() {
    let message = OVERFLOW.replace("66568", "70000").replace("65536", "32768");
    let run = Bench::failing_clang(&message, GEMM_IR).run("run -- ./clang -c gemm.hip");
    assert!(run.stderr.contains("needs 70,000 bytes of LDS; gfx942 has 32,768"), "{run:#?}");
    let is_remainder = |line: &str| line.contains("66,568") && line.contains("3,432  (");
    assert!(run.stderr.lines().any(is_remainder), "{run:#?}");
}

#[test]
fn a_kernel_that_the_toolchain_accepted_is_not_blamed() {
    let message = OVERFLOW.replace("double", "float");
    let run =
        Bench::failing_clang(&message, GEMM_IR).run("run --format json -- ./clang -c gemm.hip");
    assert_eq!(findings(&run)[0]["kernels"], serde_json::json!(["_Z8tile_mulIfLi64EEvPT_"]));
}

#[test]
fn without_ir_the_message_alone_is_explained() {
    let run =
        Bench::failing_clang(OVERFLOW, "exit 1").run("run --format short -- ./clang -c gemm.hip");
    let ours =
        "gemm.hip:1:43: error: kernel `void tile_mul<double, 64>(double*)` needs 66,568 bytes";
    assert!(run.status == 1 && run.stderr.contains(ours), "{run:#?}");
}

#[test]
fn levels_and_allowances_hold_without_ir() {
    let bench = Bench::failing_clang(OVERFLOW, "exit 1");
    let run = |flags| bench.run(&format!("run {flags} -- ./clang -c gemm.hip")).stderr;
    assert!(run("-W lds-over-limit").contains("warning[lds-over-limit]"));
    assert_eq!(run("-A lds-over-limit").trim_end(), OVERFLOW);
    for (kernel, is_allowed) in [("tile_mul", true), ("tile_mul<double, *>", true), ("b", false)] {
        let allowance = format!("[[allow]]\nrule = 'lds-over-limit'\nkernel = '{kernel}'");
        fs::write(bench.path().join("ldscope.toml"), allowance).unwrap();
        assert_eq!(run("").trim_end() == OVERFLOW, is_allowed, "{kernel}");
    }
}

#[test]
fn an_acronym_keeps_its_capital_without_ir() {
    let message = "LLVM ERROR: module cannot mix absolute and non-absolute LDS GVs";
    let run = Bench::failing_clang(message, "exit 1").run("run -- ./clang -c gemm.hip");
    assert!(run.stderr.contains("error[lds-mixed-absolute]: LDS variables"), "{run:#?}");
}

#[test]
fn an_estimate_is_not_blamed_for_a_link_that_failed_of_something_else() {
    let bench = Bench::with(&[("lld", "echo 'lld: error: disk full' >&2; exit 1")]);
    let inputs =
        ["scan", "hist", "main"].map(|name| testdata(&format!("cases/rdc-cross-file/{name}.bc")));
    let run = Run::of(
        bench.ldscope("run --max-lds 1K -- ./lld -plugin-opt=mcpu=gfx90a -o out").args(inputs),
    );
    assert_eq!((run.status, &*run.stderr), (1, "lld: error: disk full\n"));
}

#[test]
fn only_a_known_tool_that_fails_about_lds_is_run_again() {
    let bench = Bench::failing_clang("k.hip:1:1: error: expected ';'", GEMM_IR);
    let run = bench.run("run -- ./clang -c k.hip");
    assert_eq!((run.status, &*run.stderr), (1, "k.hip:1:1: error: expected ';'\n"));
    assert_eq!(bench.read("calls"), "-c k.hip\n");

    let bench = Bench::failing_clang(OVERFLOW, GEMM_IR);
    fs::rename(bench.path().join("clang"), bench.path().join("deploy")).unwrap();
    assert!(bench.run("run -- ./deploy all").stderr.contains("error[lds-over-limit]"));
    assert_eq!(bench.read("calls"), "all\n");
}

#[test]
fn nested_launchers_explain_once() {
    let bench = Bench::failing_clang(OVERFLOW, GEMM_IR);
    for format in ["human", "short", "json"] {
        let mut command = bench.ldscope("run --");
        command
            .arg(env!("CARGO_BIN_EXE_ldscope"))
            .args(["run", "--format", format, "./clang", "-c", "k.hip"]);
        let run = Run::of(&mut command);
        assert_eq!(run.stderr.matches("lds-over-limit").count(), 1, "{run:#?}");
    }
}

#[test]
fn a_clean_output_or_one_without_gpu_code_is_passed_in_silence() {
    for fixture in ["cases/template-overflow/gemm950.co", "links/host.o", "cases/gpu.h"] {
        let bench = Bench::passing_clang(fixture);
        let run = bench.run("run --format json -- ./clang -c k.hip -o k.o");
        assert!(run.status == 0 && run.stderr.is_empty() && bench.has("k.o"), "{run:#?}");
    }
}

#[test]
fn a_measured_error_fails_the_build_and_removes_the_output() {
    for output in ["-o k.o", "-ok.o", "-Xlinker -E -o k.o", ""] {
        let bench = Bench::passing_clang("cases/template-overflow/gemm950.co");
        fs::write(bench.path().join("k.hip"), "").unwrap();
        let run = bench.run(&format!("run --dynamic-lds 100K -- ./clang -c k.hip {output}"));
        assert!(run.status == 1 && run.stderr.contains("error[lds-over-limit]"), "{run:#?}");
        assert!(!bench.has("k.o") && bench.has("k.hip"));
    }
}

#[test]
fn a_file_that_the_command_does_not_write_is_left_alone() {
    let bench = Bench::with(&[("clang", ""), ("other", "")]);
    fs::copy(testdata("cases/template-overflow/gemm942.bc"), bench.path().join("k.o")).unwrap();
    let file = fs::File::options().write(true).open(bench.path().join("k.o")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    for line in [
        "./clang -fsyntax-only -o k.o",
        "./clang -### -o k.o",
        "./clang -c k.o",
        "./other -o k.o",
        "./clang -o /dev/null",
    ] {
        let run = bench.run(&format!("run -- {line}"));
        assert!(run.status == 0 && run.stderr.is_empty() && bench.has("k.o"), "{line}: {run:#?}");
    }
}

#[test]
fn an_exact_error_fails_the_build_and_an_estimate_only_warns() {
    let bench = Bench::passing_clang("cases/template-overflow/gemm942.bc");
    assert_eq!(bench.run("run -- ./clang -emit-llvm -o k.o").status, 1);
    let run = bench.run("run -D warnings -- ./clang -flto -o k.o");
    assert!(
        run.status == 0 && run.stderr.contains("warning[lds-over-limit]") && bench.has("k.o"),
        "{run:#?}"
    );
}

#[test]
fn our_own_trouble_breaks_no_build() {
    let bench = Bench::with(&[("clang", r#"head -c 300 "$DATA/links/any.o" > k.o"#)]);
    let run = bench.run("run -- ./clang -o k.o");
    assert!(
        run.status == 0 && run.stderr.contains("warning[unreadable-input]") && bench.has("k.o"),
        "{run:#?}"
    );

    let bench = Bench::passing_clang("links/any.o");
    fs::write(bench.path().join("ldscope.toml"), "devises = [").unwrap();
    let run = bench.run("run -- ./clang -o k.o");
    assert!(run.status == 0 && run.stderr.contains("ldscope.toml") && bench.has("k.o"), "{run:#?}");
}

/// A bench whose `lld` records its arguments and writes a linked object.
fn with_linker(name: &str) -> Bench {
    let bench = Bench::with(&[(name, r#"echo "$*" > calls; cp "$DATA/amdgpu/cov5.hsaco" out"#)]);
    for input in ["k90a.bc", "k1030.bc"] {
        fs::copy(testdata("links").join(input), bench.path().join(input)).unwrap();
    }
    bench
}

#[test]
fn a_linker_command_line_runs_the_linker_and_checks_the_link() {
    let bench = with_linker("lld");
    let link = |line: &str, flags: &str| {
        Run::of(bench.ldscope(line).env("LDSCOPE_LLD", "./lld").env("LDSCOPE_FLAGS", flags))
    };
    let clean = link("-shared k90a.bc -plugin-opt=mcpu=gfx90a -o out", "");
    assert!(clean.status == 0 && clean.stderr.is_empty(), "{clean:#?}");
    assert_eq!(bench.read("calls"), "-flavor gnu -shared k90a.bc -plugin-opt=mcpu=gfx90a -o out\n");

    let wrong = "-flavor gnu -shared k90a.bc k1030.bc -plugin-opt=mcpu=gfx90a -o out";
    let run = link(wrong, "--format short");
    assert!(
        run.status == 1 && run.stderr.contains("[mach-conflict]\n") && !bench.has("out"),
        "{run:#?}"
    );
    assert_eq!(link(wrong, "-A mach-conflict").status, 0);

    let run = link("k90a.bc -plugin-opt=mcpu=gfx90a -o out", "--no-such-flag");
    assert!(run.status == 0 && run.stderr.contains("LDSCOPE_FLAGS is ignored"), "{run:#?}");
}

#[test]
fn the_real_linker_is_never_ourselves() {
    let bench = with_linker("ld.lld-99");
    let ldscope = env!("CARGO_BIN_EXE_ldscope");
    symlink(ldscope, bench.path().join("ld.lld")).unwrap();
    let looping = Bench::with(&[
        ("lld", &format!(r#"exec "{ldscope}" "$@""#)),
        ("cp", r#"exec /bin/cp "$@""#),
    ]);
    let path = std::env::join_paths([bench.path(), looping.path()]).unwrap();
    let mut linker = Command::new(bench.path().join("ld.lld"));
    linker.current_dir(bench.path()).env_clear().env("PATH", path).env("DATA", testdata(""));
    assert_eq!(Run::of(linker.arg("--version")).status, 0);
    assert_eq!(bench.read("calls"), "-flavor gnu --version\n");

    fs::remove_file(bench.path().join("ld.lld-99")).unwrap();
    let run = Run::of(&mut linker);
    assert!(run.status == 127 && run.stderr.contains("LDSCOPE_LLD"), "{run:#?}");
}

#[test]
fn a_forgotten_command_runs_no_linker() {
    let bench = with_linker("lld");
    for rest in ["-o out", "--format json --max-lds 1K --output=out", "k1030.bc -v -oout"] {
        let run = Run::of(bench.ldscope(&format!("k90a.bc {rest}")).env("LDSCOPE_LLD", "./lld"));
        assert!(run.status == 2 && !bench.has("calls") && !bench.has("out"), "{run:#?}");
    }
}

#[test]
fn a_mistyped_command_is_no_linker_command() {
    for line in ["lnik -shared a.o -o out", "--format json lnik a.o -o out"] {
        let run = Bench::with(&[]).run(line);
        assert!(
            run.status == 2 && run.stderr.contains("unrecognized subcommand 'lnik'"),
            "{run:#?}"
        );
    }
}

#[test]
fn a_failed_link_is_not_blamed_on_the_host_code_beside_it() {
    // As under hipcc 5: LLVM 15, whose IR names no code object version, and an unbundled host file.
    let script = r#"[ "$1" = '-###' ] || {
            echo 'lld: error: undefined hidden symbol: scale'
            echo 'clang: error: amdgcn-link command failed with exit code 1'; exit 1; } >&2
        echo 'clang version 15.0.6'
        echo ' "clang-offload-bundler" "-unbundle" "-input=host.o" "-output=gone.o"'
        echo ' "lld" "-shared" "--no-undefined" "-plugin-opt=mcpu=gfx90a" "-o" "out" "k.ll" "gone.o"'"#;
    let bench = Bench::with(&[("clang", script)]);
    let ir = "target triple = \"amdgcn-amd-amdhsa\"\ndeclare hidden void @scale()\n\
        define amdgpu_kernel void @k() {\n  call void @scale()\n  ret void\n}\n";
    fs::write(bench.path().join("k.ll"), ir).unwrap();
    fs::copy(testdata("links/host.o"), bench.path().join("host.o")).unwrap();
    let run = bench.run("run --format json -- ./clang k.ll host.o");
    let [found] = &findings(&run)[..] else { panic!("{run:#?}") };
    assert_eq!(found["code"], "undefined-device-symbol");
}
