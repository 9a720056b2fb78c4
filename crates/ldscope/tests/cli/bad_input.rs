//! Cut, damaged and oddly saved files of every format.

use std::fs;

use ldscope::{Checker, Format, Options, Terminal};

use crate::support::{Json, folder_with, json, run, testdata};

/// One fixture of each format.
const FORMATS: [&str; 21] = [
    "amdgpu/cov2.hsaco",
    "amdgpu/lines_dwarf5.o",
    "amdgpu/variables_22_O2.hsaco",
    "cases/function-pointer/ops.bc",
    "containers/compressed.obj",
    "containers/gnu.a",
    "containers/host_bitcode.o",
    "containers/package.whl",
    "containers/plain.hipfb",
    "containers/rdc_new.o",
    "containers/rdc_old.o",
    "containers/two_bundles.dll",
    "containers/two_bundles.so",
    "containers/v3.hipfb",
    "intel/big_tgllp.zebin",
    "intel/blur_debug.spv",
    "intel/slm_fat",
    "intel/slm_tgllp.legacy",
    "ir/llvm22/reduce-O2-g.ll",
    "iree/hip_gfx1100_unzipped.vmfb",
    "iree/hip_gfx942.vmfb",
];

/// A sound file with a warning in it.
const NEIGHBOUR: &str = "rules/alias.ll";

fn fixture(path: &str) -> Vec<u8> {
    fs::read(testdata(path)).unwrap()
}

/// Copies of each format that `spoil` has changed, named so that only content tells the format.
fn spoilt(copies: usize, mut spoil: impl FnMut(&mut Vec<u8>)) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for path in FORMATS {
        for copy in 0..copies {
            let mut bytes = fixture(path);
            spoil(&mut bytes);
            files.push((format!("{}-{copy}", path.replace('/', "-")), bytes));
        }
    }
    files
}

fn folder_of(files: &[(String, Vec<u8>)]) -> tempfile::TempDir {
    let mut files: Vec<_> = files.iter().map(|(name, bytes)| (&**name, bytes.clone())).collect();
    files.push(("sound", fixture(NEIGHBOUR)));
    folder_with(&files)
}

/// The message of the first `unreadable-input` about this file, or something in it.
pub(crate) fn complaint<'a>(output: &'a Json, file: &str) -> &'a str {
    let is_about = |found: &&serde_json::Value| {
        let input = found["inputs"][0].as_str().unwrap_or_default();
        found["code"] == "unreadable-input" && input.split('(').next() == Some(file)
    };
    let found = output.diagnostics().iter().find(is_about);
    found.unwrap_or_else(|| panic!("{file} in {:#}", output.document))["message"].as_str().unwrap()
}

#[test]
fn a_cut_file_is_reported_with_its_place_and_the_rest_are_still_read() {
    let mut random = fastrand::Rng::with_seed(6);
    // The last bytes of some formats are padding, and the first of text IR are a whole module.
    let files =
        spoilt(4, |bytes| bytes.truncate(random.usize(bytes.len() / 4..bytes.len() * 9 / 10)));
    let folder = folder_of(&files);
    let names: Vec<_> = files.iter().map(|(name, _)| &**name).collect();
    let names = names.join(" ");

    for line in ["check .".to_owned(), "report .".to_owned(), format!("link {names} sound")] {
        let output = json(folder.path(), &line);
        assert_eq!(output.status, 2);
        // lld takes no Intel code, so `link` refuses it unread.
        let is_read = |name: &str| !(line.starts_with("link") && name.starts_with("intel"));
        for (name, _) in files.iter().filter(|(name, _)| is_read(name)) {
            let message = complaint(&output, name);
            assert!(message.starts_with(&format!("cannot read {name}")), "{message}");
            assert!(message.contains("at byte ") || message.contains("at line "), "{message}");
        }
        match &line[..5] {
            "check" => assert_eq!(output.only("lds-alias")["inputs"][0], "sound"),
            "repor" => assert!(output.kernels().iter().any(|kernel| kernel["symbol"] == "run")),
            _ => {}
        }
    }
    assert!(!run(folder.path(), "check .").stdout.contains("no problems"));
    for (name, bytes) in &files {
        assert!(fs::read(folder.path().join(name)).unwrap() == *bytes, "{name} was changed");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files.len() + 1);
}

#[test]
fn no_mutation_stops_a_command() {
    let copies = std::env::var("MUTATION_ROUNDS").map_or(12, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(7);
    let files = spoilt(copies, |bytes| {
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len() - 8);
            let value = [0, 0xff, b'9', random.u8(..)][random.usize(..4)];
            bytes[at..at + [1, 1, 4, 8][random.usize(..4)]].fill(value);
        }
    });
    let folder = folder_of(&files);

    let checked = json(folder.path(), "check . --dynamic-lds 64K --device mi300x,pvc");
    assert_eq!(checked.status, 2);
    let unreadable = checked.codes().iter().filter(|code| code.contains("unreadable")).count();
    assert!((files.len() / 10..files.len()).contains(&unreadable), "{unreadable}");
    let report = run(folder.path(), "report . --kernel * --all");
    assert!(report.status == 2 && report.stdout.contains("`run`"), "{report:?}");

    let checker = Checker::new(Options::default());
    for (name, _) in &files {
        let outcome = checker.link([folder.path().join(name), folder.path().join("sound")]);
        outcome.write(&mut Vec::new(), Format::Human, Terminal::default().width(80)).unwrap();
        assert!(!outcome.diagnostics.is_empty(), "{name}");
    }
}

#[test]
fn a_damaged_bundle_in_host_ir_is_not_passed_over() {
    let host = "target triple = \"x86_64-pc-linux-gnu\"\n\
                @llvm.embedded.object = private constant [4 x i8] c\"junk\"";
    let output = json(folder_with(&[("host.ll", host)]).path(), "check .");
    assert!(complaint(&output, "host.ll").ends_with("has lost its magic"));
}

#[test]
fn text_ir_reads_the_same_with_a_byte_order_mark_or_crlf() {
    let text = String::from_utf8(fixture("rules/ambiguous.ll")).unwrap();
    let shown = |text: &str| {
        let folder = folder_with(&[("k", text)]);
        ["check k --strategy kernel", "report k --format json"].map(|line| {
            let run = run(folder.path(), line);
            (run.status, run.stdout)
        })
    };
    let plain = shown(&text);
    assert!(plain[0].1.contains("3 │ @slots = internal"), "{plain:?}");
    let crlf = text.replace('\n', "\r\n");
    for saved in [format!("\u{feff}{text}"), format!("\u{feff}{crlf}"), crlf] {
        assert_eq!(shown(&saved), plain);
    }
}

#[test]
fn text_ir_in_utf16_is_told_how_to_save_it() {
    let text = String::from_utf8(fixture(NEIGHBOUR)).unwrap();
    for text in [format!("\u{feff}{text}"), text] {
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = text.encode_utf16().flat_map(unit).collect();
            let output = json(folder_with(&[("k", bytes)]).path(), "check .");
            assert!(complaint(&output, "k").ends_with("saved as UTF-16; save it as UTF-8"));
        }
    }
}

#[test]
fn a_syntax_error_shows_its_line() {
    let text = "define amdgpu_kernel void @k() {\r\n  store i8 0 ptr null\r\n  ret void\r\n}\r\n";
    let folder = folder_with(&[("k.ll", text)]);
    let human = run(folder.path(), "check k.ll");
    assert!(human.status == 2 && human.stdout.contains("2 │ store i8 0 ptr null\n"), "{human:?}");
    let short = run(folder.path(), "check k.ll --format short").stdout;
    assert!(short.starts_with("k.ll:2:14: error: cannot read k.ll: expected `,`"), "{short}");
}
