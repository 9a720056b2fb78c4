//! Every command, with the example's rule added through `cli::run_with`.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::LazyLock;

use ldscope::{Rule, Severity};
use serde_json::{Value, json as value};

use crate::support::{Json, Run, folder_with, json, testdata};

const CODE: &str = "acme/hidden-lds";
const TWINS: &str = "cases/debug-only/red_O0.bc";

/// Runs `examples/custom_rule.rs`, which `cargo test` builds unless it is given a target.
fn example(folder: &Path, line: &str) -> Run {
    static PROGRAM: LazyLock<std::path::PathBuf> = LazyLock::new(|| {
        let program = Path::new(env!("CARGO_BIN_EXE_ldscope")).with_file_name("examples");
        program.join(format!("custom_rule{}", std::env::consts::EXE_SUFFIX))
    });
    assert!(PROGRAM.exists(), "run `cargo build --examples`, or `cargo test` without a target");
    Run::of(Command::new(&*PROGRAM).current_dir(folder).args(line.split_whitespace()))
}

fn example_json(folder: &Path, line: &str) -> Json {
    let run = example(folder, &format!("{line} --format json"));
    Json { status: run.status, document: serde_json::from_str(&run.stdout).unwrap() }
}

fn own(found: &Json) -> Vec<&Value> {
    found.diagnostics().iter().filter(|found| found["code"] == CODE).collect()
}

fn project(config: &str) -> tempfile::TempDir {
    let code = std::fs::read(testdata(TWINS)).unwrap();
    folder_with(&[("red.bc", code), ("ldscope.toml", config.into())])
}

#[test]
fn an_added_rule_sees_variables_and_call_paths() {
    let found = example_json(&testdata(""), &format!("check {TWINS}"));
    let own = own(&found);
    assert_eq!(own.len(), 4, "two variables in each of two kernels");
    let steps = own[0]["flows"][0]["steps"].as_array().unwrap().iter();
    let steps: Vec<_> = steps.map(|step| &step["text"]).collect();
    assert_eq!(value!(steps), value!(["fast_sum", "reduce", "exchange<double>"]));
    assert_eq!(
        (&own[0]["kernels"], &own[0]["targets"]),
        (&value!(["_Z8fast_sumPf"]), &value!(["gfx90a"]))
    );
}

#[test]
fn flags_and_the_file_set_its_level_and_allowances() {
    let config = format!(
        "rules = {{ '{CODE}' = 'deny', lds-over-limit = 'allow' }}\n\
         allow = [{{ rule = '{CODE}', kernel = 'fast_sum' }}]"
    );
    let folder = project(&config);
    for command in ["check", "link"] {
        let found = example_json(folder.path(), &format!("{command} red.bc"));
        assert_eq!((found.status, own(&found).len()), (1, 2), "{command}");
    }
    for (flag, status, count) in [("-W", 0, 2), ("-A", 0, 0)] {
        let found = example_json(folder.path(), &format!("check red.bc {flag} {CODE}"));
        assert_eq!((found.status, own(&found).len()), (status, count), "{flag}");
    }
    let typo = example_json(folder.path(), "check red.bc -A acme/hiden-lds");
    assert_eq!(typo.only("unknown-rule")["help"], value!([format!("did you mean `{CODE}`?")]));
}

#[test]
fn explain_and_sarif_know_it() {
    let folder = project("");
    assert!(example(folder.path(), "explain").stdout.contains(CODE));
    let explained = example(folder.path(), &format!("explain {CODE} red.bc")).stdout;
    assert!(
        explained.contains("pass the helper a pointer.") && explained.contains("warning[acme/")
    );
    let sarif: Value =
        serde_json::from_str(&example(folder.path(), "check red.bc --format sarif").stdout)
            .unwrap();
    let rules = sarif["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(rules.iter().any(|rule| rule["id"] == CODE));
}

#[cfg(unix)]
#[test]
fn the_launcher_runs_it() {
    let folder = project("rules.lds-over-limit = 'allow'");
    std::fs::write(folder.path().join("compile"), "cp red.bc \"$2\"").unwrap();
    let ran = example(folder.path(), "run --format short -- sh compile -o out.bc");
    assert!(ran.status == 0 && ran.stderr.contains(&format!("[{CODE}]")), "{ran:#?}");
}

#[test]
fn the_plain_program_passes_over_it_and_keeps_the_rest() {
    let config = format!(
        "rules = {{ '{CODE}' = 'deny', lds-over-limit = 'warn' }}\n\
         allow = [{{ rule = '{CODE}', kernel = '*' }}]\ninputs = 'red.bc'"
    );
    let found = json(project(&config).path(), "check");
    assert_eq!(found.codes(), ["warning[lds-over-limit]", "note[unknown-rule]"]);
    assert_eq!((found.status, &found.only("unknown-rule")["location"]["line"]), (0, &value!(1)));
    assert_eq!(json(project("rules.hidden-lds = 'deny'").path(), "check red.bc").status, 2);
}

#[test]
fn a_code_that_is_taken_stops_the_command() {
    let rule = |code| Rule::new(code, Severity::Error, "Mine.", |_| Vec::new());
    for codes in [["acme/a", "acme/a"], ["acme/a", "lds-alias"], ["acme/a", "warnings"]] {
        assert_eq!(ldscope::cli::run_with(codes.map(rule), ["man"]), ExitCode::from(2));
    }
}
