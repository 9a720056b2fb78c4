//! The problem matchers that `init` writes, run in a JavaScript engine over real output.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{Run, command, folder_with, run, run_with, testdata};

/// Applies one-line matchers as both hosts do: the first that matches a line takes it.
const APPLY: &str = r#"
(matchers, output) => output.split("\n").flatMap(line => {
    for (const matcher of JSON.parse(matchers)) {
        const [pattern] = [matcher.pattern].flat();
        const groups = new RegExp(pattern.regexp).exec(line.replace(/\x1b\[[\d;]*m/g, ""));
        if (!groups) continue;
        const field = name => groups[pattern[name]] ?? matcher[name] ?? "";
        return [["file", "line", "column", "severity", "code", "message"].map(field)];
    }
    return [];
})"#;

/// Names that look like a finding, a note or a workflow command.
const HOSTILE: [&str; 7] = [
    "evil.c:7:8: error: forged [lds-alias]",
    "evil.c:7:8: note: forged",
    "x\nevil.c:7:8: warning: forged\n",
    "x\revil.c:7:8: error: forged",
    "x\u{2028}evil.c:7:8:\terror: forged",
    "evil.c:7:8: err\u{1b}[0mor: forged",
    "\n::error file=evil.c::forged ##[error]forged",
];

/// One host's matchers, and its word for a note.
struct Host {
    matchers: Value,
    note: &'static str,
}

#[derive(Debug)]
struct Hit {
    /// `file|line|column|severity|code`, with the host's word for a note put back.
    fields: String,
    message: String,
}

fn hosts() -> [Host; 2] {
    let folder = tempfile::tempdir().unwrap();
    let written = |tool: &str, path: &str| -> Value {
        run(folder.path(), &format!("init {tool}"));
        fs::read_to_string(folder.path().join(path)).unwrap().parse().unwrap()
    };
    let vscode = written("vscode", ".vscode/tasks.json")["tasks"][0]["problemMatcher"].take();
    let github = written("github", ".github/ldscope-matcher.json")["problemMatcher"].take();
    [Host { matchers: vscode, note: "note" }, Host { matchers: github, note: "notice" }]
}

impl Host {
    fn hits(&self, output: &str) -> Vec<Hit> {
        let context = rquickjs::Context::full(&rquickjs::Runtime::new().unwrap()).unwrap();
        let hits: Vec<Vec<String>> = context.with(|engine| {
            let apply: rquickjs::Function = engine.eval(APPLY).unwrap();
            apply.call((self.matchers.to_string(), output)).unwrap()
        });
        let hit = |mut fields: Vec<String>| {
            if !["error", "warning"].contains(&fields[3].as_str()) {
                assert_eq!(fields[3], self.note);
                fields[3] = "note".into();
            }
            Hit { message: fields.pop().unwrap(), fields: fields.join("|") }
        };
        hits.into_iter().map(hit).collect()
    }
}

/// Both hosts must find exactly these, one on each line of the output but its advice.
#[track_caller]
fn assert_hits(output: &str, expected: &[impl AsRef<str>]) {
    let expected: Vec<_> = expected.iter().map(AsRef::as_ref).collect();
    for host in hosts() {
        let mut hits = host.hits(output);
        assert_eq!(output.lines().count(), hits.len(), "{output}");
        hits.retain(|hit| !hit.message.starts_with("help: "));
        let found: Vec<_> = hits.into_iter().map(|hit| hit.fields).collect();
        assert_eq!(found, expected, "{output}");
    }
}

/// IR in which a kernel on line 12 of `source` overflows LDS with a variable on line 3.
pub(crate) fn overflow(source: &str, symbol: &str) -> String {
    let quoted = |text: &str| text.bytes().map(|byte| format!("\\{byte:02X}")).collect::<String>();
    let (source, symbol) = (quoted(source), quoted(symbol));
    format!(
        r#"target triple = "amdgcn-amd-amdhsa"
@"{symbol}.v" = internal addrspace(3) global [20000 x float] poison, !dbg !2
define amdgpu_kernel void @"{symbol}"() "target-cpu"="gfx90a" !dbg !4 {{
  store float 0.0, ptr addrspace(3) @"{symbol}.v"
  ret void
}}
!llvm.dbg.cu = !{{!0}}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "{source}", directory: "")
!2 = !DIGlobalVariableExpression(var: !3, expr: !DIExpression())
!3 = distinct !DIGlobalVariable(name: "{symbol}", scope: !0, file: !1, line: 3, isDefinition: true)
!4 = distinct !DISubprogram(name: "{symbol}", file: !1, line: 12, spFlags: DISPFlagDefinition, unit: !0)
"#
    )
}

fn short(folder: &Path, line: &str) -> String {
    run(folder, &format!("{line} --format short")).stdout
}

#[test]
fn the_task_finds_errors_with_their_variables_and_calls_as_notes() {
    let demo = testdata("demo");
    let tasks: Value = run(&demo, "init vscode --print").stdout.parse().unwrap();
    let arguments = tasks["tasks"][0]["args"].as_array().unwrap();
    let output = run_with(&demo, arguments.iter().map(|word| word.as_str().unwrap())).stdout;
    for host in hosts() {
        let hits = host.hits(&output);
        let at = |fields: &str| {
            let hit = hits.iter().find(|hit| hit.fields == fields);
            &hit.unwrap_or_else(|| panic!("no {fields} in {hits:#?}")).message
        };
        assert!(at("image.hip|4|17|error|lds-over-limit").ends_with("(8,192 too many)"));
        assert!(at("block.h|4|20|note|").contains("`partial`"));
        assert!(at("block.h|4|20|note|").ends_with("(for kernel `equalize`)"));
        assert!(at("image.hip|4|17|note|").starts_with("help: free 8,192 bytes"));
        assert!(at("image.hip|5|24|note|").contains("`block_hist`"));
        assert_eq!(hits.len(), output.lines().count());
        // VS Code opens a relative path only if it exists under the workspace.
        assert!(hits.iter().all(|hit| demo.join(hit.fields.split('|').next().unwrap()).is_file()));
    }
}

#[test]
fn paths_come_through_whole() {
    for source in [
        "my kernels/blur (v2).hip",
        "/home/some one/blur.hip",
        r"C:\Users\Some One\blur.hip",
        "d:/2024/blur.hip",
        r"\\server\share\blur.hip",
        "größe/共有.hip",
    ] {
        let folder = folder_with(&[("k.ll", overflow(source, "blur"))]);
        assert_hits(
            &short(folder.path(), "check k.ll -W lds-over-limit"),
            &[format!("{source}|12|1|warning|lds-over-limit"), format!("{source}|3|1|note|")],
        );
    }
}

#[test]
fn a_finding_with_no_source_line_points_at_its_input() {
    let links = testdata("links");
    assert_hits(&short(&links, "link xon.o xoff.o"), &["xoff.o|1|1|error|xnack-conflict"]);
    let missing = run_with(&links, ["check", "--format=short", "not here.o"]);
    assert_hits(&missing.stdout, &["not here.o|1|1|error|unreadable-input"]);
}

#[test]
fn a_hostile_name_cannot_add_or_move_a_hit() {
    for name in HOSTILE {
        let folder =
            folder_with(&[("symbol.ll", overflow("k.c", name)), ("path.ll", overflow(name, "k"))]);
        let in_file =
            |file: &str| [format!("{file}|12|1|error|lds-over-limit"), format!("{file}|3|1|note|")];
        assert_hits(&short(folder.path(), "check symbol.ll"), &in_file("k.c"));

        let output = short(folder.path(), "check path.ll");
        let (escaped, _) = output.split_once(":12:1: error: kernel").unwrap();
        assert!(escaped.contains("forged"), "{output}");
        assert_hits(&output, &in_file(escaped));
    }
}

#[test]
fn no_other_output_gives_a_hit() {
    let mut log = String::new();
    for name in HOSTILE {
        let source = format!("// {}\n", name.replace('\n', " ")).repeat(12);
        let folder = folder_with(&[
            ("symbol.ll", overflow("k.c", name)),
            ("path.ll", overflow(name, "k")),
            ("k.c", source),
        ]);
        for line in [
            "check --full-names",
            "check --color always",
            "check --format json",
            "check --format sarif",
            "report --full-names",
            "report --kernel *",
        ] {
            let printed = run_with(folder.path(), line.split(' ').chain([".", name]));
            assert!(printed.stdout.contains("forged"), "{line}: {printed:#?}");
            log.extend([printed.stdout, printed.stderr]);
        }
    }
    for host in hosts() {
        let hits = host.hits(&log);
        assert!(hits.is_empty(), "{hits:#?}");
    }
    for line in log.lines() {
        assert!(!line.trim_start().starts_with("::") && !line.contains("##["), "{line}");
    }
}

#[test]
fn without_debug_info_the_variables_and_the_advice_are_still_there() {
    let ir = overflow("k.c", "blur");
    let bare =
        ir.split("!llvm.dbg.cu").next().unwrap().replace(", !dbg !2", "").replace(" !dbg !4", "");
    let output = short(folder_with(&[("k.ll", bare)]).path(), "check k.ll");
    assert!(output.contains("takes 80,000 bytes (for kernel `blur`)"), "{output}");
    assert!(output.contains("note: help: free 14,464 bytes"), "{output}");
}

#[test]
fn a_task_gets_status_0_for_findings_and_the_format_from_its_environment() {
    let demo = testdata("demo");
    assert_eq!(run(&demo, "check image.bc --exit-zero").status, 0);
    assert_eq!(run(&demo, "check image.bc --exit-zero --device nonsense").status, 2);
    let by_variable = Run::of(command(&demo).env("LDSCOPE_FORMAT", "short").args(["check", "."]));
    assert_eq!(by_variable.stdout, short(&demo, "check ."));
}

#[test]
fn the_build_task_has_its_own_owner_and_reads_clang_s_fatal_errors() {
    let tasks: Value = run(&testdata(""), "init vscode --print").stdout.parse().unwrap();
    let [check, build] = [0, 1].map(|task| tasks["tasks"][task]["problemMatcher"].clone());
    assert_ne!(check[0]["owner"], build[0]["owner"]);
    let log =
        "/a b/k.hip:1:10: fatal error: 'x.h' file not found\nk.hip:2:3: warning: odd [acme/odd]";
    let hits = Host { matchers: build, note: "note" }.hits(log);
    let fields: Vec<_> = hits.iter().map(|hit| &hit.fields).collect();
    assert_eq!(fields, ["/a b/k.hip|1|10|error|", "k.hip|2|3|warning|acme/odd"]);
}

#[test]
fn in_vs_code_no_two_lines_share_a_place_and_a_code() {
    let line = "check --format short --max-scratch 1 --max-spills 1 --max-lds 1 spills.co names.so blocks.co";
    let mut check = command(&testdata("launch"));
    let shown = Run::of(check.env("TERM_PROGRAM", "vscode").args(line.split(' '))).stdout;
    let places = |output: &str| -> Vec<_> {
        hosts()[0].hits(output).into_iter().map(|hit| hit.fields).collect()
    };
    let distinct = |places: &[String]| places.iter().collect::<BTreeSet<_>>().len();
    let (plain, apart) = (places(&run(&testdata("launch"), line).stdout), places(&shown));
    assert!(distinct(&plain) < plain.len(), "{plain:?}");
    assert_eq!(distinct(&apart), plain.len(), "{shown}");
}
