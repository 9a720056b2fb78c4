//! Paths that are no plain file, and output that cannot be written.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::bad_input::complaint;
use crate::support::{Run, command, folder_with, json, run, testdata};

const COMMANDS: [&str; 3] = ["check", "link", "report"];

/// Runs a line of `sh`, in which `"$0"` is the program.
pub(crate) fn shell(folder: &Path, line: &str) -> Run {
    Run::of(Command::new("sh").current_dir(folder).args([
        "-c",
        line,
        env!("CARGO_BIN_EXE_ldscope"),
    ]))
}

/// A thin archive that names one file `count` times.
pub(crate) fn thin_archive(member: &str, count: usize) -> String {
    let header = |name: &str, size: usize| format!("{name:48}{size:<10}`\n");
    let names = format!("{member}/\n{}", "\n".repeat(member.len() % 2));
    format!("!<thin>\n{}{names}{}", header("//", names.len()), header("/0", 8).repeat(count))
}

/// An offload bundle with one entry.
pub(crate) fn bundle(id: &str, entry: &[u8]) -> Vec<u8> {
    let fields = [1, 56 + id.len(), entry.len(), id.len()].map(|n| (n as u64).to_le_bytes());
    [b"__CLANG_OFFLOAD_BUNDLE__", fields.as_flattened(), id.as_bytes(), entry].concat()
}

/// A folder whose `k.ll` has one kernel, `run`, and one `lds-alias` warning.
fn with_kernel() -> tempfile::TempDir {
    folder_with(&[("k.ll", fs::read(testdata("rules/alias.ll")).unwrap())])
}

fn with_oddities() -> tempfile::TempDir {
    let folder = with_kernel();
    fs::write(folder.path().join("empty"), "").unwrap();
    for (link, target) in
        [("dangling", "gone"), ("loop", "loop"), ("up", "."), ("zero", "/dev/zero")]
    {
        symlink(target, folder.path().join(link)).unwrap();
    }
    assert_eq!(shell(folder.path(), "mkfifo pipe").status, 0);
    folder
}

#[test]
fn a_named_path_that_is_no_input_says_what_it_is() {
    let folder = with_oddities();
    for (name, cause) in [
        ("absent", "no such file or folder"),
        ("empty", "it is an empty file"),
        ("dangling", "it is a link to gone, which does not exist"),
        ("loop", "too many levels of symbolic links"),
        ("zero", "it is a device, not a file"),
        ("k.ll/x", "not a directory"),
    ] {
        for command in COMMANDS {
            let output = json(folder.path(), &format!("{command} {name} k.ll"));
            assert_eq!(output.status, 2);
            assert!(complaint(&output, name).ends_with(cause), "{output:?}");
        }
    }
}

#[test]
fn a_device_is_no_log_or_setting_either() {
    let folder = with_oddities();
    for line in ["explain zero", "diff zero k.ll", "check k.ll --config zero", "link @zero"] {
        let refused = shell(folder.path(), &format!(r#"ulimit -t 20; "$0" {line} 2>&1"#));
        assert!(refused.status == 2 && refused.stdout.contains("it is a device"), "{refused:?}");
    }
}

#[test]
fn in_a_folder_they_are_passed_over() {
    let output = json(with_oddities().path(), "check .");
    assert_eq!((output.status, output.codes()), (0, vec!["warning[lds-alias]".to_owned()]));
}

#[test]
fn pipes_and_standard_input_are_read() {
    let folder = with_oddities();
    for (command, expected) in COMMANDS.into_iter().zip(["[lds-alias]", "[lds-alias]", "run"]) {
        for line in [
            format!(r#"cat k.ll | "$0" {command} -"#),
            format!(r#""$0" {command} - <k.ll"#),
            format!(r#"cat k.ll | "$0" {command} /dev/stdin"#),
            format!(r#"cat k.ll >pipe & "$0" {command} pipe"#),
        ] {
            let piped = shell(folder.path(), &line);
            assert!(piped.status == 0 && piped.stdout.contains(expected), "{line}: {piped:?}");
        }
    }
    let closed = shell(folder.path(), r#""$0" check - <&-"#);
    assert!(closed.status == 2 && closed.stdout.contains("<stdin>"), "{closed:?}");
}

#[test]
fn a_file_called_dash_is_not_standard_input_unless_the_user_says_so() {
    let folder = with_kernel();
    fs::rename(folder.path().join("k.ll"), folder.path().join("-")).unwrap();
    assert_eq!(json(folder.path(), "check .").only("lds-alias")["inputs"][0], "./-");
    fs::write(folder.path().join("thin.a"), thin_archive("-", 1)).unwrap();
    assert_eq!(json(folder.path(), "check thin.a").only("lds-alias")["inputs"][0], "thin.a(-)");
}

#[test]
fn a_thin_archive_cannot_name_a_pipe_or_device() {
    let folder = with_oddities();
    for member in ["pipe", "zero", "/dev/stdin"] {
        fs::write(folder.path().join("thin.a"), thin_archive(member, 1)).unwrap();
        let output = json(folder.path(), "check thin.a");
        assert!(complaint(&output, "thin.a").ends_with("not a regular file"), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_under_proc_is_as_empty_as_it_claims() {
    let output = json(&testdata(""), "check /proc/self/maps");
    assert!(complaint(&output, "/proc/self/maps").ends_with("an empty file"));
}

#[test]
fn a_folder_or_file_without_permission_is_reported() {
    const NOBODY: u32 = 65534;
    let folder = with_kernel();
    let set_up = r#"mkdir shut; cp k.ll shut.ll; cp "$0" .; chmod -R a+rX .; chmod 0 shut shut.ll"#;
    assert_eq!(shell(folder.path(), set_up).status, 0);
    let mut command = Command::new(folder.path().join("ldscope"));
    command.current_dir(folder.path()).args(["check", ".", "--format", "short"]);
    // Permissions do not stop root, so root runs the copy as someone else.
    if fs::read_dir(folder.path().join("shut")).is_ok() {
        command.uid(NOBODY).gid(NOBODY);
    }
    let checked = Run::of(&mut command);
    shell(folder.path(), "chmod u+rwx shut");
    assert_eq!(checked.status, 2);
    for said in ["shut: permission denied", "shut.ll: permission denied", "[lds-alias]"] {
        assert!(checked.stdout.contains(said), "{checked:?}");
    }
}

/// Other systems refuse such names.
#[cfg(target_os = "linux")]
#[test]
fn a_path_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let (folder, name) = (with_kernel(), std::ffi::OsStr::from_bytes(b"caf\xe9.ll"));
    fs::rename(folder.path().join("k.ll"), folder.path().join(name)).unwrap();
    for command in COMMANDS {
        let arguments = [command.as_ref(), name, "--format=json".as_ref()];
        let named = crate::support::run_with(folder.path(), arguments);
        assert!(named.status == 0 && named.stdout.contains(r#""caf\\xe9.ll""#), "{named:?}");
    }
    assert!(run(folder.path(), "check . --format short").stdout.starts_with(r"caf\xe9.ll:4:1: "));
}

#[test]
fn a_reader_that_has_gone_changes_nothing() {
    for (line, status) in [("check .", 1), ("check . --format json", 1), ("report .", 0), ("-h", 0)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = command(&testdata("demo"));
        let ended = Run::of(command.args(line.split(' ')).stdout(Stdio::from(writer)));
        assert_eq!((ended.status, &*ended.stderr), (status, ""), "{line}");
    }
    assert_eq!(shell(&testdata("demo"), r#""$0" check . >&- 2>&-"#).status, 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = with_kernel();
    for line in ["check k.ll", "report k.ll", "explain", "man", "completions bash", "--help"] {
        let full = shell(folder.path(), &format!(r#""$0" {line} >/dev/full"#));
        assert_eq!(full.status, 2, "{line}");
        assert!(full.stderr.contains("cannot write the output: No space left"), "{line}: {full:?}");
    }
    assert_eq!(shell(folder.path(), r#""$0" check k.ll >/dev/full 2>&1"#).status, 2);
}
