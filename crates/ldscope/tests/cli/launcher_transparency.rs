//! Statuses, streams, signals and locks are what they would have been without `ldscope run`.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use rustix::process::{Pid, WaitOptions, waitpid};

use crate::launcher_bench::{Bench, send};
use crate::support::Run;

/// What a bash script prints, which must be the same whether `$RUN` is the launcher or nothing.
fn same_output(bench: &Bench, script: &str) -> String {
    let [direct, launched] = ["", "./ldscope run --"].map(|launcher| {
        let _ =
            std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_ldscope"), bench.path().join("ldscope"));
        let mut bash = Command::new("bash");
        Run::of(bash.args(["-c", script]).env("RUN", launcher).current_dir(bench.path())).stdout
    });
    assert_eq!(direct, launched);
    direct
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_fails_the_command() {
    let bench = Bench::with(&[("tool", "echo text || exit 3"), ("long", "seq 9999 || exit 1")]);
    assert_eq!(same_output(&bench, "$RUN ./tool > /dev/full 2>&1; echo $?"), "3\n");
    let limited = "trap '' XFSZ; ulimit -f 1; $RUN ./long > log 2>&1; echo $?";
    assert_eq!(same_output(&bench, limited), "1\n");
}

#[test]
#[cfg(target_os = "linux")]
fn ignored_signals_stay_ignored_and_lose_no_status() {
    let ignoring = |command| format!("(trap '' CHLD HUP TSTP; exec $RUN {command}); echo $?");
    let bench = Bench::with(&[("tool", "exit 7")]);
    assert_eq!(same_output(&bench, &ignoring("./tool")), "7\n");
    // The higher signals are the C library's own.
    let ignored = ignoring("sed -nE 's/^SigIgn:.*(.{5})$/\\1/p' /proc/self/status");
    let listed = same_output(&bench, &ignored);
    let mask = u64::from_str_radix(listed.lines().next().unwrap(), 16).unwrap();
    assert_ne!(mask & 1 << (libc::SIGCHLD - 1), 0, "{listed}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_lock_that_a_daemon_has_let_go_is_free() {
    // The daemon keeps standard error until its input ends.
    let daemon = "exec 4<&0; (exec 9>&-; echo > started; read line <&4) > /dev/null & cat started";
    let bench = Bench::with(&[("daemon", daemon)]);
    assert!(Command::new("mkfifo").arg(bench.path().join("started")).status().unwrap().success());
    let mut bash = Command::new("bash");
    bash.args(["-c", r#"exec 9> lock; flock 9; exec "$0" run -- ./daemon > /dev/null 2> errors"#]);
    bash.arg(env!("CARGO_BIN_EXE_ldscope")).current_dir(bench.path()).stdin(Stdio::piped());
    let mut child = bash.spawn().unwrap();
    let _input = child.stdin.take();
    assert!(child.wait().unwrap().success());
    File::open(bench.path().join("lock")).unwrap().try_lock().unwrap();
}

#[test]
fn input_that_the_command_does_not_read_is_left_for_the_next() {
    let bench = Bench::with(&[("clang", "sleep 0.1")]);
    for flags in ["--output -", "-o -", "-MT - -c", "-Xclang -dependency-file -Xclang -", "-### -"]
    {
        let script = format!("printf 'a\\nb\\n' | {{ $RUN ./clang k.c {flags}; cat; }}");
        assert_eq!(same_output(&bench, &script), "a\nb\n", "{flags}");
    }
}

#[test]
fn a_script_needs_no_interpreter_line() {
    let script = r#"echo 'echo "$# $1"; exit 5' > plain; chmod +x plain
        $RUN ./plain 'a b' c; echo $?; PATH=$PWD:$PATH; $RUN plain; echo $?"#;
    assert_eq!(same_output(&Bench::with(&[]), script), "2 a b\n5\n0 \n5\n");
}

#[test]
fn a_stop_and_a_continue_are_passed_down() {
    use std::os::unix::process::CommandExt;
    let script =
        "trap 'echo stop' TSTP; trap 'exit 7' CONT; echo ready; while :; do sleep 0.05; done";
    let bench = Bench::with(&[("tool", script)]);
    // The system drops SIGTSTP in an orphaned group, which the test runner's may be.
    let mut launcher = bench.ldscope("run -- ./tool");
    let mut child = launcher.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "ready");
    send("TSTP", &child);
    let (_, state) =
        waitpid(Some(Pid::from_child(&child)), WaitOptions::UNTRACED).unwrap().unwrap();
    assert_eq!(state.stopping_signal(), Some(libc::SIGTSTP));
    assert_eq!(lines.next().unwrap().unwrap(), "stop");
    send("CONT", &child);
    assert_eq!(child.wait().unwrap().code(), Some(7));
}
