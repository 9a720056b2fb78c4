//! What `check` finds when it is given no path, and the same from the library.

use std::path::Path;

use ldscope::{Checker, Context, Diagnostic, Options, Rule, Severity};

use crate::budgets::{message, module};
use crate::support::{Run, command, folder_with, json, testdata};

/// A project in which each of `files` has one kernel, named after the file's position.
fn project(config: Option<&str>, files: &[&str]) -> tempfile::TempDir {
    let code = |index| module("gfx90a", &[(format!("k{index}"), 8)]);
    let mut all: Vec<_> =
        files.iter().enumerate().map(|(index, &name)| (name, code(index))).collect();
    all.extend(config.map(|config| ("ldscope.toml", config.to_owned())));
    all.extend(["Cargo.toml", "src/lib.rs", "out/notes.txt"].map(|name| (name, "text".to_owned())));
    folder_with(&all)
}

/// The kernels that are checked, sorted, or else what is said.
fn checked(folder: &Path, target_folder: Option<&str>) -> Result<String, Run> {
    let mut check = command(folder);
    check.env_remove("CARGO_TARGET_DIR").env_remove("CARGO_BUILD_TARGET_DIR");
    check.args(["check", "--max-lds", "0", "--format", "json"]);
    let run = Run::of(check.envs(target_folder.map(|path| ("CARGO_TARGET_DIR", path))));
    if run.status != 1 {
        return Err(run);
    }
    let document: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let mut kernels: Vec<String> =
        serde_json::from_value(document["diagnostics"][0]["kernels"].clone()).unwrap();
    kernels.sort();
    Ok(kernels.join(" "))
}

#[test]
fn inputs_start_from_the_file_wherever_the_command_runs() {
    let files = ["a.ll", "out/b.ll", "out/deep/c.ll", "out/.old/d.ll", "lib/x/e.o", "f[1].ll"];
    for (inputs, kernels) in [
        ("'a.ll'", "k0"),
        ("['lib', 'f[1].ll']", "k4 k5"),
        ("['out/*.*']", "k1"),
        ("['./**/?.ll', 'a.ll']", "k0 k1 k2"),
        (r"['out\deep\c.ll']", "k2"),
    ] {
        let folder = project(Some(&format!("inputs = {inputs}")), &files);
        for inside in ["", "out/deep"] {
            assert_eq!(checked(&folder.path().join(inside), None).unwrap(), kernels, "{inputs}");
        }
    }
}

#[test]
fn an_input_that_gives_nothing_is_an_error() {
    for (inputs, cause) in [
        ("['a.ll', 'gone.ll']", "`gone.ll` does not exist"),
        ("['a.ll', 'out/*.so']", "`out/*.so` matches no file"),
        ("['a.ll', 'out/notes.txt']", "has no GPU code"),
        ("['out']", "nothing to check: there is no GPU code in out"),
    ] {
        let found = json(project(Some(&format!("inputs = {inputs}")), &["a.ll"]).path(), "check");
        assert_eq!(found.status, 2);
        assert!(message(found.only("unreadable-input")).contains(cause), "{found:?}");
    }
}

#[test]
fn without_inputs_cargo_s_final_amdgpu_outputs_are_checked() {
    let files = [
        "target/amdgcn-amd-amdhsa/release/kernels.elf",
        "target/amdgcn-amd-amdhsa/debug/examples/demo.elf",
        "target/gpu/amdgcn-amd-amdhsa/release/nested.elf",
        "elsewhere/amdgcn-amd-amdhsa/release/kernels.elf",
        "target/amdgcn-amd-amdhsa/debug/examples/demo-0123456789abcdef.elf",
        "target/amdgcn-amd-amdhsa/release/deps/kernels.elf",
        "target/amdgcn-amd-amdhsa/release/incremental/part.bc",
        "target/amdgcn-amd-amdhsa/release/libhelpers.rlib",
        "target/x86_64-unknown-linux-gnu/release/host",
        "target/release/host",
    ];
    for config in [None, Some("llvm = 22")] {
        let folder = project(config, &files);
        assert_eq!(checked(folder.path(), None).unwrap(), "k0 k1 k2");
        assert_eq!(checked(&folder.path().join("src"), None).unwrap(), "k0 k1 k2");
        assert_eq!(checked(folder.path(), Some("elsewhere")).unwrap(), "k3");
    }
    for unbuilt in [&files[5..], &[]] {
        let nothing = checked(project(None, unbuilt).path(), None).unwrap_err();
        assert_eq!(nothing.status, 2);
        assert!(nothing.stdout.contains("nothing to check"), "{nothing:?}");
    }
}

#[test]
fn a_rule_from_outside_takes_levels_and_allowances_like_any_other() {
    fn each_kernel(context: &Context) -> Vec<Diagnostic> {
        let kernels = context.facts.objects.iter().flat_map(|object| &object.kernels);
        let names = kernels.map(|kernel| context.name(&kernel.symbol));
        names.map(|name| context.diagnostic(&name).kernels([name])).collect()
    }
    let config = "inputs = '*.ll'\nrules.mine = 'warn'\nallow = [{ rule = 'mine', kernel = 'k0' }]";
    let folder = project(Some(config), &["a.ll", "b.ll"]);
    let rule = Rule::new("mine", Severity::Error, "Any kernel.", each_kernel);
    let outcome = Checker::new(Options::default()).with_rule(rule).check_project(folder.path());
    let found: Vec<_> = outcome.diagnostics.iter().map(|d| (d.severity, &*d.message)).collect();
    assert_eq!(found, [(Severity::Warning, "k1")]);
    assert_eq!(Checker::new(Options::default()).check_project(folder.path()).exit_status(), 2);
}

#[test]
fn a_rule_from_outside_gets_an_anchor_and_a_whole_summary() {
    fn each_file(context: &Context) -> Vec<Diagnostic> {
        let files = context.facts.objects.iter().map(|object| object.origin.file_name());
        files.map(|file| context.diagnostic("found").inputs([file])).collect()
    }
    let rule = Rule::new("mine", Severity::Error, "Any file\nat all.\n\nMore.", each_file);
    let archive = testdata("shipped/helpers_new.a");
    let outcome = Checker::new(Options::default()).with_rule(rule).check([&archive]);
    assert_eq!(outcome.diagnostics[0].anchor.as_deref(), archive.to_str());
    let mut sarif = Vec::new();
    outcome.write(&mut sarif, ldscope::Format::Sarif, Default::default()).unwrap();
    assert!(String::from_utf8(sarif).unwrap().contains("\"Any file at all.\""));
}

#[test]
fn a_rule_whose_code_is_taken_is_refused() {
    let rule = Rule::new("lds-over-limit", Severity::Error, "Mine.", |_| unreachable!());
    let checker = Checker::new(Options::default()).with_rule(rule);
    let outcome = checker.check([testdata("amdgpu/cov5.hsaco")]);
    assert_eq!(outcome.exit_status(), 2);
    assert!(outcome.diagnostics[0].message.contains("`lds-over-limit`"));
}
