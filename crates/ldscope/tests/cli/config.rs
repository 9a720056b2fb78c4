//! `ldscope.toml`: its keys, its mistakes, and its stale entries.

use serde_json::json;

use crate::budgets::{message, module};
use crate::support::{Json, folder_with, json, run, testdata};

/// Runs a command beside this configuration, `a.ll` (`blur`) and `b.ll` (`scan`).
fn with_config(config: impl AsRef<[u8]>, line: &str) -> Json {
    let [a, b] = [("blur", 4_096), ("scan", 512)].map(|kernel| module("gfx90a", &[kernel]));
    let files = [("ldscope.toml", config.as_ref()), ("a.ll", a.as_bytes()), ("b.ll", b.as_bytes())];
    json(folder_with(&files).path(), line)
}

/// The same text as Windows editors and PowerShell save it.
pub(crate) fn windows_forms(text: &str) -> [Vec<u8>; 4] {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [crlf.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
}

#[test]
fn the_stored_file_opens_whole() {
    let config = "--config stored/every-key.toml";
    let found = json(&testdata(""), &format!("check {config}"));
    let mut codes = vec!["error[code-object-too-new]"; 2];
    codes.push("error[unused-allowance]");
    codes.extend(["warning[over-budget]"; 4]);
    assert_eq!(found.codes(), codes);
    let messages: Vec<_> = found.diagnostics().iter().map(message).collect();
    let bounds = ["(33,792 static + 1,024 dynamic)", "is 32 (", "is 4 (", "is at least 3"];
    for (message, bound) in messages[3..].iter().zip(bounds) {
        assert!(message.contains(bound), "{message}");
    }

    let flags = "--device gfx90a,MI300X --mcpu gfx942 --strategy module --llvm 19 --device-asan \
                 --dynamic-lds 16 --dynamic-lds blur=1K --dynamic-lds conv*=1K";
    let inputs = "stored/new.bc cases/debug-only/red_O0.bc intel/slm.spv";
    let report = |how| json(&testdata(""), &format!("report {inputs} {how}")).document;
    assert_eq!(report(config), report(flags));
    assert_ne!(report(config), report("--no-config"));
}

#[test]
fn budgets_at_the_top_are_for_all_kernels() {
    let budgets = "max-lds = '1K'\nmax-scratch = 64\nmax-spills = 8\nmin-occupancy = 2";
    let binary = std::fs::read(testdata("stored/new.hipfb")).unwrap();
    let folder = folder_with(&[("ldscope.toml", budgets.as_bytes()), ("new.hipfb", &binary)]);
    assert_eq!(json(folder.path(), "check .").codes(), ["error[over-budget]"; 4]);
}

#[test]
fn each_mistake_has_its_line_and_a_way_out() {
    for (config, line, advice) in [
        ("\nmax-ldss = 1", 2, "did you mean `max-lds`?"),
        ("max_lds = 1", 1, "did you mean `max-lds`?"),
        ("device = 'gfx90a'", 1, "did you mean `devices`?"),
        ("zzz = 1", 1, "the keys are `schema`, `inputs`"),
        ("\n[[kernels]]\npattern = 'a'", 2, "did you mean `kernel`?"),
        ("[[kernel]]\npatern = 'a'", 2, "in `[[kernel]]`; did you mean `pattern`?"),
        ("\n[[kernel]]\nmax-lds = 1", 2, "needs `pattern`"),
        ("[[kernel]]\npattern = []", 2, "names no kernel"),
        ("[[kernel]]\npattern = 'a'\nllvm = 19", 3, "belongs above the first `[` header"),
        ("[rules]\nllvm = 19", 2, "belongs above the first `[` header"),
        ("[rules]\nlds-overlimit = 'warn'", 2, "did you mean `lds-over-limit`?"),
        ("[rules]\nlds-alias = 'error'", 2, "`allow`, `warn` and `deny`"),
        ("[[allow]]\nrule = 'overbudget'\nkernel = 'a'", 2, "did you mean `over-budget`?"),
        ("[[allow]]\nrule = 'over-budget'", 1, "needs `kernel`"),
        ("devices = [\n'gfx90a',\n'MI300Z']", 3, "MI300"),
        ("devices = [942]", 1, "must be a string, not a number"),
        ("max-lds = true", 1, "must be a whole number, not a boolean"),
        ("max-lds = -1", 1, "`-1` is not a size"),
        ("max-lds = 99999999999999999999999999999999999999999", 1, "is not a size"),
        ("max-spills = '1K'", 1, "is not a count"),
        ("rules = 1", 1, "must be a table"),
        ("llvm = 3", 1, "from 14 on"),
        ("inputs = ['']", 1, "cannot be empty"),
        ("llvm = 19\nllvm = 22", 2, "not valid TOML"),
        ("new-key = 1\nschema = 2", 2, "needs a newer ldscope"),
    ] {
        let found = with_config(config, "check a.ll");
        let mistake = found.only("unreadable-input");
        assert_eq!(found.status, 2);
        assert!(message(mistake).contains(advice), "{config}: {mistake}");
        assert_eq!(mistake["location"]["file"], "ldscope.toml");
        assert_eq!(mistake["location"]["line"], line, "{config}");
    }
    let latin1 = with_config(b"\n# gr\xf6\xdfe", "check a.ll");
    assert_eq!(latin1.only("unreadable-input")["location"]["line"], 2);
}

#[test]
fn no_cut_or_changed_byte_gives_a_crash() {
    let whole = std::fs::read(testdata("stored/every-key.toml")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let cuts = (0..whole.len()).map(|length| whole[..length].to_vec());
    let changes = (0..whole.len())
        .map(|at| [&whole[..at], &[b"[]\"=\n.\xff0-"[at % 9]], &whole[at + 1..]].concat());
    for config in cuts.chain(changes).chain([format!("a = {}", "[".repeat(100_000)).into()]) {
        std::fs::write(folder.path().join("ldscope.toml"), config).unwrap();
        let checker = ldscope::Checker::new(ldscope::Options::default());
        // The inputs are not there, so even a sound file gives an error.
        assert_eq!(checker.check_project(folder.path()).exit_status(), 2);
    }
}

#[test]
fn it_reads_the_same_as_windows_saves_it() {
    for config in ["max-lds = '1K'\n[[allow]]\nrule = 'lds-alias'\nkernel = 'x'\n", "lvm = 1\n"] {
        let plain = with_config(config, "check a.ll");
        assert_ne!(plain.status, 0);
        for saved in windows_forms(config) {
            assert_eq!(with_config(saved, "check a.ll").document, plain.document);
        }
    }
}

#[test]
fn flags_win() {
    let config = "[rules]\nover-budget = 'warn'\n[[kernel]]\npattern = 'blur'\nmax-lds = '1K'";
    let codes = |flags| with_config(config, &format!("check a.ll {flags}")).codes();
    assert_eq!(codes(""), ["warning[over-budget]"]);
    assert_eq!(codes("-D over-budget"), ["error[over-budget]"]);
    for flags in ["--max-lds 4K", "--max-lds bl*=4K", "--no-config"] {
        assert_eq!(codes(flags), [""; 0], "{flags}");
    }
    let report = with_config("mcpu = 'gfx942'", "report a.ll --mcpu gfx950");
    assert_eq!(report.document["objects"][0]["target"], "gfx950");
}

#[test]
fn a_named_file_must_be_there() {
    let found = with_config("", "check a.ll --config other.toml");
    assert_eq!(found.status, 2);
    assert!(message(found.only("unreadable-input")).contains("other.toml: no such file"));
}

#[test]
fn stale_entries_are_told_only_when_everything_is_checked() {
    let config = "inputs = ['*.ll']
        [[kernel]]
        pattern = 'sacn'
        max-lds = 1
        dynamic-lds = 1
        [[allow]]
        rule = 'over-budget'
        kernel = 'blur'
        [[allow]]
        rule = 'undefined-device-symbol'
        kernel = 'blur'";
    for line in ["check", "check .", "check b.ll ./a.ll"] {
        let found = with_config(config, line);
        assert_eq!(found.status, 0);
        assert_eq!(found.only("unmatched-pattern")["location"]["line"], 3);
        assert_eq!(found.only("unmatched-pattern")["help"], json!(["did you mean `scan`?"]));
        assert_eq!(found.only("unused-allowance")["location"]["line"], 8);
    }
    for line in ["check a.ll", "link b.ll", "check a.ll --dynamic-lds scan=1"] {
        assert_eq!(with_config(config, line).codes(), [""; 0], "{line}");
    }
    for line in ["check -A over-budget", "check --max-lds blur=1"] {
        assert_eq!(with_config(config, line).codes(), ["warning[unmatched-pattern]"], "{line}");
    }
}

#[test]
fn a_bad_file_stops_a_report_but_not_a_build_or_the_help() {
    let folder =
        folder_with(&[("ldscope.toml", "lvm = 1"), ("a.ll", &module("gfx90a", &[("k", 1)]))]);
    for line in ["report a.ll", "diff a.ll a.ll"] {
        let stopped = run(folder.path(), line);
        assert_eq!((stopped.status, &*stopped.stdout), (2, ""));
        assert!(stopped.stderr.contains("1 │ lvm = 1"), "{stopped:?}");
    }
    let build = cfg!(unix).then_some("run -- true");
    for line in build.into_iter().chain(["explain over-budget"]) {
        let warned = run(folder.path(), line);
        assert_eq!(warned.status, 0);
        assert!(warned.stderr.starts_with("warning"), "{warned:?}");
    }
}
