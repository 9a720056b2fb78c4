//! Colour, quiet and the `report` table.

use crate::support::{Run, command, json, run, testdata};

fn has_color(flags: &str, variables: &[(&str, &str)]) -> bool {
    let mut command = command(&testdata("demo"));
    command.args(["check", "."]).args(flags.split_whitespace()).envs(variables.iter().copied());
    Run::of(&mut command).stdout.contains('\x1b')
}

#[test]
fn color_follows_the_pipe_the_environment_and_the_flag() {
    assert!(!has_color("", &[]));
    assert!(has_color("", &[("CLICOLOR_FORCE", "1")]));
    assert!(!has_color("", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(has_color("--color always", &[("NO_COLOR", "1")]));
    assert!(!has_color("--color always --format json", &[]));
}

#[test]
fn a_clean_check_says_so_unless_quiet() {
    let folder = testdata("cases/debug-only");
    assert!(run(&folder, "check red_O2.bc").stdout.starts_with("no problems: checked 3 kernels"));
    for flags in ["--quiet", "--format short"] {
        assert_eq!(run(&folder, &format!("check red_O2.bc {flags}")).stdout, "");
    }
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    for line in [
        "check . --format json",
        "check . --dynamic-lds 40K",
        "report . --all",
        "report . --format json",
    ] {
        let [one, many] = [1, 7].map(|jobs| run(&testdata(""), &format!("{line} --jobs {jobs}")));
        assert!(one.stdout.len() > 10_000, "{line}");
        assert!(one.stdout == many.stdout && one.stderr == many.stderr, "{line}");
    }
}

#[test]
fn report_sorts_and_filters() {
    let folder = testdata("cases");
    let names = |flags: &str| {
        let rows = run(
            &folder,
            &format!("report debug-only/red_O2.bc promote-alloca/walk.co --format short {flags}"),
        )
        .stdout;
        let name =
            |row: &str| row.split('(').next().unwrap().rsplit(' ').next().unwrap().to_owned();
        rows.lines().skip(1).map(name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(""), "exact_sum walk fast_sum clear");
    assert_eq!(names("--sort name"), "clear exact_sum fast_sum walk");
    assert_eq!(names("--sort vgprs --top 1"), "walk");
    assert_eq!(names("--target gfx1030"), "walk");
    assert_eq!(names("--target MI250 --kernel sum"), "exact_sum fast_sum");
}

#[test]
fn a_filter_that_leaves_nothing_says_what_there_is() {
    let folder = testdata("cases/debug-only");
    for (flag, advice) in [("--kernel fsat_sum", "`fast_sum`"), ("--target gfx1100", "gfx90a")] {
        let refused = run(&folder, &format!("report red_O2.bc {flag}"));
        assert_eq!(refused.status, 2);
        assert!(refused.stderr.contains(advice), "{refused:?}");
    }
}

#[test]
fn a_report_with_an_unreadable_input_still_lists_the_rest() {
    let report = json(&testdata("cases/debug-only"), "report absent.bc red_O2.bc");
    assert_eq!((report.status, report.kernels().len()), (2, 3));
    assert_eq!(report.codes(), ["error[unreadable-input]"]);
    assert_eq!(run(&testdata("cases"), "report absent.bc").stdout, "");
}

#[test]
fn report_wording() {
    let lines = [
        "report debug-only/red_O2.bc promote-alloca/walk.co --top 2",
        "report function-pointer/ops.bc --kernel count",
    ];
    let shown =
        lines.map(|line| format!("$ ldscope {line}\n{}", run(&testdata("cases"), line).stdout));
    insta::assert_snapshot!(shown.join("\n"));
}
